/* Updating and checking the motion record that every controller has. */
#ifndef TREAD_BASE_MOTION_H
#define TREAD_BASE_MOTION_H

#include "base/pose.h"
#include "base/status.h"
#include "base/trig.h"

#include <tread/view.h>

static inline TreadQuat yaw_rotation(double yaw) {
    const SinCos half = tr_sin_cos(yaw / 2);
    return (TreadQuat){0, half.sin, 0, half.cos};
}

/* Multiplies a frame by a yaw_rotation, which has no X or Z. */
static inline TreadQuat turned_by(TreadQuat frame, TreadQuat yaw) {
    return (TreadQuat){frame.x * yaw.w - frame.z * yaw.y, frame.w * yaw.y + frame.y * yaw.w,
                       frame.x * yaw.y + frame.z * yaw.w, frame.w * yaw.w - frame.y * yaw.y};
}

/* Returns the rotation of a frame that is turned by `yaw` about its own up axis. */
static inline TreadQuat facing_of(TreadQuat frame, double yaw) {
    return turned_by(frame, yaw_rotation(yaw));
}

/* Returns the yaw that faces a horizontal direction, and the direction that a yaw faces. */
static inline double yaw_toward(Vec3 direction) { return tr_atan2(-direction.x, -direction.z); }
static inline Vec3 forward_at(double yaw) {
    const SinCos angle = tr_sin_cos(yaw);
    return vec(-angle.sin, 0, -angle.cos);
}

/* Records a tick, in which the body walked `distance` and steps raised it by `step_rise`. */
static inline void motion_advance(TreadMotion *motion, TreadPose pose, TreadQuat frame,
                                  double distance, double step_rise) {
    motion->previous_frame = motion->frame;
    motion->frame = frame;
    motion->previous = motion->current;
    motion->current = pose;
    motion->ground_distance += distance;
    motion->step_offset += step_rise;
    motion->tick_ground_distance = distance;
    motion->tick_step_offset = step_rise;
}

static inline bool has_stood_still(const TreadMotion *motion) {
    return vec_is_zero(vec_sub(motion->current.position, motion->previous.position));
}

/* Records a teleport. The body keeps its yaw within the frame, even if the frame changes. */
static inline void motion_teleport(TreadMotion *motion, Vec3 position, TreadQuat frame) {
    const TreadQuat facing = quat_mul(quat_delta(motion->frame, frame), motion->current.rotation);
    motion_advance(motion, (TreadPose){position, facing}, frame, 0, 0);
    motion->previous = motion->current;
    motion->previous_frame = frame;
    motion->teleports++;
}

static inline TreadStatus check_motion(const TreadMotion *motion) {
    REQUIRE(motion);
    const double sum = motion->height + motion->ground_distance + motion->step_offset +
                       motion->tick_ground_distance + motion->tick_step_offset +
                       motion->tuck_offset + motion->slip_angle;
    if (!pose_is_valid(motion->previous) || !pose_is_valid(motion->current) ||
        !quat_is_valid(motion->frame) || !quat_is_valid(motion->previous_frame) || !isfinite(sum)) {
        return bad_value("the motion is not that of a body that has been spawned");
    }
    return success();
}

static inline TreadStatus check_clock(const TreadClock *clock) {
    REQUIRE(clock);
    if (!within(clock->blend, 0, 1) || !within(clock->frame_seconds, 0, DBL_MAX) ||
        !within(clock->tick_seconds, DBL_MIN, 1)) {
        return bad_value("the clock must come from tread_clock, with at least 1 tick a second");
    }
    return success();
}

#endif
