#include "base/lanes/plain.h"
#include "collide/kernels/table.h"

const Kernels tr_kernels_plain = KERNEL_TABLE;
