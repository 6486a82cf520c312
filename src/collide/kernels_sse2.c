#include "collide/kernels.h"

#if TREAD_X86
#include "base/lanes_sse2.h"
#include "collide/kernel_table.h"

const Kernels tr_kernels_sse2 = KERNEL_TABLE;
#endif
