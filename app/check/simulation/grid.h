/* A level from above, cut into squares: small by walls, rims and volumes, and large on open ground.
 * It only says how closely to look. Where the walker can go is for the walker to show. */
#ifndef TREAD_APP_CHECK_SIMULATION_GRID_H
#define TREAD_APP_CHECK_SIMULATION_GRID_H

#include "check/util/list.h"

#include <stdint.h>
#include <tread/level.h>

typedef struct Square {
    double x, z, size; /* m: its least corner, and its side */
    uint32_t number;
} Square;

/* A quadtree. Free `quarters.items` when done. */
typedef struct Grid {
    Square root;
    double min_size;         /* m, the side of the smallest squares */
    LIST(uint32_t) children; /* for each square, the number of the first of its four, or 0 */
} Grid;

/* Whether a part stops or affects a walker, or is a goal. */
bool affects_search(const TreadPart *part);

Grid grid_of(const TreadLevel *level, TreadBox bounds, const TreadWalkerTuning *tuning);

Square grid_square(const Grid *grid, TreadVec3 point);

#endif
