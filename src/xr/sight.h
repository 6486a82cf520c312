/* What lies round the head and the hands. A `point` is from the feet. */
#ifndef TREAD_XR_SIGHT_H
#define TREAD_XR_SIGHT_H

#include "mover/mover.h"

/* m. A line of sight is this thick each way, or it would slip through the cracks in a mesh. */
#define SIGHT_RADIUS 1e-3

/* What a head or a hand cannot pass: no character, and no one-way body. */
static inline TreadFilter wall_filter(const TreadMover *mover) {
    return (TreadFilter){mover->filter.mask, mover->filter.ignore,
                         mover->filter.kinds & (TREAD_KIND_SOLID | TREAD_KIND_LOOSE)};
}

/* The first thing on a line of sight, between two points of the world. */
TreadStatus tr_xr_look(TreadQuery *query, Vec3 from, Vec3 to, TreadFilter filter, TreadHit *hit);

/* Whether the body's own room holds the point, so that nothing else can. */
bool tr_xr_is_in_body(const TreadMoverTuning *capsule, Vec3 point);

/* Whether a surface lies on the way along the body's axis to the point's height, and then out. */
TreadStatus tr_xr_is_cut_off(const MoverContext *context, Vec3 point, bool *is_cut_off);

/* The distance to the nearest surface, or `most` if none is nearer. */
TreadStatus tr_xr_clearance(const MoverContext *context, Vec3 point, double most,
                            double *clearance);

#endif
