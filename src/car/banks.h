/* The bank rule: a car slides off ground past the slope limit, even while some of its wheels are on
 * ground that gives traction. */
#ifndef TREAD_CAR_BANKS_H
#define TREAD_CAR_BANKS_H

#include "car/tick.h"

/* Returns the acceleration with which the car slides off its bank, as a horizontal vector in m/s².
 * It is zero if there is no bank, or if a trial slide does not lower the car. */
Vec3 tr_car_bank_pull(CarTick *tick);

#endif
