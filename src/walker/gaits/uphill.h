/* Going uphill slows the walker, in proportion to the angle of its climb. Stairs count as the ramp
 * that they make. */
#ifndef TREAD_WALKER_GAITS_UPHILL_H
#define TREAD_WALKER_GAITS_UPHILL_H

#include "walker/gaits/move.h"

extern const WalkerMove tr_uphill_move;
extern const Layout tr_stairs_layout;

static inline bool uphill_is_on(const WalkerTick *tick) { return tick->tuning->uphill_speed < 1; }

#define UPHILL_FIELDS(ROW)                                                                         \
    ROW(uphill_speed, "of the speed", 0, 1,                                                        \
        "What is left of the speed going up at the slope limit"),
#define UPHILL_DEFAULTS .uphill_speed = 1,
#define UPHILL_MEMORY [10] = {A_STRUCT(TreadWalkerMemory, stairs, tr_stairs_layout)},

#endif
