/* A worker is one thread's copy of the world, in which it plays runs with the real walker. */
#ifndef TREAD_APP_CHECK_SIMULATION_WORKER_H
#define TREAD_APP_CHECK_SIMULATION_WORKER_H

#include "check/simulation/platform_cache.h"
#include "check/simulation/run.h"
#include "check/util/hash_map.h"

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

typedef enum RunEnding {
    ENDS_INCONCLUSIVE, /* The walker was crushed, never came to rest, or stopped on known ground. */
    ENDS_AT_REST,
    ENDS_FALLEN,
    ENDS_KILLED
} RunEnding;

#define MAX_PASSED 8

typedef struct RunOutcome {
    RunEnding ending;
    int64_t takeoff;    /* The run's first tick that ended in the air, or NEVER. */
    bool has_obstacles; /* Before any jump, the run met something other than horizontal ground. */
    uint32_t passed[MAX_PASSED]; /* A ring buffer of the known places that the run crossed. */
    uint32_t passed_count;
} RunOutcome;

/* Call worker_close afterwards, whether this succeeds or not. */
bool worker_open(Worker *worker, const SearchSetup *setup);
void worker_close(Worker *worker);

/* Records a status that is a failure. Returns false once the worker has failed. */
bool worker_check(Worker *worker, TreadStatus status);

/* Moves the platforms to their poses at the end of a tick. */
void worker_set_time(Worker *worker, int64_t tick);

/* Lets the walker wait for a run's start. The wait ends early if the walker would lose its support,
 * or be crushed or killed. */
void worker_wait(Worker *worker, SimState *state, const Run *run);

/* Plays a run until the walker rests, falls out, or is crushed or killed. The run is shortened
 * where it is blocked, where a jump lands, and where it enters a place that is not in `known`.
 * `known` may be NULL. */
RunOutcome worker_play(Worker *worker, SimState *state, Run *run, const HashMap *known);

/* Returns whether the walker is in a -kill volume, or passed through one in the last tick. */
bool is_killed(const SearchSetup *setup, const TreadWalker *walker);

#endif
