#include "jolt_system.h"
#include "probe.h"

#include <Jolt/Physics/Collision/Shape/BoxShape.h>
#include <Jolt/Physics/Collision/Shape/CapsuleShape.h>
#include <Jolt/Physics/Collision/Shape/ConvexHullShape.h>
#include <Jolt/Physics/Collision/Shape/CylinderShape.h>
#include <Jolt/Physics/Collision/Shape/HeightFieldShape.h>
#include <Jolt/Physics/Collision/Shape/ScaledShape.h>
#include <Jolt/Physics/Collision/Shape/SphereShape.h>
#include <Jolt/Physics/Collision/Shape/StaticCompoundShape.h>
#include <Jolt/Physics/Collision/Shape/TaperedCapsuleShape.h>
#include <tread/jolt.h>

int main() {
    JoltSystem system(64);
    const JPH::Ref<JPH::Shape> box = new JPH::BoxShape({1, 2, 3});
    const JPH::Array<JPH::Vec3> points{{-2, 1, -2}, {2, 1, -2}, {0, 1, 2}, {0, -1, 0}};
    const std::vector<float> heights(64, 1.5F);
    JPH::StaticCompoundShapeSettings compound;
    compound.AddShape({0, 1, 0}, JPH::Quat::sRotation(JPH::Vec3::sAxisX(), JPH::JPH_PI / 2), box);
    compound.AddShape({3, -2, 0}, JPH::Quat::sIdentity(), box);
    const std::vector<JPH::Ref<JPH::Shape>> shapes{
        box,
        new JPH::SphereShape(2),
        new JPH::CapsuleShape(2, 1),
        new JPH::CylinderShape(1, 2),
        new JPH::ScaledShape(JPH::ConvexHullShapeSettings(points).Create().Get(), {1, 2, 1}),
        JPH::HeightFieldShapeSettings(heights.data(), {-4, 0, -4}, {1, 1, 1}, 8).Create().Get(),
        compound.Create().Get(),
        JPH::TaperedCapsuleShapeSettings(1, 1, 2).Create().Get()};
    for (size_t i = 0; i < shapes.size(); i++) {
        const JPH::BodyCreationSettings body(shapes[i], JPH::RVec3(10 * JPH::Real(i), 0, 0),
                                             JPH::Quat::sIdentity(), JPH::EMotionType::Static, 0);
        system.bodies().CreateAndAddBody(body, JPH::EActivation::DontActivate);
    }
    TreadEngine *engine = nullptr;
    tread_jolt_wrap(system.get(), 0, &engine);
    return probe_row(engine, {{"box", 2, 1e-4},
                              {"sphere", 2, 1e-4},
                              {"capsule", 3, 1e-4},
                              {"cylinder", 1, 1e-4},
                              {"scaled hull", 2, 1e-4},
                              {"height field", 1.5, 1e-3},
                              {"compound", 4, 1e-4},
                              {"tapered capsule", 0, 0, "Jolt shape"}});
}
