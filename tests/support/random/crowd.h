/* Many walkers that collide with each other, in an arena. */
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

/* Steps each with its own command, and publishes them all. */
void crowd_tick(Crowd *crowd, double dt);

/* How far two upright walkers are inside each other; negative if they are apart. */
double overlap_between(const RandomWalker *a, const RandomWalker *b);

double deepest_overlap(const Crowd *crowd);

#endif
