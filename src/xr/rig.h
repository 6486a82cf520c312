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

static inline double wanted_height(const TreadXr *rig, const TreadXrTuning *tuning) {
    return tuning->follow_head != 0
               ? clamp(rig->head.position.y + rig->lift, 2 * tuning->radius, MAX_RIG_HEIGHT)
               : tuning->height;
}

static inline Vec3 rig_up(const TreadXr *rig) { return axes_of(rig->mover.frame).y; }

/* Converts a point of the room to local space, which has its origin at the feet and the axes of the
 * mover's frame. */
static inline Vec3 room_to_local(const TreadXr *rig, Vec3 in_room) {
    return pose_to_local((TreadPose){rig->mover.position, rig->mover.frame},
                         pose_to_parent(rig->origin, in_room));
}

/* Returns whether the rig halts unless this part is tracked. */
static inline bool is_needed(const TreadXrTuning *tuning, int part) {
    const double needs[TREAD_XR_PARTS] = {tuning->needs_head, tuning->needs_left_hand,
                                          tuning->needs_right_hand};
    return needs[part] != 0;
}

/* Returns the command's pose of a part, or NULL if its tracking is too poor to act on. */
static inline const TreadPose *usable_pose(const TreadXrTuning *tuning,
                                           const TreadXrCommand *command, int part) {
    const TreadXrTracking min_tracking =
        is_needed(tuning, part) ? TREAD_XR_TRACKED : TREAD_XR_INFERRED;
    return command->parts[part].tracking >= min_tracking ? &command->parts[part].pose : NULL;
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
