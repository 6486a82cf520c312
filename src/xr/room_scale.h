/* Room-scale movement: the capsule follows a player who walks and ducks in the real room. */
#ifndef TREAD_XR_ROOM_SCALE_H
#define TREAD_XR_ROOM_SCALE_H

#include "xr/tick.h"

/* Stores the command's head pose, and recentres or calibrates by that pose. */
void tr_xr_read_head(XrTick *tick);

/* Moves the capsule under the head and fits its height to the head's. If the capsule cannot follow,
 * this halts the rig with TREAD_XR_BLOCKED. */
TreadStatus tr_xr_follow_head(XrTick *tick);

#endif
