/* What follows a substep on the ground. */
#ifndef TREAD_MOVER_MOVE_ON_GROUND_H
#define TREAD_MOVER_MOVE_ON_GROUND_H

#include "mover/move/state.h"
#include "mover/move/substep.h"

/* Takes the result of a substep of `delta` from the ground, and finds the ground again if the
 * substep has lost it. */
void tr_finish_on_ground(Move *move, Vec3 delta, const Substep *substep);

#endif
