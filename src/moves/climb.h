/* Climbing ladders. A ladder is only a volume, so its facing comes from how the climber reached it.
 */
#ifndef TREAD_MOVES_CLIMB_H
#define TREAD_MOVES_CLIMB_H

#include "base/layout.h"
#include "moves/context.h"

extern const Layout tr_climb_layout;

/* Takes hold of a ladder, or keeps hold, and climbs. At a landing it begins a mantle.
 * `is_climbing` says whether the body held a ladder in the last tick, and receives whether it holds
 * one now. */
TreadStatus tr_climb(TreadClimb *climb, TreadMantle *mantle, double speed, MoveContext *move,
                     bool *is_climbing);

/* After walking off an edge, catches a ladder that is there. `edge_normal` is the ground's world
 * normal before that move.
 */
TreadStatus tr_catch_ladder(TreadClimb *climb, const MoveContext *move, Vec3 edge_normal,
                            bool *is_climbing);

/* Lets go of the ladder, and returns the horizontal velocity of pushing off from it. */
Vec3 tr_leave_ladder(TreadClimb *climb);

#endif
