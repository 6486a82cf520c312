/* A worker is one thread's copy of the world, in which it plays runs with the real walker. */
#ifndef TREAD_APP_CHECK_SIMULATION_WORKER_H
#define TREAD_APP_CHECK_SIMULATION_WORKER_H

#include "check/simulation/platform_cache.h"
#include "check/simulation/run.h"

typedef struct Worker {
    const SearchSetup *setup;
    TreadWorld *world;
    TreadQuery *query;
    PlatformCache platform_cache;
    LIST(TreadVec3) air_path; /* The positions of the feet since the walker was last supported. */
    bool *touched_goals;      /* For each goal, whether a run of this worker has touched it. */
    uint64_t ticks;           /* The number of ticks played since the search last collected them. */
    bool has_failed;          /* A library call has failed, so the worker plays nothing more. */
    TreadError error;
} Worker;

/* Call worker_close afterwards, whether this succeeds or not. */
bool worker_open(Worker *worker, const SearchSetup *setup);
void worker_close(Worker *worker);

/* Records a status that is a failure. Returns false once the worker has failed. */
bool worker_check(Worker *worker, TreadStatus status);

/* Moves the platforms to their poses at the end of a tick. */
void worker_set_time(Worker *worker, int64_t tick);

/* Steps the walker once, by the length of `ticks` game ticks, with the run's present inputs. No
 * platform may be within reach of a step of more than one. */
void worker_step(Worker *worker, SimState *state, const Run *run, int64_t ticks);

/* Notes the goals that a step of so many ticks touched, and its path from `last_feet`. */
void worker_record(Worker *worker, SimState *state, TreadVec3 last_feet, int64_t ticks);

/* Returns whether the walker is in a -kill volume, or passed through one in the last tick. */
bool is_killed(const SearchSetup *setup, const TreadWalker *walker);

#endif
