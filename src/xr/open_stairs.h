/* Stops a teleport's arc at stairs that have no risers. */
#ifndef TREAD_XR_OPEN_STAIRS_H
#define TREAD_XR_OPEN_STAIRS_H

#include "mover/context.h"

/* The open riser rule: an arc that passes between two treads, which are at most a step apart, ends
 * on the upper tread. If the line between two points in world space does so, this sets `hit` to
 * that tread. Otherwise it leaves `hit` alone. */
TreadStatus tr_xr_stop_at_open_riser(const MoverContext *context, Vec3 from, Vec3 to,
                                     TreadHit *hit);

#endif
