/* The XR rig's step, as a list of phases. */
#include "base/motion.h"
#include "base/undo.h"
#include "mover/ride.h"
#include "moves/events.h"
#include "xr/check.h"
#include "xr/gravity.h"
#include "xr/grip.h"
#include "xr/move.h"
#include "xr/origin.h"
#include "xr/room_scale.h"
#include "xr/teleport.h"
#include "xr/turn.h"

static uint32_t find_halts(const TreadXrTuning *tuning, const TreadXrCommand *command) {
    static const uint32_t UNTRACKED[TREAD_XR_PARTS] = {
        TREAD_XR_HEAD_UNTRACKED, TREAD_XR_LEFT_HAND_UNTRACKED, TREAD_XR_RIGHT_HAND_UNTRACKED};
    uint32_t halts = command->has_focus ? 0U : TREAD_XR_NO_FOCUS;
    for (int part = 0; part < TREAD_XR_PARTS; part++) {
        if (is_needed(tuning, part) && usable_pose(tuning, command, part) == NULL) {
            halts |= UNTRACKED[part];
        }
    }
    return halts;
}

static void begin(XrTick *tick) {
    TreadXr *rig = tick->rig;
    rig->halts = find_halts(tick->tuning, tick->command);
    rig->events = 0;
    rig->forces.dt = tick->context.dt;
    rig->forces.count = 0;
    rig->mover.mass = tick->tuning->mass;
    rig->memory.tick_displacement = vec_all(0);
    rig->memory.tick_turn = 0;
}

/* Lets moving platforms carry the capsule, and the room with it. */
static TreadStatus ride(XrTick *tick) {
    TreadXr *rig = tick->rig;
    if (is_paused(rig) && !rig->mover.ground.touching) {
        rig->mover.ride.drift = vec_all(0);
        rig->mover.memory.inherited_rise = 0;
    }
    TRY(tr_mover_ride(&tick->context));
    move_origin_smoothly(rig, rig->mover.ride.shift);
    if (tick->tuning->turn_with_ground != 0) {
        tr_xr_turn_by(rig, rig->mover.ride.turn);
        rig->memory.tick_turn = rig->mover.ride.turn;
    }
    return success();
}

/* The vignette changes linearly, so that it reaches its target exactly. A jolt gives no warning, so
 * it closes the vignette at once. */
static void update_vignette(const XrTick *tick) {
    TreadXr *rig = tick->rig;
    const double max_change = tick->context.dt / tick->tuning->vignette_time;
    const double wanted = min_d(tick->view_speed, 1);
    const double next = tick->has_jolted
                            ? 1
                            : clamp(wanted, rig->vignette - max_change, rig->vignette + max_change);
    rig->memory.tick_vignette = tick->has_jolted ? 0 : next - rig->vignette;
    rig->vignette = next;
}

static void record(const XrTick *tick) {
    TreadXr *rig = tick->rig;
    TreadMover *mover = &rig->mover;
    const bool is_grounded = mover->ground.touching && !mover->is_crushed;
    mover->step_rise = tick->step_rise;
    mover->has_stepped = tick->has_stepped;
    mover->obstacle = tick->obstacle;
    rig->events |= mover_events(mover, &tick->before->mover);
    /* A hand's tremor lifts the feet and puts them down again, which is no landing. */
    rig->events |=
        tick->was_airborne && is_grounded && !is_holding(tick->before) ? TREAD_EVENT_LAND : 0U;
    rig->eyes = pose_to_parent(rig->origin, rig->head.position);
    motion_advance(&rig->motion, (TreadPose){mover->position, rig->origin.rotation}, mover->frame,
                   !tick->was_airborne && is_grounded ? tick->walked : 0, tick->step_rise);
    rig->motion.height = tick->context.capsule.height;
}

static TreadStatus run(XrTick *tick) {
    begin(tick);
    TRY(tr_xr_keep_holds(tick));
    TRY(ride(tick));
    TRY(tr_xr_follow_gravity(tick));
    tr_xr_read_head(tick);
    TRY(tr_xr_follow_head(tick));
    TRY(tr_xr_update_teleport(tick));
    tr_xr_turn(tick);
    TRY(tr_xr_move(tick));
    TRY(tr_mover_sense(&tick->context, tick->start));
    update_vignette(tick);
    record(tick);
    return check_room_in_bounds(tick->rig);
}

TreadStatus tread_xr_step(TreadXr *rig, const TreadXrTuning *tuning, const TreadXrCommand *command,
                          TreadQuery *query, double dt) {
    TRY(tr_xr_check(rig, tuning, query));
    TRY(tr_xr_check_command(command));
    TRY(accept_tick(query, &dt));
    const TreadXr before = *rig;
    XrTick tick = {.rig = rig,
                   .before = &before,
                   .tuning = tuning,
                   .command = command,
                   .context = {&rig->mover, rig_capsule(tuning, rig->motion.height), query, dt},
                   .axes = axes_of(rig->mover.frame),
                   .start = rig->mover.position,
                   .was_airborne = !rig->mover.ground.touching,
                   .gravity = tuning->gravity};
    return UNDO_IF_FAILED(rig, &before, run(&tick));
}
