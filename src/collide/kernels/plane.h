/* The plane kernel tells whether the plane that a capsule stood on goes on beneath it. It reads
 * only the triangles' corners, so the cache need not be prepared. */
#ifndef TREAD_COLLIDE_KERNELS_PLANE_H
#define TREAD_COLLIDE_KERNELS_PLANE_H

#include "collide/kernels/drop.h"

static PlaneResult follow_plane_kernel(const TriangleCache *restrict cache,
                                       const GroundPlane *restrict plane) {
    const V8 normal = v8(plane->normal);
    PlaneResult result = {NO_ROW, false};
    for (uint32_t first = 0; first < cache->count; first += LANES) {
        const Rows8 rows = rows_at(cache, first);
        const Corners8 t = corners_relative_to(rows_corners(rows, COLUMN_A), v8(plane->contact));
        const V8 heights = {v8_dot(normal, t.a), v8_dot(normal, t.b), v8_dot(normal, t.c)};
        const F8 top = f8_add(f8_max(f8_max(heights.x, heights.y), heights.z),
                              rows_floats(rows, COLUMN_RADIUS));
        const F8 bottom = f8_min(f8_min(heights.x, heights.y), heights.z);
        const unsigned used = first_lanes_mask(cache->count - first);
        const unsigned rising = used & m8_bits(f8_less(f8(MIN_EDGE_GAIN), top));
        const unsigned in_plane = used & ~rising & m8_bits(f8_less(f8(-MIN_EDGE_GAIN), bottom));
        result.has_rising |= rising != 0;
        if (in_plane != 0 && result.face == NO_ROW) {
            /* The test is strict, so that a triangle with no area is no face. */
            unsigned faces = in_plane & m8_bits(f8_less(f8(0), axis_coverage(t)));
            result.face = faces != 0 ? first + pop_lane(&faces) : NO_ROW;
        }
    }
    return result;
}

#endif
