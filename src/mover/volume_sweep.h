/* Finds whether a controller touched a volume during a tick in which both may have moved. */
#ifndef TREAD_MOVER_VOLUME_SWEEP_H
#define TREAD_MOVER_VOLUME_SWEEP_H

#include "collide/query.h"

/* VOLUME_ENTERED means inside the volume now, whenever that began. VOLUME_PASSED means outside now,
 * but inside earlier in the tick. For a shape of several parts, the greatest value holds. */
typedef enum VolumeTouch { VOLUME_MISSED, VOLUME_PASSED, VOLUME_ENTERED } VolumeTouch;

/* A rounded triangle of a controller's shape, at the start of the tick and now. */
typedef struct SweptTriangle {
    Triangle before, now;
} SweptTriangle;

/* `shape` is the volume at its present pose. It and `part` are in the region's coordinates. */
VolumeTouch tr_sweep_volume(const Region *region, const TreadBody *body, const ConvexProxy *shape,
                            const SweptTriangle *part);

#endif
