/* How contacts change the velocity of a capsule in the air: ceilings, overhangs, edges, and slides
 * down steep faces. */
#ifndef TREAD_MOVER_MOVE_CLIP_H
#define TREAD_MOVER_MOVE_CLIP_H

#include "mover/move/state.h"
#include "mover/move/substep.h"

/* Clips the velocity and the rest of the move by the contacts of a substep in the air. */
void tr_clip_in_air(Move *move, const Substep *substep);

#endif
