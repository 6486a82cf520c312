/* What the kernels share: reading eight triangles from the triangle cache, shortlisting them, and
 * recording hits. */
#ifndef TREAD_COLLIDE_KERNELS_ROWS_H
#define TREAD_COLLIDE_KERNELS_ROWS_H

#include "base/lanes/vectors.h"
#include "collide/kernels.h"

/* The smallest divisor, which keeps a degenerate edge from dividing by zero. */
#define TINY 1e-18F

/* Stands for "no such height or distance". Its square is still finite. */
#define NO_VALUE 1e18F

/* A shortlist reaches this much farther than its test, in m, so that rounding in the shortlist
 * never decides a result. */
#define SHORTLIST_MARGIN 1e-4F

typedef struct Corners8 {
    V8 a, b, c;
} Corners8;

/* Eight consecutive rows of the triangle cache. */
typedef struct Rows8 {
    float *first_value;
} Rows8;

LANE_FUNCTION Rows8 rows_at(const TriangleCache *cache, uint32_t first) {
    return (Rows8){cache_value(cache, 0, first)};
}

LANE_FUNCTION float *rows_column(Rows8 rows, Column column) {
    return rows.first_value + (size_t)column * COLUMN_FLOATS;
}

LANE_FUNCTION F8 rows_floats(Rows8 rows, Column column) {
    return f8_load(rows_column(rows, column));
}

LANE_FUNCTION V8 rows_vectors(Rows8 rows, Column column) {
    return v8_load(rows_column(rows, column), COLUMN_FLOATS);
}

/* `a` is the column of the first corner: COLUMN_A or SHORTLIST_A. */
LANE_FUNCTION Corners8 rows_corners(Rows8 rows, Column a) {
    return (Corners8){rows_vectors(rows, a), rows_vectors(rows, a + 3), rows_vectors(rows, a + 6)};
}

/* These two functions store the chosen lanes side by side, from the first of the rows on. */
LANE_FUNCTION void compact_floats(Rows8 rows, Column column, F8 a, Compaction compaction) {
    f8_store_compacted(rows_column(rows, column), a, compaction);
}

LANE_FUNCTION void compact_vectors(Rows8 rows, Column column, V8 a, Compaction compaction) {
    compact_floats(rows, column, a.x, compaction);
    compact_floats(rows, column + 1, a.y, compaction);
    compact_floats(rows, column + 2, a.z, compaction);
}

LANE_FUNCTION Corners8 corners_relative_to(Corners8 t, V8 origin) {
    return (Corners8){v8_sub(t.a, origin), v8_sub(t.b, origin), v8_sub(t.c, origin)};
}

LANE_FUNCTION Box8 rows_bounds(Rows8 rows) {
    return (Box8){rows_vectors(rows, COLUMN_MIN), rows_vectors(rows, COLUMN_MAX)};
}

/* Returns the squared distance from a vertical line to each box. */
LANE_FUNCTION F8 distance2_from_axis(Box8 bounds, V8 axis) {
    const F8 x = interval_gap(bounds.min.x, bounds.max.x, axis.x, axis.x);
    const F8 z = interval_gap(bounds.min.z, bounds.max.z, axis.z, axis.z);
    return f8_add(f8_mul(x, x), f8_mul(z, z));
}

LANE_FUNCTION F8 row_indices(uint32_t first) {
    static const float lanes[LANES] = {0, 1, 2, 3, 4, 5, 6, 7};
    return f8_add(f8((float)first), f8_load(lanes));
}

/* Appends the chosen rows of the eight at `first` to a shortlist of length `listed`, with their
 * corners relative to `origin`. Returns the new length. */
LANE_FUNCTION uint32_t add_to_shortlist(const TriangleCache *cache, uint32_t first,
                                        Compaction chosen, V8 origin, uint32_t listed) {
    const Rows8 rows = rows_at(cache, first);
    const Rows8 end = rows_at(cache, listed);
    compact_vectors(end, SHORTLIST_A, v8_sub(rows_vectors(rows, COLUMN_A), origin), chosen);
    compact_vectors(end, SHORTLIST_B, v8_sub(rows_vectors(rows, COLUMN_B), origin), chosen);
    compact_vectors(end, SHORTLIST_C, v8_sub(rows_vectors(rows, COLUMN_C), origin), chosen);
    compact_floats(end, SHORTLIST_RADIUS, rows_floats(rows, COLUMN_RADIUS), chosen);
    compact_vectors(end, SHORTLIST_NORMAL, rows_vectors(rows, COLUMN_NORMAL), chosen);
    compact_floats(end, SHORTLIST_ROW, row_indices(first), chosen);
    return cache_extend(cache, listed, compacted_count(chosen), SHORTLIST_A, SHORTLIST_MAX_HEIGHT);
}

LANE_FUNCTION Box8 box8(const FloatBox *box) { return (Box8){v8(box->min), v8(box->max)}; }

/* Eight TriangleHits, one in each lane. */
typedef struct Hits8 {
    F8 value;
    V8 normal;
    unsigned on_face;
} Hits8;

/* Appends a hit for each chosen lane of eight shortlisted rows to the cache's `count` hits. Returns
 * the new count. */
LANE_FUNCTION uint32_t append_hits(TriangleCache *cache, uint32_t count, Rows8 rows,
                                   unsigned chosen, Hits8 hits) {
    float value[LANES];
    float normal[3][LANES];
    f8_store(value, hits.value);
    f8_store(normal[0], hits.normal.x);
    f8_store(normal[1], hits.normal.y);
    f8_store(normal[2], hits.normal.z);
    while (chosen != 0) {
        const unsigned i = pop_lane(&chosen);
        cache->hits[count++] = (TriangleHit){(uint32_t)rows_column(rows, SHORTLIST_ROW)[i],
                                             value[i],
                                             {normal[0][i], normal[1][i], normal[2][i]},
                                             (hits.on_face >> i & 1U) != 0};
    }
    return count;
}

#endif
