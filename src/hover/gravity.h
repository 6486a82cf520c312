/* Gravity volumes. The physics engine's gravity stays as it is, and a force makes up the
 * difference. */
#ifndef TREAD_HOVER_GRAVITY_H
#define TREAD_HOVER_GRAVITY_H

#include "hover/tick.h"

/* Turns the character's frame toward the gravity where it is, and sets the tick's `axes`, `gravity`
 * and `turning`. `body` is the tick's own copy of the body, whose velocity may turn too. */
TreadStatus tr_hover_turn_to_gravity(HoverTick *tick, TreadBody *body);

/* Returns the force, in N, that replaces the engine's gravity with the tick's, and that turns the
 * real body's velocity. */
Vec3 tr_hover_gravity_force(const HoverTick *tick);

#endif
