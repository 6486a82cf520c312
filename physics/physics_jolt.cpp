#include "backend.h"
#include "jolt/convert.h"
#include "jolt_system.h"

#include <Jolt/Physics/Collision/Shape/ConvexHullShape.h>
#include <Jolt/Physics/Collision/Shape/MeshShape.h>
#include <tread/jolt.h>

namespace {

constexpr JPH::uint MOST_BODIES = 16384;

JPH::Vec3 point_of(const Solid &solid, size_t i) {
    return {solid.points[3 * i], solid.points[3 * i + 1], solid.points[3 * i + 2]};
}

JPH::Shape::ShapeResult make_mesh(const Solid &solid) {
    JPH::TriangleList triangles;
    for (size_t i = 0; i < solid.point_count; i += 3) {
        triangles.emplace_back(point_of(solid, i), point_of(solid, i + 1), point_of(solid, i + 2));
    }
    return JPH::MeshShapeSettings(triangles).Create();
}

JPH::Shape::ShapeResult make_hull(const Solid &solid) {
    JPH::Array<JPH::Vec3> points;
    for (size_t i = 0; i < solid.point_count; i++) {
        points.push_back(point_of(solid, i));
    }
    return JPH::ConvexHullShapeSettings(points, 0.01F).Create();
}

JPH::Ref<JPH::Shape> make_shape(const Solid &solid) {
    if (solid.form == FORM_CAPSULE) {
        return to_jolt_capsule(solid.radius, solid.height);
    }
    const JPH::Shape::ShapeResult result =
        solid.form == FORM_MESH ? make_mesh(solid) : make_hull(solid);
    return result.IsValid() ? result.Get() : nullptr;
}

JPH::BodyID id_of(TreadBodyId id) { return JPH::BodyID(static_cast<JPH::uint32>(id)); }

class JoltPhysics final : public Physics {
public:
    explicit JoltPhysics(TreadVec3 gravity) {
        JPH::PhysicsSettings settings;
        settings.mPenetrationSlop = 0.005F;
        system.get()->SetPhysicsSettings(settings);
        system.get()->SetGravity(to_jolt(gravity));
        tread_jolt_wrap(system.get(), 0, &wrapped);
    }

    JoltPhysics(const JoltPhysics &) = delete;
    JoltPhysics &operator=(const JoltPhysics &) = delete;
    ~JoltPhysics() override { tread_engine_destroy(wrapped); }

    TreadEngine *engine() const override { return wrapped; }

    TreadBodyId add(const Solid &solid) override {
        const JPH::Ref<JPH::Shape> shape = make_shape(solid);
        if (shape == nullptr) {
            return TREAD_NO_BODY;
        }
        const JPH::EMotionType fixed =
            solid.is_driven ? JPH::EMotionType::Kinematic : JPH::EMotionType::Static;
        JPH::BodyCreationSettings settings(shape, to_jolt_position(solid.pose.position),
                                           to_jolt(solid.pose.rotation),
                                           solid.mass > 0 ? JPH::EMotionType::Dynamic : fixed, 0);
        settings.mFriction = solid.form == FORM_CAPSULE ? 0 : float(PHYSICS_FRICTION);
        settings.mLinearDamping = settings.mAngularDamping = 0;
        settings.mAllowSleeping = solid.form != FORM_CAPSULE;
        settings.mMotionQuality =
            solid.mass > 0 ? JPH::EMotionQuality::LinearCast : JPH::EMotionQuality::Discrete;
        /* A mesh has no mass of its own, and Jolt wants one even for a kinematic body. */
        settings.mMassPropertiesOverride.SetMassAndInertiaOfSolidBox(
            JPH::Vec3::sOne(), solid.mass > 0 ? float(solid.mass) : 1);
        settings.mOverrideMassProperties =
            solid.mass > 0 ? JPH::EOverrideMassProperties::CalculateInertia
                           : JPH::EOverrideMassProperties::MassAndInertiaProvided;
        return tread_jolt_id(
            system.bodies().CreateAndAddBody(settings, JPH::EActivation::Activate));
    }

    void put(TreadBodyId id, const TreadPose &pose, TreadVec3 velocity) override {
        system.bodies().SetPositionAndRotation(id_of(id), to_jolt_position(pose.position),
                                               to_jolt(pose.rotation), JPH::EActivation::Activate);
        system.bodies().SetLinearVelocity(id_of(id), to_jolt(velocity));
    }

    void drive(TreadBodyId id, const TreadPose &pose, float dt) override {
        system.bodies().MoveKinematic(id_of(id), to_jolt_position(pose.position),
                                      to_jolt(pose.rotation), dt);
    }

    void step(float dt) override { system.step(dt); }

private:
    JoltSystem system{MOST_BODIES};
    TreadEngine *wrapped = nullptr;
};

} // namespace

Physics *make_jolt_physics(TreadVec3 gravity) { return new JoltPhysics(gravity); }
