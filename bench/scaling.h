/* The scaling tests show how Tread's own cost changes with the size of a job. They run no other
 * engine. */
#ifndef TREAD_BENCH_SCALING_H
#define TREAD_BENCH_SCALING_H

#include "timing.h"

#include <iomanip>
#include <sstream>

struct ScalingRow {
    std::string level;
    Result result;
    std::string remark;
};

using RunScalingTest = std::vector<ScalingRow>(bool is_quick);

struct ScalingTest {
    const char *name;
    RunScalingTest *run;
};

/* These tests vary the size of a crowd, the threads, the terrain's triangles and the number of
 * bodies. */
RunScalingTest scale_crowd, scale_threads, scale_terrain, scale_bodies;

/* Times a game server's whole tick, in the first row, and then each part of that tick. */
RunScalingTest run_server;

inline std::string format_fixed(double value, int decimals) {
    std::ostringstream text;
    text << std::fixed << std::setprecision(decimals) << value;
    return text.str();
}

#endif
