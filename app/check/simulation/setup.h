/* What is known of a level and a tuning before the search. Threads share it. */
#ifndef TREAD_APP_CHECK_SIMULATION_SETUP_H
#define TREAD_APP_CHECK_SIMULATION_SETUP_H

#include "check/simulation/grid.h"
#include "check/simulation/platform.h"
#include "check/simulation/run.h"
#include "game/game.h"

typedef struct Goal {
    const TreadPart *part;
    TreadBox box;
} Goal;

/* All that the next tick depends on. */
typedef struct SimState {
    TreadWalker walker;
    TreadWalkerCommand command;
    RunInputs inputs; /* that made it */
    int64_t tick;
    TreadVec3 last_support;  /* where something last bore it */
    double jump_buffer_left; /* s for which a press of jump may still take effect */
} SimState;

typedef struct SearchSetup {
    TreadLevel *level;
    TreadWalkerTuning tuning;
    double hz;
    SimState spawn;
    bool removes_props; /* otherwise they are fixed where they lie */

    TreadBox bounds; /* of all that takes part, wherever it moves */
    Grid grid;
    LIST(Platform) platforms;
    LIST(Goal) goals;

    double cell_height;     /* m of height that count as one place */
    double air_time;        /* s of a jump on level ground */
    double jump_range;      /* m, roughly the farthest that it goes between two footings */
    double max_settle_time; /* s in which a walker that is left alone must stop or fall out */
} SearchSetup;

/* The game must be at its spawn, and outlive the site. */
SearchSetup setup_create(const Game *game);
void setup_release(SearchSetup *setup);

/* A patch of ground, ladder or water: one square of the grid, one layer high. On a platform it
 * moves along. */
typedef struct Cell {
    uint64_t key;
    Square square;
    TreadVec3 feet; /* on a platform, as it is at time 0 */
    bool is_on_platform;
} Cell;

Cell cell_of(const SearchSetup *setup, const SimState *state);

static inline TreadVec3 feet_of(const SimState *state) { return state->walker.mover.position; }

/* Whether ground, a ladder or water bears it. */
bool is_supported(const SimState *state);

/* At least one. */
int64_t ticks_in(const SearchSetup *setup, double seconds);

/* The longest cycle among platforms that pass within `reach` of the walker, or 0. */
double platform_period_near(const SearchSetup *setup, const SimState *state, double reach);

#endif
