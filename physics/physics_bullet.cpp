#include "backend.h"
#include "bullet/convert.h"

#include <BulletCollision/CollisionDispatch/btInternalEdgeUtility.h>
#include <LinearMath/btConvexHullComputer.h>
#include <map>
#include <memory>
#include <tread/bullet.h>

namespace {

/* A loose hull is shrunk by this many metres and then rounded by as many. Bullet finds contacts
 * well only within such a margin. */
constexpr btScalar HULL_MARGIN = 0.04F;

/* Without this, crates tumble on the seams of a mesh. */
bool smooth_seams(btManifoldPoint &point, const btCollisionObjectWrapper *first, int /*part*/,
                  int /*index*/, const btCollisionObjectWrapper *second, int part, int index) {
    btAdjustInternalEdgeContacts(point, second, first, part, index);
    return true;
}

struct Body {
    std::unique_ptr<btTriangleMesh> triangles;
    btTriangleInfoMap seams;
    std::unique_ptr<btCollisionShape> shape;
    std::unique_ptr<btRigidBody> rigid;
};

btVector3 point_of(const Solid &solid, size_t i) {
    return {solid.points[3 * i], solid.points[3 * i + 1], solid.points[3 * i + 2]};
}

void make_mesh(const Solid &solid, Body &body) {
    body.triangles = std::make_unique<btTriangleMesh>();
    for (size_t i = 0; i < solid.point_count; i += 3) {
        body.triangles->addTriangle(point_of(solid, i), point_of(solid, i + 1),
                                    point_of(solid, i + 2));
    }
    /* A quantized tree counts to about two million. */
    auto mesh =
        std::make_unique<btBvhTriangleMeshShape>(body.triangles.get(), solid.point_count < 6000000);
    btGenerateInternalEdgeInfo(mesh.get(), &body.seams);
    body.shape = std::move(mesh);
}

std::unique_ptr<btCollisionShape> make_hull(const Solid &solid) {
    auto hull = std::make_unique<btConvexHullShape>(
        solid.points, static_cast<int>(solid.point_count), 3 * sizeof(float));
    btConvexHullComputer shrunk;
    const btScalar margin =
        solid.mass > 0 ? shrunk.compute(solid.points, 3 * sizeof(float),
                                        static_cast<int>(solid.point_count), HULL_MARGIN, 0.5F)
                       : 0;
    if (margin > 0 && shrunk.vertices.size() > 0) {
        hull =
            std::make_unique<btConvexHullShape>(&shrunk.vertices[0].getX(), shrunk.vertices.size());
    }
    hull->setMargin(btMax(margin, btScalar(0)));
    hull->recalcLocalAabb();
    return hull;
}

void make_shape(const Solid &solid, Body &body) {
    if (solid.form == FORM_MESH) {
        make_mesh(solid, body);
    } else if (solid.form == FORM_CAPSULE) {
        body.shape = std::make_unique<btCapsuleShape>(btScalar(solid.radius),
                                                      btScalar(solid.height - 2 * solid.radius));
    } else {
        body.shape = make_hull(solid);
    }
}

/* Or a fast body would pass through a thin one. */
void make_continuous(btRigidBody &rigid) {
    btVector3 min;
    btVector3 max;
    rigid.getCollisionShape()->getAabb(btTransform::getIdentity(), min, max);
    const btScalar half = (max - min)[(max - min).minAxis()] / 2;
    rigid.setCcdMotionThreshold(half / 2);
    rigid.setCcdSweptSphereRadius(half * 0.8F);
}

class BulletPhysics final : public Physics {
public:
    explicit BulletPhysics(TreadVec3 gravity) {
        configuration.setConvexConvexMultipointIterations(
            4, 3); /* so that a face rests on more than a point */
        world.setGravity(to_bullet(gravity));
        world.getSolverInfo().m_numIterations = 20;
        world.getSolverInfo().m_solverMode |= SOLVER_USE_2_FRICTION_DIRECTIONS;
        world.setForceUpdateAllAabbs(false);
        gContactAddedCallback = smooth_seams;
        tread_bullet_wrap(&world, &wrapped);
    }

    BulletPhysics(const BulletPhysics &) = delete;
    BulletPhysics &operator=(const BulletPhysics &) = delete;

    ~BulletPhysics() override {
        tread_engine_destroy(wrapped);
        for (const auto &entry : bodies) {
            world.removeRigidBody(entry.second->rigid.get());
        }
    }

    TreadEngine *engine() const override { return wrapped; }

    TreadBodyId add(const Solid &solid) override {
        auto body = std::make_unique<Body>();
        make_shape(solid, *body);
        btRigidBody::btRigidBodyConstructionInfo info(btScalar(solid.mass), nullptr,
                                                      body->shape.get());
        if (solid.mass > 0) {
            body->shape->calculateLocalInertia(info.m_mass, info.m_localInertia);
        }
        info.m_startWorldTransform = to_bullet(solid.pose);
        info.m_friction = solid.form == FORM_CAPSULE
                              ? 0
                              : btSqrt(btScalar(PHYSICS_FRICTION)); /* Bullet multiplies two */
        body->rigid = std::make_unique<btRigidBody>(info);
        btRigidBody &rigid = *body->rigid;
        if (solid.mass > 0) {
            make_continuous(rigid);
            rigid.setSleepingThresholds(0.05F, 0.05F);
        }
        const int flags =
            (solid.is_driven ? btCollisionObject::CF_KINEMATIC_OBJECT : 0) |
            (solid.form == FORM_MESH ? btCollisionObject::CF_CUSTOM_MATERIAL_CALLBACK : 0);
        rigid.setCollisionFlags(solid.is_driven ? flags : rigid.getCollisionFlags() | flags);
        world.addRigidBody(&rigid);
        if (solid.is_driven || solid.form == FORM_CAPSULE) {
            rigid.forceActivationState(DISABLE_DEACTIVATION);
        }
        const TreadBodyId id = tread_bullet_id(&rigid);
        bodies[id] = std::move(body);
        return id;
    }

    void put(TreadBodyId id, const TreadPose &pose, TreadVec3 velocity) override {
        btRigidBody &rigid = *bodies.at(id)->rigid;
        rigid.setWorldTransform(to_bullet(pose));
        rigid.setLinearVelocity(to_bullet(velocity));
        rigid.setCenterOfMassTransform(to_bullet(pose));
        rigid.activate();
        world.updateSingleAabb(&rigid);
    }

    /* Bullet works out the velocity from the pose before. */
    void drive(TreadBodyId id, const TreadPose &pose, float /*dt*/) override {
        bodies.at(id)->rigid->setWorldTransform(to_bullet(pose));
    }

    void step(float dt) override {
        world.stepSimulation(dt, 0);
        world.updateAabbs(); /* Bullet leaves them as they were before the step */
    }

private:
    btDefaultCollisionConfiguration configuration;
    btCollisionDispatcher dispatcher{&configuration};
    btDbvtBroadphase broadphase;
    btSequentialImpulseConstraintSolver solver;
    std::map<TreadBodyId, std::unique_ptr<Body>> bodies;
    btDiscreteDynamicsWorld world{&dispatcher, &broadphase, &solver, &configuration};
    TreadEngine *wrapped = nullptr;
};

} // namespace

Physics *make_bullet_physics(TreadVec3 gravity) { return new BulletPhysics(gravity); }
