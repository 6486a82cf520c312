/* Keeps floating-point results the same under any compiler flags. Include this header before any
 * arithmetic. */
#ifndef TREAD_BASE_EXACT_H
#define TREAD_BASE_EXACT_H

#include <float.h>

#if defined(__FAST_MATH__) || (defined(__FINITE_MATH_ONLY__) && __FINITE_MATH_ONLY__) ||           \
    defined(__ASSOCIATIVE_MATH__) || defined(__RECIPROCAL_MATH__) ||                               \
    defined(__NO_SIGNED_ZEROS__) || defined(_M_FP_FAST)
#error "Tread needs exact floating point: compile it without -ffast-math, its parts, or /fp:fast"
#endif

#if FLT_EVAL_METHOD == 2
#error "Tread needs exact floating point: on 32-bit x86 compile it with -msse2 -mfpmath=sse"
#endif

/* A fused multiply-add rounds once where other processors round twice. GCC's vectoriser changes
 * results too: it skips the rounding of a double that goes through a float, and it fuses the
 * products of quaternions whatever it is told. */
#if defined(__clang__)
#pragma STDC FP_CONTRACT OFF
#elif defined(_MSC_VER)
#pragma fp_contract(off)
#elif defined(__GNUC__) && !defined(TREAD_HAS_EXACT_FLAGS)
#pragma GCC optimize("fp-contract=off", "no-tree-loop-vectorize", "no-tree-slp-vectorize")
#endif

#endif
