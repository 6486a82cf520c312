/* The facts about a level and a tuning that are worked out before the search. All threads share
 * them. */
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

/* Everything that the next tick depends on, so a copy is a snapshot. */
typedef struct SimState {
    TreadWalker walker;
    TreadWalkerCommand command;
    RunInputs inputs; /* The inputs that produced `command`. */
    int64_t tick;
    TreadVec3 last_support;  /* The position of the feet when the walker was last supported. */
    double jump_buffer_left; /* Time for which a buffered jump press may still take effect, in s. */
} SimState;

typedef struct SearchSetup {
    TreadLevel *level;
    TreadWalkerTuning tuning;
    double hz;
    SimState spawn;
    bool removes_props; /* Props are removed. Otherwise they are static where they lie. */

    TreadBox bounds; /* The bounds of every part that affects the search, wherever it moves. */
    Grid grid;
    LIST(Platform) platforms;
    LIST(Goal) goals;

    double cell_height; /* The height of a cell, in m. */
    double air_time;    /* Duration of a jump on horizontal ground, in s. */
    /* Roughly the farthest that the walker can get between two supports, in m, with no glide. */
    double jump_range;
    double max_flight_time; /* The longest that a glide or moves on walls can last, in s, or 0. */
    double max_settle_time; /* Time in which a walker with no input must stop or fall out, in s. */
} SearchSetup;

/* The game must be at its spawn, and must outlive the setup. */
SearchSetup setup_create(const Game *game);
void setup_release(SearchSetup *setup);

/* A region of ground, ladder, ledge or water that is one grid square wide and `cell_height` high. A
 * cell on a platform moves with the platform. */
typedef struct Cell {
    uint64_t key;
    Square square;
    TreadVec3 feet; /* The walker's feet. On a platform, this is their position at time 0. */
    bool is_on_platform;
} Cell;

Cell cell_of(const SearchSetup *setup, const SimState *state);

static inline TreadVec3 feet_of(const SimState *state) { return state->walker.mover.position; }

/* Returns whether the ground, a ladder, a ledge or water supports the walker. */
bool is_supported(const SimState *state);

/* Returns roughly the farthest that the walker can get while it comes down by `drop`, in m. */
double flight_range(const SearchSetup *setup, double drop);

/* Converts seconds to ticks. The result is at least 1. */
int64_t ticks_in(const SearchSetup *setup, double seconds);

/* Returns a distance from the walker's axis beyond which nothing can affect it in so many ticks, in
 * m. */
double reach_in(const SearchSetup *setup, const SimState *state, int64_t ticks);

/* Returns the longest period of the platforms that pass within `reach` of the walker, in s, or 0 if
 * there are none. */
double platform_period_near(const SearchSetup *setup, const SimState *state, double reach);

#endif
