/* Taking hold of climbable bodies and ladders by hand, and letting go. A hand is 0 for the left and
 * 1 for the right. */
#ifndef TREAD_XR_GRIP_H
#define TREAD_XR_GRIP_H

#include "xr/tick.h"

/* Reads the grip buttons, moves each hold with its body, and lets go with a hand that has opened or
 * whose body has gone. Call it before the ride, so that a rig which lets go flies on with that
 * body's velocity. */
TreadStatus tr_xr_keep_holds(XrTick *tick);

/* Call this after a pull that has left the leading hand `leader_slip` metres from its hold. A hand
 * that is too far from its hold lets go. */
void tr_xr_slip_holds(XrTick *tick, double leader_slip);

/* Takes hold with a hand that has just closed. */
TreadStatus tr_xr_take_holds(XrTick *tick);

#endif
