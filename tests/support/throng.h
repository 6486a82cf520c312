/* Many walkers that collide with each other, in an arena. */
#ifndef TREAD_TESTS_THRONG_H
#define TREAD_TESTS_THRONG_H

#include "arena.h"

#define MAX_THRONG 200

typedef struct Throng {
    TreadWorld *world;
    TreadQuery *query;
    Wanderer members[MAX_THRONG];
    size_t count;
} Throng;

/* Adds a walker with the default tuning, and publishes it. */
Wanderer *throng_add(Throng *throng, TreadVec3 feet);

void throng_publish(const Throng *throng);

/* Steps each with its own command, and publishes them all. */
void throng_tick(Throng *throng, double dt);

/* How far two upright walkers are inside each other; negative if they are apart. */
double overlap_between(const Wanderer *a, const Wanderer *b);

double deepest_pair(const Throng *throng);

#endif
