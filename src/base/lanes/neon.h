/* Eight floats, as two NEON registers. See plain.h for each operation. */
#ifndef TREAD_BASE_LANES_NEON_H
#define TREAD_BASE_LANES_NEON_H

#include "base/simd.h"

#include <arm_neon.h>

typedef struct F8 {
    float32x4_t low, high;
} F8;

typedef struct M8 {
    uint32x4_t low, high;
} M8;

#define BOTH_HALVES(Result, operation, a, b)                                                       \
    ((Result){operation((a).low, (b).low), operation((a).high, (b).high)})

static inline F8 f8(float x) { return (F8){vdupq_n_f32(x), vdupq_n_f32(x)}; }
static inline F8 f8_load(const float *p) { return (F8){vld1q_f32(p), vld1q_f32(p + 4)}; }
static inline F8 f8_add(F8 a, F8 b) { return BOTH_HALVES(F8, vaddq_f32, a, b); }
static inline F8 f8_sub(F8 a, F8 b) { return BOTH_HALVES(F8, vsubq_f32, a, b); }
static inline F8 f8_mul(F8 a, F8 b) { return BOTH_HALVES(F8, vmulq_f32, a, b); }
static inline F8 f8_div(F8 a, F8 b) { return BOTH_HALVES(F8, vdivq_f32, a, b); }
static inline F8 f8_sqrt(F8 a) { return (F8){vsqrtq_f32(a.low), vsqrtq_f32(a.high)}; }
static inline M8 f8_less(F8 a, F8 b) { return BOTH_HALVES(M8, vcltq_f32, a, b); }
static inline M8 f8_less_equal(F8 a, F8 b) { return BOTH_HALVES(M8, vcleq_f32, a, b); }
static inline M8 m8_and(M8 a, M8 b) { return BOTH_HALVES(M8, vandq_u32, a, b); }
static inline M8 m8_or(M8 a, M8 b) { return BOTH_HALVES(M8, vorrq_u32, a, b); }

static inline F8 f8_select(M8 m, F8 yes, F8 no) {
    return (F8){vbslq_f32(m.low, yes.low, no.low), vbslq_f32(m.high, yes.high, no.high)};
}

/* NEON's own minimum and maximum differ from the plain ones: they pass on any NaN, and put -0 below
 * 0. */
static inline F8 f8_min(F8 a, F8 b) { return f8_select(f8_less(a, b), a, b); }
static inline F8 f8_max(F8 a, F8 b) { return f8_select(f8_less(b, a), a, b); }

static inline unsigned m8_bits(M8 m) {
    static const uint16_t bit_of_lane[LANES] = {1, 2, 4, 8, 16, 32, 64, 128};
    const uint16x8_t lanes = vcombine_u16(vmovn_u32(m.low), vmovn_u32(m.high));
    return vaddvq_u16(vandq_u16(lanes, vld1q_u16(bit_of_lane)));
}

static inline void f8_store(float *p, F8 a) {
    vst1q_f32(p, a.low);
    vst1q_f32(p + 4, a.high);
}

#include "base/lanes/compaction.h"

#endif
