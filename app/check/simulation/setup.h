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
typedef struct State {
    TreadWalker walker;
    TreadWalkerCommand command;
    Inputs inputs; /* that made it */
    int64_t tick;
    TreadVec3 footing; /* where something last bore it */
    double press_left; /* s for which a press of jump may still take effect */
} State;

typedef struct Site {
    TreadLevel *level;
    TreadWalkerTuning tuning;
    double hz;
    State spawn;
    bool omits_props; /* otherwise they are fixed where they lie */

    TreadBox bounds; /* of all that takes part, wherever it moves */
    Grid grid;
    LIST(Platform) platforms;
    LIST(Goal) goals;

    double layer;         /* m of height that count as one place */
    double air_time;      /* s of a jump on level ground */
    double leap;          /* m, roughly the farthest that it goes between two footings */
    double longest_coast; /* s in which a walker that is left alone must stop or fall out */
} Site;

/* The game must be at its spawn, and outlive the site. */
Site site_of(const Game *game);
void site_release(Site *site);

/* A patch of ground, ladder or water: one square of the grid, one layer high. On a platform it
 * moves along. */
typedef struct Spot {
    uint64_t key;
    Square square;
    TreadVec3 feet; /* on a platform, as it is at time 0 */
    bool is_moving;
} Spot;

Spot spot_of(const Site *site, const State *state);

static inline TreadVec3 feet_of(const State *state) { return state->walker.mover.position; }

/* Whether ground, a ladder or water bears it. */
bool is_borne(const State *state);

/* At least one. */
int64_t ticks_in(const Site *site, double seconds);

/* The longest cycle among platforms that pass within `reach` of the walker, or 0. */
double cycle_near(const Site *site, const State *state, double reach);

#endif
