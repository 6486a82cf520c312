/* The gravity where the car is: that of a gravity volume, or else the car's own. */
#ifndef TREAD_CAR_GRAVITY_H
#define TREAD_CAR_GRAVITY_H

#include "car/tick.h"

/* Finds this tick's gravity, and turns the car's frame toward it. */
void tr_car_take_gravity(CarTick *tick);

/* Stands a car that is being placed upright in the gravity there, with no test of collision. */
void tr_car_stand_in_gravity(CarTick *tick);

#endif
