/* Ladders, water, mantles and forces are the walker's, from moves/. */
#include "xr/move.h"
#include "moves/climb.h"
#include "moves/forces.h"
#include "moves/mantle.h"
#include "moves/swim.h"
#include "xr/grip.h"
#include "xr/probes.h"
#include "xr/pull.h"
#include "xr/walk.h"

/* Returns a move whose stick and look follow the part that the tuning moves by. */
static MoveContext read_stick(const XrTick *tick) {
    TreadXr *rig = tick->rig;
    TreadXrControls *controls = &rig->memory.controls;
    const TreadXrCommand *command = tick->command;
    const bool is_deflected = stick_exceeds(move_stick_length(command), tick->tuning->dead_zone);
    controls->is_stick_spent = is_deflected && (controls->is_stick_spent || rig->is_aiming);
    const TreadPose *pointer = usable_pose(tick->tuning, command, (int)tick->tuning->move_by);
    const TreadQuat look = pointer != NULL ? pointer->rotation : rig->head.rotation;
    MoveContext move = {tick->context, tick->axes, .forward = local_heading(tick, look),
                        .velocity = axes_to_local(&tick->axes, rig->mover.velocity)};
    if (is_deflected && !controls->is_stick_spent && rig->halts == 0 && !is_holding(rig)) {
        const Vec3 back = axes_of(look).z;
        const Vec3 right = vec(-move.forward.z, 0, move.forward.x);
        move.stick = vec_clamp_length(
            vec_add_scaled(vec_scale(move.forward, command->forward), right, command->right), 1);
        move.pitch = tr_atan2(-back.y, horizontal_length(back));
    }
    return move;
}

static void read_jump(XrTick *tick, const MoveContext *move) {
    TreadXr *rig = tick->rig;
    const TreadJumpRules rules = {tick->tuning->coyote_time, tick->tuning->jump_buffer_time, 0};
    const bool is_supported = (rig->mover.ground.touching && move->velocity.y < MIN_RISE_SPEED) ||
                              (is_attached(rig) && rig->gait == TREAD_CLIMBING);
    tick->jump = tr_update_jump(&rig->memory.jump, rules, tick->command->jump, is_supported,
                                tick->context.dt);
    if (rig->halts != 0) {
        rig->memory.jump.buffer_left = 0;
        tick->jump = NO_JUMP;
    }
}

/* The jump button pushes off the ladder, even if the tuning has no jump. */
static TreadStatus climb_ladder(XrTick *tick, MoveContext *move, bool *is_climbing) {
    TreadXrMemory *memory = &tick->rig->memory;
    if (*is_climbing && tick->jump != NO_JUMP) {
        memory->momentum = tr_leave_ladder(&memory->climb);
        move->velocity.y = 0;
        *is_climbing = false;
        return success();
    }
    return tr_climb(&memory->climb, &memory->mantle, tick->tuning->climb_speed, move, is_climbing);
}

/* Returns the height that the depth to float at follows. It is that of the real eyes, so that they
 * are out for a player of any height. The ducking rule: a player who stands still on the bottom may
 * duck under, and is not lifted. */
static double swimming_height(const XrTick *tick, const MoveContext *move) {
    const TreadXr *rig = tick->rig;
    const bool stands =
        rig->gait == TREAD_WALKING && rig->mover.ground.touching && vec_is_zero(move->stick);
    return max_d(eye_level(rig, tick->tuning), stands ? tick->tuning->eye_height : 0);
}

static TreadStatus swim(XrTick *tick, MoveContext *move, bool *is_swimming) {
    TreadXr *rig = tick->rig;
    const TreadXrTuning *tuning = tick->tuning;
    const SwimRules rules = {swimming_height(tick, move), tuning->swim_speed, tuning->bank_height,
                             rig->halts == 0 && tick->command->jump.held};
    return tr_swim(&rig->memory.is_diving, &rig->memory.mantle, &rules, move, is_swimming);
}

/* Sets the rig's gait, and the move's velocity and displacement. The first gait that applies
 * takes the tick. */
static TreadStatus propel(XrTick *tick, MoveContext *move) {
    TreadXr *rig = tick->rig;
    TreadMantle *mantle = &rig->memory.mantle;
    const uint32_t volumes = is_mantling(mantle) ? 0 : rig->mover.volumes.kinds;
    bool is_climbing = (volumes & TREAD_KIND_LADDER) && rig->gait == TREAD_CLIMBING;
    TRY(volumes & TREAD_KIND_LADDER ? climb_ladder(tick, move, &is_climbing) : success());
    const bool may_swim = (volumes & TREAD_KIND_WATER) && !is_climbing;
    bool is_swimming = may_swim && rig->gait == TREAD_SWIMMING;
    TRY(may_swim ? swim(tick, move, &is_swimming) : success());
    if (is_mantling(mantle)) {
        rig->events |= rig->gait != TREAD_MANTLING ? TREAD_EVENT_MANTLE : 0U;
        rig->gait = TREAD_MANTLING;
        tr_mantle(mantle, tick->tuning->climb_speed, move);
        return success();
    }
    rig->gait = is_climbing ? TREAD_CLIMBING : is_swimming ? TREAD_SWIMMING : TREAD_WALKING;
    return rig->gait == TREAD_WALKING ? tr_xr_walk(tick, move)
                                      : tr_xr_clip_for_head(rig, tick->tuning, move);
}

/* Returns the gait's top speed, in m/s. */
static double top_speed(const XrTick *tick) {
    const TreadGait gait = tick->rig->gait;
    return gait == TREAD_WALKING    ? tick->tuning->walk_speed
           : gait == TREAD_SWIMMING ? tick->tuning->swim_speed
                                    : tick->tuning->climb_speed;
}

/* Only motion that the stick asks for, and a mantle, close the vignette. */
static void note_view_speed(XrTick *tick, const MoveContext *move, Vec3 moved) {
    const TreadGait gait = tick->rig->gait;
    const double distance = gait == TREAD_WALKING ? horizontal_length(moved) : vec_length(moved);
    const double asked = gait == TREAD_MANTLING ? 1 : vec_length(move->stick);
    if (top_speed(tick) > 0) {
        tick->view_speed =
            max_d(tick->view_speed, min_d(distance / tick->context.dt / top_speed(tick), asked));
    }
}

/* Returns the part of a mantle's move that only brings the capsule under a head which leans over
 * the ledge. The room stays behind by that much, or the head would be carried on into a wall. */
static Vec3 lean_taken_up(const XrTick *tick, Vec3 moved) {
    const Vec3 lean = room_to_local(tick->rig, tick->rig->head.position);
    const Vec3 direction = tick->rig->memory.mantle.direction;
    const double run = max_d(min_d(vec_dot(lean, direction), vec_dot(moved, direction)), 0);
    return axes_to_parent(&tick->axes, vec_scale(direction, run));
}

/* A mantle ends just above its ledge, and steps down onto it. In the air the lean rule would not
 * hold, and the capsule would follow a head that leans back out over the drop. */
static TreadStatus set_down(const XrTick *tick) {
    TreadMover *mover = &tick->rig->mover;
    const TreadMover in_air = *mover;
    TRY(tr_mover_move(&tick->context, vec_scale(tick->axes.y, -tick->tuning->radius)));
    if (!mover->ground.touching) {
        *mover = in_air;
        return success();
    }
    mover->step_rise = vec_dot(vec_sub(mover->position, in_air.position), tick->axes.y);
    mover->has_stepped = true;
    return success();
}

static TreadStatus collide_and_slide(XrTick *tick, const MoveContext *move) {
    TreadXr *rig = tick->rig;
    TreadMover *mover = &rig->mover;
    const Vec3 from = mover->position;
    const TreadContact ground = mover->ground;
    tick->was_airborne |= move->displacement.y > 0 || (rig->events & TREAD_EVENT_JUMP);
    mover->velocity = axes_to_parent(&tick->axes, move->velocity);
    TRY(tr_mover_move(&tick->context, axes_to_parent(&tick->axes, move->displacement)));
    if (rig->gait == TREAD_MANTLING && !is_mantling(&rig->memory.mantle) &&
        !mover->ground.touching) {
        TRY(set_down(tick));
    }
    const Vec3 moved = axes_to_local(&tick->axes, vec_sub(mover->position, from));
    record_move(tick, moved);
    note_view_speed(tick, move, moved);
    if (rig->gait == TREAD_WALKING && !is_paused(rig) && ground.touching &&
        !mover->ground.touching && move->displacement.y <= 0) {
        bool is_climbing = false;
        TRY(tr_catch_ladder(&rig->memory.climb, move, ground.normal, &is_climbing));
        rig->gait = is_climbing ? TREAD_CLIMBING : TREAD_WALKING;
    }
    move_origin_smoothly(rig, vec_sub(mover->position, from));
    if (rig->gait == TREAD_MANTLING) {
        move_origin_smoothly(rig, vec_scale(lean_taken_up(tick, moved), -1));
    }
    return success();
}

static TreadStatus move_by_stick(XrTick *tick, MoveContext *move) {
    TreadXr *rig = tick->rig;
    /* The stick pushes at what its own last move hit, and not at what following the head did. */
    rig->mover.obstacle = tick->before->mover.obstacle;
    TRY(tick->last_hold.is_held ? tr_xr_top_out(tick, move) : success());
    TRY(is_paused(rig) ? tr_xr_walk(tick, move) : propel(tick, move));
    TRY(collide_and_slide(tick, move));
    if (rig->gait == TREAD_WALKING) {
        tr_xr_update_momentum(tick);
    } else {
        rig->memory.momentum = vec_all(0);
    }
    if (is_attached(rig)) {
        rig->mover.ride.carrier =
            rig->gait == TREAD_CLIMBING ? rig->memory.climb.ladder : rig->memory.mantle.ledge;
    }
    return success();
}

TreadStatus tr_xr_move(XrTick *tick) {
    TreadXr *rig = tick->rig;
    TreadClimb *climb = &rig->memory.climb;
    TRY(is_holding(rig) ? tr_xr_pull(tick) : success());
    TRY(tr_xr_change_holds(tick));
    MoveContext move = read_stick(tick);
    read_jump(tick, &move);
    climb->cooldown_left = max_d(climb->cooldown_left - tick->context.dt, 0);
    TRY(is_holding(rig) ? success() : move_by_stick(tick, &move));
    rig->mover.heading = axes_to_parent(&tick->axes, vec_normalize(move.stick));
    rig->mover.wanted_speed = vec_length(move.stick) * top_speed(tick);
    const Pusher pusher = {move.stick, move.velocity, tick->tuning->mass * tick->gravity,
                           tick->tuning->push_force};
    return bears_on_dynamic(&rig->mover)
               ? tr_add_mover_forces(&tick->context, &pusher, &rig->forces)
               : success();
}
