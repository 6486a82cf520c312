/* Bullet's btKinematicCharacterController, on a ghost object in a sweep-and-prune broad phase. */
#include "bullet_level.h"

#include <BulletCollision/CollisionDispatch/btGhostObject.h>
#include <BulletDynamics/Character/btKinematicCharacterController.h>

namespace {

class BulletEngine final : public Engine {
public:
    BulletEngine(const Level &level, Crowd crowd)
        : mesh(level),
          broad_phase(to_bullet(level.bounds.min) - MARGIN, to_bullet(level.bounds.max) + MARGIN),
          ghosts(crowd.bodies), controllers(crowd.bodies) {
        broad_phase.getOverlappingPairCache()->setInternalGhostPairCallback(&ghost_pairs);
        ground.setCollisionShape(mesh.shape());
        world.addCollisionObject(&ground, btBroadphaseProxy::StaticFilter,
                                 btBroadphaseProxy::CharacterFilter);
        for (btPairCachingGhostObject &ghost : ghosts) {
            ghost.setCollisionShape(&capsule);
            ghost.setCollisionFlags(btCollisionObject::CF_CHARACTER_OBJECT);
            world.addCollisionObject(&ghost, btBroadphaseProxy::CharacterFilter,
                                     btBroadphaseProxy::StaticFilter);
        }
    }

    void place(size_t body, TreadVec3 feet) override {
        auto controller = std::make_unique<btKinematicCharacterController>(
            &ghosts[body], &capsule, STEP_HEIGHT, btVector3(0, 1, 0));
        controller->setGravity({0, -GRAVITY, 0});
        controller->setJumpSpeed(JUMP_SPEED);
        controller->setMaxSlope(MAX_SLOPE);
        controller->warp(to_bullet(feet) +
                         /* Warping also stands the capsule upright. */
                         btVector3(0, HEIGHT / 2, 0));
        controllers[body] = std::move(controller);
    }

    TreadVec3 step(size_t body, const Input &input) override {
        btKinematicCharacterController &controller = *controllers[body];
        controller.setWalkDirection(btVector3(input.vx, 0, input.vz) * DT);
        if (input.jump && controller.canJump()) {
            controller.jump({0, JUMP_SPEED, 0});
        }
        controller.updateAction(&world, DT);
        const btVector3 &centre = ghosts[body].getWorldTransform().getOrigin();
        return {centre.x(), centre.y() - HEIGHT / 2, centre.z()};
    }

private:
    inline static const btVector3 MARGIN{100, 100, 100};

    BulletLevel mesh;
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
