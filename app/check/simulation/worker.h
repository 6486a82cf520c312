/* One thread's copy of the world, and playing runs in it with the real walker. */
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
    LIST(TreadVec3) air_path; /* where the feet have been since their last footing */
    bool *touched_goals;      /* for each goal */
    uint64_t ticks;           /* how many it has played */
    bool has_failed;          /* once it has, it plays nothing */
    TreadError error;
} Worker;

typedef enum RunEnding {
    ENDS_INCONCLUSIVE, /* crushed, never at rest, or on known ground */
    ENDS_AT_REST,
    ENDS_FALLEN,
    ENDS_KILLED
} RunEnding;

#define MAX_PASSED 8

typedef struct RunOutcome {
    RunEnding ending;
    int64_t takeoff;             /* the run's first tick that ended in the air, or NEVER */
    bool has_obstacles;          /* before any jump, it met something other than level ground */
    uint32_t passed[MAX_PASSED]; /* the last of the known places that bore it */
    uint32_t passed_count;
} RunOutcome;

/* Close it whether this succeeds or not. */
bool worker_open(Worker *worker, const SearchSetup *setup);
void worker_close(Worker *worker);

/* Notes a status that is a failure. */
bool worker_check(Worker *worker, TreadStatus status);

/* Puts the platforms where they are after a tick. */
void worker_set_time(Worker *worker, int64_t tick);

/* Waits for a run's start, but no longer than it is safe to. */
void worker_wait(Worker *worker, SimState *state, const Run *run);

/* Plays a run until the walker is at rest or lost. It is cut short where it is blocked, where a
 * jump lands, and at a place that is not among those `known`, which may be NULL. */
RunOutcome worker_play(Worker *worker, SimState *state, Run *run, const HashMap *known);

/* Whether it is in a -kill volume, or passed through one in the last tick. */
bool is_killed(const SearchSetup *setup, const TreadWalker *walker);

#endif
