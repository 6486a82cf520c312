/* Turns the capsule to a new up direction, in substeps so short that its head crosses nothing. */
#ifndef TREAD_MOVER_TURN_H
#define TREAD_MOVER_TURN_H

#include "mover/context.h"

/* Turns the capsule about the centre of its base toward `up`. It turns by at most `max_angle`
 * radians, and only as far as there is room. */
TreadStatus tr_mover_turn(const MoverContext *context, TreadVec3 up, double max_angle);

#endif
