/* Ray casts and shape casts against the triangles in a triangle cache. */
#ifndef TREAD_COLLIDE_SWEEP_H
#define TREAD_COLLIDE_SWEEP_H

#include "collide/distance.h"
#include "collide/query.h"

/* Both sweeps work in the cache's coordinates, and the cache must cover the whole path. */
TreadHit tr_sweep_ray(const Kernels *kernels, TriangleCache *cache, Vec3 start, Vec3 displacement);
TreadHit tr_sweep_proxy(const Kernels *kernels, TriangleCache *cache, const ConvexProxy *proxy,
                        Vec3 displacement);

/* Returns whether a line segment touches one body, whatever other bodies lie along it. */
bool tr_segment_touches_body(const TriangleCache *cache, Vec3 from, Vec3 to, TreadBodyId body);

static inline TreadHit no_hit(void) { return (TreadHit){.fraction = 1}; }

#endif
