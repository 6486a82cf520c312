/* The distance between any convex shape and a triangle, in doubles. */
#ifndef TREAD_COLLIDE_DISTANCE_H
#define TREAD_COLLIDE_DISTANCE_H

#include "collide/triangle_cache.h"

/* Shapes this close count as touching, in m. The distance covers the rounding of the triangle
 * cache's floats. */
#define TOUCHING_DISTANCE 2e-5

/* A convex shape in a triangle cache's frame: the hull of the points axes * point + position,
 * rounded by the radius. */
typedef struct ConvexProxy {
    const float *points;
    uint32_t count;
    Axes axes;
    Vec3 position;
    double radius;
} ConvexProxy;

typedef struct Separation {
    double distance; /* The distance in m. Zero or less means an overlap, but is not its depth. */
    /* The direction from the triangle to the proxy, or zero if they overlap even without their
     * radii. */
    Vec3 normal;
    Vec3 point; /* The closest point on the triangle. */
} Separation;

Separation tr_separation(const ConvexProxy *proxy, const Triangle *triangle);

TreadBox tr_proxy_bounds(const ConvexProxy *proxy);

/* Returns how far the proxy extends from the cache's origin along a unit direction. */
double tr_proxy_extent(const ConvexProxy *proxy, Vec3 direction);

#endif
