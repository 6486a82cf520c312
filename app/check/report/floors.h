/* The ground that was reached, sorted into floors by height. */
#ifndef TREAD_APP_CHECK_REPORT_FLOORS_H
#define TREAD_APP_CHECK_REPORT_FLOORS_H

#include "check/search/reach_graph.h"

#define MAX_FLOORS 10

/* From the lowest up. Each is the height at which much ground lies. */
typedef struct Floors {
    double heights[MAX_FLOORS];
    size_t count;
} Floors;

/* There is at least one. */
Floors floors_of(const ReachGraph *graph);

/* The floor that a height belongs to. */
size_t floor_at(const Floors *floors, double height);

#endif
