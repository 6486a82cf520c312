/* Sorts the ground that was reached into floors by height, so that each floor can have its own
 * map. */
#ifndef TREAD_APP_CHECK_REPORT_FLOORS_H
#define TREAD_APP_CHECK_REPORT_FLOORS_H

#include "check/search/reach_graph.h"

#define MAX_FLOORS 10

/* The heights at which much of the ground lies, in m, from the lowest up. */
typedef struct Floors {
    double heights[MAX_FLOORS];
    size_t count;
} Floors;

/* Always returns at least one floor. */
Floors floors_of(const ReachGraph *graph);

/* Returns the index of the floor that is nearest to a height. */
size_t floor_at(const Floors *floors, double height);

#endif
