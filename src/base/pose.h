/* Rigid motions. */
#ifndef TREAD_BASE_POSE_H
#define TREAD_BASE_POSE_H

#include "base/vec.h"

static inline Vec3 pose_to_parent(TreadPose pose, Vec3 own) {
    const Axes axes = axes_of(pose.rotation);
    return vec_add(pose.position, axes_to_parent(&axes, own));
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

/* How far a point goes that is fixed to something which moves from one pose to another. */
static inline Vec3 pose_displacement(TreadPose from, TreadPose to, Vec3 point) {
    const Vec3 own = pose_to_local(from, point);
    const Axes before = axes_of(from.rotation);
    const Axes after = axes_of(to.rotation);
    return vec_add(vec_sub(to.position, from.position),
                   vec_sub(axes_to_parent(&after, own), axes_to_parent(&before, own)));
}

static inline double quat_dot(TreadQuat a, TreadQuat b) {
    return a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w;
}

/* The rotation that takes `from` to `to`, the short way, so that its w is not negative. */
static inline TreadQuat quat_delta(TreadQuat from, TreadQuat to) {
    const double s = quat_dot(from, to) < 0 ? -1 : 1;
    return quat_normalize(
        quat_mul(to, (TreadQuat){-s * from.x, -s * from.y, -s * from.z, s * from.w}));
}

/* The sine of half of a rotation's angle. */
static inline double quat_half_sine(TreadQuat q) { return vec_length(vec(q.x, q.y, q.z)); }

/* Part of the short way from one rotation to another. The pace is even only for small turns. */
static inline TreadQuat quat_nlerp(TreadQuat from, TreadQuat to, double share) {
    const double a = 1 - share;
    const double b = quat_dot(from, to) < 0 ? -share : share;
    return quat_normalize((TreadQuat){a * from.x + b * to.x, a * from.y + b * to.y,
                                      a * from.z + b * to.z, a * from.w + b * to.w});
}

static inline TreadPose pose_lerp(TreadPose from, TreadPose to, double share) {
    return (TreadPose){vec_add_scaled(from.position, vec_sub(to.position, from.position), share),
                       quat_nlerp(from.rotation, to.rotation, share)};
}

/* A frame turned the shortest way, so that its Y is `up`, which has length 1. Turning right over is
 * a roll about the facing, so that the view stays on its heading. */
static inline TreadQuat frame_with_up(TreadQuat frame, Vec3 up) {
    const double opposite = 1e-12; /* a cosine within this of -1 leaves no shortest turn */
    const Axes axes = axes_of(frame);
    const double cosine = vec_dot(axes.y, up);
    const bool turns_over = cosine < opposite - 1;
    const Vec3 axis = turns_over ? axes.z : vec_cross(axes.y, up);
    const TreadQuat turn = {axis.x, axis.y, axis.z, turns_over ? 0 : 1 + cosine};
    return quat_normalize(quat_mul(turn, frame));
}

#endif
