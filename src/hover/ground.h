/* Decides whether the ground supports the hover character. */
#ifndef TREAD_HOVER_GROUND_H
#define TREAD_HOVER_GROUND_H

#include "hover/tick.h"

/* Casts for the ground, and updates the character's `ground` and platform velocity. */
TreadStatus tr_hover_find_ground(HoverTick *tick);

/* Returns how fast the gap to the ground is opening, in m/s. Moving along a slope does not open the
 * gap. */
double tr_hover_rising_speed(const HoverTick *tick);

#endif
