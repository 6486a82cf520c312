/* A ride is how the scene moves the capsule before the capsule's own move: platforms and conveyors
 * carry it, and moving bodies push it. */
#ifndef TREAD_MOVER_RIDE_H
#define TREAD_MOVER_RIDE_H

#include "mover/collider.h"

/* Does the work of tread_mover_ride, for a caller that has checked its input. */
TreadStatus tr_mover_ride(const MoverContext *context);

/* Gives a mover that has just landed the local `velocity` of its ground at once, without waiting
 * for the next ride. */
void tr_land_on_platform(const MoverContext *context, const Collider *collider, Vec3 velocity);

#endif
