/* Finds how fast the bodies near a capsule or a car move in this tick, which sets the substeps of a
 * ride. */
#ifndef TREAD_MOVER_MOVING_BODIES_H
#define TREAD_MOVER_MOVING_BODIES_H

#include "collide/query.h"

typedef struct MovingBodies {
    /* The farthest that any point of a body near the rider can move in the tick, in m. */
    double max_displacement;
    bool has_platform;  /* The body that carries the rider is among those that moved. */
    TreadBody platform; /* The body that carries the rider, if `has_platform`. */
} MovingBodies;

/* The rider lies within `extent` of the region's centre, and stands on or holds the body
 * `platform`. */
TreadStatus tr_find_moving_bodies(TreadQuery *query, const Region *region, double extent,
                                  TreadBodyId platform, MovingBodies *bodies);

#endif
