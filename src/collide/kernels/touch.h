/* The touch kernel finds the distance and direction from each triangle to a vertical segment, such
 * as a capsule's axis. Corners are relative to the segment's bottom, so the segment runs from the
 * origin along +Y. */
#ifndef TREAD_COLLIDE_KERNELS_TOUCH_H
#define TREAD_COLLIDE_KERNELS_TOUCH_H

#include "collide/kernels/rows.h"

/* The shortest vector from an edge to the segment, and its squared length. */
typedef struct Gap8 {
    V8 offset;
    F8 length2;
} Gap8;

LANE_FUNCTION Gap8 gap_from_edge(V8 from, V8 to, F8 length) {
    const V8 edge = v8_sub(to, from);
    const F8 horizontal_length2 = f8_max(v8_horizontal_dot(edge, edge), f8(TINY));
    const F8 toward = f8_sub(f8(0), v8_horizontal_dot(from, edge));
    /* The point of the edge that is nearest the infinite axis gives a height on the segment. The
     * point of the edge that is nearest that height is then the closest point. */
    const F8 by_axis = f8_clamp(f8_div(toward, horizontal_length2), f8(0), f8(1));
    const F8 height = f8_clamp(f8_add(from.y, f8_mul(edge.y, by_axis)), f8(0), length);
    const F8 along = f8_div(f8_add(toward, f8_mul(f8_sub(height, from.y), edge.y)),
                            f8_add(horizontal_length2, f8_mul(edge.y, edge.y)));
    const V8 point = v8_add_scaled(from, edge, f8_clamp(along, f8(0), f8(1)));
    const V8 offset = v8_sub((V8){f8(0), f8_clamp(point.y, f8(0), length), f8(0)}, point);
    return (Gap8){offset, v8_dot(offset, offset)};
}

LANE_FUNCTION Gap8 shorter_gap(Gap8 a, Gap8 b) {
    return (Gap8){v8_select(f8_less(a.length2, b.length2), a.offset, b.offset),
                  f8_min(a.length2, b.length2)};
}

/* Tests whether the origin projects onto the face along its normal. It is false for a zero
 * normal. */
LANE_FUNCTION M8 face_covers_origin(Corners8 t, V8 normal) {
    const F8 ab = v8_dot(normal, v8_cross(t.a, v8_sub(t.b, t.a)));
    const F8 bc = v8_dot(normal, v8_cross(t.b, v8_sub(t.c, t.b)));
    const F8 ca = v8_dot(normal, v8_cross(t.c, v8_sub(t.a, t.c)));
    return f8_less(f8(0), f8_min(f8_min(ab, bc), ca));
}

/* Signed distances from a triangle's plane to the segment's bottom and to its nearest point. */
typedef struct PlaneDistance8 {
    F8 at_bottom;
    F8 nearest; /* Zero if the segment crosses the plane. */
} PlaneDistance8;

LANE_FUNCTION PlaneDistance8 distance_from_plane(V8 corner, V8 normal, F8 length) {
    const F8 at_bottom = f8_sub(f8(0), v8_dot(normal, corner));
    const F8 at_top = f8_add(at_bottom, f8_mul(normal.y, length));
    return (PlaneDistance8){at_bottom,
                            f8_clamp(f8(0), f8_min(at_bottom, at_top), f8_max(at_bottom, at_top))};
}

/* Returns a bit for each row whose bounds and plane are both within reach of the segment. */
LANE_FUNCTION unsigned may_touch(Rows8 rows, const VerticalSegment *segment, F8 padded_reach2) {
    const V8 bottom = v8(segment->bottom);
    const F8 length = f8(segment->length);
    const Box8 bounds = rows_bounds(rows);
    const F8 vertical_gap =
        interval_gap(bounds.min.y, bounds.max.y, bottom.y, f8_add(bottom.y, length));
    const F8 gap2 = f8_add(distance2_from_axis(bounds, bottom), f8_mul(vertical_gap, vertical_gap));
    const unsigned near = m8_bits(f8_less(gap2, padded_reach2));
    if (near == 0) {
        return 0;
    }
    const PlaneDistance8 plane = distance_from_plane(v8_sub(rows_vectors(rows, COLUMN_A), bottom),
                                                     rows_vectors(rows, COLUMN_NORMAL), length);
    const F8 reach = f8_add(f8(segment->reach), rows_floats(rows, COLUMN_RADIUS));
    return near & m8_bits(f8_less(f8_abs(plane.nearest), reach));
}

LANE_FUNCTION uint32_t touch_rows(TriangleCache *cache, const VerticalSegment *segment, Rows8 rows,
                                  unsigned used, uint32_t count) {
    const Corners8 t = rows_corners(rows, SHORTLIST_A);
    const V8 normal = rows_vectors(rows, SHORTLIST_NORMAL);
    const F8 radius = rows_floats(rows, SHORTLIST_RADIUS);
    const F8 reach = f8_add(f8(segment->reach), radius);
    const F8 length = f8(segment->length);
    const PlaneDistance8 plane = distance_from_plane(t.a, normal, length);
    const F8 in_front = plane.nearest;
    const F8 tilt = f8_select(f8_less(f8(TINY), f8_abs(normal.y)), normal.y, f8(1));
    const F8 height = f8_clamp(f8_div(f8_sub(in_front, plane.at_bottom), tilt), f8(0), length);
    const M8 on_face =
        face_covers_origin(corners_relative_to(t, (V8){f8(0), height, f8(0)}), normal);

    const Gap8 gap =
        shorter_gap(shorter_gap(gap_from_edge(t.a, t.b, length), gap_from_edge(t.b, t.c, length)),
                    gap_from_edge(t.c, t.a, length));
    const F8 distance = f8_select(on_face, f8_abs(in_front), f8_sqrt(gap.length2));
    const unsigned chosen = used & m8_bits(f8_less(distance, reach));
    if (chosen == 0) {
        return count;
    }
    const V8 from_edge = v8_scale(gap.offset, f8_div(f8(1), f8_max(distance, f8(TINY))));
    /* At a distance of zero there is no direction, so the face's normal is used. */
    const M8 by_face = m8_or(on_face, f8_less_equal(gap.length2, f8(TINY)));
    const V8 direction = v8_select(by_face, v8_scale(normal, f8_sign(in_front)), from_edge);
    return append_hits(cache, count, rows, chosen,
                       (Hits8){f8_sub(distance, radius), direction, m8_bits(on_face)});
}

static uint32_t near_segment_kernel(TriangleCache *restrict cache,
                                    const VerticalSegment *restrict segment) {
    const float padded_reach = segment->reach + SHORTLIST_MARGIN;
    uint32_t listed = 0;
    for (uint32_t first = 0; first < cache->count; first += LANES) {
        const unsigned near =
            may_touch(rows_at(cache, first), segment, f8(padded_reach * padded_reach));
        if (near != 0) {
            listed =
                add_to_shortlist(cache, first, compaction_of(near), v8(segment->bottom), listed);
        }
    }
    uint32_t count = 0;
    for (uint32_t first = 0; first < listed; first += LANES) {
        count = touch_rows(cache, segment, rows_at(cache, first), first_lanes_mask(listed - first),
                           count);
    }
    return count;
}

#endif
