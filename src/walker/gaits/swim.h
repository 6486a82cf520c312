/* The walker's move in deep water. */
#ifndef TREAD_WALKER_GAITS_SWIM_H
#define TREAD_WALKER_GAITS_SWIM_H

#include "walker/gaits/move.h"

extern const WalkerMove tr_swim_move;

static inline bool swim_is_on(const WalkerTick *tick) {
    return is_in_volume(tick, TREAD_KIND_WATER);
}

#define SWIM_FIELDS(ROW)                                                                           \
    ROW(swim_speed, "m/s", 0, 100, "Speed in deep water"),                                         \
        ROW(bank_height, "m", 0, 50, "Highest bank above the water that is climbed"),
#define SWIM_DEFAULTS .swim_speed = 2.5, .bank_height = 0.6,
#define SWIM_MEMORY [5] = {A_FLAG(TreadWalkerMemory, is_diving)},

#endif
