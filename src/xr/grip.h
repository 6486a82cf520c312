/* Taking hold of climbable bodies and ladders by hand, and letting go. A hand is 0 for the left and
 * 1 for the right. */
#ifndef TREAD_XR_GRIP_H
#define TREAD_XR_GRIP_H

#include "xr/tick.h"

/* Returns whether a hand has opened. A button reads as up without focus, and that must not drop the
 * player. */
static inline bool is_open(const XrTick *tick, int hand) {
    return !tick->command->grips[hand].held && !is_paused(tick->rig);
}

/* Moves each hold with its body, and ends a hold whose body has gone. Call it before the ride. */
TreadStatus tr_xr_keep_holds(XrTick *tick);

/* Takes hold with a hand that has just closed, and lets go with a hand that has opened or is too
 * far from its hold. Call it after the pull. */
TreadStatus tr_xr_change_holds(XrTick *tick);

#endif
