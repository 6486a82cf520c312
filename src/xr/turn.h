/* Snap turning and smooth turning. */
#ifndef TREAD_XR_TURN_H
#define TREAD_XR_TURN_H

#include "xr/tick.h"

/* Turns the room by the turn stick. Every turn is about the head, which stays where it is. */
void tr_xr_turn(XrTick *tick);

#endif
