/* Sweeps a box, which moves and grows but does not rotate, against a triangle. */
#ifndef TREAD_COLLIDE_BOX_SWEEP_H
#define TREAD_COLLIDE_BOX_SWEEP_H

#include "collide/distance.h"

/* The sweep and the triangle are in the box's axes, with the origin at the box's starting
 * centre. */
typedef struct BoxSweep {
    Vec3 start_half_extents,
        end_half_extents; /* The half extents at the start and at the end, in m. */
    Vec3 displacement;    /* The displacement of the centre, in m. */
    double skin; /* The skin width, in m. A triangle nearer than this at the end is hit too. */
} BoxSweep;

typedef struct BoxHit {
    /* The time of impact, as a fraction of the sweep. For an overlap at the start it is minus the
     * depth, and if only the skin is touched it is 1 plus the gap. */
    double time;
    Vec3 normal; /* The direction from the triangle toward the box. */
    /* The separation along the normal at the sweep's start and end, in m. */
    double start_gap, end_gap;
} BoxHit;

bool tr_sweep_box(const BoxSweep *sweep, const Triangle *triangle, BoxHit *hit);

#endif
