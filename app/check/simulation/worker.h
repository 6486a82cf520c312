/* One thread's copy of the world, and playing runs in it with the real walker. */
#ifndef TREAD_APP_CHECK_SIMULATION_WORKER_H
#define TREAD_APP_CHECK_SIMULATION_WORKER_H

#include "check/simulation/platform_cache.h"
#include "check/simulation/run.h"
#include "check/util/hash_map.h"

typedef struct Scout {
    const Site *site;
    TreadWorld *world;
    TreadQuery *query;
    Timetable timetable;
    LIST(TreadVec3) flight; /* where the feet have been since their last footing */
    bool *touched;          /* for each goal */
    uint64_t ticks;         /* how many it has played */
    bool has_failed;        /* once it has, it plays nothing */
    TreadError error;
} Scout;

typedef enum Ending {
    ENDS_NOWHERE, /* crushed, never at rest, or on known ground */
    ENDS_AT_REST,
    ENDS_FALLEN,
    ENDS_KILLED
} Ending;

#define MOST_PASSED 8

typedef struct Outcome {
    Ending ending;
    int64_t takeoff;              /* the run's first tick that ended in the air, or NEVER */
    bool is_eventful;             /* before any jump, it met something other than level ground */
    uint32_t passed[MOST_PASSED]; /* the last of the known places that bore it */
    uint32_t passed_count;
} Outcome;

/* Close it whether this succeeds or not. */
bool scout_open(Scout *scout, const Site *site);
void scout_close(Scout *scout);

/* Notes a status that is a failure. */
bool scout_accepts(Scout *scout, TreadStatus status);

/* Puts the platforms where they are after a tick. */
void scout_set_time(Scout *scout, int64_t tick);

/* Waits for a run's start, but no longer than it is safe to. */
void scout_wait(Scout *scout, State *state, const Run *run);

/* Plays a run until the walker is at rest or lost. It is cut short where it is blocked, where a
 * jump lands, and at a place that is not among those `known`, which may be NULL. */
Outcome scout_play(Scout *scout, State *state, Run *run, const Table *known);

/* Whether it is in a -kill volume, or passed through one in the last tick. */
bool is_killed(const Site *site, const TreadWalker *walker);

#endif
