/* The mover, for controllers that have checked their own input. */
#ifndef TREAD_MOVER_MOVER_H
#define TREAD_MOVER_MOVER_H

#include <tread/mover.h>

TreadStatus tr_mover_check(const TreadMover *mover);

typedef struct Move {
    TreadVec3 displacement, velocity;
} Move;

/* As tread_mover_move, with a velocity that replaces the mover's if the move succeeds. */
TreadStatus tr_mover_move(TreadMover *mover, const TreadMoverTuning *tuning, const Move *move,
                          TreadQuery *query);

#endif
