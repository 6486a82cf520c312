/* Spawns an XR rig, and moves one between ticks. */
#include "base/trig.h"
#include "moves/gravity.h"
#include "moves/resume.h"
#include "moves/spawn.h"
#include "xr/check.h"
#include "xr/gravity.h"
#include "xr/origin.h"
#include "xr/rig.h"

/* A matrix that came from floats may be this far from unscaled and upright. */
#define MATRIX_ROUNDING 1e-4

static TreadStatus place(TreadXr *rig, const TreadXrTuning *tuning, Vec3 feet, double yaw,
                         TreadQuery *query) {
    TRY(check_feet(feet));
    if (!isfinite(yaw)) {
        return bad_value("the rig's yaw must be finite");
    }
    TreadXr placed = *rig;
    const MoverContext context = {&placed.mover, rig_capsule(tuning, wanted_height(rig, tuning)),
                                  query, 1};
    TRY(tr_xr_stand_at(&placed, &context, feet));
    placed.motion.height = context.capsule.height;
    end_moves(&placed);
    placed.yaw = tr_wrap_angle(yaw);
    tr_xr_centre_room(&placed);
    TRY(check_room_in_bounds(&placed));
    *rig = placed;
    return success();
}

TreadStatus tread_xr_spawn(TreadXr *rig, const TreadXrTuning *tuning, TreadSpawn spawn,
                           TreadXrPose head, TreadQuery *query) {
    REQUIRE(rig);
    REQUIRE(query);
    TRY(tread_xr_check_tuning(tuning));
    TRY(tr_xr_check_pose(&head, TREAD_XR_HEAD));
    const bool has_head = head.tracking == TREAD_XR_TRACKED;
    TreadXr made = {.mover = tread_default_mover(),
                    .head = {vec(0, tuning->eye_height, 0), quat_identity()},
                    .memory.controls = {.can_turn = true, .awaits_recentre = !has_head}};
    if (has_head) {
        made.head = head.pose;
        made.lift = tuning->seated != 0 ? tuning->eye_height - head.pose.position.y : 0;
        made.memory.controls.is_seated = tuning->seated != 0;
    }
    made.mover.filter = filter_of(&spawn);
    made.mover.id = spawn.id;
    made.mover.mass = tuning->mass;
    TRY(tread_mover_set_up(&made.mover, spawn.up));
    made.motion.frame = made.mover.frame;
    TRY(place(&made, tuning, spawn.feet, spawn.yaw, query));
    *rig = made;
    return success();
}

TreadStatus tread_xr_teleport(TreadXr *rig, const TreadXrTuning *tuning, TreadVec3 feet, double yaw,
                              TreadQuery *query) {
    TRY(tr_xr_check(rig, tuning, query));
    return place(rig, tuning, feet, yaw, query);
}

static bool is_near(Vec3 a, Vec3 b) { return vec_length(vec_sub(a, b)) <= MATRIX_ROUNDING; }

static TreadStatus check_matrix(const double *matrix, const Axes *axes, Vec3 up) {
    if (!is_near(vec(matrix[3], matrix[7], matrix[11]), vec_all(0)) ||
        !(fabs(matrix[15] - 1) <= MATRIX_ROUNDING)) {
        return bad_value("the origin's matrix must come column by column, with a last row of "
                         "0, 0, 0, 1");
    }
    const Vec3 lengths = vec(vec_length(axes->x), vec_length(axes->y), vec_length(axes->z));
    if (!is_near(lengths, vec_all(1)) || !is_near(vec_cross(axes->x, axes->y), axes->z)) {
        return bad_value("the origin's matrix is scaled, mirrored or sheared: a metre in the room "
                         "must be a metre in the world");
    }
    if (!is_near(axes->y, up)) {
        return bad_value("the origin's matrix is tilted: its Y axis must be the spawn's up");
    }
    return success();
}

static Vec3 column(const double *matrix, size_t index) {
    return vec(matrix[4 * index], matrix[4 * index + 1], matrix[4 * index + 2]);
}

TreadStatus tread_xr_set_origin(TreadXr *rig, const TreadXrTuning *tuning, const double matrix[16],
                                TreadQuery *query) {
    REQUIRE(matrix);
    TRY(tr_xr_check(rig, tuning, query));
    TreadXr upright = *rig;
    if (!stands_along(&rig->mover, home_up(rig))) {
        upright.mover.frame = frame_with_up(rig->mover.frame, home_up(rig));
    }
    const Axes frame = axes_of(upright.mover.frame);
    const Axes axes = {column(matrix, 0), column(matrix, 1), column(matrix, 2), false};
    TRY(check_matrix(matrix, &axes, frame.y));
    const Vec3 back = axes_to_local(&frame, axes.z);
    const Vec3 feet =
        axes_to_parent(&axes, vec(rig->head.position.x, -rig->lift, rig->head.position.z));
    TRY(place(&upright, tuning, vec_add(column(matrix, 3), feet), tr_atan2(back.x, back.z), query));
    *rig = upright;
    return success();
}

TreadStatus tread_xr_resume(TreadXr *rig) {
    REQUIRE(rig);
    TreadXrControls *controls = &rig->memory.controls;
    resume_jump(&rig->memory.jump);
    await_release(&controls->teleport);
    await_release(&controls->recentre);
    await_release(&controls->calibrate);
    for (int hand = 0; hand < 2; hand++) {
        await_release(&rig->memory.hands[hand].grip);
        rig->memory.hands[hand].reach_left = 0;
    }
    /* An aim ends when its button is up, and would teleport the player at once. */
    rig->is_aiming = controls->has_landing_yaw = false;
    return success();
}

TreadCharacter tread_xr_character(const TreadXr *rig, const TreadXrTuning *tuning) {
    if (rig == NULL || tuning == NULL) {
        return (TreadCharacter){0};
    }
    const TreadMoverTuning capsule = rig_capsule(tuning, rig->motion.height);
    return tread_mover_character(&rig->mover, &capsule);
}
