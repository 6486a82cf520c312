/* Flying, with or without collision. */
#ifndef TREAD_WALKER_GAITS_FLY_H
#define TREAD_WALKER_GAITS_FLY_H

#include "walker/gaits/move.h"

extern const WalkerMove tr_fly_move;

/* The value of `fly` at which the walker passes through everything. */
#define FLY_THROUGH 2

static inline bool fly_is_on(const WalkerTick *tick) { return tick->tuning->fly != 0; }

#define FLY_FIELDS(ROW)                                                                            \
    ROW(fly, "(off, on or through everything)", 0, 2, "Fly where the walker looks"),
#define FLY_DEFAULTS
#define FLY_MEMORY

#endif
