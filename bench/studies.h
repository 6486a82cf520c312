/* How Tread's own cost changes with the size of a job. These have no peers. */
#ifndef TREAD_BENCH_STUDIES_H
#define TREAD_BENCH_STUDIES_H

#include "race.h"

#include <iomanip>
#include <sstream>

struct Reading {
    std::string level;
    Result result;
    std::string remark;
};

using RunStudy = std::vector<Reading>(bool is_quick);

struct Study {
    const char *name;
    RunStudy *run;
};

/* Walkers that collide, at one density; one thread and two; more triangles; more bodies. */
RunStudy study_crowds, study_batches, study_growth, study_bodies;

inline std::string fixed(double value, int decimals) {
    std::ostringstream text;
    text << std::fixed << std::setprecision(decimals) << value;
    return text.str();
}

#endif
