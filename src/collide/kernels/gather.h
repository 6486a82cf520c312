/* The kernels that fill the triangle cache and test its triangles' bounds. */
#ifndef TREAD_COLLIDE_KERNELS_GATHER_H
#define TREAD_COLLIDE_KERNELS_GATHER_H

#include "collide/kernels/rows.h"

/* A triangle narrower than this fraction of its length has no reliable normal, so only its edges
 * collide. A 0.4 m sphere sinks 0.03 mm between the edges of a 100 m sliver. */
#define SLIVER_RATIO 1e-4F

/* The largest error of a transformed corner, as a fraction of its distance from the origin. It
 * covers a few roundings. */
#define TRANSFORM_ERROR 1e-6F

/* A shape's transform, broadcast to every lane once for all of the shape's packs. */
typedef struct ShapeTransform8 {
    const ShapeTransform *scalar;
    V8 pivot, translation;
    Box8 query_box;
    F8 rounding2;
} ShapeTransform8;

LANE_FUNCTION V8 translated(const ShapeTransform8 *transform, V8 corner) {
    return v8_add(transform->translation, v8_sub(corner, transform->pivot));
}

LANE_FUNCTION V8 transformed(const ShapeTransform8 *transform, V8 corner) {
    const float(*axes)[3] = transform->scalar->axes;
    const V8 local = v8_sub(corner, transform->pivot);
    return v8_add(v8_add_scaled(transform->translation, v8(axes[0]), local.x),
                  v8_add_scaled(v8_scale(v8(axes[1]), local.y), v8(axes[2]), local.z));
}

LANE_FUNCTION V8 local_corner(TrianglePack pack, size_t corner) {
    return v8_load(pack.coordinates + 3 * corner * pack.count, pack.count);
}

LANE_FUNCTION Box8 bounds_of(Corners8 t) {
    return (Box8){v8_min(v8_min(t.a, t.b), t.c), v8_max(v8_max(t.a, t.b), t.c)};
}

LANE_FUNCTION Box8 box8_expanded(Box8 box, F8 by) {
    return (Box8){v8_sub(box.min, v8_all(by)), v8_add(box.max, v8_all(by))};
}

/* Returns the largest absolute coordinate in each box. */
LANE_FUNCTION F8 max_coordinate(Box8 box) {
    const V8 farthest = v8_max(box.max, v8_sub(v8_all(f8(0)), box.min));
    return f8_max(f8_max(farthest.x, farthest.y), farthest.z);
}

/* Masks of the triangles that overlap the query box, and of those that are small enough for
 * floats. */
typedef struct CullResult {
    M8 overlaps, is_small;
} CullResult;

LANE_FUNCTION M8 is_wanted(const ShapeTransform8 *transform, Box8 bounds) {
    const V8 gap = box8_gap(bounds, transform->query_box);
    return f8_less_equal(v8_dot(gap, gap), transform->rounding2);
}

LANE_FUNCTION CullResult cull_transformed(const ShapeTransform8 *transform, Box8 bounds) {
    const F8 extent = max_coordinate(bounds);
    const Box8 padded = box8_expanded(bounds, f8_mul(extent, f8(TRANSFORM_ERROR)));
    return (CullResult){is_wanted(transform, padded), f8_less_equal(extent, f8(MAX_FLOAT_EXTENT))};
}

/* Culls in the shape's local coordinates, where nothing has been rounded. */
LANE_FUNCTION CullResult cull_local(const ShapeTransform8 *transform, Box8 bounds) {
    const V8 size = v8_sub(bounds.max, bounds.min);
    return (CullResult){
        is_wanted(transform, bounds),
        f8_less_equal(f8_max(f8_max(size.x, size.y), size.z), f8(MAX_FLOAT_EXTENT))};
}

/* Appends the chosen triangles to the cache, and translates them unless they are transformed
 * already. */
LANE_FUNCTION void append_triangles(TriangleCache *restrict cache, const ShapeTransform8 *transform,
                                    Corners8 t, unsigned chosen, bool is_transformed) {
    const Compaction compaction = compaction_of(chosen);
    const Rows8 end = rows_at(cache, cache->count);
    compact_vectors(end, COLUMN_A, is_transformed ? t.a : translated(transform, t.a), compaction);
    compact_vectors(end, COLUMN_B, is_transformed ? t.b : translated(transform, t.b), compaction);
    compact_vectors(end, COLUMN_C, is_transformed ? t.c : translated(transform, t.c), compaction);
    f8_store(rows_column(end, COLUMN_RADIUS), f8(transform->scalar->radius));
    f8_store(rows_column(end, COLUMN_SHAPE), f8(transform->scalar->shape));
    cache->count =
        cache_extend(cache, cache->count, compacted_count(compaction), COLUMN_A, COLUMN_SHAPE);
}

/* Adds the triangles that overlap the query box. Returns a bit for each that is oversized, and so
 * was not added. */
LANE_FUNCTION unsigned add_pack(TriangleCache *restrict cache, const ShapeTransform8 *transform,
                                TrianglePack pack, bool uses_axes) {
    Corners8 t = {local_corner(pack, 0), local_corner(pack, 1), local_corner(pack, 2)};
    if (uses_axes) {
        t = (Corners8){transformed(transform, t.a), transformed(transform, t.b),
                       transformed(transform, t.c)};
    }
    const CullResult culled =
        uses_axes ? cull_transformed(transform, bounds_of(t)) : cull_local(transform, bounds_of(t));
    const unsigned overlapping = m8_bits(culled.overlaps) & ((1U << pack.count) - 1);
    const unsigned small = overlapping & m8_bits(culled.is_small);
    append_triangles(cache, transform, t, small, uses_axes);
    return overlapping & ~small;
}

LANE_FUNCTION AddResult add_packs(TriangleCache *restrict cache,
                                  const ShapeTransform *restrict transform,
                                  const PackList *restrict packs, bool uses_axes) {
    const ShapeTransform8 broadcast = {transform, v8(transform->pivot), v8(transform->translation),
                                       box8(&transform->query_box),
                                       f8(transform->rounding * transform->rounding)};
    AddResult result = {0, 0};
    while (result.packs < packs->count && result.oversized == 0) {
        result.oversized = add_pack(cache, &broadcast, pack_at(packs, result.packs++), uses_axes);
    }
    return result;
}

/* Most levels are only translated, so that case has a loop of its own. */
static AddResult add_kernel(TriangleCache *restrict cache, const ShapeTransform *restrict transform,
                            const PackList *restrict packs) {
    return transform->uses_axes ? add_packs(cache, transform, packs, true)
                                : add_packs(cache, transform, packs, false);
}

LANE_FUNCTION V8 normal_of(Corners8 t) {
    const V8 ab = v8_sub(t.b, t.a);
    const V8 ac = v8_sub(t.c, t.a);
    const F8 ab2 = v8_dot(ab, ab);
    /* Making one edge perpendicular to the other first keeps a long, thin triangle's normal
     * accurate. */
    const V8 across = v8_sub(ac, v8_scale(ab, f8_div(v8_dot(ab, ac), f8_max(ab2, f8(TINY)))));
    const V8 normal = v8_cross(ab, across);
    const F8 twice_area = f8_sqrt(v8_dot(normal, normal));
    const F8 length2 = f8_max(f8_max(ab2, v8_dot(ac, ac)), f8(TINY));
    const M8 has_face = f8_less(f8_mul(length2, f8(SLIVER_RATIO)), twice_area);
    return v8_scale(normal,
                    f8_select(has_face, f8_div(f8(1), f8_max(twice_area, f8(TINY))), f8(0)));
}

static void prepare_kernel(TriangleCache *cache) {
    for (uint32_t first = 0; first < cache->count; first += LANES) {
        const Rows8 rows = rows_at(cache, first);
        const Corners8 t = rows_corners(rows, COLUMN_A);
        Box8 bounds = box8_expanded(bounds_of(t), rows_floats(rows, COLUMN_RADIUS));
        /* The rows past the last triangle get bounds that no test overlaps. */
        bounds.min.x = f8_select(f8_less(row_indices(first), f8((float)cache->count)), bounds.min.x,
                                 f8(NO_VALUE));
        v8_store(rows_column(rows, COLUMN_MIN), COLUMN_FLOATS, bounds.min);
        v8_store(rows_column(rows, COLUMN_MAX), COLUMN_FLOATS, bounds.max);
        v8_store(rows_column(rows, COLUMN_NORMAL), COLUMN_FLOATS, normal_of(t));
    }
}

static uint32_t overlap_box_kernel(TriangleCache *cache, const FloatBox *box) {
    uint32_t listed = 0;
    for (uint32_t first = 0; first < cache->count; first += LANES) {
        const unsigned near = m8_bits(box8_overlaps(rows_bounds(rows_at(cache, first)), box8(box)));
        if (near != 0) {
            const Compaction chosen = compaction_of(near);
            compact_floats(rows_at(cache, listed), SHORTLIST_ROW, row_indices(first), chosen);
            listed =
                cache_extend(cache, listed, compacted_count(chosen), SHORTLIST_ROW, SHORTLIST_ROW);
        }
    }
    return listed;
}

#endif
