/* The car's own move. */
#ifndef TREAD_CAR_MOVE_H
#define TREAD_CAR_MOVE_H

#include "car/tick.h"

/* Drives the car through the whole tick, sliding along walls and following the ground. */
void tr_car_move(CarTick *tick);

#endif
