/* The drive: the game takes over part of the walker's movement for a tick. */
#ifndef TREAD_WALKER_GAITS_DRIVE_H
#define TREAD_WALKER_GAITS_DRIVE_H

#include "walker/gaits/move.h"

extern const WalkerMove tr_drive_move;

static inline bool drive_is_on(const WalkerTick *tick) { return tick->command->drive.flags != 0; }

/* Moves the capsule by the tick's displacement, through whatever is in its way. */
TreadStatus tr_walker_pass_through(const WalkerTick *tick);

#define DRIVE_FIELDS(ROW)
#define DRIVE_DEFAULTS
#define DRIVE_MEMORY

#endif
