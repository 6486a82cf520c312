/* A pendulum on a rope that may go slack. */
#ifndef TREAD_MOVES_SWING_H
#define TREAD_MOVES_SWING_H

#include "base/vec.h"

/* The weight on the rope, relative to the anchor. */
typedef struct Pendulum {
    Vec3 offset, velocity;
} Pendulum;

/* Advances a pendulum by `dt` under a constant acceleration, while the rope's length changes
 * steadily from `first_length` to `last_length`. A rope that is reeled in sets the weight's speed
 * along it, and keeps the swing's angular velocity. A real rope would keep the angular momentum
 * instead, and so whirl the weight round the anchor ever faster. */
void tr_swing(Pendulum *pendulum, Vec3 acceleration, double first_length, double last_length,
              double dt);

#endif
