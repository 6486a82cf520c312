/* Rays and convex shapes, swept through a patch. */
#ifndef TREAD_COLLIDE_SWEEP_H
#define TREAD_COLLIDE_SWEEP_H

#include "collide/distance.h"
#include "collide/query.h"

/* In the patch's coordinates. The patch must cover all of the way. */
TreadHit tr_sweep_ray(const Kernels *kernels, TriangleCache *cache, Vec3 start, Vec3 travel);
TreadHit tr_sweep_proxy(const Kernels *kernels, TriangleCache *cache, const ConvexProxy *proxy,
                        Vec3 travel);

/* Whether a line touches one body, whatever else is in the way. */
bool tr_line_meets(const TriangleCache *cache, Vec3 from, Vec3 to, TreadBodyId body);

static inline TreadHit no_hit(void) { return (TreadHit){.fraction = 1}; }

#endif
