/* Eight floats, as one AVX2 register. See plain.h for each operation. Everything from here to
 * END_AVX2 is compiled for AVX2, whatever the compiler's flags. */
#ifndef TREAD_BASE_LANES_AVX2_H
#define TREAD_BASE_LANES_AVX2_H

#include "base/simd.h"

#include <immintrin.h>

/* Under clang-cl, immintrin.h leaves out the instruction sets that the compiler's flags lack. */
#if defined(__clang__) && defined(_MSC_VER)
#include <smmintrin.h>

#include <avxintrin.h>

#include <avx2intrin.h>
#endif

#if defined(__clang__)
#pragma clang attribute push(__attribute__((target("avx2,popcnt"))), apply_to = function)
#define END_AVX2 _Pragma("clang attribute pop")
#elif defined(__GNUC__)
#pragma GCC push_options
#pragma GCC target("avx2,popcnt")
#define END_AVX2 _Pragma("GCC pop_options")
#else
#define END_AVX2
#endif

typedef __m256 F8;
typedef __m256 M8;

typedef struct Compaction {
    __m256i lanes;
    uint32_t count;
} Compaction;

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
static inline M8 f8_less_equal(F8 a, F8 b) { return _mm256_cmp_ps(a, b, _CMP_LE_OQ); }
static inline M8 m8_and(M8 a, M8 b) { return _mm256_and_ps(a, b); }
static inline M8 m8_or(M8 a, M8 b) { return _mm256_or_ps(a, b); }
static inline unsigned m8_bits(M8 m) { return (unsigned)_mm256_movemask_ps(m); }

/* CHOSEN(bits) lists the lanes whose bits are set, as one hexadecimal digit for each, with the
 * lowest lane in the lowest digit. The other macros build a table of all 256 lists. */
#define CHOOSE(bits, lane, after)                                                                  \
    ((after) << 4 * ((bits) >> (lane)&1U) | (lane) * ((bits) >> (lane)&1U))
#define CHOOSE_2(bits, lane, after) CHOOSE(bits, lane, CHOOSE(bits, (lane) + 1, after))
#define CHOSEN(bits)                                                                               \
    CHOOSE_2(bits, 0U, CHOOSE_2(bits, 2U, CHOOSE_2(bits, 4U, CHOOSE_2(bits, 6U, 0U))))
#define CHOSEN_4(bits) CHOSEN(bits), CHOSEN((bits) + 1), CHOSEN((bits) + 2), CHOSEN((bits) + 3)
#define CHOSEN_16(bits)                                                                            \
    CHOSEN_4(bits), CHOSEN_4((bits) + 4), CHOSEN_4((bits) + 8), CHOSEN_4((bits) + 12)
#define CHOSEN_64(bits)                                                                            \
    CHOSEN_16(bits), CHOSEN_16((bits) + 16), CHOSEN_16((bits) + 32), CHOSEN_16((bits) + 48)

static inline Compaction compaction_of(unsigned bits) {
    static const uint32_t chosen[256] = {CHOSEN_64(0U), CHOSEN_64(64U), CHOSEN_64(128U),
                                         CHOSEN_64(192U)};
    return (Compaction){_mm256_srlv_epi32(_mm256_set1_epi32((int)chosen[bits]),
                                          _mm256_setr_epi32(0, 4, 8, 12, 16, 20, 24, 28)),
                        (uint32_t)_mm_popcnt_u32(bits)};
}

static inline uint32_t compacted_count(Compaction compaction) { return compaction.count; }

static inline void f8_store_compacted(float *p, F8 a, Compaction compaction) {
    f8_store(p, _mm256_permutevar8x32_ps(a, compaction.lanes));
}

static inline void copy_compacted(uint32_t *to, const uint32_t *from, Compaction compaction) {
    const __m256i all = _mm256_loadu_si256((const void *)from);
    _mm256_storeu_si256((void *)to, _mm256_permutevar8x32_epi32(all, compaction.lanes));
}

#endif
