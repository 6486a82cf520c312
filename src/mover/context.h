/* The arguments that every call on a mover takes. */
#ifndef TREAD_MOVER_CONTEXT_H
#define TREAD_MOVER_CONTEXT_H

#include "collide/body.h"
#include "collide/query.h"

#include <tread/mover.h>

typedef struct MoverContext {
    TreadMover *mover;
    TreadMoverTuning capsule;
    TreadQuery *query;
    double dt; /* The length of the tick, in s. */
} MoverContext;

/* Returns a region for visiting the bodies of some kinds. The box is relative to the feet, in the
 * mover's axes. */
static inline Region region_around(const TreadMover *mover, TreadBox box, uint32_t kinds) {
    return (Region){.origin = mover->position,
                    .axes = axes_of(mover->frame),
                    .box = box,
                    .filter = {mover->filter.mask, mover->filter.ignore, kinds}};
}

/* Returns the mover's filter, narrowed to the kinds of body that can stop it. */
static inline TreadFilter solid_filter(const TreadMover *mover) {
    return (TreadFilter){mover->filter.mask, mover->filter.ignore,
                         mover->filter.kinds & SOLID_KINDS};
}

#endif
