/* Poses (rigid transforms), and operations on rotations. */
#ifndef TREAD_BASE_POSE_H
#define TREAD_BASE_POSE_H

#include "base/vec.h"

static inline Vec3 pose_to_parent(TreadPose pose, Vec3 local) {
    const Axes axes = axes_of(pose.rotation);
    return vec_add(pose.position, axes_to_parent(&axes, local));
}

static inline Vec3 pose_to_local(TreadPose pose, Vec3 point) {
    const Axes axes = axes_of(pose.rotation);
    return axes_to_local(&axes, vec_sub(point, pose.position));
}

static inline bool pose_equals(TreadPose a, TreadPose b) {
    return vec_length2(vec_sub(a.position, b.position)) == 0 && a.rotation.x == b.rotation.x &&
           a.rotation.y == b.rotation.y && a.rotation.z == b.rotation.z &&
           a.rotation.w == b.rotation.w;
}

/* Returns the displacement of a point that is fixed to a body which moves between two poses. */
static inline Vec3 pose_displacement(TreadPose from, TreadPose to, Vec3 point) {
    const Vec3 local = pose_to_local(from, point);
    const Axes before = axes_of(from.rotation);
    const Axes after = axes_of(to.rotation);
    return vec_add(vec_sub(to.position, from.position),
                   vec_sub(axes_to_parent(&after, local), axes_to_parent(&before, local)));
}

static inline double quat_dot(TreadQuat a, TreadQuat b) {
    return a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w;
}

/* Returns the shortest rotation that takes `from` to `to`. Its w is never negative. */
static inline TreadQuat quat_delta(TreadQuat from, TreadQuat to) {
    const double s = quat_dot(from, to) < 0 ? -1 : 1;
    return quat_normalize(
        quat_mul(to, (TreadQuat){-s * from.x, -s * from.y, -s * from.z, s * from.w}));
}

/* Returns the sine of half of a rotation's angle. */
static inline double quat_half_sine(TreadQuat q) { return vec_length(vec(q.x, q.y, q.z)); }

/* Interpolates along the shortest arc between two rotations. The angular speed is constant only for
 * small angles. */
static inline TreadQuat quat_nlerp(TreadQuat from, TreadQuat to, double fraction) {
    const double a = 1 - fraction;
    const double b = quat_dot(from, to) < 0 ? -fraction : fraction;
    return quat_normalize((TreadQuat){a * from.x + b * to.x, a * from.y + b * to.y,
                                      a * from.z + b * to.z, a * from.w + b * to.w});
}

static inline TreadPose pose_lerp(TreadPose from, TreadPose to, double fraction) {
    return (TreadPose){vec_add_scaled(from.position, vec_sub(to.position, from.position), fraction),
                       quat_nlerp(from.rotation, to.rotation, fraction)};
}

/* Rotates a frame along the shortest arc until its Y is the unit vector `up`. A complete flip is a
 * roll about the facing, so that the view keeps its heading. */
static inline TreadQuat frame_with_up(TreadQuat frame, Vec3 up) {
    /* A cosine this close to -1 has no unique shortest arc. */
    const double opposite_tolerance = 1e-12;
    const Axes axes = axes_of(frame);
    const double cosine = vec_dot(axes.y, up);
    const bool is_opposite = cosine < opposite_tolerance - 1;
    const Vec3 axis = is_opposite ? axes.z : vec_cross(axes.y, up);
    const TreadQuat rotation = {axis.x, axis.y, axis.z, is_opposite ? 0 : 1 + cosine};
    return quat_normalize(quat_mul(rotation, frame));
}

#endif
