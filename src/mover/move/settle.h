/* Finds what supports a capsule that is standing still, has lost its ground, or cannot fall. */
#ifndef TREAD_MOVER_MOVE_SETTLE_H
#define TREAD_MOVER_MOVE_SETTLE_H

#include "mover/move/state.h"

/* Finds afresh what supports the capsule, by a trial fall. */
void tr_settle(Move *move);

/* Settles a capsule whose fall has been hindered. If the fall `is_stuck` and yet the trial fall is
 * free, the capsule takes the trial's move, so that it cannot hang in the air. */
void tr_settle_hindered_fall(Move *move, bool is_stuck);

/* Settles a capsule that a substep from `start` has left in the air or in a wedge. */
void tr_regain_ground(Move *move, const CapsulePose *start);

/* Checks that the ground is still there under a capsule that has not moved. */
void tr_stand_still(Move *move);

/* The rest rule: a capsule that is not moving keeps its exact position while its ground is still
 * there. This moves `found` back to that position if the two are within the slop along the ground's
 * normal. Returns whether their heights are within the slop too. */
bool tr_keep_position(const Move *move, CapsulePose *found);

#endif
