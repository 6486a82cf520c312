/* Default walkers that ignore each other, spread over a square round the origin. */
#ifndef TREAD_BENCH_STROLLERS_H
#define TREAD_BENCH_STROLLERS_H

#include "race.h"

class Strollers {
public:
    /* They are set down on the highest ground, within `most` metres of the origin. */
    Strollers(TreadQuery *query, size_t count, double most);

    /* Gives each a new heading now and then, and turns back those that are past their reach. */
    void steer();
    void step(const TreadJobs &jobs);

    /* If the ticks so far took this long. */
    Result result(double seconds) const;

private:
    double reach;
    TreadWalkerTuning tuning = tread_walker_default_tuning();
    std::vector<TreadWalker> walkers;
    std::vector<TreadWalkerCommand> commands;
    Random random{4};
    size_t ticks = 0;
};

#endif
