/* The footing probe: whether a capsule is over ground, and if not, where the nearest ground ends.
 * Vectors are in the mover's axes. */
#ifndef TREAD_MOVES_PROBES_FOOTING_H
#define TREAD_MOVES_PROBES_FOOTING_H

#include "mover/context.h"

/* Distances are horizontal, in m. */
typedef struct Footing {
    bool is_over_ground; /* Walkable ground is under the capsule's axis, or within `overhang`. */
    double overhang;     /* Half of how far past an edge the capsule can stand. */
    Vec3 outward;        /* The unit direction from the nearest ground to the axis, or zero. */
    double distance;     /* The distance from that ground to the axis. */
} Footing;

/* Looks for ground down to the height `lowest` above the feet, and up to `margin` metres beyond the
 * overhang. */
TreadStatus tr_probe_footing(const MoverContext *context, double lowest, double margin,
                             Footing *footing);

#endif
