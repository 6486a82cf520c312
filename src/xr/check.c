#include "xr/check.h"
#include "moves/tuning_check.h"
#include "xr/rig.h"

/* A tracked pose that is farther than this from the room's origin, in m, is in the wrong space or
 * the wrong unit. */
#define MAX_ROOM_RADIUS 1000.0

/* The up vectors of the origin and of the mover may differ by this much, for rounding. */
#define MAX_TILT 1e-6

#define MUST_BE_IN_THE_ROOM                                                                        \
    " needs a TreadXrTracking, and unless it is lost a position within 1 km of the room's origin " \
    "and a rotation of length 1"

static bool is_in_room(TreadPose pose) {
    return vec_length(pose.position) <= MAX_ROOM_RADIUS && quat_is_valid(pose.rotation);
}

TreadStatus tr_xr_check_state(const TreadXr *rig) {
    if (!within(rig->motion.height, 0.1, MAX_RIG_HEIGHT)) {
        return bad_value("the rig has no height: make it with tread_xr_spawn");
    }
    TRY(tr_mover_check(&rig->mover));
    if (!within(rig->lift, -2 * MAX_ROOM_RADIUS, 2 * MAX_ROOM_RADIUS)) {
        return bad_value("the rig's lift must be finite and within 2 km");
    }
    if (!quat_is_valid(rig->origin.rotation)) {
        return bad_value("the rig is scaled: its origin needs a rotation of length 1");
    }
    if (vec_length(vec_sub(axes_of(rig->origin.rotation).y, rig_up(rig))) > MAX_TILT) {
        return bad_value("the rig is tilted: its origin and its mover must have the same up");
    }
    const double read_only = rig->yaw + rig->vignette + rig->memory.tick_turn +
                             rig->memory.tick_vignette + rig->memory.controls.snap_wait +
                             rig->memory.controls.landing_yaw;
    if (!vec_is_valid(rig->origin.position) || !vec_is_valid(rig->memory.tick_displacement) ||
        !vec_is_valid(rig->holds[0].point) || !vec_is_valid(rig->holds[1].point) ||
        !vec_is_valid(rig->memory.momentum) || !is_in_room(rig->head) || !isfinite(read_only)) {
        return bad_value(
            "the rig's origin, head, holds or controls have been overwritten: they are read "
            "only");
    }
    return success();
}

TreadStatus tr_xr_check(const TreadXr *rig, const TreadXrTuning *tuning, TreadQuery *query) {
    REQUIRE(rig);
    REQUIRE(query);
    CHECK_TUNING(query, tuning, tread_xr_check_tuning);
    return tr_xr_check_state(rig);
}

TreadStatus tr_xr_check_pose(const TreadXrPose *pose, int part) {
    static const char *const ERRORS[TREAD_XR_PARTS] = {("the head" MUST_BE_IN_THE_ROOM),
                                                       ("the left hand" MUST_BE_IN_THE_ROOM),
                                                       ("the right hand" MUST_BE_IN_THE_ROOM)};
    const bool is_known = pose->tracking == TREAD_XR_INFERRED || pose->tracking == TREAD_XR_TRACKED;
    return pose->tracking == TREAD_XR_LOST || (is_known && is_in_room(pose->pose))
               ? success()
               : bad_value(ERRORS[part]);
}

TreadStatus tr_xr_check_command(const TreadXrCommand *command) {
    REQUIRE(command);
    if (!vec_is_valid(vec(command->forward, command->right, command->turn))) {
        return bad_value("the command's forward, right and turn" MUST_BE_FINITE);
    }
    for (int part = 0; part < TREAD_XR_PARTS; part++) {
        TRY(tr_xr_check_pose(&command->parts[part], part));
    }
    return success();
}
