/* The walker's moves, in order of priority. The first that takes a tick propels the walker and
 * gives it its gait.
 *
 * A move called `name` has a header in walker/gaits/ that declares:
 * - tr_name_move, its WalkerMove;
 * - NAME_FIELDS and NAME_DEFAULTS, its part of the tuning;
 * - NAME_MEMORY, its row in the encoding of TreadWalkerMemory, under a number that never changes.
 */
#ifndef TREAD_WALKER_MOVE_TABLE_H
#define TREAD_WALKER_MOVE_TABLE_H

#include "walker/gaits/climb.h"
#include "walker/gaits/dash.h"
#include "walker/gaits/mantle.h"
#include "walker/gaits/swim.h"
#include "walker/gaits/walk.h"

#define WALKER_MOVES(ROW)                                                                          \
    ROW(dash, DASH)                                                                                \
    ROW(climb, CLIMB)                                                                              \
    ROW(swim, SWIM)                                                                                \
    ROW(mantle, MANTLE)                                                                            \
    ROW(walk, WALK)

/* Each move has one gait. */
#define MOVE_INDEX(name, NAME) NAME##_MOVE_INDEX,
enum { WALKER_MOVES(MOVE_INDEX) GAIT_COUNT };

/* Chooses the move, which sets the tick's velocity and displacement. */
TreadStatus tr_walker_propel(WalkerTick *tick);

/* Lets every move react to where the capsule has ended. */
TreadStatus tr_walker_after_move(WalkerTick *tick);

/* Ends any move that can be cancelled, and takes away the velocity that the move gave. */
void tr_walker_cancel_moves(TreadWalker *walker, Interruption cause);

#endif
