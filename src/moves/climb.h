/* Ladders. A ladder is only a volume, so which way it faces comes from how it was reached. */
#ifndef TREAD_MOVES_CLIMB_H
#define TREAD_MOVES_CLIMB_H

#include "moves/context.h"

/* Takes hold of a ladder, or keeps hold, and climbs. At a landing it begins a mantle.
 * `is_climbing` says whether it had hold, and receives whether it has now. */
TreadStatus tr_climb(TreadClimb *climb, TreadMantle *mantle, double speed, MoveContext *move,
                     bool *is_climbing);

/* After walking off an edge, catches a ladder that is there. `back` is the way to that edge. */
TreadStatus tr_catch_ladder(TreadClimb *climb, const MoveContext *move, Vec3 back,
                            bool *is_climbing);

/* Lets go, and returns the level velocity of pushing off. */
Vec3 tr_leave_ladder(TreadClimb *climb);

#endif
