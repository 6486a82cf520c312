/* A world keeps its own copy of each convex shape, with the faces of its hull. */
#ifndef TREAD_WORLD_STORED_CONVEX_H
#define TREAD_WORLD_STORED_CONVEX_H

#include "collide/distance.h"

#include <string.h>

/* Returns the size of a shape's points and faces. */
static inline size_t convex_bytes(const TreadConvex *convex) {
    return 3 * (convex->point_count * sizeof(float) + convex->face_count * sizeof(uint32_t));
}

/* Copies a shape's points and faces to `memory`, and points the shape at the copies. */
static inline void store_convex(TreadConvex *convex, void *memory) {
    float *points = memory;
    const size_t floats = 3 * (size_t)convex->point_count;
    convex->points = memcpy(points, convex->points, floats * sizeof(float));
    convex->faces =
        memcpy(points + floats, convex->faces, 3 * sizeof(uint32_t) * convex->face_count);
}

/* Returns the bounds of a shape's scaled points, without its radius. */
static inline TreadBox convex_point_bounds(const TreadConvex *convex) {
    const ConvexProxy proxy = {convex->points, convex->point_count,
                               axes_scaled(axes_identity(), convex->scale), vec_all(0), 0};
    return tr_proxy_bounds(&proxy);
}

#endif
