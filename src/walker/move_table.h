/* The walker's moves, in order of priority. The first that takes a tick propels the walker and
 * gives it its gait.
 *
 * A move called `name` has a header in walker/gaits/ that declares:
 * - tr_name_move, its WalkerMove;
 * - name_is_on, which says whether it has any work in a tick, so that it costs nothing otherwise;
 * - NAME_FIELDS and NAME_DEFAULTS, its part of the tuning;
 * - NAME_MEMORY, its rows in the encoding of TreadWalkerMemory, under numbers that never change.
 * Each of those three lists has a comma after every item, and may be empty. */
#ifndef TREAD_WALKER_MOVE_TABLE_H
#define TREAD_WALKER_MOVE_TABLE_H

#include "walker/gaits/climb.h"
#include "walker/gaits/crouch.h"
#include "walker/gaits/dash.h"
#include "walker/gaits/drive.h"
#include "walker/gaits/facing.h"
#include "walker/gaits/fly.h"
#include "walker/gaits/glide.h"
#include "walker/gaits/hang.h"
#include "walker/gaits/ledge_guard.h"
#include "walker/gaits/mantle.h"
#include "walker/gaits/rope.h"
#include "walker/gaits/slide.h"
#include "walker/gaits/swim.h"
#include "walker/gaits/uphill.h"
#include "walker/gaits/walk.h"
#include "walker/gaits/wall_jump.h"
#include "walker/gaits/wall_run.h"
#include "walker/gaits/wall_slide.h"

#define WALKER_MOVES(ROW)                                                                          \
    ROW(drive, DRIVE)                                                                              \
    ROW(crouch, CROUCH)                                                                            \
    ROW(uphill, UPHILL)                                                                            \
    ROW(fly, FLY)                                                                                  \
    ROW(rope, ROPE)                                                                                \
    ROW(dash, DASH)                                                                                \
    ROW(climb, CLIMB)                                                                              \
    ROW(swim, SWIM)                                                                                \
    ROW(hang, HANG)                                                                                \
    ROW(mantle, MANTLE)                                                                            \
    ROW(wall_jump, WALL_JUMP)                                                                      \
    ROW(wall_run, WALL_RUN)                                                                        \
    ROW(wall_slide, WALL_SLIDE)                                                                    \
    ROW(glide, GLIDE)                                                                              \
    ROW(slide, SLIDE)                                                                              \
    ROW(walk, WALK)                                                                                \
    ROW(ledge_guard, LEDGE_GUARD)                                                                  \
    ROW(facing, FACING)

/* The greatest TreadGait. */
#define LAST_GAIT TREAD_DRIVEN

/* Runs the moves that are on: one propels the walker, the capsule moves, and each reacts. */
TreadStatus tr_walker_run_moves(WalkerTick *tick);

/* Ends each move that can be cancelled and that any of some drive flags hold back, and takes away
 * the velocity that it gave. */
void tr_walker_cancel_moves(TreadWalker *walker, Interruption cause, uint32_t flags);

#endif
