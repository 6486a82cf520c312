/* A world keeps its own copy of each convex shape, with the faces of its hull. */
#ifndef TREAD_WORLD_STORED_CONVEX_H
#define TREAD_WORLD_STORED_CONVEX_H

#include "collide/sink.h"

/* A pack's last array is read eight floats wide, so the coordinates end with spare floats. */
static inline size_t packed_floats(const TreadConvex *convex) {
    return convex->point_count > 0 ? 9 * (size_t)convex->face_count + LANES : 0;
}

/* Returns the size of a shape's points, faces and packs. */
static inline size_t convex_bytes(const TreadConvex *convex) {
    return (3 * (size_t)convex->point_count + packed_floats(convex)) * sizeof(float) +
           (3 * (size_t)convex->face_count + pack_count(convex->face_count)) * sizeof(uint32_t);
}

/* Copies a shape's points and faces to `memory`, points the shape at the copies, and packs the
 * faces after them. */
PackedFaces tr_store_convex(TreadConvex *convex, void *memory);

/* Returns the bounds of a shape's scaled points, without its radius. */
static inline TreadBox convex_point_bounds(const TreadConvex *convex) {
    return scaled_bounds(bounds_of_points(convex), convex->scale);
}

#endif
