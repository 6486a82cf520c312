/* Eight floats, as two SSE2 registers. See plain.h for each operation. */
#ifndef TREAD_BASE_LANES_SSE2_H
#define TREAD_BASE_LANES_SSE2_H

#include "base/simd.h"

#include <emmintrin.h>

typedef struct F8 {
    __m128 low, high;
} F8;

typedef F8 M8;

#define BOTH_HALVES(operation, a, b)                                                               \
    ((F8){operation((a).low, (b).low), operation((a).high, (b).high)})

static inline F8 f8(float x) { return (F8){_mm_set1_ps(x), _mm_set1_ps(x)}; }
static inline F8 f8_load(const float *p) { return (F8){_mm_loadu_ps(p), _mm_loadu_ps(p + 4)}; }
static inline F8 f8_add(F8 a, F8 b) { return BOTH_HALVES(_mm_add_ps, a, b); }
static inline F8 f8_sub(F8 a, F8 b) { return BOTH_HALVES(_mm_sub_ps, a, b); }
static inline F8 f8_mul(F8 a, F8 b) { return BOTH_HALVES(_mm_mul_ps, a, b); }
static inline F8 f8_div(F8 a, F8 b) { return BOTH_HALVES(_mm_div_ps, a, b); }
static inline F8 f8_sqrt(F8 a) { return (F8){_mm_sqrt_ps(a.low), _mm_sqrt_ps(a.high)}; }
static inline F8 f8_min(F8 a, F8 b) { return BOTH_HALVES(_mm_min_ps, a, b); }
static inline F8 f8_max(F8 a, F8 b) { return BOTH_HALVES(_mm_max_ps, a, b); }
static inline M8 f8_less(F8 a, F8 b) { return BOTH_HALVES(_mm_cmplt_ps, a, b); }
static inline M8 f8_less_equal(F8 a, F8 b) { return BOTH_HALVES(_mm_cmple_ps, a, b); }
static inline M8 m8_and(M8 a, M8 b) { return BOTH_HALVES(_mm_and_ps, a, b); }
static inline M8 m8_or(M8 a, M8 b) { return BOTH_HALVES(_mm_or_ps, a, b); }
static inline F8 f8_select(M8 m, F8 yes, F8 no) {
    return m8_or(m8_and(m, yes), BOTH_HALVES(_mm_andnot_ps, m, no));
}

static inline unsigned m8_bits(M8 m) {
    return (unsigned)_mm_movemask_ps(m.low) | (unsigned)_mm_movemask_ps(m.high) << 4U;
}

static inline void f8_store(float *p, F8 a) {
    _mm_storeu_ps(p, a.low);
    _mm_storeu_ps(p + 4, a.high);
}

#include "base/lanes/compaction.h"

#endif
