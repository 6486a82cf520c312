/* A whole move, as a run of strides. Like Nearby, it works in the capsule's own frame. */
#ifndef TREAD_MOVER_TRAVEL_H
#define TREAD_MOVER_TRAVEL_H

#include "mover/support.h"

typedef struct Travel {
    Nearby nearby;
    Stance stance;
    Vec3 velocity;
    TreadContact obstacle;
    Walls old_walls; /* that turned the last move aside, until a stride has tried them */
    Walls walls;     /* that turned this one */
    double step_rise;
    bool has_stepped;
    bool checked; /* some stride has found its pose clear; until then the start may overlap */
} Travel;

void tr_travel(Travel *travel, Vec3 displacement);

/* Finds afresh what bears the capsule, by trying a short fall. */
void tr_travel_settle(Travel *travel);

#endif
