/* The speed at which a jump leaves the ground. Running uphill, the ground may rise faster than an
 * ordinary jump does. */
#ifndef TREAD_MOVES_TAKE_OFF_H
#define TREAD_MOVES_TAKE_OFF_H

#include "mover/context.h"

/* Finds the upward speed of a jump that clears the slope or the stairs ahead. It is `jump_speed`
 * unless the ground rises quickly. `velocity` is in the mover's axes. */
TreadStatus tr_take_off_speed(const MoverContext *context, Vec3 velocity, double jump_speed,
                              double gravity, double *speed);

#endif
