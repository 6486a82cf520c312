/* What the rig's files share. "From the feet" is along the axes of the mover's frame. */
#ifndef TREAD_XR_RIG_H
#define TREAD_XR_RIG_H

#include "base/pose.h"
#include "mover/mover.h"

#include <tread/xr.h>

/* m. A head that is nearer than this to over the body is there, so that rest is exact. */
#define LEAST_GAP 1e-5

/* m. No capsule is taller, whatever tracking says. */
#define TALLEST 50.0

static inline TreadMoverTuning rig_capsule(const TreadXrTuning *tuning, double height) {
    return (TreadMoverTuning){tuning->radius, max_d(height, 2 * tuning->radius),
                              tuning->step_height, tuning->max_slope_degrees, false};
}

static inline double wanted_height(const TreadXr *rig, const TreadXrTuning *tuning) {
    return tuning->follow_head != 0
               ? clamp(rig->head.position.y + rig->lift, 2 * tuning->radius, TALLEST)
               : tuning->height;
}

static inline Vec3 rig_up(const TreadXr *rig) { return axes_of(rig->mover.frame).y; }

/* Where a point of the room is, from the feet. */
static inline Vec3 from_feet(const TreadXr *rig, Vec3 in_room) {
    return pose_to_local((TreadPose){rig->mover.position, rig->mover.frame},
                         pose_to_parent(rig->origin, in_room));
}

static inline bool is_needed(const TreadXrTuning *tuning, int part) {
    const double needs[TREAD_XR_PARTS] = {tuning->needs_head, tuning->needs_left_hand,
                                          tuning->needs_right_hand};
    return needs[part] != 0;
}

/* NULL unless the command's pose of that part is good enough to act on. */
static inline const TreadPose *usable_pose(const TreadXrTuning *tuning,
                                           const TreadXrCommand *command, int part) {
    const TreadXrTracking least = is_needed(tuning, part) ? TREAD_XR_TRACKED : TREAD_XR_INFERRED;
    return command->parts[part].tracking >= least ? &command->parts[part].pose : NULL;
}

/* The level way that a part points, in the room. Straight up or down, it is the room's forward. */
static inline Vec3 heading_of(TreadQuat rotation) {
    const double vertical = 0.01; /* the sine of 0.6 degrees, within which tremor decides the way */
    const Vec3 way = vec_scale(horizontal(axes_of(rotation).z), -1);
    return vec_length(way) > vertical ? vec_normalize(way) : vec(0, 0, -1);
}

/* check.c */
TreadStatus tr_xr_check_state(const TreadXr *rig);
TreadStatus tr_xr_check(const TreadXr *rig, const TreadXrTuning *tuning, TreadQuery *query);
TreadStatus tr_xr_check_pose(const TreadXrPose *pose, int part);
TreadStatus tr_xr_check_command(const TreadXrCommand *command);

/* origin.c */

/* Turns an origin to a yaw in the rig's frame, about the rig's head. */
TreadPose tr_xr_turned_origin(const TreadXr *rig, double yaw);
void tr_xr_turn_by(TreadXr *rig, double angle);

/* Shifts the room at a stroke, so that the head is over the feet and the floor at the lift. */
void tr_xr_centre_room(TreadXr *rig);

/* The room reaches farther than the body does. */
static inline TreadStatus check_room_limit(const TreadXr *rig) {
    return vec_is_valid(rig->origin.position) && vec_is_valid(rig->eyes) ? success()
                                                                         : out_of_bounds();
}

#endif
