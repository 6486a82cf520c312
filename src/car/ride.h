/* How the scene moves the car: moving platforms, conveyors, and bodies that push it. */
#ifndef TREAD_CAR_RIDE_H
#define TREAD_CAR_RIDE_H

#include "car/tick.h"

/* Carries and pushes the car through the tick, before its own move, and updates its platform
 * velocity. A crushed car is only tested for release. */
void tr_car_ride(CarTick *tick);

/* Gives the car the velocity of the body that its move has put it on, if that is a new body. */
void tr_car_change_platform(CarTick *tick);

#endif
