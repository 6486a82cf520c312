/* The spacing rule: a car advances on another only by the gap between them, plus the distance that
 * the other car can give way in this tick. */
#ifndef TREAD_CAR_SPACING_H
#define TREAD_CAR_SPACING_H

#include "car/tick.h"

/* Finds the planes that nearby cars set for this tick's move. Call it after the ride. */
void tr_car_find_spacing(CarTick *tick);

#endif
