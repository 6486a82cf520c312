/* Plays a run to its end, and says how it went. */
#ifndef TREAD_APP_CHECK_SIMULATION_PLAY_H
#define TREAD_APP_CHECK_SIMULATION_PLAY_H

#include "check/simulation/worker.h"
#include "check/util/hash_map.h"

typedef enum RunEnding {
    ENDS_INCONCLUSIVE, /* The walker was crushed, never came to rest, or stopped on known ground. */
    ENDS_AT_REST,
    ENDS_FALLEN,
    ENDS_KILLED,
    ENDS_ON_NEW_GROUND /* A preview entered a place that is not known. */
} RunEnding;

#define MAX_PASSED 8

typedef struct RunOutcome {
    RunEnding ending;
    int64_t takeoff;    /* The run's first tick that ended in the air, or NEVER. */
    bool has_obstacles; /* Before any jump, the run met something other than horizontal ground. */
    uint32_t passed[MAX_PASSED]; /* A ring buffer of the known places that the run crossed. */
    uint32_t passed_count;
} RunOutcome;

/* Lets the walker wait for a run's start. The wait ends early if the walker would lose its support,
 * or be crushed or killed. */
void worker_wait(Worker *worker, SimState *state, const Run *run);

/* Plays a run until the walker rests, falls out, or is crushed or killed. The run is shortened
 * where it is blocked, where a jump lands, and where it enters a place that is not in `known`.
 * `known` may be NULL. */
RunOutcome worker_play(Worker *worker, SimState *state, Run *run, const HashMap *known);

/* Does much the same in less time, with long ticks where nothing happens. It stops at once at a
 * place that is not known. The run may not replay, so nothing of it may be stored. */
RunOutcome worker_preview(Worker *worker, SimState *state, Run *run, const HashMap *known);

#endif
