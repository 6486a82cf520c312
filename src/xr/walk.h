/* Smooth locomotion: the move stick, the jump and the fall. */
#ifndef TREAD_XR_WALK_H
#define TREAD_XR_WALK_H

#include "xr/tick.h"

/* Moves the capsule and the room together. */
TreadStatus tr_xr_walk(XrTick *tick);

#endif
