/* The walker's move onto a ledge. It begins in the air, or takes over from climbing or swimming. */
#ifndef TREAD_WALKER_GAITS_MANTLE_H
#define TREAD_WALKER_GAITS_MANTLE_H

#include "moves/mantle.h"
#include "walker/gaits/move.h"

extern const WalkerMove tr_mantle_move;

/* A ladder, water or a hang may begin a mantle too. */
static inline bool mantle_is_on(const WalkerTick *tick) {
    return tick->tuning->mantle_reach > 0 || tick->tuning->hang_reach > 0 ||
           is_in_volume(tick, TREAD_KIND_LADDER | TREAD_KIND_WATER) ||
           is_mantling(&tick->walker->memory.mantle);
}

#define MANTLE_FIELDS(ROW)                                                                         \
    ROW(mantle_reach, "m", 0, 50,                                                                  \
        "Highest ledge above the feet that is climbed from the air; 0 for none"),
#define MANTLE_DEFAULTS
#define MANTLE_MEMORY [3] = {A_STRUCT(TreadWalkerMemory, mantle, tr_mantle_layout)},

#endif
