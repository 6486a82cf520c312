/* The arguments that every call on a mover takes. */
#ifndef TREAD_MOVER_CONTEXT_H
#define TREAD_MOVER_CONTEXT_H

#include "collide/body.h"
#include "collide/query.h"

#include <tread/mover.h>

/* The tick length, in s, for the calls that take none and never read it. */
#define UNUSED_DT 1

typedef struct MoverContext {
    TreadMover *mover;
    TreadMoverTuning capsule; /* The tuning, from which a Collider derives its Capsule. */
    TreadQuery *query;
    double dt; /* The length of the tick, in s. */
} MoverContext;

/* Returns the mover's filter, for a search for some kinds of body. */
static inline TreadFilter mover_filter(const TreadMover *mover, uint32_t kinds) {
    return own_filter(&mover->filter, mover->id, TREAD_KIND_CHARACTER, kinds);
}

/* Returns a region for visiting the bodies of some kinds. The box is relative to the feet, in the
 * mover's axes. */
static inline Region region_around(const TreadMover *mover, TreadBox box, uint32_t kinds) {
    return (Region){.origin = mover->position,
                    .axes = axes_of(mover->frame),
                    .box = box,
                    .filter = mover_filter(mover, kinds)};
}

/* Returns the mover's filter, narrowed to the kinds of body that can stop it. */
static inline TreadFilter solid_filter(const TreadMover *mover) {
    return mover_filter(mover, mover->filter.kinds & SOLID_KINDS);
}

#endif
