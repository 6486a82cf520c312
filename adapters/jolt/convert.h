/* Conversions between Jolt's types and Tread's. */
#ifndef TREAD_ADAPTERS_JOLT_CONVERT_H
#define TREAD_ADAPTERS_JOLT_CONVERT_H

#include <Jolt/Jolt.h>

#include <Jolt/Physics/Body/Body.h>
#include <Jolt/Physics/Collision/Shape/CapsuleShape.h>
#include <Jolt/Physics/Collision/Shape/SphereShape.h>
#include <tread/scene.h>

template <typename Vector> TreadVec3 from_jolt(const Vector &v) {
    return {v.GetX(), v.GetY(), v.GetZ()};
}

template <typename Vector> TreadPose from_jolt(const Vector &position, JPH::QuatArg q) {
    return {from_jolt(position), {q.GetX(), q.GetY(), q.GetZ(), q.GetW()}};
}

inline JPH::Vec3 to_jolt(TreadVec3 v) { return {float(v.x), float(v.y), float(v.z)}; }
inline JPH::RVec3 to_jolt_position(TreadVec3 v) {
    return {JPH::Real(v.x), JPH::Real(v.y), JPH::Real(v.z)};
}
inline JPH::Quat to_jolt(TreadQuat q) {
    return JPH::Quat(float(q.x), float(q.y), float(q.z), float(q.w)).Normalized();
}

/* Jolt's capsule needs a cylinder of some height, so a capsule with none becomes a sphere. */
inline JPH::Ref<JPH::Shape> to_jolt_capsule(double radius, double height) {
    const auto half = float(height / 2 - radius);
    if (half > 0) {
        return new JPH::CapsuleShape(half, float(radius));
    }
    return new JPH::SphereShape(float(radius));
}

/* Gives the sink the parts of a body's shape that may touch a box in the world. */
bool tr_jolt_give(const JPH::Body &source, const TreadBody *body, const TreadBox &box,
                  TreadSink *sink);

#endif
