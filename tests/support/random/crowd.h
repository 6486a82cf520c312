/* A crowd is many walkers that collide with each other. */
#ifndef TREAD_TESTS_CROWD_H
#define TREAD_TESTS_CROWD_H

#include "arena.h"

#define MAX_CROWD 200

typedef struct Crowd {
    TreadWorld *world;
    TreadQuery *query;
    RandomWalker members[MAX_CROWD];
    size_t count;
} Crowd;

/* Adds a walker with the default tuning, and publishes it. */
RandomWalker *crowd_add(Crowd *crowd, TreadVec3 feet);

void crowd_publish(const Crowd *crowd);

/* Steps each walker with its own command, and then publishes them all. */
void crowd_tick(Crowd *crowd, double dt);

/* Returns how deeply two upright walkers overlap, which is negative if they are apart. */
double overlap_between(const RandomWalker *a, const RandomWalker *b);

double deepest_overlap(const Crowd *crowd);

#endif
