/* Bullet's btKinematicCharacterController, on a ghost object in a sweep-and-prune broad phase. */
#include "bench.h"

#include <BulletCollision/CollisionDispatch/btGhostObject.h>
#include <BulletDynamics/Character/btKinematicCharacterController.h>
#include <btBulletCollisionCommon.h>

namespace {

btVector3 to_bullet(TreadVec3 v) {
    return {static_cast<float>(v.x), static_cast<float>(v.y), static_cast<float>(v.z)};
}

class BulletEngine final : public Engine {
public:
    BulletEngine(const Level &level, Crowd crowd)
        : vertices(level.vertices), indices(level.indices.begin(), level.indices.end()),
          triangles(static_cast<int>(indices.size() / 3), indices.data(), 3 * sizeof(int),
                    static_cast<int>(vertices.size() / 3), vertices.data(), 3 * sizeof(float)),
          mesh(&triangles, true),
          broad_phase(to_bullet(level.bounds.min) - MARGIN, to_bullet(level.bounds.max) + MARGIN),
          ghosts(crowd.walkers), controllers(crowd.walkers) {
        broad_phase.getOverlappingPairCache()->setInternalGhostPairCallback(&ghost_pairs);
        ground.setCollisionShape(&mesh);
        world.addCollisionObject(&ground, btBroadphaseProxy::StaticFilter,
                                 btBroadphaseProxy::CharacterFilter);
        for (btPairCachingGhostObject &ghost : ghosts) {
            ghost.setCollisionShape(&capsule);
            ghost.setCollisionFlags(btCollisionObject::CF_CHARACTER_OBJECT);
            world.addCollisionObject(&ghost, btBroadphaseProxy::CharacterFilter,
                                     btBroadphaseProxy::StaticFilter);
        }
    }

    void place(size_t walker, TreadVec3 feet) override {
        auto controller = std::make_unique<btKinematicCharacterController>(
            &ghosts[walker], &capsule, STEP_HEIGHT, btVector3(0, 1, 0));
        controller->setGravity({0, -GRAVITY, 0});
        controller->setJumpSpeed(JUMP_SPEED);
        controller->setMaxSlope(MAX_SLOPE);
        controller->warp(to_bullet(feet) +
                         btVector3(0, HEIGHT / 2, 0)); /* which also stands it upright */
        controllers[walker] = std::move(controller);
    }

    TreadVec3 step(size_t walker, const Input &input) override {
        btKinematicCharacterController &controller = *controllers[walker];
        controller.setWalkDirection(btVector3(input.vx, 0, input.vz) * DT);
        if (input.jump && controller.canJump()) {
            controller.jump({0, JUMP_SPEED, 0});
        }
        controller.updateAction(&world, DT);
        const btVector3 &centre = ghosts[walker].getWorldTransform().getOrigin();
        return {centre.x(), centre.y() - HEIGHT / 2, centre.z()};
    }

private:
    inline static const btVector3 MARGIN{100, 100, 100};

    std::vector<float> vertices;
    std::vector<int> indices;
    btTriangleIndexVertexArray triangles;
    btBvhTriangleMeshShape mesh;
    btCapsuleShape capsule{RADIUS, HEIGHT - 2 * RADIUS};
    btDefaultCollisionConfiguration configuration;
    btCollisionDispatcher dispatcher{&configuration};
    btGhostPairCallback ghost_pairs;
    btAxisSweep3 broad_phase;
    btCollisionObject ground;
    std::vector<btPairCachingGhostObject> ghosts;
    std::vector<std::unique_ptr<btKinematicCharacterController>> controllers;
    btCollisionWorld world{&dispatcher, &broad_phase, &configuration};
};

} // namespace

std::unique_ptr<Engine> make_bullet(const Level &level, Crowd crowd) {
    return std::make_unique<BulletEngine>(level, crowd);
}

std::string bullet_version() {
    return std::to_string(btGetVersion() / 100) + "." + std::to_string(btGetVersion() % 100);
}
