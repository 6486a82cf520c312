/* Rays and convex shapes, swept through the patch that a query holds. */
#ifndef TREAD_COLLIDE_SWEEP_H
#define TREAD_COLLIDE_SWEEP_H

#include "collide/distance.h"
#include "collide/query.h"

/* In the patch's coordinates. The patch must cover all of the way. */
TreadHit tr_sweep_ray(TreadQuery *query, Vec3 start, Vec3 travel);
TreadHit tr_sweep_cloud(TreadQuery *query, const Cloud *cloud, Vec3 travel);

static inline TreadHit no_hit(void) { return (TreadHit){.fraction = 1}; }

#endif
