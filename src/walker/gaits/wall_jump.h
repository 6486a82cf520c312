/* The wall jump: a press just after touching a wall jumps away from it. */
#ifndef TREAD_WALKER_GAITS_WALL_JUMP_H
#define TREAD_WALKER_GAITS_WALL_JUMP_H

#include "walker/gaits/move.h"

extern const WalkerMove tr_wall_jump_move;
extern const Layout tr_wall_jump_layout;

static inline bool wall_jump_is_on(const WalkerTick *tick) {
    return tick->tuning->wall_jump_speed > 0;
}

#define WALL_JUMP_FIELDS(ROW)                                                                      \
    ROW(wall_jump_speed, "m/s", 0, 1000, "Speed away from the wall after a wall jump; 0 for none"),
#define WALL_JUMP_DEFAULTS
#define WALL_JUMP_MEMORY [7] = {A_STRUCT(TreadWalkerMemory, wall_jump, tr_wall_jump_layout)},

#endif
