#ifndef TREAD_MOVES_CROUCH_H
#define TREAD_MOVES_CROUCH_H

#include <tread/mover.h>

/* Brings a capsule to the wanted height, with its feet fixed. It grows only if it has headroom. */
TreadStatus tr_change_height(const TreadMover *mover, TreadMoverTuning *capsule, double wanted,
                             TreadQuery *query);

#endif
