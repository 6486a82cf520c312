/* The input and output of a move, such as walking, climbing or swimming, in one tick. Vectors are
 * in the mover's axes, with +Y up. */
#ifndef TREAD_MOVES_CONTEXT_H
#define TREAD_MOVES_CONTEXT_H

#include "base/trig.h"
#include "base/vec.h"
#include "mover/context.h"

#include <tread/private/moves.h>

typedef struct MoveContext {
    MoverContext context;
    Axes axes;         /* The mover's axes, in the world. */
    Vec3 forward;      /* The horizontal direction that the body faces. */
    Vec3 stick;        /* Where the stick points. It is horizontal, and no longer than 1. */
    double pitch;      /* The look's pitch in rad, positive up. */
    Vec3 velocity;     /* The body's velocity in m/s, which the move changes. */
    Vec3 displacement; /* The displacement in m that the move wants in this tick. */
} MoveContext;

/* The stick pushes in a direction if the cosine between the two is at least this, which is within
 * 60 degrees. */
#define PUSHING_COSINE 0.5

static inline bool stick_pushes(const MoveContext *move, Vec3 direction) {
    return vec_dot(vec_normalize(move->stick), direction) >= PUSHING_COSINE;
}

/* Returns whether the body moves away from a wall, as after a jump or a push. A move that took hold
 * of the wall would swallow that speed. */
static inline bool is_leaving(const MoveContext *move, Vec3 normal) {
    const double min_speed = 1; /* In m/s. */
    return horizontal_dot(move->velocity, normal) > min_speed;
}

/* Returns the horizontal direction to a wall that the capsule has run into and the stick pushes at,
 * or zero. */
static inline Vec3 pushed_wall(const MoveContext *move) {
    const Vec3 normal = axes_to_local(&move->axes, move->context.mover->obstacle.normal);
    const Vec3 direction = vec_scale(vec_normalize(horizontal(normal)), -1);
    return stick_pushes(move, direction) ? direction : vec_all(0);
}

/* Returns the stick's direction in three dimensions, for swimming and flying: forward follows the
 * pitch, and `rise` from -1 to 1 adds down or up. It is no longer than 1. */
static inline Vec3 stick_along_look(const MoveContext *move, double rise) {
    const SinCos pitch = tr_sin_cos(move->pitch);
    const double ahead = vec_dot(move->stick, move->forward);
    const Vec3 sideways = vec_add_scaled(move->stick, move->forward, ahead * (pitch.cos - 1));
    return vec_clamp_length(vec(sideways.x, ahead * pitch.sin + rise, sideways.z), 1);
}

static inline void move_at_velocity(MoveContext *move, Vec3 velocity) {
    move->velocity = velocity;
    move->displacement = vec_scale(velocity, move->context.dt);
}

#endif
