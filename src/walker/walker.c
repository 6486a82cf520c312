/* The walker's step, as a list of phases. */
#include "base/motion.h"
#include "base/undo.h"
#include "mover/mover.h"
#include "mover/ride.h"
#include "moves/command.h"
#include "moves/crouch.h"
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

static TreadStatus crouch(WalkerTick *tick) {
    const double wanted =
        tick->command->crouch.held ? tick->tuning->crouch_height : tick->tuning->height;
    return tr_change_height(&tick->move.context, wanted);
}

static void read_command(WalkerTick *tick) {
    const TreadMover *mover = &tick->walker->mover;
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
}

static TreadStatus make_move(WalkerTick *tick) {
    const MoveContext *move = &tick->move;
    tick->walker->mover.velocity = axes_to_parent(&move->axes, move->velocity);
    return tr_mover_move(&move->context, axes_to_parent(&move->axes, move->displacement));
}

/* While a wall leads the walker against its stick, the walker brakes at its full rate. Most of the
 * stick's own pull goes into the wall, so the walker would otherwise swing to and fro in a shallow
 * corner. */
static void brake_if_turned_back(const WalkerTick *tick) {
    TreadMover *mover = &tick->walker->mover;
    const MoveContext *move = &tick->move;
    if (!mover->ground.touching || !mover->obstacle.touching) {
        return;
    }
    const Vec3 velocity = axes_to_local(&move->axes, mover->velocity);
    if (vec_dot(velocity, move->stick) < 0) {
        const double loss = tick->tuning->acceleration * mover->ground_grip * move->context.dt;
        mover->velocity = vec_scale(mover->velocity, max_d(1 - loss / vec_length(velocity), 0));
    }
}

/* Other characters use the heading to decide the right of way. */
static void set_heading(const WalkerTick *tick) {
    TreadMover *mover = &tick->walker->mover;
    if (mover->id != TREAD_NO_BODY) {
        mover->heading = axes_to_parent(&tick->move.axes, vec_normalize(tick->move.stick));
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

    const Vec3 start = vec_add(before->position, mover->ride.shift);
    const Vec3 moved = axes_to_local(&tick->move.axes, vec_sub(mover->position, start));
    const double walked = !was_airborne && is_grounded ? horizontal_length(moved) : 0;
    motion_advance(&walker->motion, (TreadPose){mover->position, quat_mul(mover->frame, tick->yaw)},
                   mover->frame, walked, mover->step_rise);
    walker->motion.height = walker->height;
}

static TreadStatus run(WalkerTick *tick) {
    tick->walker->events = 0;
    TRY(ride(tick));
    TRY(turn_to_gravity(tick));
    TRY(crouch(tick));
    read_command(tick);
    TRY(tr_walker_propel(tick));
    TRY(make_move(tick));
    brake_if_turned_back(tick);
    set_heading(tick);
    TRY(tr_walker_after_move(tick));
    TRY(tr_mover_sense(&tick->move.context, tick->before->mover.position));
    TRY(tr_walker_find_forces(tick));
    record(tick);
    return success();
}

TreadStatus tread_walker_step(TreadWalker *walker, const TreadWalkerTuning *tuning,
                              const TreadWalkerCommand *command, TreadQuery *query, double dt) {
    TRY(tr_walker_check(walker, tuning, query));
    TRY(check_command(command));
    TRY(accept_tick(query, &dt));
    const TreadWalker before = *walker;
    WalkerTick tick = {
        .walker = walker,
        .before = &before,
        .tuning = tuning,
        .command = command,
        .move.context = {&walker->mover, walker_capsule(tuning, walker->height), query, dt},
        .yaw = yaw_rotation(command->yaw)};
    return UNDO_IF_FAILED(walker, &before, run(&tick));
}
