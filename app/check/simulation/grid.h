/* Divides a level, seen from above, into squares that are small near walls, edges and volumes, and
 * large on open ground. The grid only sets how finely to search. Runs decide where the walker can
 * go. */
#ifndef TREAD_APP_CHECK_SIMULATION_GRID_H
#define TREAD_APP_CHECK_SIMULATION_GRID_H

#include "check/util/list.h"

#include <stdint.h>
#include <tread/level.h>

typedef struct Square {
    double x, z, size; /* The square's minimum corner and the length of its side, in m. */
    uint32_t number;
} Square;

/* A quadtree of squares. Free `children.items` when done. */
typedef struct Grid {
    Square root;
    double min_size; /* The side of the smallest squares, in m. */
    /* For each square, the number of the first of its four children, or 0. */
    LIST(uint32_t) children;
} Grid;

/* Returns whether a part blocks or affects a walker, or is a goal. */
bool affects_search(const TreadPart *part);

Grid grid_of(const TreadLevel *level, TreadBox bounds, const TreadWalkerTuning *tuning);

Square grid_square(const Grid *grid, TreadVec3 point);

#endif
