/* The mover's calls, for controllers that have already checked their own input. A call that fails
 * may leave the mover half changed, so the caller must keep a copy to restore. */
#ifndef TREAD_MOVER_MOVER_H
#define TREAD_MOVER_MOVER_H

#include "mover/checks.h"
#include "mover/context.h"

/* Each of these does the work of the tread_mover_ function of the same name in tread/mover.h. */
TreadStatus tr_mover_place(const MoverContext *context, TreadVec3 feet);
TreadStatus tr_mover_move(const MoverContext *context, TreadVec3 displacement);
TreadStatus tr_mover_fits(const MoverContext *context, bool *fits);

/* Lowers the capsule by DROP_THROUGH_DEPTH, ignoring one-way platforms and characters, so that it
 * then falls through the platform that it stood on. */
TreadStatus tr_mover_drop_through(const MoverContext *context);

#endif
