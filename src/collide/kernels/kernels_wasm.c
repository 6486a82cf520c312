#include "collide/kernels.h"

#if TREAD_WASM
#include "base/lanes/wasm.h"
#include "collide/kernels/table.h"

const Kernels tr_kernels_wasm = KERNEL_TABLE;
#endif
