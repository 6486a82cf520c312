/* A mantle pulls the body onto a ledge: from a jump, from the water, or from the top of a ladder.
 */
#ifndef TREAD_MOVES_MANTLE_H
#define TREAD_MOVES_MANTLE_H

#include "base/layout.h"
#include "moves/context.h"
#include "moves/probes/ledge.h"

/* The feet pass this far above a ledge, in metres. */
#define MANTLE_CLEARANCE 0.01

extern const Layout tr_mantle_layout;

/* Returns the height of the lowest ledge that is worth a mantle. */
double tr_lowest_ledge(const MoveContext *move);

/* Looks for a ledge that the capsule can reach and stand on. If there is one, the mantle begins. */
TreadStatus tr_find_ledge(TreadMantle *mantle, const MoveContext *move, LedgeSearch search);

/* Takes a mantle that `search` has begun a radius farther from the edge, if there is room. */
TreadStatus tr_extend_mantle(TreadMantle *mantle, const MoveContext *move, LedgeSearch search);

/* Looks for such a ledge at the top of a wall that the stick pushes at. */
TreadStatus tr_find_wall_top(TreadMantle *mantle, const MoveContext *move, double highest);

/* Begins a mantle onto a ledge that has been probed, if there is room. */
TreadStatus tr_mantle_onto(TreadMantle *mantle, const MoveContext *move, const Ledge *ledge);

static inline bool is_mantling(const TreadMantle *mantle) { return mantle->run_left > 0; }

/* Moves up and then forward, at `speed` m/s. */
void tr_mantle(TreadMantle *mantle, double speed, MoveContext *move);

#endif
