/* The wall run: a sprinting jump along a wall keeps its speed and its height for a time. */
#ifndef TREAD_WALKER_GAITS_WALL_RUN_H
#define TREAD_WALKER_GAITS_WALL_RUN_H

#include "walker/gaits/move.h"

extern const WalkerMove tr_wall_run_move;
extern const Layout tr_wall_run_layout;

static inline bool wall_run_is_on(const WalkerTick *tick) {
    return tick->tuning->wall_run_time > 0;
}

#define WALL_RUN_FIELDS(ROW)                                                                       \
    ROW(wall_run_time, "s", 0, 1000, "How long a run along a wall lasts; 0 for none"),
#define WALL_RUN_DEFAULTS
#define WALL_RUN_MEMORY [8] = {A_STRUCT(TreadWalkerMemory, wall_run, tr_wall_run_layout)},

#endif
