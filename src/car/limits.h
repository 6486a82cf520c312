/* A car's limits, which its driver needs to know too. */
#ifndef TREAD_CAR_LIMITS_H
#define TREAD_CAR_LIMITS_H

#include "base/vec.h"

#include <tread/car.h>

#define MAX_CAR_SPEED 1000.0
#define MAX_CAR_SIZE 30.0

TreadStatus tr_car_check_state(const TreadCar *car);
TreadStatus tr_car_check(const TreadCar *car, const TreadCarTuning *tuning, TreadQuery *query);

/* The steering angle with the stick fully over, in radians. */
static inline double full_lock(const TreadCarTuning *tuning, double speed) {
    const double widest = tuning->steering_degrees * TREAD_DEGREES;
    const double most = tuning->cornering * tuning->wheelbase;
    return widest * speed * speed > most ? most / (speed * speed) : widest;
}

/* The most that a surface can turn a car, in m/s². It has no end as the grip nears 1. */
static inline double cornering_on(const TreadCarTuning *tuning, double grip) {
    return grip < 1 ? tuning->gravity * grip / (1 - grip) : DBL_MAX;
}

#endif
