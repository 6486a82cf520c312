#include "collide/kernels.h"

#if TREAD_NEON
#include "base/lanes/neon.h"
#include "collide/kernels/table.h"

const Kernels tr_kernels_neon = KERNEL_TABLE;
#endif
