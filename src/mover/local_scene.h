/* The scene as one body sees it during one call, for the capsule and for the car.
 *
 * Positions are local: +Y is the body's up, and the origin is where the body began. A gather copies
 * the triangles in a box from the scene to the query's triangle cache. This struct remembers that
 * box, so that later tests inside it need no new gather. */
#ifndef TREAD_MOVER_LOCAL_SCENE_H
#define TREAD_MOVER_LOCAL_SCENE_H

#include "collide/body.h"
#include "collide/gather.h"

/* A gather takes this much room round what it needs, in metres, for the skins and for small
 * deflections. */
#define GATHER_MARGIN 0.01

/* A tight gather takes only the triangles that are within `reach` of a vertical segment. */
typedef struct TightGather {
    Vec3 bottom;
    double top;        /* The height of the segment's upper end. */
    double reach;      /* 0 unless the cache holds a tight gather. */
    bool is_prepared;  /* Until it is, a kernel can read only the corners. */
    TreadBox fallback; /* The box to gather if a test needs more. */
} TightGather;

typedef struct LocalScene {
    TreadQuery *query;
    Vec3 origin;       /* The world position of the local origin. */
    Region region;     /* The last gather's request. Its axes are the local ones. */
    Vec3 cache_origin; /* The local point that the cached triangles are measured from. */
    TreadBox covered;  /* Every triangle that touches this box is cached. */
    TightGather tight; /* While this is cached, no box is covered. */
    /* The displacement still expected in this call, which sizes the next gather. */
    Vec3 ahead;
    /* The first failure. After a failure nothing more is gathered, and the call must fail. */
    TreadStatus status;
} LocalScene;

static inline void forget_tight(LocalScene *scene) { scene->tight.reach = 0; }

/* Makes the next test gather afresh. */
static inline void local_scene_forget(LocalScene *scene) {
    scene->covered = box_empty();
    forget_tight(scene);
}

/* `ignored` lists dynamic bodies to leave out, and ends with TREAD_NO_BODY. It is read at each
 * gather. */
static inline void local_scene_open(LocalScene *scene, TreadQuery *query, TreadPose frame,
                                    TreadFilter filter, const TreadBodyId *ignored) {
    scene->query = query;
    scene->origin = frame.position;
    scene->region.axes = axes_of(frame.rotation);
    scene->region.filter = filter;
    scene->region.splits_one_way = true;
    scene->region.rewind = scene->region.rounding = 0;
    scene->region.ignored = ignored;
    scene->cache_origin = vec_all(0);
    local_scene_forget(scene);
    scene->ahead = vec_all(0);
    scene->status = success();
}

/* Makes later tests see the scene as it was with the fraction `rewind` of this tick still to come.
 */
static inline void local_scene_rewind(LocalScene *scene, double rewind) {
    scene->region.rewind = rewind;
    local_scene_forget(scene);
}

/* Keeps the first failure. */
static inline void local_scene_note(LocalScene *scene, TreadStatus status) {
    scene->status = scene->status.code == TREAD_OK ? status : scene->status;
}

static inline Vec3 to_world_vector(const LocalScene *scene, Vec3 vector) {
    return axes_to_parent(&scene->region.axes, vector);
}

static inline Vec3 to_local_vector(const LocalScene *scene, Vec3 vector) {
    return axes_to_local(&scene->region.axes, vector);
}

static inline Vec3 to_world_point(const LocalScene *scene, Vec3 point) {
    return vec_add(scene->origin, to_world_vector(scene, point));
}

/* The cached triangles of solid bodies, and those of one-way platforms, which are kept apart. */
static inline TriangleCache *solid_triangles(const LocalScene *scene) {
    return &scene->query->cache;
}
static inline TriangleCache *one_way_triangles(const LocalScene *scene) {
    return &scene->query->one_way;
}

static inline bool local_scene_covers(const LocalScene *scene, TreadBox box) {
    return box_contains(&scene->covered, &box);
}

/* Returns whether some box is covered. */
static inline bool local_scene_is_cached(const LocalScene *scene) {
    return scene->covered.min.x <= scene->covered.max.x;
}

static inline bool is_tight(const LocalScene *scene) { return scene->tight.reach > 0; }

/* Returns whether a tight gather holds all that is within `reach` of a vertical segment. */
static inline bool tight_covers(const LocalScene *scene, Vec3 bottom, double top, double reach) {
    const TightGather *tight = &scene->tight;
    const double room = tight->reach - reach;
    if (room <= 0) {
        return false;
    }
    const double beyond = max_d(max_d(tight->bottom.y - bottom.y, top - tight->top), 0);
    return vec_length2(vec(bottom.x - tight->bottom.x, beyond, bottom.z - tight->bottom.z)) <
           room * room;
}

/* Makes a tight gather, which is not yet prepared and has no fallback. No box must be cached. The
 * floats are most exact near `centre`. */
static inline void local_scene_gather_tight(LocalScene *scene, Vec3 centre, Vec3 bottom, double top,
                                            double reach) {
    Region *region = &scene->region;
    const Vec3 start = vec_sub(bottom, centre);
    scene->tight.bottom = bottom;
    scene->tight.top = top;
    scene->tight.reach = reach;
    scene->tight.is_prepared = false;
    scene->cache_origin = centre;
    region->origin = to_world_point(scene, centre);
    region->box = (TreadBox){start, vec(start.x, top - centre.y, start.z)};
    region->rounding = reach;
    region->budget = MAX_CACHED_TRIANGLES;
    region->find_containing = true;
    if (scene->status.code == TREAD_OK) {
        scene->status = tr_gather_corners(scene->query, region);
    }
    region->rounding = 0;
}

/* Prepares the cache for the kernels, if it holds a tight gather that has not been prepared. */
static inline void prepare_tight(LocalScene *scene) {
    if (is_tight(scene) && !scene->tight.is_prepared) {
        prepare_caches(scene->query);
        scene->tight.is_prepared = true;
    }
}

/* Replaces the cached triangles with those that touch `box`. Their floats are most exact near
 * `centre`. */
void tr_local_scene_gather(LocalScene *scene, Vec3 centre, TreadBox box);

/* Makes the cache cover `box` as well as what it covers now, which later tests will need again. */
void tr_local_scene_extend(LocalScene *scene, TreadBox box);

/* Returns whether a box is known to hold no triangle. A covered box counts as occupied if any
 * one-way triangle is cached, and a box that is not covered does so unless `may_gather`. */
bool tr_local_scene_is_empty(LocalScene *scene, TreadBox box, bool may_gather);

/* Returns the solid convex shape that contains a point, or NULL. This replaces the cached
 * triangles. */
const ShapeInfo *tr_local_scene_solid_at(LocalScene *scene, Vec3 point);

/* Casts a ray at the solid triangles or at the one-way ones. */
TreadHit tr_local_scene_ray(LocalScene *scene, TriangleCache *cache, Vec3 from, Vec3 to);

/* Does the same with no gather. Returns false if a triangle that is not cached could change the
 * hit.
 */
bool tr_local_scene_cached_ray(const LocalScene *scene, TriangleCache *cache, Vec3 from, Vec3 to,
                               TreadHit *hit);

/* Returns the body with this id if it is near the box, and otherwise a default body with no id. */
TreadBody tr_local_scene_find_body(LocalScene *scene, TreadBodyId id, TreadBox box);

#endif
