/* The inside of a query, and gathering geometry into its patch. */
#ifndef TREAD_COLLIDE_QUERY_H
#define TREAD_COLLIDE_QUERY_H

#include "base/trig.h"
#include "collide/distance.h"
#include "collide/kernels.h"

#include <tread/query.h>

#define MOST_TUNING_FIELDS 64

struct TreadQuery {
    TreadScene scene;
    TreadAllocator allocator;
    TreadSimd simd;
    const Kernels *kernels;
    TriangleCache cache;
    TriangleCache one_way; /* one-way bodies, if the region sets them apart */
    Vec3 cache_origin;     /* the patch's frame, for debug drawing */
    Axes cache_axes;
    Buffer hull_scratch; /* for a convex shape that comes without faces */

    TreadStatus share_status; /* of its share of the last batch */

    /* Answers that nearly every step asks for again. Neither can change a result. */
    double slope_angle;
    SinCos slope;
    double slope_gradient;
    const void *checked_by;             /* which kind of tuning last passed its checks... */
    double checked[MOST_TUNING_FIELDS]; /* ...and its values */
};

/* What to gather, and in which frame. */
typedef struct Region {
    Vec3 origin;
    Axes axes;
    TreadBox box; /* in that frame */
    TreadFilter filter;
    uint32_t budget;  /* give up with TREAD_LIMIT beyond this many triangles */
    bool find_solids; /* fill in Piece.overlaps, which the faces alone cannot tell */
    bool splits_one_way;
    double rewind;              /* as for body_pose */
    const TreadBodyId *ignored; /* optional: loose bodies to leave out, up to a TREAD_NO_BODY */
} Region;

/* Replaces the patch with all that touches the region. After a failure the patch is empty. */
TreadStatus tr_gather(TreadQuery *query, const Region *region);

/* A solid piece that holds the patch's origin, or NULL. */
const ShapeInfo *tr_solid_at_origin(const TriangleCache *cache);

/* Meets what a scene has near a region, which may be more than touches it. */
typedef struct Visitor {
    /* `shape` is in the region's frame, or NULL if it is a mesh. */
    void (*visit_body)(void *context, const TreadBody *body, const ConvexProxy *shape);
    void (*visit_character)(void *context, const TreadCharacter *character);
    void *context;
    bool wants_only_moved;
} Visitor;

static inline bool scene_may_hold(const TreadQuery *query, uint32_t bits) {
    return query->scene.holds == NULL || (query->scene.holds(query->scene.context) & bits) != 0;
}

static inline SinCos slope_of(TreadQuery *query, double angle) {
    if (query->slope_angle != angle) {
        query->slope_angle = angle;
        query->slope = tr_sin_cos(angle);
        query->slope_gradient = query->slope.sin / query->slope.cos;
    }
    return query->slope;
}

/* Looks for a body that touches a box. If it is not there, `body` is left as a default one. */
TreadStatus tr_find_body(TreadQuery *query, TreadBodyId id, TreadBox box, TreadBody *body);

/* It gathers no triangles, and leaves the patch alone. */
TreadStatus tr_visit(TreadQuery *query, const Region *region, const Visitor *visitor);

#endif
