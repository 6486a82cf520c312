#include "collide/kernels.h"

#if TREAD_WASM
#include "base/lanes_wasm.h"
#include "collide/kernel_table.h"

const Kernels tr_kernels_wasm = KERNEL_TABLE;
#endif
