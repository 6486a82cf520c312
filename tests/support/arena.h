/* A large level to wander in, real or generated, with the checker's own copy of its geometry. */
#ifndef TREAD_TESTS_ARENA_H
#define TREAD_TESTS_ARENA_H

#include "checker.h"
#include "levels.h"

typedef struct Arena {
    char name[256];
    TreadVec3 spawn;
    double bottom; /* of all geometry */
    Checker checker;
    TreadLevel *level;
    TreadMesh *meshes[2];
    TreadWorld *world;
    TreadQuery *query;
} Arena;

void arena_load(Arena *arena, const Listed *listed);

/* A walled yard of rough ground, strewn with every kind of shape and of bad triangle. */
void arena_generate(Arena *arena, uint64_t seed);

void arena_close(Arena *arena);

/* Without TREAD_DATA this skips the test. */
void on_real_levels(void (*play)(Arena *arena));

/* On this many generated levels, which TREAD_SEED chooses. */
void in_clutter(long levels, void (*play)(Arena *arena));

/* Random input, changed every so often. */
typedef struct Wanderer {
    Random random;
    TreadWalkerTuning tuning;
    TreadWalkerCommand command;
    TreadWalker walker;
    double dt;
    int ticks_to_change;
} Wanderer;

/* With the default tuning, at the arena's spawn. */
Wanderer wanderer_in(const Arena *arena, uint64_t seed);

/* Changes the tuning, the tick and the command for the next step. */
void wander_input(Wanderer *wanderer);

/* Steps at any speed up to 50 m/s and any tick rate, jumping and crouching. */
void wander(Wanderer *wanderer, TreadQuery *query);

#endif
