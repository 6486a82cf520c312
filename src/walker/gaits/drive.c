#include "walker/gaits/drive.h"

static Vec3 driven_velocity(const WalkerTick *tick) {
    const Vec3 velocity = axes_to_local(&tick->move.axes, tick->command->drive.velocity);
    /* In a tilted frame, rounding must not lift a horizontal drive off the ground. */
    return fabs(velocity.y) < MIN_RISE_SPEED ? horizontal(velocity) : velocity;
}

/* The velocity is relative to the platform that the walker left, as an ordinary jump's is. */
static void jump(WalkerTick *tick) {
    TreadWalker *walker = tick->walker;
    const bool is_pressed = tick->command->jump.held || wants_jump(tick);
    tr_spend_jump(&walker->memory.jump, GROUND_JUMP);
    walker->memory.jump.can_cut = is_pressed; /* A scripted leap has no button to release. */
    tick->move.velocity = driven_velocity(tick);
    tick->move.velocity.y += walker->mover.memory.inherited_rise;
    tick->keeps_momentum = true;
    walker->events |= TREAD_EVENT_JUMP;
}

static TreadStatus begin_tick(WalkerTick *tick) {
    if (is_driven_by(tick, TREAD_DRIVE_NO_JUMP | TREAD_DRIVE_JUMP | TREAD_DRIVE_VERTICAL)) {
        tick->jump = NO_JUMP;
    }
    if (is_driven_by(tick, TREAD_DRIVE_JUMP)) {
        jump(tick);
    }
    if (is_driven_by(tick, TREAD_DRIVE_REFILL)) {
        tick->walker->memory.jump.air_jumps = 0;
        tick->walker->memory.dash.is_spent = false;
    }
    return success();
}

TreadStatus tr_walker_pass_through(const WalkerTick *tick) {
    const MoveContext *move = &tick->move;
    const Vec3 displacement = axes_to_parent(&move->axes, move->displacement);
    tick->walker->mover.velocity = axes_to_parent(&move->axes, move->velocity);
    if (tick->report != NULL) {
        *tick->report = (TreadReport){.velocity = vec_scale(displacement, 1 / move->context.dt)};
    }
    return tr_mover_pass_through(&tick->walker->mover, displacement);
}

/* The drive replaces parts of what walking, swimming or flying has asked for. */
static TreadStatus before_move(WalkerTick *tick, bool *has_moved) {
    TreadWalker *walker = tick->walker;
    MoveContext *move = &tick->move;
    const Vec3 velocity = driven_velocity(tick);
    const double dt = move->context.dt;
    if (is_driven_by(tick, TREAD_DRIVE_HORIZONTAL)) {
        tick->intent = horizontal(velocity);
        move->velocity = vec(velocity.x, move->velocity.y, velocity.z);
        move->displacement = vec(velocity.x * dt, move->displacement.y, velocity.z * dt);
    }
    if (is_driven_by(tick, TREAD_DRIVE_VERTICAL)) {
        move->velocity.y = velocity.y + walker->mover.memory.inherited_rise;
        move->displacement.y = move->velocity.y * dt;
    }
    if (is_driven_by(tick, TREAD_DRIVE_HORIZONTAL | TREAD_DRIVE_VERTICAL) &&
        walker->gait == TREAD_WALKING) {
        walker->gait = TREAD_DRIVEN;
    }
    *has_moved = is_driven_by(tick, TREAD_DRIVE_NO_COLLISION);
    return *has_moved ? tr_walker_pass_through(tick) : success();
}

const WalkerMove tr_drive_move = {TREAD_DRIVEN, "driven", .begin_tick = begin_tick,
                                  .before_move = before_move};
