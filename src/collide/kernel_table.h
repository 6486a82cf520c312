/* The table of all kernels. Include the header of one instruction set first. */
#ifndef TREAD_COLLIDE_KERNEL_TABLE_H
#define TREAD_COLLIDE_KERNEL_TABLE_H

#include "collide/kernel_drop.h"
#include "collide/kernel_gather.h"
#include "collide/kernel_touch.h"

#define KERNEL_TABLE                                                                               \
    { add_kernel, prepare_kernel, pick_kernel, drop_kernel, touch_kernel }

#endif
