/* Turns and moves the origin, which is the tracking space's pose in the world. The capsule stays
 * where it is. */
#ifndef TREAD_XR_ORIGIN_H
#define TREAD_XR_ORIGIN_H

#include <tread/xr.h>

/* Returns the origin as it would be at this yaw, turned about the head. */
TreadPose tr_xr_turned_origin(const TreadXr *rig, double yaw);

/* Turns the origin about the head by an angle, in rad. */
void tr_xr_turn_by(TreadXr *rig, double angle);

/* Teleports the origin, so that the head is over the feet and the room's floor is the rig's `lift`
 * above them. */
void tr_xr_centre_room(TreadXr *rig);

#endif
