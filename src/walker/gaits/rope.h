/* The rope. In the air the walker swings on it, and otherwise it is a tether. */
#ifndef TREAD_WALKER_GAITS_ROPE_H
#define TREAD_WALKER_GAITS_ROPE_H

#include "walker/gaits/move.h"

extern const WalkerMove tr_rope_move;

static inline bool rope_is_on(const WalkerTick *tick) {
    return tick->command->rope.length > 0 || tick->walker->memory.rope_length > 0;
}

#define ROPE_FIELDS(ROW)                                                                           \
    ROW(swing_acceleration, "m/s^2", 0, 1000, "What the stick gives on a rope"),                   \
        ROW(reel_speed, "m/s", 0.01, 100, "Speed at which a rope is reeled in or out"),
#define ROPE_DEFAULTS .swing_acceleration = 3, .reel_speed = 10,
#define ROPE_MEMORY [12] = {A_RANGE(TreadWalkerMemory, rope_length, 0, 1e10)},

#endif
