/* The wall slide: pushing at a wall slows a fall. */
#ifndef TREAD_WALKER_GAITS_WALL_SLIDE_H
#define TREAD_WALKER_GAITS_WALL_SLIDE_H

#include "walker/gaits/move.h"

extern const WalkerMove tr_wall_slide_move;

static inline bool wall_slide_is_on(const WalkerTick *tick) {
    return tick->tuning->wall_slide_speed > 0;
}

#define WALL_SLIDE_FIELDS(ROW)                                                                     \
    ROW(wall_slide_speed, "m/s", 0, 1000,                                                          \
        "Falling speed while pushing at a wall; 0 for no wall slide"),
#define WALL_SLIDE_DEFAULTS
#define WALL_SLIDE_MEMORY

#endif
