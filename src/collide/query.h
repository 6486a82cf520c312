/* The inside of a query, and gathering geometry into its patch. */
#ifndef TREAD_COLLIDE_QUERY_H
#define TREAD_COLLIDE_QUERY_H

#include "collide/kernels.h"

#include <tread/query.h>

struct TreadQuery {
    TreadScene scene;
    TreadAllocator allocator;
    TreadSimd simd;
    const Kernels *kernels;
    Patch patch;
    Vec3 patch_origin; /* the patch's frame, for debug drawing */
    Axes patch_axes;
    Buffer hull_scratch; /* for a convex shape that comes without faces */
};

/* What to gather, and in which frame. */
typedef struct Region {
    Vec3 origin;
    Axes axes;
    TreadBox box; /* in that frame */
    TreadFilter filter;
    uint32_t budget;  /* give up with TREAD_LIMIT beyond this many triangles */
    bool find_solids; /* fill in Piece.overlaps, which the faces alone cannot tell */
} Region;

/* Replaces the patch with all that touches the region. After a failure the patch is empty. */
TreadStatus tr_gather(TreadQuery *query, const Region *region);

/* A solid piece that holds the patch's origin, or NULL. */
const Piece *tr_solid_at_origin(const Patch *patch);

static inline bool filter_sees(const TreadFilter *filter, const TreadBody *body) {
    return (body->layers & filter->mask) != 0 &&
           (body->id != filter->ignore || body->id == TREAD_NO_BODY);
}

#endif
