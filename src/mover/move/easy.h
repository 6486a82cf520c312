/* The easy substep rule: a substep that ends in an easy pose, at its target or along the last
 * move's walls, needs no iteration and meets no special case. It is taken at once. */
#ifndef TREAD_MOVER_MOVE_EASY_H
#define TREAD_MOVER_MOVE_EASY_H

#include "mover/move/state.h"

/* Takes the path's next whole substep if it is easy. Returns false, with the capsule where it was,
 * if it is not. */
bool tr_take_easy_substep(Move *move);

#endif
