/* Keeps floating-point results the same under any compiler flags. Include it before any
 * arithmetic. */
#ifndef TREAD_BASE_EXACT_H
#define TREAD_BASE_EXACT_H

#include <float.h>

#if defined(__FAST_MATH__) || (defined(__FINITE_MATH_ONLY__) && __FINITE_MATH_ONLY__)
#error "Tread needs exact floating point: compile it without -ffast-math"
#endif

#if FLT_EVAL_METHOD == 2
#error "Tread needs exact floating point: on 32-bit x86 compile it with -msse2 -mfpmath=sse"
#endif

/* A fused multiply-add rounds once where other processors round twice. */
#if defined(__clang__)
#pragma STDC FP_CONTRACT OFF
#elif defined(_MSC_VER)
#pragma fp_contract(off)
#elif defined(__GNUC__) && !defined(TREAD_FP_CONTRACT_IS_OFF)
#pragma GCC optimize("fp-contract=off")
#endif

#endif
