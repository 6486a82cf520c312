/* The glide: holding jump slows a fall. */
#ifndef TREAD_WALKER_GAITS_GLIDE_H
#define TREAD_WALKER_GAITS_GLIDE_H

#include "walker/gaits/move.h"

extern const WalkerMove tr_glide_move;

static inline bool glide_is_on(const WalkerTick *tick) { return tick->tuning->glide_speed > 0; }

#define GLIDE_FIELDS(ROW)                                                                          \
    ROW(glide_speed, "m/s", 0, 1000, "Falling speed while jump is held; 0 for no glide"),
#define GLIDE_DEFAULTS
#define GLIDE_MEMORY

#endif
