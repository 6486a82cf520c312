/* The rig's own move in a tick: by hand, on a ladder, in water, onto a ledge or on foot. */
#ifndef TREAD_XR_MOVE_H
#define TREAD_XR_MOVE_H

#include "xr/tick.h"

/* Chooses the gait, moves the capsule and the origin together, and finds the forces on dynamic
 * bodies. */
TreadStatus tr_xr_move(XrTick *tick);

#endif
