/* The ledge guard: the walker does not walk off a drop, and slides along its edge instead. */
#ifndef TREAD_WALKER_GAITS_LEDGE_GUARD_H
#define TREAD_WALKER_GAITS_LEDGE_GUARD_H

#include "walker/gaits/move.h"

extern const WalkerMove tr_ledge_guard_move;
extern const Layout tr_ledge_guard_layout;

static inline bool ledge_guard_is_on(const WalkerTick *tick) {
    return tick->tuning->ledge_guard > 0;
}

#define LEDGE_GUARD_FIELDS(ROW)                                                                    \
    ROW(ledge_guard, "m", 0, 50, "Highest drop that is walked off; 0 for any"),
#define LEDGE_GUARD_DEFAULTS
#define LEDGE_GUARD_MEMORY [11] = {A_STRUCT(TreadWalkerMemory, ledge_guard, tr_ledge_guard_layout)},

#endif
