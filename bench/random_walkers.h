/* Default walkers that ignore each other, spread over a square round the origin. */
#ifndef TREAD_BENCH_RANDOM_WALKERS_H
#define TREAD_BENCH_RANDOM_WALKERS_H

#include "timing.h"

class RandomWalkers {
public:
    /* Spawns the walkers on the highest ground, within `half_side_length` metres of the origin
     * along X and Z. */
    RandomWalkers(TreadQuery *query, size_t count, double half_side_length);

    /* Gives each walker a new heading now and then, and turns back those that have left the
     * square. */
    void steer();
    void step(const TreadJobs &jobs);

    /* Returns the result, given that the ticks so far took `seconds`. */
    Result result(double seconds) const;

private:
    double half_side;
    TreadWalkerTuning tuning = tread_walker_default_tuning();
    std::vector<TreadWalker> walkers;
    std::vector<TreadWalkerCommand> commands;
    Random random{4};
    size_t ticks = 0;
};

#endif
