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

/* How a workload's bodies are steered. */
struct Behaviour {
    double speed;  /* In m/s. At 0 the bodies stand still. */
    double jitter; /* In every tick the yaw is off its heading by up to this, in rad. */
};

/* A player's mouse never rests, so no two ticks have the same command. */
constexpr Behaviour ROAMING{5, 0.02};

/* Returns the inputs tick after tick, with one for every body in each tick. */
std::vector<Input> make_inputs(Behaviour behaviour, size_t bodies, size_t ticks);

/* A measurement returns a result for each engine. */
using Measure = std::vector<Result>(const std::vector<EngineInfo> &engines, const Level &level,
                                    const std::vector<TreadVec3> &spawns, Behaviour behaviour,
                                    size_t ticks);

/* These two measure the mean time of a tick, and its 99.9th percentile. */
Measure measure_mean, measure_tail;

/* Returns this thread's processor time, in s. */
double cpu_seconds();

#endif
