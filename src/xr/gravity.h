/* Gravity volumes turn the capsule, and the room with it. */
#ifndef TREAD_XR_GRAVITY_H
#define TREAD_XR_GRAVITY_H

#include "xr/tick.h"

/* Sets the tick's gravity, and turns the rig toward it at the tuning's rate. */
TreadStatus tr_xr_follow_gravity(XrTick *tick);

/* Places the capsule of `context`, which must be the rig's, upright in the gravity at `feet`. The
 * caller must then centre the room. */
TreadStatus tr_xr_stand_at(TreadXr *rig, const MoverContext *context, Vec3 feet);

/* Turns a capsule that has just landed from a teleport upright at once. The caller must then centre
 * the room. */
TreadStatus tr_xr_stand_up(XrTick *tick);

#endif
