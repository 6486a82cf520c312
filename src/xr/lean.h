/* The lean rule: room-scale walking takes the capsule down steps and slopes, but not over a drop.
 * The capsule waits at the edge while the head leans out, as it waits at a table. */
#ifndef TREAD_XR_LEAN_H
#define TREAD_XR_LEAN_H

#include "mover/context.h"

/* Moves a grounded capsule by a horizontal `offset` in the axes of its frame, and slides it along
 * the edge of any drop. `is_held` receives whether a drop held the capsule back. */
TreadStatus tr_xr_move_on_ground(const MoverContext *context, Vec3 offset, bool *is_held);

#endif
