/* The ledge hang: a falling walker catches an edge that passes its hands, moves along it, and
 * climbs or drops. */
#ifndef TREAD_WALKER_GAITS_HANG_H
#define TREAD_WALKER_GAITS_HANG_H

#include "walker/gaits/move.h"

extern const WalkerMove tr_hang_move;
extern const Layout tr_hang_layout;

static inline bool hang_is_on(const WalkerTick *tick) { return tick->tuning->hang_reach > 0; }

#define HANG_FIELDS(ROW)                                                                           \
    ROW(hang_reach, "m", 0, 50,                                                                    \
        "Height of the hands above the feet in a hang from a ledge; 0 for none"),                  \
        ROW(hang_speed, "m/s", 0, 100, "Speed along a ledge while hanging"),
#define HANG_DEFAULTS .hang_speed = 1.5,
#define HANG_MEMORY [9] = {A_STRUCT(TreadWalkerMemory, hang, tr_hang_layout)},

#endif
