/* The walker moves alike at any tick rate while it meets nothing, so a preview plays such stretches
 * in long ticks. A long tick in which something happens is undone. */
#ifndef TREAD_APP_CHECK_SIMULATION_LONG_TICK_H
#define TREAD_APP_CHECK_SIMULATION_LONG_TICK_H

#include "check/simulation/worker.h"

/* Plays several of the run's ticks as one, or returns false and leaves the state as it was. It
 * waits for game tick `next_try`, which it sets to the end of a tick that it undoes. */
bool try_long_tick(Worker *worker, SimState *state, const Run *run, int64_t *next_try);

#endif
