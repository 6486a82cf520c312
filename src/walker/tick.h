/* What the phases and the moves of one walker tick share. */
#ifndef TREAD_WALKER_TICK_H
#define TREAD_WALKER_TICK_H

#include "base/motion.h"
#include "mover/mover.h"
#include "moves/context.h"
#include "moves/grab.h"
#include "moves/jump.h"

#include <tread/walker.h>

/* Vectors are in the mover's axes. */
typedef struct WalkerTick {
    TreadWalker *walker;
    const TreadWalker *before; /* The walker as it was at the start of the tick. */
    const TreadWalkerTuning *tuning;
    const TreadWalkerCommand *command;
    TreadReport *report; /* NULL unless the game asked for a report. */
    MoveContext move;
    double gravity; /* The gravity where the walker is, in m/s². */
    TreadQuat yaw;  /* The body's yaw, as a rotation about +Y. */
    JumpKind jump;  /* The jump that is due, if any. A move that makes the jump must spend it. */

    /* The horizontal velocity that the walker tries for, in m/s, by which it pushes bodies and
     * characters. Each move that propels the walker sets it. */
    Vec3 intent;
    Vec3 facing; /* Where `face_movement` turns the body: the stick, unless a move changes it. */

    TreadBodyId
        held_body; /* A ladder, wall or ledge that is to carry the walker, or TREAD_NO_BODY. */
    double speed_fraction; /* The fraction of its top speed that the walker has in this tick. */
    bool keeps_momentum;   /* Nothing brakes the walker in this tick, nor in the flight after it. */
    bool begins_dash;      /* A dash begins in this tick. */
} WalkerTick;

static inline TreadMoverTuning walker_capsule(const TreadWalkerTuning *tuning, double height) {
    return (TreadMoverTuning){tuning->radius, max_d(height, 2 * tuning->radius),
                              tuning->step_height, tuning->max_slope_degrees,
                              tuning->flat_foot != 0};
}

static inline bool is_driven_by(const WalkerTick *tick, uint32_t flags) {
    return (tick->command->drive.flags & flags) != 0;
}

/* Returns whether the walker is on the ground and is not being thrown off it. */
static inline bool is_standing(const WalkerTick *tick) {
    return tick->walker->mover.ground.touching && tick->move.velocity.y < MIN_RISE_SPEED;
}

/* Returns whether the walker has something to jump from. */
static inline bool is_supported(const WalkerTick *tick) {
    return is_standing(tick) || tick->before->gait == TREAD_CLIMBING ||
           tick->before->gait == TREAD_HANGING;
}

/* Returns whether the last tick's gait leaves the walker free to start a move. */
static inline bool was_free(const WalkerTick *tick) {
    const uint32_t busy = 1U << TREAD_CLIMBING | 1U << TREAD_SWIMMING | 1U << TREAD_DASHING |
                          1U << TREAD_MANTLING | 1U << TREAD_HANGING | 1U << TREAD_FLYING;
    return (uint32_t)tick->before->gait <= TREAD_DRIVEN &&
           !(busy >> (uint32_t)tick->before->gait & 1U);
}

/* Returns whether a jump press is yet to be spent, even if no jump is due. */
static inline bool wants_jump(const WalkerTick *tick) {
    return !is_driven_by(tick, TREAD_DRIVE_NO_JUMP) &&
           (is_new_press(&tick->before->memory.jump, tick->command->jump) ||
            tick->walker->memory.jump.buffer_left > 0);
}

static inline bool is_in_volume(const WalkerTick *tick, uint32_t kinds) {
    return (tick->walker->mover.volumes.kinds & kinds) != 0;
}

/* Returns the horizontal direction that the body faces at the start of the tick. */
static inline Vec3 body_forward(const WalkerTick *tick) {
    return tick->tuning->face_movement != 0 ? forward_at(tick->before->yaw) : tick->move.forward;
}

static inline double unloaded_speed(const WalkerTick *tick) {
    if (tick->command->crouch.held || tick->move.context.capsule.height < tick->tuning->height) {
        return tick->tuning->crouch_speed;
    }
    return tick->command->sprint.held ? tick->tuning->sprint_speed : tick->tuning->walk_speed;
}

/* Returns the speed on foot with the stick fully over, in m/s. */
static inline double top_speed(const WalkerTick *tick) {
    return unloaded_speed(tick) * tick->speed_fraction;
}

/* Returns whether a speed is a sprint's: clearly above a walk, or nearly the sprinting speed. */
static inline bool is_sprinting_speed(const TreadWalkerTuning *tuning, double speed) {
    const double above_walk = 1.1;
    const double near_sprint = 0.95;
    return speed > tuning->crouch_speed &&
           speed >= min_d(above_walk * tuning->walk_speed, near_sprint * tuning->sprint_speed);
}

/* Collides and slides by the tick's displacement, within the planes `fence` if that is not NULL. */
static inline TreadStatus collide_and_slide(const WalkerTick *tick, const Planes *fence) {
    const MoveContext *move = &tick->move;
    tick->walker->mover.velocity = axes_to_parent(&move->axes, move->velocity);
    return tr_mover_move_with(&move->context, axes_to_parent(&move->axes, move->displacement),
                              (MoveOptions){fence, tick->report});
}

/* Returns how far the walker's own move has taken it in this tick, without its ride. */
static inline Vec3 own_displacement(const WalkerTick *tick) {
    const TreadMover *mover = &tick->walker->mover;
    const Vec3 start = vec_add(tick->before->mover.position, mover->ride.shift);
    return axes_to_local(&tick->move.axes, vec_sub(mover->position, start));
}

#endif
