/* Bullet's btRaycastVehicle: a rigid box on four sprung rays, in a dynamics world. */
#include "bullet_level.h"
#include "cars.h"

#include <btBulletDynamicsCommon.h>

namespace {

constexpr float SUSPENSION_TRAVEL = 0.3F; /* The suspension's rest length, in m. */

/* Bullet's own ray caster would test the cars too, but here they ignore each other. */
class GroundRays final : public btVehicleRaycaster {
public:
    explicit GroundRays(btRigidBody *level) : ground(level) {}

    void *castRay(const btVector3 &from, const btVector3 &to,
                  btVehicleRaycasterResult &result) override {
        btCollisionWorld::ClosestRayResultCallback hit(from, to);
        btCollisionWorld::rayTestSingle(btTransform(btMatrix3x3::getIdentity(), from),
                                        btTransform(btMatrix3x3::getIdentity(), to), ground,
                                        ground->getCollisionShape(), ground->getWorldTransform(),
                                        hit);
        if (!hit.hasHit()) {
            return nullptr;
        }
        result.m_hitPointInWorld = hit.m_hitPointWorld;
        result.m_hitNormalInWorld = hit.m_hitNormalWorld.normalized();
        result.m_distFraction = hit.m_closestHitFraction;
        return ground;
    }

private:
    btRigidBody *ground;
};

/* The vehicle's local forward is +Z, and its centre of mass is in the middle of its box. */
class Vehicle {
public:
    Vehicle(const TreadCarTuning &sizes, btCollisionShape *shape, btVehicleRaycaster *rays)
        : tuning(sizes), chassis(static_cast<float>(sizes.mass), nullptr, shape, inertia(shape)),
          vehicle(suspension, &chassis, rays) {
        chassis.setActivationState(DISABLE_DEACTIVATION);
        vehicle.setCoordinateSystem(0, 1, 2);
        for (unsigned i = 0; i < 4; i++) {
            const TreadVec3 mount{(i & 1U ? 0.45 : -0.45) * tuning.width, -0.25,
                                  (i < 2 ? 0.5 : -0.5) * tuning.wheelbase};
            vehicle
                .addWheel(to_bullet(mount), {0, -1, 0}, {-1, 0, 0}, SUSPENSION_TRAVEL,
                          static_cast<float>(tuning.wheel_radius), suspension, i < 2)
                .m_rollInfluence = 0.1F;
        }
    }

    void add_to(btDiscreteDynamicsWorld &world) {
        world.addRigidBody(&chassis, btBroadphaseProxy::DefaultFilter,
                           btBroadphaseProxy::StaticFilter);
        world.addAction(&vehicle);
    }

    void place(TreadVec3 feet) {
        chassis.setCenterOfMassTransform(btTransform(
            btQuaternion({0, 1, 0}, SIMD_PI), to_bullet({feet.x, feet.y + centre(), feet.z})));
        chassis.setLinearVelocity({0, 0, 0});
        chassis.setAngularVelocity({0, 0, 0});
        stall = {};
    }

    /* The steering narrows with speed as the sedan's does. */
    TreadVec3 drive(const Input &input) {
        const btVector3 forward = vehicle.getForwardVector();
        const double now = speed();
        const TreadCarCommand command =
            drive_toward(input, atan2f(-forward.x(), -forward.z()), now);
        const double lock = std::min(tuning.steering_degrees * TREAD_DEGREES,
                                     tuning.cornering * tuning.wheelbase / (now * now + 1));
        for (int i = 0; i < 4; i++) {
            vehicle.setSteeringValue(i < 2 ? static_cast<float>(-command.steer * lock) : 0, i);
            vehicle.applyEngineForce(
                static_cast<float>(command.throttle * tuning.engine * tuning.mass / 4), i);
        }
        const btVector3 &at = chassis.getCenterOfMassPosition();
        return {at.x(), at.y() - centre(), at.z()};
    }

    bool has_stalled() { return stall.has_stalled(speed()); }

private:
    static btRaycastVehicle::btVehicleTuning suspension_tuning() {
        btRaycastVehicle::btVehicleTuning values;
        values.m_suspensionStiffness = 40;
        values.m_suspensionDamping = 2.3F;
        values.m_suspensionCompression = 4.4F;
        values.m_maxSuspensionForce = 1e5F;
        values.m_frictionSlip = 2;
        return values;
    }

    btVector3 inertia(btCollisionShape *shape) const {
        btVector3 moments;
        shape->calculateLocalInertia(static_cast<float>(tuning.mass), moments);
        return moments;
    }

    double centre() const { return (tuning.height + tuning.kerb_height) / 2; }
    double speed() const { return chassis.getLinearVelocity().dot(vehicle.getForwardVector()); }

    const TreadCarTuning &tuning;
    btRaycastVehicle::btVehicleTuning suspension = suspension_tuning();
    btRigidBody chassis;
    btRaycastVehicle vehicle;
    StallDetector stall;
};

class BulletCars final : public Engine {
public:
    BulletCars(const Level &source, Crowd crowd)
        : level(source), ground(0, nullptr, level.shape()) {
        world.setGravity({0, static_cast<float>(-tuning.gravity), 0});
        world.addRigidBody(&ground);
        for (size_t i = 0; i < crowd.bodies; i++) {
            vehicles.push_back(std::make_unique<Vehicle>(tuning, &box, &rays));
            vehicles.back()->add_to(world);
        }
    }

    void place(size_t body, TreadVec3 feet) override { vehicles[body]->place(feet); }
    TreadVec3 step(size_t body, const Input &input) override {
        return vehicles[body]->drive(input);
    }
    bool is_stuck(size_t body) override { return vehicles[body]->has_stalled(); }
    void end_tick() override { world.stepSimulation(DT, 0); }

private:
    TreadCarTuning tuning = sedan_tuning();
    BulletLevel level;
    btRigidBody ground;
    GroundRays rays{&ground};
    btBoxShape box{
        to_bullet({tuning.width / 2, (tuning.height - tuning.kerb_height) / 2, tuning.length / 2})};
    std::vector<std::unique_ptr<Vehicle>> vehicles;
    btDefaultCollisionConfiguration configuration;
    btCollisionDispatcher dispatcher{&configuration};
    btDbvtBroadphase broad_phase;
    btSequentialImpulseConstraintSolver solver;
    btDiscreteDynamicsWorld world{&dispatcher, &broad_phase, &solver, &configuration};
};

} // namespace

std::unique_ptr<Engine> make_bullet_cars(const Level &level, Crowd crowd) {
    return std::make_unique<BulletCars>(level, crowd);
}
