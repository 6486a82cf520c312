/* The fixed timestep's clock, and interpolation between ticks. */
#include "base/pose.h"

#include <tread/view.h>

/* The default of TreadClock.longest_frame, in s. */
#define DEFAULT_LONGEST_FRAME 0.25

/* A tick is due even if the time falls short by this fraction of a tick. Otherwise rounding could
 * make frames of exactly one tick run none and then two. */
#define TICK_ROUNDING 1e-9

/* This limit keeps the count of ticks within an int, whatever the clock holds. */
#define MAX_TICKS 1e6

TreadClock tread_clock(double ticks_per_second) {
    const double tick = 1 / ticks_per_second;
    return (TreadClock){.tick_seconds = tick, .longest_frame = max_d(DEFAULT_LONGEST_FRAME, tick)};
}

int tread_clock_advance(TreadClock *clock, double frame_seconds) {
    if (clock == NULL || !(clock->tick_seconds > 0)) {
        return 0;
    }
    clock->frame_seconds = frame_seconds > 0 ? min_d(frame_seconds, clock->longest_frame) : 0;
    const double ticks =
        clamp(clock->blend + clock->frame_seconds / clock->tick_seconds, 0, MAX_TICKS);
    const int whole = (int)(ticks + TICK_ROUNDING);
    clock->blend = max_d(ticks - whole, 0);
    return whole;
}

TreadVec3 tread_motion_position(const TreadMotion *motion, const TreadClock *clock) {
    if (motion == NULL || clock == NULL) {
        return vec_all(0);
    }
    const Vec3 from = motion->previous.position;
    return vec_add_scaled(from, vec_sub(motion->current.position, from), clock->blend);
}

TreadPose tread_motion_pose(const TreadMotion *motion, const TreadClock *clock) {
    if (motion == NULL || clock == NULL || !quat_is_valid(motion->current.rotation)) {
        return (TreadPose){.rotation = quat_identity()};
    }
    return pose_lerp(motion->previous, motion->current, clock->blend);
}

TreadPose tread_body_pose(const TreadBody *body, const TreadClock *clock) {
    if (body == NULL || clock == NULL || !quat_is_valid(body->pose.rotation)) {
        return (TreadPose){.rotation = quat_identity()};
    }
    const bool has_path = body->has_moved && quat_is_valid(body->last_pose.rotation);
    return has_path ? pose_lerp(body->last_pose, body->pose, clock->blend) : body->pose;
}
