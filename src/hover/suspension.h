/* The spring that holds the capsule over the ground, and the other vertical forces. */
#ifndef TREAD_HOVER_SUSPENSION_H
#define TREAD_HOVER_SUSPENSION_H

#include "hover/tick.h"

/* Casts for the ground, and updates the character's `ground` and platform velocity. */
TreadStatus tr_hover_find_ground(HoverTick *tick);

/* Moves the ride height toward the crouching or the standing one. */
TreadStatus tr_hover_crouch(HoverTick *tick);

/* Returns the force along up, in N, that holds a grounded body at its ride height. */
double tr_hover_spring(const HoverTick *tick);

/* Returns the force along up, in N, that takes back any upward speed which an edge has given to an
 * airborne body. */
double tr_hover_cancel_deflection(const HoverTick *tick);

/* Returns the force along up, in N, that makes a jump in this tick. */
double tr_hover_jump(const HoverTick *tick);

/* If the ground is a dynamic body, this adds the reaction to the character's `upward_force`. */
void tr_hover_apply_weight(const HoverTick *tick, double upward_force);

#endif
