/* The spacing rule: two cars find the same plane between them, and each ends the tick on its own
 * side. The plane moves on with a car that is drawing away, as far as that car has room to. */
#ifndef TREAD_CAR_SPACING_H
#define TREAD_CAR_SPACING_H

#include "car/tick.h"

/* Finds the planes that nearby cars set for this tick's move. Call it after the ride. */
void tr_car_find_spacing(CarTick *tick);

#endif
