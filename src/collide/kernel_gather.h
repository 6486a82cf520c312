/* The kernels that fill a patch and search its bounds. */
#ifndef TREAD_COLLIDE_KERNEL_GATHER_H
#define TREAD_COLLIDE_KERNEL_GATHER_H

#include "collide/kernel_batch.h"

/* A triangle narrower than this share of its length has no reliable face. Its edges stand in for
 * it: a 0.4 m sphere sinks 0.03 mm between those of a 100 m one. */
#define SLIVER_RATIO 1e-4F

/* How far a placed corner may be from the truth, as a share of its distance: a few roundings. */
#define PLACING_ERROR 1e-6F

/* A placement in every lane. Spreading it once saves doing so for each pack. */
typedef struct Placement8 {
    const Placement *one;
    V8 pivot, shift;
    Box8 wanted;
} Placement8;

LANE_FUNCTION V8 shifted(const Placement8 *placement, V8 corner) {
    return v8_add(placement->shift, v8_sub(corner, placement->pivot));
}

LANE_FUNCTION V8 turned(const Placement8 *placement, V8 corner) {
    const float(*axes)[3] = placement->one->axes;
    const V8 own = v8_sub(corner, placement->pivot);
    return v8_add(v8_add_scaled(placement->shift, v8(axes[0]), own.x),
                  v8_add_scaled(v8_scale(v8(axes[1]), own.y), v8(axes[2]), own.z));
}

LANE_FUNCTION V8 own_corner(Pack pack, size_t corner) {
    return v8_load(pack.runs + 3 * corner * pack.count, pack.count);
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

/* The triangles that touch the wanted box, and those that are small enough for floats. */
typedef struct Sifted {
    M8 wanted, small;
} Sifted;

LANE_FUNCTION Sifted sift_placed(const Placement8 *placement, Box8 bounds) {
    const F8 reach = reach_of(bounds);
    const Box8 loose = box8_grown(bounds, f8_mul(reach, f8(PLACING_ERROR)));
    return (Sifted){box8_touches(loose, placement->wanted), f8_at_most(reach, f8(HUGE_REACH))};
}

/* In the shape's own coordinates, where nothing has been rounded. */
LANE_FUNCTION Sifted sift_unturned(const Placement8 *placement, Box8 bounds) {
    const V8 size = v8_sub(bounds.max, bounds.min);
    return (Sifted){box8_touches(bounds, placement->wanted),
                    f8_at_most(f8_max(f8_max(size.x, size.y), size.z), f8(HUGE_REACH))};
}

/* Adds the chosen triangles, which have yet to be shifted unless they have been turned. */
LANE_FUNCTION void append(TriangleCache *restrict cache, const Placement8 *placement, Corners8 t,
                          unsigned chosen, bool is_placed) {
    const Packing packing = packing_of(chosen);
    const Batch end = batch_at(cache, cache->count);
    pack_vectors(end, COLUMN_A, is_placed ? t.a : shifted(placement, t.a), packing);
    pack_vectors(end, COLUMN_B, is_placed ? t.b : shifted(placement, t.b), packing);
    pack_vectors(end, COLUMN_C, is_placed ? t.c : shifted(placement, t.c), packing);
    f8_store(batch_cells(end, COLUMN_RADIUS), f8(placement->one->radius));
    f8_store(batch_cells(end, COLUMN_SHAPE), f8(placement->one->shape));
    cache->count = cache_extend(cache, cache->count, packed_count(packing), COLUMN_A, COLUMN_SHAPE);
}

/* Returns a bit for each huge triangle. */
LANE_FUNCTION unsigned add_pack(TriangleCache *restrict cache, const Placement8 *placement,
                                Pack pack, bool is_turned) {
    Corners8 t = {own_corner(pack, 0), own_corner(pack, 1), own_corner(pack, 2)};
    if (is_turned) {
        t = (Corners8){turned(placement, t.a), turned(placement, t.b), turned(placement, t.c)};
    }
    const Sifted sifted =
        is_turned ? sift_placed(placement, bounds_of(t)) : sift_unturned(placement, bounds_of(t));
    const unsigned wanted = m8_bits(sifted.wanted) & ((1U << pack.count) - 1);
    const unsigned small = wanted & m8_bits(sifted.small);
    append(cache, placement, t, small, is_turned);
    return wanted & ~small;
}

LANE_FUNCTION Added add_packs(TriangleCache *restrict cache, const Placement *restrict placement,
                              const Pack *packs, uint32_t count, bool is_turned) {
    const Placement8 spread = {placement, v8(placement->pivot), v8(placement->shift),
                               box8(&placement->wanted)};
    Added added = {0, 0};
    while (added.packs < count && added.huge == 0) {
        added.huge = add_pack(cache, &spread, packs[added.packs++], is_turned);
    }
    return added;
}

/* Most levels are only shifted, and have a loop of their own. */
static Added add_kernel(TriangleCache *restrict cache, const Placement *restrict placement,
                        const Pack *packs, uint32_t count) {
    return placement->is_turned ? add_packs(cache, placement, packs, count, true)
                                : add_packs(cache, placement, packs, count, false);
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

static void prepare_kernel(TriangleCache *cache) {
    for (uint32_t first = 0; first < cache->count; first += LANES) {
        const Batch rows = batch_at(cache, first);
        const Corners8 t = batch_corners(rows, COLUMN_A);
        Box8 bounds = box8_grown(bounds_of(t), batch_numbers(rows, COLUMN_RADIUS));
        /* No search reaches the rows past the last. */
        bounds.min.x =
            f8_select(f8_less(row_numbers(first), f8((float)cache->count)), bounds.min.x, f8(FAR));
        v8_store(batch_cells(rows, COLUMN_MIN), COLUMN_CELLS, bounds.min);
        v8_store(batch_cells(rows, COLUMN_MAX), COLUMN_CELLS, bounds.max);
        v8_store(batch_cells(rows, COLUMN_NORMAL), COLUMN_CELLS, normal_of(t));
    }
}

static uint32_t pick_kernel(TriangleCache *cache, const FloatBox *box) {
    uint32_t count = 0;
    for (uint32_t first = 0; first < cache->count; first += LANES) {
        unsigned near = m8_bits(box8_touches(batch_bounds(batch_at(cache, first)), box8(box)));
        while (near != 0) {
            cache->hits[count++].triangle = first + take_lane(&near);
        }
    }
    return count;
}

#endif
