/* The instruction sets that this build and this processor have, and helpers for lane masks. */
#ifndef TREAD_BASE_SIMD_H
#define TREAD_BASE_SIMD_H

#include "base/exact.h"

#include <tread/base.h>

#if defined(__x86_64__) || defined(_M_X64)
#define TREAD_X86 1
#else
#define TREAD_X86 0
#endif

/* NEON is not used on 32-bit Arm, where it flushes tiny numbers to zero and cannot divide. */
#if (defined(__aarch64__) && defined(__ARM_NEON)) || defined(_M_ARM64)
#define TREAD_NEON 1
#else
#define TREAD_NEON 0
#endif

/* A WebAssembly module cannot detect SIMD at run time, so the build chooses, with -msimd128. */
#if defined(__wasm_simd128__)
#define TREAD_WASM 1
#else
#define TREAD_WASM 0
#endif

/* Every kernel works on this many floats at once, whatever the processor's own width, so that all
 * processors make the same decisions. */
#define LANES 8U

bool tr_processor_has_avx2(void);

/* Returns a mask with a bit for each of the first `count` lanes. */
static inline unsigned first_lanes_mask(uint32_t count) {
    return (1U << (count < LANES ? count : LANES)) - 1;
}

/* Returns how many of a mask's eight bits are set. */
static inline unsigned count_lanes(unsigned bits) {
    /* Hexadecimal digit i is the number of bits in i. */
    const uint64_t counts = 0x4332322132212110U;
    return (unsigned)((counts >> (4 * (bits & 15U)) & 15U) + (counts >> (4 * (bits >> 4U)) & 15U));
}

/* Clears the lowest set bit of a mask, which must not be 0, and returns that bit's lane. */
static inline unsigned pop_lane(unsigned *bits) {
#if defined(__GNUC__)
    const unsigned lane = (unsigned)__builtin_ctz(*bits);
#else
    const unsigned lane = count_lanes(~*bits & (*bits - 1));
#endif
    *bits &= *bits - 1;
    return lane;
}

/* Tells the processor that the memory at `address` will soon be read. */
static inline void prefetch(const void *address) {
#if defined(__GNUC__)
    __builtin_prefetch(address);
#else
    (void)address;
#endif
}

#endif
