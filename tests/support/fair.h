/* An arena with moving platforms and volumes in it, and a crowd that wanders with every move on. */
#ifndef TREAD_TESTS_FAIR_H
#define TREAD_TESTS_FAIR_H

#include "props.h"
#include "throng.h"

#define FAIR_PROPS 28
#define FAIR_WALKERS 16

typedef struct Fair {
    Arena *arena;
    Prop props[FAIR_PROPS];
    Throng throng;
    Random random;
    double time, dt; /* at the end of the last tick, and its length */
} Fair;

void fair_open(Fair *fair, Arena *arena, uint64_t seed);
void fair_close(Fair *fair);
void fair_tick(Fair *fair);

#endif
