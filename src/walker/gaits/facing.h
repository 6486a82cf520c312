/* The body's own facing, where that is not the command's yaw. */
#ifndef TREAD_WALKER_GAITS_FACING_H
#define TREAD_WALKER_GAITS_FACING_H

#include "walker/gaits/move.h"

extern const WalkerMove tr_facing_move;

static inline bool facing_is_on(const WalkerTick *tick) {
    return tick->tuning->face_movement != 0 || is_driven_by(tick, TREAD_DRIVE_FACING);
}

#define FACING_FIELDS(ROW)                                                                         \
    ROW(face_movement, "(off or on)", 0, 1,                                                        \
        "Turn the body toward the stick, and not with the view"),                                  \
        ROW(turn_speed, "rad/s", 0, 1e4, "Rate at which the body turns toward the stick"),
#define FACING_DEFAULTS .turn_speed = 12,
#define FACING_MEMORY [14] = {A_NUMBER(TreadWalkerMemory, look_offset)},

#endif
