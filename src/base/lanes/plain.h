/* Eight floats, in plain C. This file defines what each operation means, and the SIMD versions
 * match it bit for bit. F8 holds a float in each lane, and M8 is a mask with a flag for each
 * lane. */
#ifndef TREAD_BASE_LANES_PLAIN_H
#define TREAD_BASE_LANES_PLAIN_H

#include "base/simd.h"

#include <math.h>

/* In a build that has SIMD, the plain lanes are only a reference, and forcing them inline would
 * triple their compile time. */
#if TREAD_X86 || TREAD_NEON || TREAD_WASM
#define LANE_FUNCTION static inline
#endif

typedef struct F8 {
    float lane[LANES];
} F8;

typedef unsigned M8;

#define EACH_LANE(expression)                                                                      \
    F8 result;                                                                                     \
    for (unsigned i = 0; i < LANES; i++) {                                                         \
        result.lane[i] = (expression);                                                             \
    }                                                                                              \
    return result

#define EACH_BIT(condition)                                                                        \
    M8 result = 0;                                                                                 \
    for (unsigned i = 0; i < LANES; i++) {                                                         \
        result |= (unsigned)(condition) << i;                                                      \
    }                                                                                              \
    return result

static inline F8 f8(float x) { EACH_LANE(x); }
static inline F8 f8_load(const float *p) { EACH_LANE(p[i]); }
static inline F8 f8_add(F8 a, F8 b) { EACH_LANE(a.lane[i] + b.lane[i]); }
static inline F8 f8_sub(F8 a, F8 b) { EACH_LANE(a.lane[i] - b.lane[i]); }
static inline F8 f8_mul(F8 a, F8 b) { EACH_LANE(a.lane[i] * b.lane[i]); }
static inline F8 f8_div(F8 a, F8 b) { EACH_LANE(a.lane[i] / b.lane[i]); }
static inline F8 f8_sqrt(F8 a) { EACH_LANE(sqrtf(a.lane[i])); }

/* The minimum and maximum give `b` when the operands are equal or either is NaN. */
static inline F8 f8_min(F8 a, F8 b) { EACH_LANE(a.lane[i] < b.lane[i] ? a.lane[i] : b.lane[i]); }
static inline F8 f8_max(F8 a, F8 b) { EACH_LANE(a.lane[i] > b.lane[i] ? a.lane[i] : b.lane[i]); }

static inline F8 f8_select(M8 m, F8 yes, F8 no) {
    EACH_LANE((m >> i & 1U) ? yes.lane[i] : no.lane[i]);
}
static inline M8 f8_less(F8 a, F8 b) { EACH_BIT(a.lane[i] < b.lane[i]); }
static inline M8 f8_less_equal(F8 a, F8 b) { EACH_BIT(a.lane[i] <= b.lane[i]); }
static inline M8 m8_and(M8 a, M8 b) { return a & b; }
static inline M8 m8_or(M8 a, M8 b) { return a | b; }
static inline unsigned m8_bits(M8 m) { return m; }

static inline void f8_store(float *p, F8 a) {
    for (unsigned i = 0; i < LANES; i++) {
        p[i] = a.lane[i];
    }
}

#include "base/lanes/compaction.h"

#endif
