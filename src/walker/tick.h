/* What the phases and the moves of one walker tick share. */
#ifndef TREAD_WALKER_TICK_H
#define TREAD_WALKER_TICK_H

#include "moves/context.h"
#include "moves/grab.h"
#include "moves/jump.h"

#include <tread/walker.h>

typedef struct WalkerTick {
    TreadWalker *walker;
    const TreadWalker *before; /* The walker as it was at the start of the tick. */
    const TreadWalkerTuning *tuning;
    const TreadWalkerCommand *command;
    MoveContext move;
    double gravity;   /* The gravity where the walker is, in m/s². */
    TreadQuat yaw;    /* The command's yaw, as a rotation about +Y. */
    JumpKind jump;    /* The jump that is due, if any. A move that makes the jump must spend it. */
    bool begins_dash; /* A dash begins in this tick. */
} WalkerTick;

static inline TreadMoverTuning walker_capsule(const TreadWalkerTuning *tuning, double height) {
    return (TreadMoverTuning){tuning->radius, max_d(height, 2 * tuning->radius),
                              tuning->step_height, tuning->max_slope_degrees,
                              tuning->flat_foot != 0};
}

/* Returns whether the walker is on the ground and is not being thrown off it. */
static inline bool is_standing(const WalkerTick *tick) {
    return tick->walker->mover.ground.touching && tick->move.velocity.y < MIN_RISE_SPEED;
}

/* Returns whether the walker has something to jump from. */
static inline bool is_supported(const WalkerTick *tick) {
    return is_standing(tick) || tick->before->gait == TREAD_CLIMBING;
}

static inline bool is_in_volume(const WalkerTick *tick, TreadKind kind) {
    return (tick->walker->mover.volumes.kinds & kind) != 0;
}

static inline double unloaded_speed(const WalkerTick *tick) {
    if (tick->command->crouch.held || tick->move.context.capsule.height < tick->tuning->height) {
        return tick->tuning->crouch_speed;
    }
    return tick->command->sprint.held ? tick->tuning->sprint_speed : tick->tuning->walk_speed;
}

/* Returns the speed on foot with the stick fully over, in m/s. */
static inline double top_speed(const WalkerTick *tick) {
    return unloaded_speed(tick) *
           loaded_speed_fraction(&tick->walker->memory.grab, tick->tuning->mass * tick->gravity);
}

#endif
