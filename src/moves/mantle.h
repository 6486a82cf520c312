/* Pulling the body onto a ledge: from a jump, from the water, or from the top of a ladder. */
#ifndef TREAD_MOVES_MANTLE_H
#define TREAD_MOVES_MANTLE_H

#include "moves/context.h"

/* Where to look for a ledge. Distances are from the feet. */
typedef struct LedgeSearch {
    Vec3 way;
    double lowest, highest, farthest;
} LedgeSearch;

/* The lowest ledge that is worth a mantle. */
double tr_lowest_ledge(const MoveContext *move);

/* Looks for a ledge that the capsule can reach and stand on. If there is one, the mantle begins. */
TreadStatus tr_find_ledge(TreadMantle *mantle, const MoveContext *move, LedgeSearch search);

/* The same for the top of a wall that the stick pushes at. */
TreadStatus tr_find_wall_top(TreadMantle *mantle, const MoveContext *move, double highest);

static inline bool is_mantling(const TreadMantle *mantle) { return mantle->run_left > 0; }

void tr_mantle(TreadMantle *mantle, double speed, MoveContext *move);

#endif
