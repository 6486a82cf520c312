/* Eight floats, as two WebAssembly SIMD registers. See plain.h for each operation. */
#ifndef TREAD_BASE_LANES_WASM_H
#define TREAD_BASE_LANES_WASM_H

#include "base/simd.h"

#include <wasm_simd128.h>

typedef struct F8 {
    v128_t low, high;
} F8;

typedef F8 M8;

#define BOTH_HALVES(operation, a, b)                                                               \
    ((F8){operation((a).low, (b).low), operation((a).high, (b).high)})

static inline F8 f8(float x) { return (F8){wasm_f32x4_splat(x), wasm_f32x4_splat(x)}; }
static inline F8 f8_load(const float *p) { return (F8){wasm_v128_load(p), wasm_v128_load(p + 4)}; }
static inline F8 f8_add(F8 a, F8 b) { return BOTH_HALVES(wasm_f32x4_add, a, b); }
static inline F8 f8_sub(F8 a, F8 b) { return BOTH_HALVES(wasm_f32x4_sub, a, b); }
static inline F8 f8_mul(F8 a, F8 b) { return BOTH_HALVES(wasm_f32x4_mul, a, b); }
static inline F8 f8_div(F8 a, F8 b) { return BOTH_HALVES(wasm_f32x4_div, a, b); }
static inline F8 f8_sqrt(F8 a) { return (F8){wasm_f32x4_sqrt(a.low), wasm_f32x4_sqrt(a.high)}; }
static inline M8 f8_less(F8 a, F8 b) { return BOTH_HALVES(wasm_f32x4_lt, a, b); }
static inline M8 f8_less_equal(F8 a, F8 b) { return BOTH_HALVES(wasm_f32x4_le, a, b); }
static inline M8 m8_and(M8 a, M8 b) { return BOTH_HALVES(wasm_v128_and, a, b); }
static inline M8 m8_or(M8 a, M8 b) { return BOTH_HALVES(wasm_v128_or, a, b); }

/* The operands are swapped, because pmin and pmax give their first operand when the two are equal
 * or either is NaN. */
static inline F8 f8_min(F8 a, F8 b) { return BOTH_HALVES(wasm_f32x4_pmin, b, a); }
static inline F8 f8_max(F8 a, F8 b) { return BOTH_HALVES(wasm_f32x4_pmax, b, a); }

static inline F8 f8_select(M8 m, F8 yes, F8 no) {
    return (F8){wasm_v128_bitselect(yes.low, no.low, m.low),
                wasm_v128_bitselect(yes.high, no.high, m.high)};
}

static inline unsigned m8_bits(M8 m) {
    return (unsigned)wasm_i32x4_bitmask(m.low) | (unsigned)wasm_i32x4_bitmask(m.high) << 4U;
}

static inline void f8_store(float *p, F8 a) {
    wasm_v128_store(p, a.low);
    wasm_v128_store(p + 4, a.high);
}

typedef struct Compaction {
    v128_t low, high; /* The shuffle for each half. */
    uint32_t low_count, count;
} Compaction;

/* Returns the byte shuffle that compacts the lanes which four bits choose. */
static inline v128_t half_shuffle(unsigned bits) {
    static const uint8_t chosen[16][4] = {
        {0}, {0},    {1},    {0, 1},    {2},    {0, 2},    {1, 2},    {0, 1, 2},
        {3}, {0, 3}, {1, 3}, {0, 1, 3}, {2, 3}, {0, 2, 3}, {1, 2, 3}, {0, 1, 2, 3}};
    const v128_t lanes = wasm_v128_load32_zero(chosen[bits]);
    const v128_t spread =
        wasm_i8x16_shuffle(lanes, lanes, 0, 0, 0, 0, 1, 1, 1, 1, 2, 2, 2, 2, 3, 3, 3, 3);
    return wasm_v128_or(wasm_i32x4_shl(spread, 2), wasm_i32x4_splat(0x03020100));
}

static inline Compaction compaction_of(unsigned bits) {
    return (Compaction){half_shuffle(bits & 15U), half_shuffle(bits >> 4U),
                        (uint32_t)__builtin_popcount(bits & 15U),
                        (uint32_t)__builtin_popcount(bits)};
}

static inline uint32_t compacted_count(Compaction compaction) { return compaction.count; }

static inline void f8_store_compacted(float *p, F8 a, Compaction compaction) {
    wasm_v128_store(p, wasm_i8x16_swizzle(a.low, compaction.low));
    wasm_v128_store(p + compaction.low_count, wasm_i8x16_swizzle(a.high, compaction.high));
}

static inline void copy_compacted(uint32_t *to, const uint32_t *from, Compaction compaction) {
    wasm_v128_store(to, wasm_i8x16_swizzle(wasm_v128_load(from), compaction.low));
    wasm_v128_store(to + compaction.low_count,
                    wasm_i8x16_swizzle(wasm_v128_load(from + 4), compaction.high));
}

#endif
