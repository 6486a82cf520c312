/* Climbing by hand. The leading hand stays on its hold, so the rig moves against that hand. */
#ifndef TREAD_XR_PULL_H
#define TREAD_XR_PULL_H

#include "xr/tick.h"

/* Moves the capsule and the origin so that the leading hand is on its hold, as far as the capsule
 * can go. */
TreadStatus tr_xr_pull(XrTick *tick);

/* The top-out rule: no arm can push the feet as high as the hand, so letting go with the eyes above
 * a ledge begins a mantle onto it, unless the rig is weightless. */
TreadStatus tr_xr_top_out(const XrTick *tick, const MoveContext *move);

#endif
