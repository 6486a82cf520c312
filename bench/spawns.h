/* Where a workload's bodies start. */
#ifndef TREAD_BENCH_SPAWNS_H
#define TREAD_BENCH_SPAWNS_H

#include "bench.h"

/* Returns positions within the level's bounds that a walker can reach from the level's spawn. */
std::vector<TreadVec3> find_spawns(const Level &level, size_t count);

/* Spawns for a level so small that walking to find them would leave it. */
std::vector<TreadVec3> spawns_in_a_row(const Level &level, size_t count);

#endif
