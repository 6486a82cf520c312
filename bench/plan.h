/* Which workloads and scaling tests a run of the benchmark times, from its command line. */
#ifndef TREAD_BENCH_PLAN_H
#define TREAD_BENCH_PLAN_H

#include "scaling.h"

/* One table of results: the same bodies and inputs, on several levels and engines. */
struct Workload {
    const char *name;
    Measure *measure;
    Behaviour behaviour;
    size_t bodies, ticks; /* The numbers of bodies and ticks without --quick. */
    std::vector<TreadVec3> (*find_spawns)(const Level &level, size_t count);
    std::vector<std::string> levels;
    std::vector<EngineInfo> engines;
};

struct Plan {
    bool is_quick = false, is_json = false;
    std::vector<ScalingTest> scaling_tests;
    std::vector<Workload> workloads;
};

/* Parses the arguments, and prints the version of each chosen engine. */
Plan read_plan(const std::vector<std::string> &arguments);

#endif
