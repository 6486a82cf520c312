/* A moving arena is an arena with moving platforms and volumes, and a crowd of random walkers that
 * have every move on. */
#ifndef TREAD_TESTS_MOVING_ARENA_H
#define TREAD_TESTS_MOVING_ARENA_H

#include "crowd.h"
#include "support/box_body.h"

#define MOVING_ARENA_BODIES 28
#define MOVING_ARENA_WALKERS 16

typedef struct MovingArena {
    Arena *arena;
    BoxBody bodies[MOVING_ARENA_BODIES];
    Crowd crowd;
    Random random;
    double time, dt; /* The time at the end of the last tick, and that tick's length, in s. */
} MovingArena;

void moving_arena_open(MovingArena *moving, Arena *arena, uint64_t seed);
void moving_arena_close(MovingArena *moving);

/* Chooses the inputs and moves the bodies, which is all of a tick but the crowd's. */
void moving_arena_begin_tick(MovingArena *moving);
void moving_arena_tick(MovingArena *moving);

#endif
