#include "base/simd.h"

#if TREAD_X86 && defined(_MSC_VER)
#include <intrin.h>

bool tr_processor_has_avx2(void) {
    const int avx_and_xsave = 3 << 27;
    /* The bits which say that the system saves all of an AVX register. */
    const unsigned wide_registers = 6;
    int info[4];
    __cpuid(info, 1);
    if ((info[2] & avx_and_xsave) != avx_and_xsave ||
        (_xgetbv(0) & wide_registers) != wide_registers) {
        return false;
    }
    __cpuidex(info, 7, 0);
    return (info[1] & (1 << 5)) != 0;
}
#elif TREAD_X86
bool tr_processor_has_avx2(void) {
    __builtin_cpu_init(); /* This function may run in a static constructor. */
    return __builtin_cpu_supports("avx2") != 0;
}
#else
bool tr_processor_has_avx2(void) { return false; }
#endif
