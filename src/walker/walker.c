/* The walker's step, as a list of phases. */
#include "base/motion.h"
#include "base/undo.h"
#include "collide/memo.h"
#include "mover/mover.h"
#include "mover/ride.h"
#include "moves/command.h"
#include "moves/events.h"
#include "moves/gravity.h"
#include "walker/check.h"
#include "walker/dynamic_bodies.h"
#include "walker/move_table.h"

/* An elevator that slows faster than gravity could slow the walker throws the walker up. */
static void throw_from_elevator(const WalkerTick *tick) {
    TreadMover *mover = &tick->walker->mover;
    const TreadMover *last = &tick->before->mover;
    const Vec3 up = axes_of(mover->frame).y;
    const double slowing = vec_dot(vec_sub(last->ride.drift, mover->ride.drift), up);
    if (mover->ground.touching && !last->memory.was_airborne &&
        slowing > tick->tuning->gravity * tick->move.context.dt) {
        mover->velocity = vec_add_scaled(mover->velocity, up, tick->tuning->lift_throw * slowing);
    }
}

static void turn_with_ground(TreadMover *mover) {
    const TreadQuat turned = quat_normalize(facing_of(mover->frame, mover->ride.turn));
    mover->velocity = tread_rotate(quat_delta(mover->frame, turned), mover->velocity);
    mover->frame = turned;
}

static bool passes_through(const WalkerTick *tick) {
    return is_driven_by(tick, TREAD_DRIVE_NO_COLLISION) ||
           (tick->tuning->fly == FLY_THROUGH && !is_driven_by(tick, BY_NO_MOVES));
}

static TreadStatus ride(WalkerTick *tick) {
    TRY(tr_mover_ride(&tick->move.context));
    if (tick->tuning->lift_throw > 0) {
        throw_from_elevator(tick);
    }
    if (tick->tuning->turn_with_ground != 0 && tick->walker->mover.ride.turn != 0) {
        turn_with_ground(&tick->walker->mover);
    }
    return success();
}

static TreadStatus turn_to_gravity(WalkerTick *tick) {
    Gravity gravity;
    tick->gravity = tick->tuning->gravity;
    if (!(tick->walker->mover.volumes.kinds & TREAD_KIND_GRAVITY) &&
        stands_along(&tick->walker->mover, tick->walker->up)) {
        return success();
    }
    TRY(tr_find_gravity(&tick->move.context, tick->walker->up, &gravity));
    tick->gravity *= gravity.strength;
    return tr_turn_to_gravity(&tick->move.context, &gravity, tick->tuning->up_turn_rate);
}

static void read_command(WalkerTick *tick) {
    TreadWalker *walker = tick->walker;
    const TreadMover *mover = &walker->mover;
    const TreadWalkerTuning *tuning = tick->tuning;
    const TreadWalkerCommand *command = tick->command;
    MoveContext *move = &tick->move;
    const TreadQuat yaw = tick->yaw;
    const Vec3 right = vec(1 - 2 * yaw.y * yaw.y, 0, -2 * yaw.y * yaw.w);
    const Vec3 stick = vec_clamp_length(vec(command->right, 0, command->forward), 1);
    move->axes = axes_of(mover->frame);
    move->forward = vec(right.z, 0, -right.x);
    move->stick = vec_add_scaled(vec_scale(right, stick.x), move->forward, stick.z);
    move->pitch = command->pitch;
    move->velocity = axes_to_local(&move->axes, mover->velocity);
    walker->yaw = command->yaw;
    walker->memory.look_offset = 0;
    tick->facing = move->stick;
    tick->speed_fraction =
        loaded_speed_fraction(&walker->memory.grab, tuning->mass * tick->gravity);
    const TreadJumpRules rules = {tuning->coyote_time, tuning->jump_buffer_time, tuning->air_jumps};
    tick->jump = tr_update_jump(&walker->memory.jump, rules, command->jump, is_supported(tick),
                                move->context.dt);
}

static void hold_on(const WalkerTick *tick) {
    if (tick->held_body != TREAD_NO_BODY) {
        tick->walker->mover.ride.carrier = tick->held_body;
    }
}

/* Other characters use the heading to decide the right of way, and to make way. */
static void set_heading(const WalkerTick *tick) {
    TreadMover *mover = &tick->walker->mover;
    if (mover->id != TREAD_NO_BODY) {
        mover->heading = axes_to_parent(&tick->move.axes, vec_normalize(tick->intent));
        mover->wanted_speed = vec_length(tick->intent);
    }
}

static void record(WalkerTick *tick) {
    TreadWalker *walker = tick->walker;
    const TreadMover *mover = &walker->mover;
    const TreadMover *before = &tick->before->mover;
    const bool was_airborne = !before->ground.touching || tick->move.displacement.y > 0 ||
                              (walker->events & TREAD_EVENT_JUMP);
    const bool is_grounded = mover->ground.touching && !mover->is_crushed;
    walker->height = tick->move.context.capsule.height;
    walker->load = walker->memory.grab.body;
    walker->air_jumps = walker->memory.jump.air_jumps;
    walker->dash_wait = walker->memory.dash.cooldown_left;
    walker->events |=
        mover_events(mover, before) | (was_airborne && is_grounded ? TREAD_EVENT_LAND : 0U);

    const bool is_striding = walker->gait == TREAD_WALL_RUNNING || walker->gait == TREAD_HANGING ||
                             (!was_airborne && is_grounded && walker->gait != TREAD_SLIDING &&
                              walker->gait != TREAD_FLYING);
    const double walked = is_striding ? horizontal_length(own_displacement(tick)) : 0;
    motion_advance(&walker->motion,
                   (TreadPose){mover->position, turned_by(mover->frame, tick->yaw)}, mover->frame,
                   walked, mover->step_rise);
    walker->motion.height = walker->height;
}

static void finish_report(const WalkerTick *tick) {
    const TreadWalker *walker = tick->walker;
    tick->report->has_left_ground =
        tick->before->mover.ground.touching && !walker->mover.ground.touching;
    tick->report->land_speed = walker->events & TREAD_EVENT_LAND ? tick->report->land_speed : 0;
}

static TreadStatus run(WalkerTick *tick) {
    TreadWalker *walker = tick->walker;
    walker->events = 0;
    walker->mover.mass = tick->tuning->mass;
    walker->mover.stands_on_characters = tick->tuning->stand_on_characters != 0;
    TRY(passes_through(tick) ? success() : ride(tick));
    TRY(turn_to_gravity(tick));
    if (is_driven_by(tick, BY_ANY_VELOCITY)) {
        tr_walker_cancel_moves(walker, BY_PUSH, tick->command->drive.flags);
    }
    read_command(tick);
    TRY(tr_walker_run_moves(tick));
    hold_on(tick);
    set_heading(tick);
    TRY(tr_mover_sense(&tick->move.context, tick->before->mover.position));
    TRY(tr_walker_find_forces(tick));
    record(tick);
    if (tick->report != NULL) {
        finish_report(tick);
    }
    return success();
}

/* `report` and `to_keep`, which is for the memo, may be NULL. */
static TreadStatus step(TreadWalker *walker, const TreadWalkerTuning *tuning,
                        const TreadWalkerCommand *command, TreadQuery *query, double dt,
                        TreadReport *report, const TickInputs *to_keep) {
    TRY(tr_walker_check(walker, tuning, query));
    TRY(check_command(command));
    TRY(accept_tick(query, &dt));
    const TreadQuat yaw = yaw_rotation(command->yaw); /* The copy hides its latency. */
    const TreadWalker before = *walker;
    WalkerTick tick = {
        .walker = walker,
        .before = &before,
        .tuning = tuning,
        .command = command,
        .report = report,
        .move.context = {&walker->mover, walker_capsule(tuning, walker->height), query, dt},
        .yaw = yaw};
    TRY(UNDO_IF_FAILED(walker, &before, run(&tick)));
    if (to_keep != NULL) {
        tr_memo_keep(query, to_keep, &before);
    }
    return success();
}

_Static_assert(sizeof(TreadWalker) + sizeof(TreadWalkerTuning) + sizeof(TreadWalkerCommand) <=
                   MEMO_BYTES,
               "the memo must have room for a walker's tick");

TreadStatus tread_walker_step(TreadWalker *walker, const TreadWalkerTuning *tuning,
                              const TreadWalkerCommand *command, TreadQuery *query, double dt) {
    if (walker == NULL || !has_stood_still(&walker->motion)) {
        return step(walker, tuning, command, query, dt, NULL, NULL);
    }
    const TickInputs inputs = {TICK_INPUTS(walker, tuning, command, dt),
                               .character = walker->mover.id};
    return tr_memo_recalls(query, &inputs)
               ? success()
               : step(walker, tuning, command, query, dt, NULL, &inputs);
}

TreadStatus tread_walker_step_and_report(TreadWalker *walker, const TreadWalkerTuning *tuning,
                                         const TreadWalkerCommand *command, TreadQuery *query,
                                         double dt, TreadReport *report) {
    REQUIRE(report);
    TreadReport made;
    TRY(step(walker, tuning, command, query, dt, &made, NULL));
    *report = made;
    return success();
}
