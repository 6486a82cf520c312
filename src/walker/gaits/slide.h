/* The slide: a crouch at a sprint keeps the speed, which friction and the slope then change. */
#ifndef TREAD_WALKER_GAITS_SLIDE_H
#define TREAD_WALKER_GAITS_SLIDE_H

#include "walker/gaits/move.h"

extern const WalkerMove tr_slide_move;

static inline bool slide_is_on(const WalkerTick *tick) { return tick->tuning->slide_friction > 0; }

#define SLIDE_FIELDS(ROW)                                                                          \
    ROW(slide_friction, "m/s^2", 0, 1000,                                                          \
        "Rate of slowing in a slide, after a crouch at a sprint; 0 for none"),
#define SLIDE_DEFAULTS
#define SLIDE_MEMORY

#endif
