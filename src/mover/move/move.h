/* Collide and slide: one whole move of the capsule, as a run of substeps. Vectors are local. */
#ifndef TREAD_MOVER_MOVE_MOVE_H
#define TREAD_MOVER_MOVE_MOVE_H

#include "mover/move/state.h"

/* Moves the capsule by `displacement`, or as near to that as the scene allows. */
void tr_collide_and_slide(Move *move, Vec3 displacement);

#endif
