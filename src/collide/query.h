/* The inside of a query, and the requests that it makes of its scene. */
#ifndef TREAD_COLLIDE_QUERY_H
#define TREAD_COLLIDE_QUERY_H

#include "base/trig.h"
#include "collide/distance.h"
#include "collide/kernels.h"
#include "collide/memo_table.h"

#include <tread/query.h>

#define MAX_TUNING_FIELDS 64

/* Stands for any controller's tuning check. It is only compared, and never called. */
typedef void TuningCheck(void);

struct TreadQuery {
    TreadScene scene;
    TreadAllocator allocator;
    TreadSimd simd;
    const Kernels *kernels;
    TriangleCache cache;
    TriangleCache one_way; /* One-way platforms, if the region splits them off. */
    Vec3 cache_origin;     /* The world pose of the caches, for debug drawing. */
    Axes cache_axes;
    Buffer hull_scratch; /* Room to find the faces of a convex shape that comes without any. */

    /* The dynamic body whose step is using the query, or TREAD_NO_BODY. A physics engine's scene
     * holds only what that body collides with. */
    TreadBodyId own_body;
    /* The length of the last step's tick, in s, by which that scene tells a move from a teleport.
     */
    double tick_seconds;

    Memo memo;
    /* The mover takes no easy substeps. A test sets this to compare them with the general ones. */
    bool is_thorough;

    TreadStatus task_status; /* The result of this query's part of the last batch. */

    /* These remember answers that nearly every step needs again: the slope limit, and the last
     * tuning that passed its check. Neither can change a result. */
    double slope_angle;
    SinCos slope;
    double slope_gradient;
    TuningCheck *tuning_check;
    double checked_tuning[MAX_TUNING_FIELDS];
};

/* What to gather or visit. The origin and the axes are in the world, and define the region's
 * coordinates. */
typedef struct Region {
    Vec3 origin;
    Axes axes;
    TreadBox box;    /* In the region's coordinates. */
    double rounding; /* The region reaches this far beyond its box, in m, as a capsule does. */
    TreadFilter filter;
    uint32_t budget;      /* A gather of more triangles than this fails with TREAD_LIMIT. */
    bool find_containing; /* Find which solid shapes contain the origin, which their triangles alone
                         cannot tell. */
    bool splits_one_way;  /* Put one-way platforms in a cache of their own. */
    double rewind; /* Take moving bodies as they were with this fraction of the tick to come. */
    const TreadBodyId
        *ignored; /* Dynamic bodies to leave out, ending with TREAD_NO_BODY. It may be NULL. */
} Region;

/* Callbacks for the bodies and characters near a region, which may be more than touch it. */
typedef struct Visitor {
    /* `shape` is in the region's coordinates, or NULL for a mesh. */
    void (*visit_body)(void *context, const TreadBody *body, const ConvexProxy *shape);
    void (*visit_character)(void *context, const TreadCharacter *character);
    void *context;
    bool wants_only_moved;
} Visitor;

/* The hint rule: a caller may use this answer only to skip a search that would find nothing. The
 * answer depends on the scene's history, so no state may depend on it. */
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

#endif
