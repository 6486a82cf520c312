#include "collide/kernels.h"

#if TREAD_X86
#include "base/lanes/avx2.h"
#include "collide/kernels/table.h"

const Kernels tr_kernels_avx2 = KERNEL_TABLE;
END_AVX2
#endif
