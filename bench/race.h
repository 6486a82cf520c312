/* Runs engines against each other on one level. */
#ifndef TREAD_BENCH_RACE_H
#define TREAD_BENCH_RACE_H

#include "bench.h"

struct Entrant {
    const char *name;
    MakeEngine *make; /* null if it is not installed */
    std::string (*version)();
};

struct Result {
    double us_per_tick; /* of one walker */
    double distance;    /* m sideways, for the average walker */
    size_t falls;       /* times that a body left the level or was stuck, and was put back */
};

/* Places that a walker can reach from the level's spawn. */
std::vector<TreadVec3> find_spawns(const Level &level, size_t count);

/* These return a result for each entrant. */
using Race = std::vector<Result>(const std::vector<Entrant> &entrants, const Level &level,
                                 const std::vector<TreadVec3> &spawns, double speed, size_t ticks);

/* By the mean tick, and by the 99.9th percentile. */
Race race, race_tails;

/* Of this thread's processor time. */
double seconds_used();

#endif
