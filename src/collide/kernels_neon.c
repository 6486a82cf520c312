#include "collide/kernels.h"

#if TREAD_NEON
#include "base/lanes_neon.h"
#include "collide/kernel_table.h"

const Kernels tr_kernels_neon = KERNEL_TABLE;
#endif
