/* A car that is squeezed with no clear pose left is crushed. It stays where it is until the crusher
 * moves away, so that it is never pushed through a body. */
#ifndef TREAD_CAR_CRUSH_H
#define TREAD_CAR_CRUSH_H

#include "car/tick.h"

/* Stops the car, and marks it as crushed by the body `crusher`. */
void tr_car_begin_crush(CarTick *tick, TreadBodyId crusher);

/* Ends the crush if there is a clear pose within `max_distance`, in front of the crusher. */
void tr_car_try_release(CarTick *tick, double max_distance);

/* Crushes a car whose centre is inside a solid convex shape. No sweep would find a shape that has
 * been added round the whole car. */
void tr_car_crush_if_enclosed(CarTick *tick);

#endif
