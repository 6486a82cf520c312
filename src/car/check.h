/* Checks on a car and its tuning. */
#ifndef TREAD_CAR_CHECK_H
#define TREAD_CAR_CHECK_H

#include <tread/car.h>

/* Checks the state alone, as after decoding. */
TreadStatus tr_car_check_state(const TreadCar *car);

TreadStatus tr_car_check(const TreadCar *car, const TreadCarTuning *tuning, TreadQuery *query);

#endif
