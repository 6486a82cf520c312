#include "collide/kernels.h"

#if TREAD_X86
#include "base/lanes/sse2.h"
#include "collide/kernels/table.h"

const Kernels tr_kernels_sse2 = KERNEL_TABLE;
#endif
