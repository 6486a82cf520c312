#include "base/lanes_plain.h"
#include "collide/kernel_table.h"

const Kernels tr_kernels_plain = KERNEL_TABLE;
