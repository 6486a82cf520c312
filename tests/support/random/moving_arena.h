/* An arena with moving platforms and volumes in it, and a crowd that wanders with every move on. */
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
    double time, dt; /* at the end of the last tick, and its length */
} MovingArena;

void moving_arena_open(MovingArena *moving, Arena *arena, uint64_t seed);
void moving_arena_close(MovingArena *moving);
void moving_arena_tick(MovingArena *moving);

#endif
