/* The walker's move on ladders. */
#ifndef TREAD_WALKER_GAITS_CLIMB_H
#define TREAD_WALKER_GAITS_CLIMB_H

#include "moves/climb.h"
#include "walker/gaits/move.h"

extern const WalkerMove tr_climb_move;

/* A walker may catch a ladder that it has not touched yet, so the move is always on. */
static inline bool climb_is_on(const WalkerTick *tick) {
    return tick->walker->memory.climb.cooldown_left > 0 || is_in_volume(tick, TREAD_KIND_LADDER) ||
           scene_may_hold(tick->move.context.query, TREAD_KIND_LADDER);
}

#define CLIMB_FIELDS(ROW) ROW(climb_speed, "m/s", 0.01, 100, "Speed on a ladder, and onto a ledge"),
#define CLIMB_DEFAULTS .climb_speed = 2.5,
#define CLIMB_MEMORY [2] = {A_STRUCT(TreadWalkerMemory, climb, tr_climb_layout)},

#endif
