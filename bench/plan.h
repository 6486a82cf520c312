/* What a run of the benchmark is to time, from its command line. */
#ifndef TREAD_BENCH_PLAN_H
#define TREAD_BENCH_PLAN_H

#include "studies.h"

/* One table of results: the same bodies and inputs, on several levels and engines. */
struct Workload {
    const char *name;
    Race *race;
    double speed;         /* m/s */
    size_t bodies, ticks; /* in a full run */
    std::vector<TreadVec3> (*find_spawns)(const Level &level, size_t count);
    std::vector<std::string> levels;
    std::vector<Entrant> entrants;
};

struct Plan {
    bool is_quick = false, is_json = false;
    std::vector<Study> studies;
    std::vector<Workload> workloads;
};

/* Prints the version of each engine. */
Plan read_plan(const std::vector<std::string> &arguments);

#endif
