/* The mover's calls, for controllers that have already checked their own input. A call that fails
 * may leave the mover half changed, so the caller must keep a copy to restore. */
#ifndef TREAD_MOVER_MOVER_H
#define TREAD_MOVER_MOVER_H

#include "mover/checks.h"
#include "mover/context.h"
#include "mover/planes.h"

/* Each of these does the work of the tread_mover_ function of the same name in tread/mover.h. */
TreadStatus tr_mover_place(const MoverContext *context, TreadVec3 feet);
TreadStatus tr_mover_move(const MoverContext *context, TreadVec3 displacement);
TreadStatus tr_mover_fits(const MoverContext *context, bool *fits);

/* What a move may do besides colliding and sliding. Either member may be NULL. */
typedef struct MoveOptions {
    /* Vertical planes that the feet keep within, in the mover's axes and relative to its feet. */
    const Planes *fence;
    TreadReport *report; /* Receives the report, and may be half written after a failure. */
} MoveOptions;

TreadStatus tr_mover_move_with(const MoverContext *context, TreadVec3 displacement,
                               MoveOptions options);

/* Moves the capsule through whatever is in its way, in place of a tick's ride and move. */
TreadStatus tr_mover_pass_through(TreadMover *mover, TreadVec3 displacement);

/* Lowers the capsule by DROP_THROUGH_DEPTH, ignoring one-way platforms and characters, so that it
 * then falls through the platform that it stood on. */
TreadStatus tr_mover_drop_through(const MoverContext *context);

#endif
