/* Helpers that all the XR rig's files share. The *room* is the tracking space, and the *origin* is
 * the room's pose in the world. A *part* is a tracked device: the head or a hand. */
#ifndef TREAD_XR_RIG_H
#define TREAD_XR_RIG_H

#include "base/pose.h"
#include "mover/mover.h"

#include <tread/xr.h>

/* Offsets between the room and the capsule that are shorter than this, in m, count as zero, so that
 * a rig at rest stays exactly still. */
#define MIN_ROOM_OFFSET 1e-5

/* The capsule is never taller than this, in m, whatever height the headset reports. */
#define MAX_RIG_HEIGHT 50.0

static inline TreadMoverTuning rig_capsule(const TreadXrTuning *tuning, double height) {
    return (TreadMoverTuning){tuning->radius, max_d(height, 2 * tuning->radius),
                              tuning->step_height, tuning->max_slope_degrees, false};
}

/* Returns the height of the eyes above the feet, within the limits of a capsule's height. */
static inline double eye_level(const TreadXr *rig, const TreadXrTuning *tuning) {
    return clamp(rig->head.position.y + rig->lift, 2 * tuning->radius, MAX_RIG_HEIGHT);
}

static inline double wanted_height(const TreadXr *rig, const TreadXrTuning *tuning) {
    return tuning->follow_head != 0 ? eye_level(rig, tuning) : tuning->height;
}

/* Returns whether focus or tracking is lost. The capsule then neither walks nor falls. */
static inline bool is_paused(const TreadXr *rig) {
    return (rig->halts & ~(uint32_t)TREAD_XR_BLOCKED) != 0;
}

static inline bool is_holding(const TreadXr *rig) {
    return rig->holds[0].is_held || rig->holds[1].is_held;
}

/* Returns the hand that moves a rig which holds on: 0 for the left and 1 for the right. */
static inline int leading_hand(const TreadXr *rig) {
    return rig->holds[1].is_held && (rig->memory.right_leads || !rig->holds[0].is_held);
}

/* Returns whether the capsule is on a ladder or in a mantle, where no hand has put it. */
static inline bool is_attached(const TreadXr *rig) {
    return !is_holding(rig) && (rig->gait == TREAD_CLIMBING || rig->gait == TREAD_MANTLING);
}

/* Ends any climb, mantle or swim for a teleport, and leaves none of its speed. */
static inline void end_moves(TreadXr *rig) {
    rig->mover.velocity = rig->gait != TREAD_WALKING ? vec_all(0) : rig->mover.velocity;
    rig->gait = TREAD_WALKING;
    rig->memory.momentum = vec_all(0);
    rig->memory.mantle = (TreadMantle){0};
    rig->holds[0] = rig->holds[1] = (TreadXrHold){0};
}

static inline Vec3 rig_up(const TreadXr *rig) { return axes_of(rig->mover.frame).y; }

/* Returns the rig's up outside gravity volumes. */
static inline Vec3 home_up(const TreadXr *rig) {
    return vec_is_zero(rig->memory.home_up) ? rig_up(rig) : rig->memory.home_up;
}

/* Converts a point of the room to local space, which has its origin at the feet and the axes of the
 * mover's frame. */
static inline Vec3 room_to_local(const TreadXr *rig, Vec3 in_room) {
    return pose_to_local((TreadPose){rig->mover.position, rig->mover.frame},
                         pose_to_parent(rig->origin, in_room));
}

/* Returns whether the rig halts without a usable pose of this part. */
static inline bool is_needed(const TreadXrTuning *tuning, int part) {
    const double needs[TREAD_XR_PARTS] = {tuning->needs_head, tuning->needs_left_hand,
                                          tuning->needs_right_hand};
    return needs[part] != 0;
}

/* Returns the command's pose of a part, or NULL if its tracking is too poor to act on. A hand is
 * inferred whenever it is out of view, which is normal. An inferred head has lost the room. */
static inline const TreadPose *usable_pose(const TreadXrTuning *tuning,
                                           const TreadXrCommand *command, int part) {
    const TreadXrTracking min_tracking =
        part == TREAD_XR_HEAD && is_needed(tuning, part) ? TREAD_XR_TRACKED : TREAD_XR_INFERRED;
    return command->parts[part].tracking >= min_tracking ? &command->parts[part].pose : NULL;
}

/* Returns the pose of the left (0) or the right (1) hand, or NULL if that hand cannot climb now. */
static inline const TreadPose *hand_pose(const TreadXr *rig, const TreadXrTuning *tuning,
                                         const TreadXrCommand *command, int hand) {
    return is_paused(rig) ? NULL : usable_pose(tuning, command, TREAD_XR_LEFT_HAND + hand);
}

/* Returns whether a hand is tracked better than in the last tick, so that its pose may jump. */
static inline bool is_regained(const TreadXr *rig, const TreadXrCommand *command, int hand) {
    return (uint32_t)command->parts[TREAD_XR_LEFT_HAND + hand].tracking >
           rig->memory.hands[hand].tracking;
}

/* Returns the world point at which the rig keeps a real hand that holds on. */
static inline Vec3 hand_target(const TreadXr *rig, int hand) {
    return vec_add(rig->holds[hand].point, rig->memory.hands[hand].slack);
}

/* Returns the world displacement that the leading hand, at `pose`, has newly asked for. */
static inline Vec3 new_pull(const TreadXr *rig, const TreadPose *pose) {
    const Vec3 in_world = pose_to_parent(rig->origin, pose->position);
    return vec_sub(vec_sub(hand_target(rig, leading_hand(rig)), in_world), rig->memory.strain);
}

/* Returns the horizontal direction in which a part points, in the room. A part that points straight
 * up or down gives the room's forward. */
static inline Vec3 heading_of(TreadQuat rotation) {
    /* This is the sine of 0.6 degrees. Nearer to vertical, tremor would decide the direction. */
    const double min_length = 0.01;
    const Vec3 direction = vec_scale(horizontal(axes_of(rotation).z), -1);
    return vec_length(direction) > min_length ? vec_normalize(direction) : vec(0, 0, -1);
}

#endif
