/* The table of all kernels. Include the header of one instruction set first. */
#ifndef TREAD_COLLIDE_KERNELS_TABLE_H
#define TREAD_COLLIDE_KERNELS_TABLE_H

#include "collide/kernels/drop.h"
#include "collide/kernels/gather.h"
#include "collide/kernels/oriented.h"
#include "collide/kernels/plane.h"
#include "collide/kernels/touch.h"

#define KERNEL_TABLE                                                                               \
    {                                                                                              \
        add_kernel, follow_plane_kernel, prepare_kernel, overlap_box_kernel, drop_sphere_kernel,   \
            near_segment_kernel, near_box_kernel                                                   \
    }

#endif
