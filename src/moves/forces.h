/* The forces that a mover puts on dynamic bodies. To the mover's own move, such bodies are as solid
 * as the level. */
#ifndef TREAD_MOVES_FORCES_H
#define TREAD_MOVES_FORCES_H

#include "mover/context.h"

/* Vectors are in the mover's axes. */
typedef struct Pusher {
    Vec3 intent;   /* Where the character tries to go. It pushes only bodies in that direction. */
    Vec3 velocity; /* The velocity before the move clipped it, in m/s. */
    double weight; /* In N. */
    double max_force; /* The hardest push, in N. */
} Pusher;

/* Returns whether the last ride or move met a dynamic body. */
static inline bool bears_on_dynamic(const TreadMover *mover) {
    return mover->memory.pusher != TREAD_NO_BODY || mover->memory.on_dynamic ||
           mover->memory.against_dynamic;
}

/* Adds up to three forces: on a body that pushes the mover, on the body under it, and on the body
 * that it pushes. */
TreadStatus tr_add_mover_forces(const MoverContext *context, const Pusher *pusher,
                                TreadForces *forces);

#endif
