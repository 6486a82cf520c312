/* An arena is a large level for random input, real or generated, with the checker's own copy of its
 * geometry. */
#ifndef TREAD_TESTS_ARENA_H
#define TREAD_TESTS_ARENA_H

#include "support/checker.h"
#include "support/manifest.h"

typedef struct Arena {
    char name[256];
    TreadVec3 spawn;
    double bottom; /* The height of the level's lowest point, in m. */
    Checker checker;
    TreadLevel *level;
    TreadMesh *meshes[2];
    TreadWorld *world;
    TreadQuery *query;
} Arena;

void arena_load(Arena *arena, const ManifestRow *row);

/* Generates a walled level of rough ground, strewn with every kind of shape and of bad triangle. */
void arena_generate(Arena *arena, uint64_t seed);

/* Returns a number below 1,000 that comes from the arena's name, for numbering episodes. */
long arena_number(const Arena *arena);

void arena_close(Arena *arena);

/* Calls `play` on each real level. Skips the test if TREAD_DATA has none. */
void on_real_levels(void (*play)(Arena *arena));

/* Calls `play` on the given number of generated levels, which TREAD_SEED chooses. */
void on_generated_levels(long levels, void (*play)(Arena *arena));

/* A walker whose command, speed and tick rate change at random every so often. */
typedef struct RandomWalker {
    Random random;
    TreadWalkerTuning tuning;
    TreadWalkerCommand command;
    TreadWalker walker;
    double dt;
    int ticks_to_change;
} RandomWalker;

/* Returns a random walker with the default tuning, at the arena's spawn. */
RandomWalker random_walker_spawn(const Arena *arena, uint64_t seed);

/* Chooses the tuning, the tick's length and the command for the next step. */
void random_walker_choose_input(RandomWalker *random_walker);

/* Chooses the input and steps, at any speed up to 50 m/s and any tick rate, with jumps and
 * crouches. */
void random_walker_step(RandomWalker *random_walker, TreadQuery *query);

#endif
