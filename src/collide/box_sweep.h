/* A box that moves and grows without turning, against a triangle. */
#ifndef TREAD_COLLIDE_BOX_SWEEP_H
#define TREAD_COLLIDE_BOX_SWEEP_H

#include "collide/distance.h"

/* In the box's own axes, from where its centre starts. */
typedef struct BoxSweep {
    Vec3 first_half, last_half;
    Vec3 travel;
    double skin; /* m. A triangle that is nearer than this at the end is hit too */
} BoxSweep;

typedef struct BoxHit {
    /* The share of the sweep. Less than 0 by the depth if they overlap at the start, and more than
     * 1 by the gap if only the skin is touched. */
    double time;
    Vec3 normal;                /* toward the box */
    double first_gap, last_gap; /* m along that normal, at the sweep's two ends */
} BoxHit;

bool tr_sweep_box(const BoxSweep *sweep, const Triangle *triangle, BoxHit *hit);

#endif
