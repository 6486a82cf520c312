/* Collision response between the car and bodies that have mass: other cars and dynamic bodies. */
#ifndef TREAD_CAR_IMPULSES_H
#define TREAD_CAR_IMPULSES_H

#include "car/tick.h"

/* Bounces off the cars that this car will touch in the tick, and pushes out the dynamic bodies that
 * overlap the chassis. */
void tr_car_collide_with_bodies(CarTick *tick);

/* Exchanges momentum with a dynamic body that a sweep has hit. */
void tr_car_push_dynamic(CarTick *tick, TreadContact contact);

/* Puts the car's weight on the dynamic body under it. */
void tr_car_apply_weight(CarTick *tick);

#endif
