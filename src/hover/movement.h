/* The horizontal force that takes the capsule where the stick points. */
#ifndef TREAD_HOVER_MOVEMENT_H
#define TREAD_HOVER_MOVEMENT_H

#include "hover/tick.h"

/* Returns the force, in N, and sets `tick->acceleration`. */
Vec3 tr_hover_movement_force(HoverTick *tick);

#endif
