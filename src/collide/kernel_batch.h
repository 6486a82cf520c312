/* Reading eight triangles from a patch, and reporting on them. Part of the kernels. */
#ifndef TREAD_COLLIDE_KERNEL_BATCH_H
#define TREAD_COLLIDE_KERNEL_BATCH_H

#include "base/lanes_vectors.h"
#include "collide/kernels.h"

/* Added to or put under a divisor, so that a degenerate edge divides by something. */
#define TINY 1e-18F

/* Stands for "no such height or distance". It survives being squared. */
#define FAR 1e18F

/* A shortlist takes rows from this much farther, in metres, so that its rounding decides nothing.
 */
#define SHORTLIST_MARGIN 1e-4F

typedef struct Corners8 {
    V8 a, b, c;
} Corners8;

/* Eight rows of a patch. */
typedef struct Batch {
    float *cells;
} Batch;

LANE_FUNCTION Batch batch_at(const TriangleCache *cache, uint32_t first) {
    return (Batch){cache_cell(cache, 0, first)};
}

LANE_FUNCTION float *batch_cells(Batch batch, Column column) {
    return batch.cells + (size_t)column * COLUMN_CELLS;
}

LANE_FUNCTION F8 batch_numbers(Batch batch, Column column) {
    return f8_load(batch_cells(batch, column));
}

LANE_FUNCTION V8 batch_vectors(Batch batch, Column column) {
    return v8_load(batch_cells(batch, column), COLUMN_CELLS);
}

/* `a` is COLUMN_A or SHORT_A. */
LANE_FUNCTION Corners8 batch_corners(Batch batch, Column a) {
    return (Corners8){batch_vectors(batch, a), batch_vectors(batch, a + 3),
                      batch_vectors(batch, a + 6)};
}

/* These store the chosen lanes side by side, from the batch's first row on. */
LANE_FUNCTION void pack_numbers(Batch batch, Column column, F8 a, Packing packing) {
    f8_store_packed(batch_cells(batch, column), a, packing);
}

LANE_FUNCTION void pack_vectors(Batch batch, Column column, V8 a, Packing packing) {
    pack_numbers(batch, column, a.x, packing);
    pack_numbers(batch, column + 1, a.y, packing);
    pack_numbers(batch, column + 2, a.z, packing);
}

LANE_FUNCTION Corners8 corners_from(Corners8 t, V8 origin) {
    return (Corners8){v8_sub(t.a, origin), v8_sub(t.b, origin), v8_sub(t.c, origin)};
}

LANE_FUNCTION Box8 batch_bounds(Batch batch) {
    return (Box8){batch_vectors(batch, COLUMN_MIN), batch_vectors(batch, COLUMN_MAX)};
}

/* How far a span lies outside another, along one axis. */
LANE_FUNCTION F8 gap_between(F8 min, F8 max, F8 other_min, F8 other_max) {
    return f8_max(f8_max(f8_sub(min, other_max), f8_sub(other_min, max)), f8(0));
}

/* The square of the distance from an upright line to each box. */
LANE_FUNCTION F8 gap2_from_axis(Box8 bounds, V8 axis) {
    const F8 x = gap_between(bounds.min.x, bounds.max.x, axis.x, axis.x);
    const F8 z = gap_between(bounds.min.z, bounds.max.z, axis.z, axis.z);
    return f8_add(f8_mul(x, x), f8_mul(z, z));
}

LANE_FUNCTION F8 row_numbers(uint32_t first) {
    static const float lanes[LANES] = {0, 1, 2, 3, 4, 5, 6, 7};
    return f8_add(f8((float)first), f8_load(lanes));
}

/* Adds the chosen rows, from `first` on, to the `listed` of the shortlist. Returns its new length.
 */
LANE_FUNCTION uint32_t shortlist(const TriangleCache *cache, uint32_t first, Packing chosen,
                                 V8 origin, uint32_t listed) {
    const Batch rows = batch_at(cache, first);
    const Batch end = batch_at(cache, listed);
    pack_vectors(end, SHORT_A, v8_sub(batch_vectors(rows, COLUMN_A), origin), chosen);
    pack_vectors(end, SHORT_B, v8_sub(batch_vectors(rows, COLUMN_B), origin), chosen);
    pack_vectors(end, SHORT_C, v8_sub(batch_vectors(rows, COLUMN_C), origin), chosen);
    pack_numbers(end, SHORT_RADIUS, batch_numbers(rows, COLUMN_RADIUS), chosen);
    pack_vectors(end, SHORT_NORMAL, batch_vectors(rows, COLUMN_NORMAL), chosen);
    pack_numbers(end, SHORT_ROW, row_numbers(first), chosen);
    return cache_extend(cache, listed, packed_count(chosen), SHORT_A, SHORT_BOUND);
}

LANE_FUNCTION Box8 box8(const FloatBox *box) { return (Box8){v8(box->min), v8(box->max)}; }

typedef struct Hits8 {
    F8 value;
    V8 normal;
    unsigned on_face;
} Hits8;

/* Appends the chosen lanes of a shortlisted batch to the `count` findings so far, and returns the
 * new count. */
LANE_FUNCTION uint32_t report(TriangleCache *cache, uint32_t count, Batch batch, unsigned chosen,
                              Hits8 found) {
    float value[LANES];
    float normal[3][LANES];
    f8_store(value, found.value);
    f8_store(normal[0], found.normal.x);
    f8_store(normal[1], found.normal.y);
    f8_store(normal[2], found.normal.z);
    while (chosen != 0) {
        const unsigned i = take_lane(&chosen);
        cache->hits[count++] = (TriangleHit){(uint32_t)batch_cells(batch, SHORT_ROW)[i],
                                             value[i],
                                             {normal[0][i], normal[1][i], normal[2][i]},
                                             (found.on_face >> i & 1U) != 0};
    }
    return count;
}

#endif
