/* The horizontal force that takes the capsule where the stick points. */
#ifndef TREAD_HOVER_MOVEMENT_H
#define TREAD_HOVER_MOVEMENT_H

#include "hover/tick.h"

/* Finds the horizontal force, in N, that follows the stick and stops the body at walls. It also
 * sets the tick's `acceleration` and `next_velocity`. */
TreadStatus tr_hover_move(HoverTick *tick, Vec3 *force);

#endif
