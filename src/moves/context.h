/* What a move works on: one tick of a capsule, in the axes of its mover's frame. */
#ifndef TREAD_MOVES_EFFORT_H
#define TREAD_MOVES_EFFORT_H

#include "base/vec.h"
#include "mover/mover.h"

#include <tread/controller.h>

typedef struct MoveContext {
    MoverContext context;
    Axes axes;    /* of the mover's frame */
    Vec3 forward; /* level, where it faces */
    Vec3 stick;   /* level, and no longer than 1 */
    double pitch;
    Vec3 velocity;     /* a move changes this... */
    Vec3 displacement; /* ...and sets this */
} MoveContext;

/* A stick pushes at something if the cosine between them is at least this: within 60 degrees. */
#define PUSHING_AT 0.5

static inline bool stick_pushes(const MoveContext *move, Vec3 way) {
    return vec_dot(vec_normalize(move->stick), way) >= PUSHING_AT;
}

/* The level direction to a wall that the capsule has run into and the stick pushes at, or zero. */
static inline Vec3 pushed_wall(const MoveContext *move) {
    const Vec3 normal = axes_to_local(&move->axes, move->context.mover->obstacle.normal);
    const Vec3 way = vec_scale(vec_normalize(horizontal(normal)), -1);
    return stick_pushes(move, way) ? way : vec_all(0);
}

static inline void move_steadily(MoveContext *move, Vec3 velocity) {
    move->velocity = velocity;
    move->displacement = vec_scale(velocity, move->context.dt);
}

#endif
