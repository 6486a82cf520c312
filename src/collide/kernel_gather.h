/* The kernels that fill a patch and search its bounds. */
#ifndef TREAD_COLLIDE_KERNEL_GATHER_H
#define TREAD_COLLIDE_KERNEL_GATHER_H

#include "collide/kernel_batch.h"

/* A triangle narrower than this share of its length has no reliable face. Its edges stand in for
 * it: a 0.4 m sphere sinks 0.03 mm between those of a 100 m one. */
#define SLIVER_RATIO 1e-4F

/* How far a placed corner may be from the truth, as a share of its distance: a few roundings. */
#define PLACING_ERROR 1e-6F

LANE_FUNCTION V8 place_corner(const Placement *placement, Pack pack, size_t corner) {
    const V8 own =
        v8_sub(v8_load(pack.runs + 3 * corner * pack.count, pack.count), v8(placement->pivot));
    const V8 along_x = v8_add_scaled(v8(placement->shift), v8(placement->axes[0]), own.x);
    const V8 along_yz =
        v8_add_scaled(v8_scale(v8(placement->axes[1]), own.y), v8(placement->axes[2]), own.z);
    return v8_add(along_x, along_yz);
}

LANE_FUNCTION Box8 bounds_of(Corners8 t) {
    return (Box8){v8_min(v8_min(t.a, t.b), t.c), v8_max(v8_max(t.a, t.b), t.c)};
}

LANE_FUNCTION Box8 box8_grown(Box8 box, F8 by) {
    return (Box8){v8_sub(box.min, v8_all(by)), v8_add(box.max, v8_all(by))};
}

/* The largest coordinate in the box, ignoring signs. */
LANE_FUNCTION F8 reach_of(Box8 box) {
    const V8 far = v8_max(box.max, v8_sub(v8_all(f8(0)), box.min));
    return f8_max(f8_max(far.x, far.y), far.z);
}

LANE_FUNCTION void append_vectors(float *cell, size_t stride, V8 a, Packing packing) {
    f8_store_packed(cell, a.x, packing);
    f8_store_packed(cell + stride, a.y, packing);
    f8_store_packed(cell + 2 * stride, a.z, packing);
}

static unsigned add_kernel(Patch *patch, const Placement *placement, Pack pack) {
    const Corners8 t = {place_corner(placement, pack, 0), place_corner(placement, pack, 1),
                        place_corner(placement, pack, 2)};
    const Box8 bounds = bounds_of(t);
    const F8 reach = reach_of(bounds);
    const Box8 loose = box8_grown(bounds, f8_mul(reach, f8(PLACING_ERROR)));
    const unsigned wanted =
        m8_bits(box8_touches(loose, box8(&placement->wanted))) & first_lanes(pack.count);
    const unsigned small = wanted & m8_bits(f8_at_most(reach, f8(HUGE_REACH)));

    const Packing packing = packing_of(small);
    const size_t stride = patch->stride;
    float *row = patch->table + patch->count;
    patch->count += count_lanes(small);
    append_vectors(row + COLUMN_A * stride, stride, t.a, packing);
    append_vectors(row + COLUMN_B * stride, stride, t.b, packing);
    append_vectors(row + COLUMN_C * stride, stride, t.c, packing);
    f8_store(row + COLUMN_RADIUS * stride, f8(placement->radius));
    f8_store(row + COLUMN_PIECE * stride, f8(placement->piece));
    return wanted & ~small;
}

LANE_FUNCTION V8 normal_of(Corners8 t) {
    const V8 ab = v8_sub(t.b, t.a);
    const V8 ac = v8_sub(t.c, t.a);
    const F8 ab2 = v8_dot(ab, ab);
    /* Squaring one edge off against the other first keeps a long thin triangle's plane true. */
    const V8 across = v8_sub(ac, v8_scale(ab, f8_div(v8_dot(ab, ac), f8_max(ab2, f8(TINY)))));
    const V8 normal = v8_cross(ab, across);
    const F8 twice_area = f8_sqrt(v8_dot(normal, normal));
    const F8 length2 = f8_max(f8_max(ab2, v8_dot(ac, ac)), f8(TINY));
    const M8 has_face = f8_less(f8_mul(length2, f8(SLIVER_RATIO)), twice_area);
    return v8_scale(normal,
                    f8_select(has_face, f8_div(f8(1), f8_max(twice_area, f8(TINY))), f8(0)));
}

static void prepare_kernel(Patch *patch) {
    /* Fill the last batch with points that no search can reach. */
    for (Column column = 0; column < GATHERED_COLUMNS; column++) {
        f8_store(patch_cell(patch, column, patch->count), f8(column < COLUMN_RADIUS ? 1e9F : 0));
    }
    for (uint32_t first = 0; first < patch->count; first += LANES) {
        const Corners8 t = batch_corners(patch, first);
        const Box8 bounds = box8_grown(bounds_of(t), batch_numbers(patch, COLUMN_RADIUS, first));
        v8_store(patch_cell(patch, COLUMN_MIN, first), patch->stride, bounds.min);
        v8_store(patch_cell(patch, COLUMN_MAX, first), patch->stride, bounds.max);
        v8_store(patch_cell(patch, COLUMN_NORMAL, first), patch->stride, normal_of(t));
    }
}

static uint32_t pick_kernel(Patch *patch, const FloatBox *box) {
    uint32_t count = 0;
    for (uint32_t first = 0; first < patch->count; first += LANES) {
        unsigned near = m8_bits(box8_touches(batch_bounds(patch, first), box8(box)));
        near &= first_lanes(patch->count - first);
        while (near != 0) {
            patch->findings[count++].triangle = first + take_lane(&near);
        }
    }
    return count;
}

#endif
