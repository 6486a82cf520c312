/* A large level to wander in, real or generated, with the checker's own copy of its geometry. */
#ifndef TREAD_TESTS_ARENA_H
#define TREAD_TESTS_ARENA_H

#include "support/checker.h"
#include "support/manifest.h"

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

void arena_load(Arena *arena, const ManifestRow *row);

/* A walled yard of rough ground, strewn with every kind of shape and of bad triangle. */
void arena_generate(Arena *arena, uint64_t seed);

void arena_close(Arena *arena);

/* Without TREAD_DATA this skips the test. */
void on_real_levels(void (*play)(Arena *arena));

/* On this many generated levels, which TREAD_SEED chooses. */
void on_generated_levels(long levels, void (*play)(Arena *arena));

/* Random input, changed every so often. */
typedef struct RandomWalker {
    Random random;
    TreadWalkerTuning tuning;
    TreadWalkerCommand command;
    TreadWalker walker;
    double dt;
    int ticks_to_change;
} RandomWalker;

/* With the default tuning, at the arena's spawn. */
RandomWalker random_walker_spawn(const Arena *arena, uint64_t seed);

/* Changes the tuning, the tick and the command for the next step. */
void random_walker_choose_input(RandomWalker *random_walker);

/* Steps at any speed up to 50 m/s and any tick rate, jumping and crouching. */
void random_walker_step(RandomWalker *random_walker, TreadQuery *query);

#endif
