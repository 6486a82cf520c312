/* Checks on an XR rig, its tuning and its input. */
#ifndef TREAD_XR_CHECK_H
#define TREAD_XR_CHECK_H

#include "mover/checks.h"

#include <tread/xr.h>

/* Checks the state alone, as after decoding. */
TreadStatus tr_xr_check_state(const TreadXr *rig);

TreadStatus tr_xr_check(const TreadXr *rig, const TreadXrTuning *tuning, TreadQuery *query);

/* `part` is the TreadXrPart that an error names. */
TreadStatus tr_xr_check_pose(const TreadXrPose *pose, int part);

TreadStatus tr_xr_check_command(const TreadXrCommand *command);

/* The room reaches farther than the capsule, so it can pass the world's bounds on its own. */
static inline TreadStatus check_room_in_bounds(const TreadXr *rig) {
    return vec_is_valid(rig->origin.position) && vec_is_valid(rig->eyes) ? success()
                                                                         : out_of_bounds();
}

#endif
