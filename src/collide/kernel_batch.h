/* Reading eight triangles from a patch, and reporting on them. Part of the kernels. */
#ifndef TREAD_COLLIDE_KERNEL_BATCH_H
#define TREAD_COLLIDE_KERNEL_BATCH_H

#include "base/lanes_vectors.h"
#include "collide/kernels.h"

/* Added to or put under a divisor, so that a degenerate edge divides by something. */
#define TINY 1e-18F

/* Stands for "no such height or distance". It survives being squared. */
#define FAR 1e18F

typedef struct Corners8 {
    V8 a, b, c;
} Corners8;

LANE_FUNCTION F8 batch_numbers(const Patch *patch, Column column, uint32_t first) {
    return f8_load(patch_cell(patch, column, first));
}

LANE_FUNCTION V8 batch_vectors(const Patch *patch, Column column, uint32_t first) {
    return v8_load(patch_cell(patch, column, first), patch->stride);
}

LANE_FUNCTION Corners8 batch_corners(const Patch *patch, uint32_t first) {
    return (Corners8){batch_vectors(patch, COLUMN_A, first), batch_vectors(patch, COLUMN_B, first),
                      batch_vectors(patch, COLUMN_C, first)};
}

LANE_FUNCTION Corners8 corners_from(Corners8 t, V8 origin) {
    return (Corners8){v8_sub(t.a, origin), v8_sub(t.b, origin), v8_sub(t.c, origin)};
}

LANE_FUNCTION Box8 batch_bounds(const Patch *patch, uint32_t first) {
    return (Box8){batch_vectors(patch, COLUMN_MIN, first), batch_vectors(patch, COLUMN_MAX, first)};
}

LANE_FUNCTION Box8 box8(const FloatBox *box) { return (Box8){v8(box->min), v8(box->max)}; }

typedef struct Findings8 {
    F8 value;
    V8 normal;
    unsigned on_face;
} Findings8;

/* Appends the chosen lanes to the `count` findings so far, and returns the new count. */
LANE_FUNCTION uint32_t report(Patch *patch, uint32_t count, uint32_t first, unsigned chosen,
                              Findings8 found) {
    float value[LANES];
    float normal[3][LANES];
    f8_store(value, found.value);
    f8_store(normal[0], found.normal.x);
    f8_store(normal[1], found.normal.y);
    f8_store(normal[2], found.normal.z);
    while (chosen != 0) {
        const unsigned i = take_lane(&chosen);
        patch->findings[count++] = (Finding){first + i,
                                             value[i],
                                             {normal[0][i], normal[1][i], normal[2][i]},
                                             (found.on_face >> i & 1U) != 0};
    }
    return count;
}

#endif
