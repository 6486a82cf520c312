/* The distance between any convex shape and a triangle, in doubles. */
#ifndef TREAD_COLLIDE_DISTANCE_H
#define TREAD_COLLIDE_DISTANCE_H

#include "collide/triangle_cache.h"

/* Shapes this close count as touching, in metres: the rounding of a patch's floats. */
#define TOUCHING_DISTANCE 2e-5

/* A convex shape placed in a patch: each point lies at axes * point + position. */
typedef struct ConvexProxy {
    const float *points;
    uint32_t count;
    Axes axes;
    Vec3 position;
    double radius;
} ConvexProxy;

typedef struct Separation {
    double distance; /* zero or less if they overlap, but no measure of the depth */
    Vec3 normal;     /* from the triangle toward the cloud; zero if they overlap without radii */
    Vec3 point;      /* the triangle's nearest point */
} Separation;

Separation tr_separation(const ConvexProxy *proxy, const Triangle *triangle);

TreadBox tr_proxy_bounds(const ConvexProxy *proxy);

/* How far the cloud extends along a direction of length 1, from the patch's origin. */
double tr_proxy_extent(const ConvexProxy *proxy, Vec3 direction);

#endif
