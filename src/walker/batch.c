/* Steps many walkers at once. */
#include "base/status.h"

#include <tread/walker.h>

typedef struct Walkers {
    TreadWalker *states;
    const TreadWalkerTuning *tuning;
    const TreadWalkerCommand *commands;
    double dt;
} Walkers;

static TreadStatus step_one(void *context, uint32_t index, TreadQuery *query) {
    const Walkers *walkers = context;
    return tread_walker_step(&walkers->states[index], walkers->tuning, &walkers->commands[index],
                             query, walkers->dt);
}

TreadStatus tread_walker_step_all(TreadWalker *walkers, const TreadWalkerTuning *tuning,
                                  const TreadWalkerCommand *commands, uint32_t count,
                                  const TreadJobs *jobs, double dt) {
    if (count > 0) {
        REQUIRE(walkers);
        REQUIRE(commands);
    }
    return tread_jobs_run(jobs, count, step_one, &(Walkers){walkers, tuning, commands, dt});
}
