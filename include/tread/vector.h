/* A little vector and quaternion arithmetic, for programs that have no maths library. */
#ifndef TREAD_VECTOR_H
#define TREAD_VECTOR_H

#include "base.h"

#include <math.h>

/* Pi, and the radians in one degree: `90 * TREAD_DEGREES` is a right angle. */
#define TREAD_PI 3.14159265358979323846
#define TREAD_DEGREES (TREAD_PI / 180)

/* Makes a vector from its components. */
static inline TreadVec3 tread_vec3(double x, double y, double z) {
    const TreadVec3 v = {x, y, z};
    return v;
}

/* These return a sum, a difference, a scalar multiple, a dot product and a length. */
static inline TreadVec3 tread_add(TreadVec3 a, TreadVec3 b) {
    return tread_vec3(a.x + b.x, a.y + b.y, a.z + b.z);
}
static inline TreadVec3 tread_sub(TreadVec3 a, TreadVec3 b) {
    return tread_vec3(a.x - b.x, a.y - b.y, a.z - b.z);
}
static inline TreadVec3 tread_scale(TreadVec3 a, double s) {
    return tread_vec3(a.x * s, a.y * s, a.z * s);
}
static inline double tread_dot(TreadVec3 a, TreadVec3 b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}
static inline double tread_length(TreadVec3 a) { return sqrt(tread_dot(a, a)); }

/* Returns the right-handed cross product. */
static inline TreadVec3 tread_cross(TreadVec3 a, TreadVec3 b) {
    return tread_vec3(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x);
}

/* Rotates a vector by a unit quaternion. */
static inline TreadVec3 tread_rotate(TreadQuat q, TreadVec3 v) {
    const TreadVec3 axis = tread_vec3(q.x, q.y, q.z);
    const TreadVec3 twice = tread_scale(tread_cross(axis, v), 2);
    return tread_add(tread_add(v, tread_scale(twice, q.w)), tread_cross(axis, twice));
}

/* Multiplies two quaternions. The product rotates by `b` first, and then by `a`. */
static inline TreadQuat tread_quat_mul(TreadQuat a, TreadQuat b) {
    const TreadQuat q = {a.w * b.x + a.x * b.w + a.y * b.z - a.z * b.y,
                         a.w * b.y - a.x * b.z + a.y * b.w + a.z * b.x,
                         a.w * b.z + a.x * b.y - a.y * b.x + a.z * b.w,
                         a.w * b.w - a.x * b.x - a.y * b.y - a.z * b.z};
    return q;
}

/* Composes two transforms. Given a parent's world pose and a child's local pose, such as an XR
 * origin and a tracked hand, it returns the child's world pose. */
static inline TreadPose tread_pose_mul(TreadPose parent, TreadPose child) {
    const TreadPose pose = {
        tread_add(parent.position, tread_rotate(parent.rotation, child.position)),
        tread_quat_mul(parent.rotation, child.rotation)};
    return pose;
}

#endif
