/* Times several engines with the same inputs on one level. */
#ifndef TREAD_BENCH_TIMING_H
#define TREAD_BENCH_TIMING_H

#include "bench.h"

struct EngineInfo {
    const char *name;
    MakeEngine *make; /* Null if the engine is not installed. */
    std::string (*version)();
};

struct Result {
    double us_per_tick; /* The time for one body's tick, in microseconds. */
    double distance;    /* The mean horizontal distance that a body covered, in m. */
    size_t falls;       /* How often a body left the level or was stuck, and was respawned. */
};

/* Returns positions that a walker can reach from the level's spawn. */
std::vector<TreadVec3> find_spawns(const Level &level, size_t count);

/* A measurement returns a result for each engine. */
using Measure = std::vector<Result>(const std::vector<EngineInfo> &engines, const Level &level,
                                    const std::vector<TreadVec3> &spawns, double speed,
                                    size_t ticks);

/* These two measure the mean time of a tick, and its 99.9th percentile. */
Measure measure_mean, measure_tail;

/* Returns this thread's processor time, in s. */
double cpu_seconds();

#endif
