/* Eight floats, as one AVX2 register. See lanes_plain.h for the meanings. Everything from here to
 * END_AVX2 is compiled for AVX2, whatever the compiler's flags. */
#ifndef TREAD_BASE_LANES_AVX2_H
#define TREAD_BASE_LANES_AVX2_H

#include "base/simd.h"

#include <immintrin.h>

#if defined(__clang__)
#pragma clang attribute push(__attribute__((target("avx2"))), apply_to = function)
#define END_AVX2 _Pragma("clang attribute pop")
#elif defined(__GNUC__)
#pragma GCC push_options
#pragma GCC target("avx2")
#define END_AVX2 _Pragma("GCC pop_options")
#else
#define END_AVX2
#endif

typedef __m256 F8;
typedef __m256 M8;
typedef __m256i Packing;

static inline F8 f8(float x) { return _mm256_set1_ps(x); }
static inline F8 f8_load(const float *p) { return _mm256_loadu_ps(p); }
static inline void f8_store(float *p, F8 a) { _mm256_storeu_ps(p, a); }
static inline F8 f8_add(F8 a, F8 b) { return _mm256_add_ps(a, b); }
static inline F8 f8_sub(F8 a, F8 b) { return _mm256_sub_ps(a, b); }
static inline F8 f8_mul(F8 a, F8 b) { return _mm256_mul_ps(a, b); }
static inline F8 f8_div(F8 a, F8 b) { return _mm256_div_ps(a, b); }
static inline F8 f8_sqrt(F8 a) { return _mm256_sqrt_ps(a); }
static inline F8 f8_min(F8 a, F8 b) { return _mm256_min_ps(a, b); }
static inline F8 f8_max(F8 a, F8 b) { return _mm256_max_ps(a, b); }
static inline F8 f8_select(M8 m, F8 yes, F8 no) { return _mm256_blendv_ps(no, yes, m); }
static inline M8 f8_less(F8 a, F8 b) { return _mm256_cmp_ps(a, b, _CMP_LT_OQ); }
static inline M8 f8_at_most(F8 a, F8 b) { return _mm256_cmp_ps(a, b, _CMP_LE_OQ); }
static inline M8 m8_and(M8 a, M8 b) { return _mm256_and_ps(a, b); }
static inline M8 m8_or(M8 a, M8 b) { return _mm256_or_ps(a, b); }
static inline M8 m8_but_not(M8 a, M8 b) { return _mm256_andnot_ps(b, a); }
static inline unsigned m8_bits(M8 m) { return (unsigned)_mm256_movemask_ps(m); }

static inline Packing packing_of(unsigned bits) {
    /* For each value of four bits: the lanes that it chooses, one to a hexadecimal digit. */
    static const uint16_t chosen[16] = {0x0, 0x0,  0x1,  0x10,  0x2,  0x20,  0x21,  0x210,
                                        0x3, 0x30, 0x31, 0x310, 0x32, 0x320, 0x321, 0x3210};
    const unsigned low = bits & 15U;
    const uint32_t digits = chosen[low] | (chosen[bits >> 4U] + 0x4444U) << (4 * count_lanes(low));
    return _mm256_srlv_epi32(_mm256_set1_epi32((int)digits),
                             _mm256_setr_epi32(0, 4, 8, 12, 16, 20, 24, 28));
}

static inline void f8_store_packed(float *p, F8 a, Packing packing) {
    f8_store(p, _mm256_permutevar8x32_ps(a, packing));
}

#endif
