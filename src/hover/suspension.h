/* The spring that holds the capsule over the ground, and the other vertical forces. */
#ifndef TREAD_HOVER_SUSPENSION_H
#define TREAD_HOVER_SUSPENSION_H

#include "hover/tick.h"

/* Moves the ride height toward the crouching or the standing one. */
TreadStatus tr_hover_crouch(HoverTick *tick);

/* Returns the force along up, in N, that holds a grounded body at its ride height. */
double tr_hover_spring(const HoverTick *tick);

/* Returns the force along up, in N, that gives the body the vertical part of its propulsion. */
double tr_hover_hold_rise(const HoverTick *tick);

/* Starts the jump of TREAD_DRIVE_JUMP, and returns its force along up, in N. */
double tr_hover_drive_jump(const HoverTick *tick);

/* Starts a jump. `force` receives the force along up, in N, that makes the jump in this tick. */
TreadStatus tr_hover_jump(const HoverTick *tick, double *force);

/* If the ground is a dynamic body, this adds the reaction to the character's `upward_force`. */
void tr_hover_apply_weight(const HoverTick *tick, double upward_force);

#endif
