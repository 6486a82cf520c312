/* Settling: giving the chassis the height, pitch and roll of the ground under it. */
#ifndef TREAD_CAR_SETTLE_H
#define TREAD_CAR_SETTLE_H

#include "car/tick.h"

/* Lowers the car by up to `fall_distance` onto its wheels, finds its ground, and turns its velocity
 * along that ground. `has_touched` says that the chassis has just touched something, and so may be
 * lying on it. */
void tr_car_settle(CarTick *tick, double fall_distance, bool has_touched);

#endif
