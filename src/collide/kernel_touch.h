/* The touch kernel: the distance and direction from each triangle to an upright segment.
 * Corners are taken relative to the segment's bottom, so it runs from the origin along +Y. */
#ifndef TREAD_COLLIDE_KERNEL_TOUCH_H
#define TREAD_COLLIDE_KERNEL_TOUCH_H

#include "collide/kernel_batch.h"

/* The shortest way from an edge to the segment, and its length squared. */
typedef struct Gap8 {
    V8 way;
    F8 length2;
} Gap8;

LANE_FUNCTION Gap8 gap_from_edge(V8 from, V8 to, F8 length) {
    const V8 edge = v8_sub(to, from);
    const F8 run2 = f8_max(v8_dot_flat(edge, edge), f8(TINY));
    const F8 toward = f8_sub(f8(0), v8_dot_flat(from, edge));
    /* The edge's point nearest the endless axis gives a height on the segment. The edge's point
     * nearest that height is then the nearest of all. */
    const F8 by_axis = f8_clamp(f8_div(toward, run2), f8(0), f8(1));
    const F8 height = f8_clamp(f8_add(from.y, f8_mul(edge.y, by_axis)), f8(0), length);
    const F8 along = f8_div(f8_add(toward, f8_mul(f8_sub(height, from.y), edge.y)),
                            f8_add(run2, f8_mul(edge.y, edge.y)));
    const V8 point = v8_add_scaled(from, edge, f8_clamp(along, f8(0), f8(1)));
    const V8 way = v8_sub((V8){f8(0), f8_clamp(point.y, f8(0), length), f8(0)}, point);
    return (Gap8){way, v8_dot(way, way)};
}

LANE_FUNCTION Gap8 shorter_gap(Gap8 a, Gap8 b) {
    return (Gap8){v8_select(f8_less(a.length2, b.length2), a.way, b.way),
                  f8_min(a.length2, b.length2)};
}

/* Whether the origin lies over the face, looking along its normal. Never true without a face. */
LANE_FUNCTION M8 faces_origin(Corners8 t, V8 normal) {
    const F8 ab = v8_dot(normal, v8_cross(t.a, v8_sub(t.b, t.a)));
    const F8 bc = v8_dot(normal, v8_cross(t.b, v8_sub(t.c, t.b)));
    const F8 ca = v8_dot(normal, v8_cross(t.c, v8_sub(t.a, t.c)));
    return f8_less(f8(0), f8_min(f8_min(ab, bc), ca));
}

/* How far in front of a triangle's plane the segment is. */
typedef struct Side8 {
    F8 at_bottom;
    F8 nearest; /* 0 if it passes through */
} Side8;

LANE_FUNCTION Side8 side_of_plane(V8 corner, V8 normal, F8 length) {
    const F8 at_bottom = f8_sub(f8(0), v8_dot(normal, corner));
    const F8 at_top = f8_add(at_bottom, f8_mul(normal.y, length));
    return (Side8){at_bottom,
                   f8_clamp(f8(0), f8_min(at_bottom, at_top), f8_max(at_bottom, at_top))};
}

/* The rows whose bounds and planes are both within reach. */
LANE_FUNCTION unsigned may_touch(Batch rows, const Upright *upright, F8 far2) {
    const V8 bottom = v8(upright->bottom);
    const F8 length = f8(upright->length);
    const Box8 bounds = batch_bounds(rows);
    const F8 rise = gap_between(bounds.min.y, bounds.max.y, bottom.y, f8_add(bottom.y, length));
    const F8 gap2 = f8_add(gap2_from_axis(bounds, bottom), f8_mul(rise, rise));
    const unsigned near = m8_bits(f8_less(gap2, far2));
    if (near == 0) {
        return 0;
    }
    const Side8 side = side_of_plane(v8_sub(batch_vectors(rows, COLUMN_A), bottom),
                                     batch_vectors(rows, COLUMN_NORMAL), length);
    const F8 reach = f8_add(f8(upright->reach), batch_numbers(rows, COLUMN_RADIUS));
    return near & m8_bits(f8_less(f8_abs(side.nearest), reach));
}

LANE_FUNCTION uint32_t touch_batch(TriangleCache *cache, const Upright *upright, Batch batch,
                                   unsigned used, uint32_t count) {
    const Corners8 t = batch_corners(batch, SHORT_A);
    const V8 normal = batch_vectors(batch, SHORT_NORMAL);
    const F8 radius = batch_numbers(batch, SHORT_RADIUS);
    const F8 reach = f8_add(f8(upright->reach), radius);
    const F8 length = f8(upright->length);
    const Side8 side = side_of_plane(t.a, normal, length);
    const F8 in_front = side.nearest;
    const F8 tilt = f8_select(f8_less(f8(TINY), f8_abs(normal.y)), normal.y, f8(1));
    const F8 height = f8_clamp(f8_div(f8_sub(in_front, side.at_bottom), tilt), f8(0), length);
    const M8 on_face = faces_origin(corners_from(t, (V8){f8(0), height, f8(0)}), normal);

    const Gap8 gap =
        shorter_gap(shorter_gap(gap_from_edge(t.a, t.b, length), gap_from_edge(t.b, t.c, length)),
                    gap_from_edge(t.c, t.a, length));
    const F8 distance = f8_select(on_face, f8_abs(in_front), f8_sqrt(gap.length2));
    const unsigned chosen = used & m8_bits(f8_less(distance, reach));
    if (chosen == 0) {
        return count;
    }
    const V8 from_edge = v8_scale(gap.way, f8_div(f8(1), f8_max(distance, f8(TINY))));
    /* With no gap there is no direction, and the face's normal stands in. */
    const M8 by_face = m8_or(on_face, f8_at_most(gap.length2, f8(TINY)));
    const V8 direction = v8_select(by_face, v8_scale(normal, f8_sign(in_front)), from_edge);
    return report(cache, count, batch, chosen,
                  (Hits8){f8_sub(distance, radius), direction, m8_bits(on_face)});
}

static uint32_t touch_kernel(TriangleCache *restrict cache, const Upright *restrict upright) {
    const float far = upright->reach + SHORTLIST_MARGIN;
    uint32_t listed = 0;
    for (uint32_t first = 0; first < cache->count; first += LANES) {
        const unsigned near = may_touch(batch_at(cache, first), upright, f8(far * far));
        if (near != 0) {
            listed = shortlist(cache, first, packing_of(near), v8(upright->bottom), listed);
        }
    }
    uint32_t count = 0;
    for (uint32_t first = 0; first < listed; first += LANES) {
        count =
            touch_batch(cache, upright, batch_at(cache, first), first_lanes(listed - first), count);
    }
    return count;
}

#endif
