/* Crouching and standing up, and the crouch tuck, which draws the feet up in the air. */
#ifndef TREAD_WALKER_GAITS_CROUCH_H
#define TREAD_WALKER_GAITS_CROUCH_H

#include "walker/gaits/move.h"

extern const WalkerMove tr_crouch_move;

static inline bool crouch_is_on(const WalkerTick *tick) {
    return tick->command->crouch.held || tick->walker->height != tick->tuning->height;
}

#define CROUCH_FIELDS(ROW)                                                                         \
    ROW(crouch_height, "m", 0.1, 50, "Height when crouched; from twice the radius to the height"), \
        ROW(crouch_tuck, "(off or on)", 0, 1, "Draw the feet up by a crouch in the air"),
#define CROUCH_DEFAULTS .crouch_height = 1.0,
#define CROUCH_MEMORY [13] = {A_RANGE(TreadWalkerMemory, tuck, 0, 50)},

#endif
