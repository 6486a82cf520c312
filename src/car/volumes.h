/* The volumes (triggers) that the car is in. */
#ifndef TREAD_CAR_VOLUMES_H
#define TREAD_CAR_VOLUMES_H

#include "car/tick.h"

/* Updates the car's `volumes` after its move. */
void tr_car_sense(CarTick *tick);

#endif
