/* Looking at the volumes that a capsule is in. */
#ifndef TREAD_MOVER_VOLUMES_H
#define TREAD_MOVER_VOLUMES_H

#include "collide/distance.h"
#include "mover/mover.h"

/* `shape` is in the capsule's frame: +Y is up, and the origin is at its feet. */
typedef void MeetVolume(void *context, const TreadBody *body, const Cloud *shape);

/* Meets the volumes of some kinds that are within `reach` of the capsule, in the scene's order. */
TreadStatus tr_visit_volumes(const Moving *moving, uint32_t kinds, double reach, MeetVolume *meet,
                             void *context);

/* From what the capsule can hold to a ladder: it is within reach at a distance of zero or less. */
Separation tr_ladder_gap(const TreadMoverTuning *capsule, const Cloud *ladder);

#endif
