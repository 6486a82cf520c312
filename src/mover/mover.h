/* The mover, for controllers that have checked their own input. */
#ifndef TREAD_MOVER_MOVER_H
#define TREAD_MOVER_MOVER_H

#include <tread/mover.h>

TreadStatus tr_mover_check(const TreadMover *mover);

/* As tread_mover_move. */
TreadStatus tr_mover_move(TreadMover *mover, const TreadMoverTuning *tuning, TreadVec3 displacement,
                          TreadQuery *query);

#endif
