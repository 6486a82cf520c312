/* The plane kernel tells whether the plane that a capsule stood on goes on beneath it. It reads
 * only the triangles' corners, so the cache need not be prepared. */
#ifndef TREAD_COLLIDE_KERNELS_PLANE_H
#define TREAD_COLLIDE_KERNELS_PLANE_H

#include "collide/kernels/drop.h"

/* Tests whether x = z = 0 is inside each triangle, seen from above. One with no area has no inside.
 */
LANE_FUNCTION M8 strictly_covers_axis(Corners8 t) {
    const F8 ab = v8_horizontal_cross(t.a, t.b);
    const F8 bc = v8_horizontal_cross(t.b, t.c);
    const F8 ca = v8_horizontal_cross(t.c, t.a);
    return m8_or(f8_less(f8(0), f8_min(f8_min(ab, bc), ca)),
                 f8_less(f8_max(f8_max(ab, bc), ca), f8(0)));
}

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
            unsigned faces = in_plane & m8_bits(strictly_covers_axis(t));
            result.face = faces != 0 ? first + pop_lane(&faces) : NO_ROW;
        }
    }
    return result;
}

#endif
