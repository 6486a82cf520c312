/* The kernel that finds the triangles near an oriented box, by separating axes. A turned chassis
 * fills little of its bounds, and the exact test of one triangle costs more than this does for
 * eight. */
#ifndef TREAD_COLLIDE_KERNELS_ORIENTED_H
#define TREAD_COLLIDE_KERNELS_ORIENTED_H

#include "collide/kernels/rows.h"

LANE_FUNCTION V8 v8_abs(V8 a) { return (V8){f8_abs(a.x), f8_abs(a.y), f8_abs(a.z)}; }

LANE_FUNCTION V8 in_box_axes(const BoxSearch *box, V8 a) {
    return (V8){v8_dot(a, v8(box->axes[0])), v8_dot(a, v8(box->axes[1])),
                v8_dot(a, v8(box->axes[2]))};
}

/* The triangles and the axis are in the box's coordinates. The axis may have any length. */
LANE_FUNCTION M8 overlaps_along(Corners8 t, V8 half, V8 axis) {
    const F8 a = v8_dot(axis, t.a);
    const F8 b = v8_dot(axis, t.b);
    const F8 c = v8_dot(axis, t.c);
    const F8 gap = f8_max(f8_min(f8_min(a, b), c), f8_sub(f8(0), f8_max(f8_max(a, b), c)));
    return f8_less_equal(gap, v8_dot(v8_abs(axis), half));
}

/* Tests the three axes that are at right angles to the edge from `a` to `b` and to an axis of the
 * box. */
LANE_FUNCTION M8 overlaps_across_edge(V8 a, V8 b, V8 opposite, V8 half) {
    const V8 edge = v8_sub(b, a);
    const V8 size = v8_abs(edge);
    const V8 from_edge = v8_cross(edge, a);
    const V8 from_corner = v8_cross(edge, opposite);
    const V8 gap = v8_max(v8_min(from_edge, from_corner),
                          v8_sub(v8_all(f8(0)), v8_max(from_edge, from_corner)));
    const V8 extent = {f8_add(f8_mul(size.y, half.z), f8_mul(size.z, half.y)),
                       f8_add(f8_mul(size.z, half.x), f8_mul(size.x, half.z)),
                       f8_add(f8_mul(size.x, half.y), f8_mul(size.y, half.x))};
    return v8_less_equal(gap, extent);
}

/* Returns a bit for each row that no axis separates from the box. */
LANE_FUNCTION unsigned rows_near_box(Rows8 rows, const BoxSearch *box) {
    const Corners8 offsets = corners_relative_to(rows_corners(rows, COLUMN_A), v8(box->centre));
    const Corners8 t = {in_box_axes(box, offsets.a), in_box_axes(box, offsets.b),
                        in_box_axes(box, offsets.c)};
    const V8 half = v8_add(v8(box->half_extents),
                           v8_all(f8_add(rows_floats(rows, COLUMN_RADIUS), f8(SHORTLIST_MARGIN))));
    const Box8 bounds = {v8_min(v8_min(t.a, t.b), t.c), v8_max(v8_max(t.a, t.b), t.c)};
    const V8 normal = in_box_axes(box, rows_vectors(rows, COLUMN_NORMAL));
    unsigned near = m8_bits(m8_and(box8_overlaps(bounds, (Box8){v8_sub(v8_all(f8(0)), half), half}),
                                   overlaps_along(t, half, normal)));
    const V8 corners[] = {t.a, t.b, t.c, t.a, t.b};
    for (int i = 0; i < 3 && near != 0; i++) {
        near &= m8_bits(overlaps_across_edge(corners[i], corners[i + 1], corners[i + 2], half));
    }
    return near;
}

static uint32_t near_box_kernel(TriangleCache *cache, const BoxSearch *box) {
    uint32_t count = 0;
    for (uint32_t first = 0; first < cache->count; first += LANES) {
        const Rows8 rows = rows_at(cache, first);
        unsigned near = m8_bits(box8_overlaps(rows_bounds(rows), box8(&box->bounds)));
        if (near != 0) {
            near &= rows_near_box(rows, box);
        }
        while (near != 0) {
            cache->hits[count++].triangle = first + pop_lane(&near);
        }
    }
    return count;
}

#endif
