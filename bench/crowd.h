/* The `crowd` workload: Tread's walkers colliding with each other, at one density and two sizes. */
#ifndef TREAD_BENCH_CROWD_H
#define TREAD_BENCH_CROWD_H

#include "race.h"

struct CrowdResult {
    size_t walkers;
    Result result;
    double touching; /* the share of walkers within 1 cm of another, at the end */
};

std::vector<CrowdResult> race_crowds(size_t ticks);

#endif
