/* Asks the scene what lies in a region: its triangles, or only its bodies. */
#ifndef TREAD_COLLIDE_GATHER_H
#define TREAD_COLLIDE_GATHER_H

#include "collide/query.h"

/* Replaces the cached triangles with all those that touch the region, but does not prepare them for
 * the kernels. After a failure the caches are empty. */
TreadStatus tr_gather_corners(TreadQuery *query, const Region *region);

static inline void prepare_caches(TreadQuery *query) {
    if (query->cache.count > 0) {
        query->kernels->prepare(&query->cache);
    }
    if (query->one_way.count > 0) {
        query->kernels->prepare(&query->one_way);
    }
}

/* Gathers and prepares. */
static inline TreadStatus gather_region(TreadQuery *query, const Region *region) {
    const TreadStatus status = tr_gather_corners(query, region);
    prepare_caches(query);
    return status;
}

/* Returns a solid shape that contains the cache's origin, or NULL. The gather must have set
 * `find_containing`. */
static inline const ShapeInfo *shape_at_origin(const TriangleCache *cache) {
    const ShapeInfo *shapes = cache->shapes.items;
    for (uint32_t i = 0; i < cache->shape_count; i++) {
        if (shapes[i].overlaps) {
            return &shapes[i];
        }
    }
    return NULL;
}

/* Finds the body with this id near a region. If it is not there, `body` is a default one with no
 * id. */
TreadStatus tr_find_body_in(TreadQuery *query, TreadBodyId id, const Region *region,
                            TreadBody *body);

/* Does the same for any solid body near a box in the world. */
TreadStatus tr_find_body(TreadQuery *query, TreadBodyId id, TreadBox box, TreadBody *body);

/* Finds the solid body that a cast has hit, with the material that was hit. */
TreadStatus tr_find_hit_body(TreadQuery *query, const TreadHit *hit, TreadBody *body);

/* Calls the visitor back. A visit gathers no triangles, and leaves the caches alone. */
TreadStatus tr_visit(TreadQuery *query, const Region *region, const Visitor *visitor);

#endif
