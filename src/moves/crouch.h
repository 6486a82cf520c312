/* Crouching and standing up. */
#ifndef TREAD_MOVES_CROUCH_H
#define TREAD_MOVES_CROUCH_H

#include "mover/mover.h"

/* Brings the capsule to the wanted height, with its feet fixed. The capsule grows only if it has
 * headroom.
 */
TreadStatus tr_change_height(MoverContext *context, double wanted);

#endif
