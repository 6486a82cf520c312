/* Times a run's wall jumps by watching the walker, since no blind timing would climb a shaft. Each
 * press is written into the run, so a script can repeat it. */
#ifndef TREAD_APP_CHECK_SIMULATION_WALL_REFLEX_H
#define TREAD_APP_CHECK_SIMULATION_WALL_REFLEX_H

#include "check/simulation/setup.h"

/* Start each run with all zero. */
typedef struct WallReflex {
    int32_t running_ticks; /* The length so far of the present wall run. */
    bool is_spent;         /* A press at this wall gave no jump. */
} WallReflex;

/* Call this after each tick of a run. */
void react_to_walls(WallReflex *reflex, const SimState *state, Run *run);

#endif
