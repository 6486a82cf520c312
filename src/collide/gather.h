/* Asks the scene what lies in a region: its triangles, or only its bodies. */
#ifndef TREAD_COLLIDE_GATHER_H
#define TREAD_COLLIDE_GATHER_H

#include "collide/query.h"

/* Replaces the cached triangles with all those that touch the region. After a failure the caches
 * are empty. */
TreadStatus tr_gather(TreadQuery *query, const Region *region);

/* Returns a solid shape that contains the cache's origin, or NULL. The gather must have set
 * `find_containing`. */
const ShapeInfo *tr_shape_at_origin(const TriangleCache *cache);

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
