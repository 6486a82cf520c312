/* One short move of the capsule, sideways or up or down, from a clear pose to a clear pose. */
#ifndef TREAD_MOVER_STRIDE_H
#define TREAD_MOVER_STRIDE_H

#include "mover/planes.h"
#include "mover/support.h"

typedef enum Outcome {
    STRIDE_MOVED,   /* it ends in a pose that was checked */
    STRIDE_BLOCKED, /* it can come no nearer its target, and stays */
    STRIDE_FAILED   /* no clear pose was found; a shorter stride may find one */
} Outcome;

typedef struct Stride {
    Outcome outcome;
    Stance end;            /* if it moved */
    ActivePlanes held;     /* the planes that turned it aside */
    Vec3 push;             /* their direction, all together */
    TreadContact obstacle; /* the first thing that it ran into */
} Stride;

/* `delta` is either level or upright, and no longer than the capsule's stride. */
void tr_stride(Nearby *nearby, const Stance *from, Vec3 delta, Stride *stride);

/* The same for a level stride, in one round, if `guess` is the move that the walls beside its end
 * allow. False if it is not. Even when it is blocked, its end is a pose that was checked. */
bool tr_stride_along(Nearby *nearby, const Stance *from, Vec3 delta, Vec3 guess, Stride *stride);

#endif
