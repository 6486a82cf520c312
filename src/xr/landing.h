/* Finds where the capsule stands at the end of a teleport's arc. */
#ifndef TREAD_XR_LANDING_H
#define TREAD_XR_LANDING_H

#include "mover/context.h"

#include <tread/xr.h>

/* Gives the verdict on an arc that ends at `target`. `back` points from there to the hand. With
 * TREAD_XR_CAN_LAND, the context's mover is left standing at the landing position. */
TreadStatus tr_xr_land(const MoverContext *context, TreadHit target, Vec3 back,
                       TreadXrVerdict *verdict);

#endif
