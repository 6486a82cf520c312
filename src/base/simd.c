#include "base/simd.h"

#if TREAD_X86
/* The processor is asked directly, since __builtin_cpu_supports needs a runtime library that some
 * toolchains, such as zig's, do not have for Windows or macOS. */
typedef struct CpuInfo {
    unsigned eax, ebx, ecx, edx;
} CpuInfo;

#if defined(__GNUC__) || defined(__clang__)
static CpuInfo cpu_info(unsigned leaf) {
    CpuInfo info;
    __asm__("cpuid"
            : "=a"(info.eax), "=b"(info.ebx), "=c"(info.ecx), "=d"(info.edx)
            : "a"(leaf), "c"(0));
    return info;
}

static unsigned saved_registers(void) {
    unsigned low;
    __asm__ volatile("xgetbv" : "=a"(low) : "c"(0) : "edx");
    return low;
}
#else
#include <intrin.h>

static CpuInfo cpu_info(unsigned leaf) {
    int info[4];
    __cpuidex(info, (int)leaf, 0);
    return (CpuInfo){(unsigned)info[0], (unsigned)info[1], (unsigned)info[2], (unsigned)info[3]};
}

static unsigned saved_registers(void) { return (unsigned)_xgetbv(0); }
#endif

/* Every processor with AVX has leaf 13, and so has leaf 7. */
bool tr_processor_has_avx2(void) {
    const unsigned avx_and_xsave = 3U << 27U;
    /* The bits which say that the system saves all of an AVX register. */
    const unsigned wide_registers = 6;
    const unsigned avx2 = 1U << 5U;
    return (cpu_info(1).ecx & avx_and_xsave) == avx_and_xsave &&
           (saved_registers() & wide_registers) == wide_registers && (cpu_info(7).ebx & avx2) != 0;
}
#else
bool tr_processor_has_avx2(void) { return false; }
#endif
