/* Walking by the stick, jumping and falling. */
#ifndef TREAD_XR_WALK_H
#define TREAD_XR_WALK_H

#include "xr/tick.h"

/* Sets the move's velocity and displacement. A paused rig hangs still. */
TreadStatus tr_xr_walk(XrTick *tick, MoveContext *move);

/* Call this after the capsule has walked. An obstacle takes away the momentum that runs into it,
 * and a slide sets the momentum downhill. */
void tr_xr_update_momentum(const XrTick *tick);

#endif
