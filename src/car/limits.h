/* The car's limits, which the AI driver uses too. */
#ifndef TREAD_CAR_LIMITS_H
#define TREAD_CAR_LIMITS_H

#include "base/vec.h"

#include <tread/car.h>

#define MAX_CAR_SPEED 1000.0 /* The highest speed of any car, in m/s. */
#define MAX_CAR_SIZE 30.0    /* The greatest length, width or height of any car, in m. */

/* A collision or a platform can fling a car at any speed, until the end of the tick. This limit on
 * that speed, in m/s, bounds the number of substeps. */
#define MAX_FLUNG_SPEED (10 * MAX_CAR_SPEED)

/* The search for other cars allows for their coming at up to this speed, in m/s. */
#define MAX_ONCOMING_SPEED 100.0

/* The greatest turn that a game can ask of one step, in rad: a full turn, with room for rounding.
 */
#define MAX_TURN 6.3

/* Returns whether the car's frame has been turned away from the one that the game gave it. */
static inline bool is_away_from_home(const TreadCar *car) {
    return quat_length2(car->memory.home) != 0;
}

/* Returns the frame that an upright car has outside gravity volumes. */
static inline TreadQuat home_frame(const TreadCar *car) {
    return is_away_from_home(car) ? car->memory.home : car->motion.frame;
}

/* A car that the ground has raised this many times on one spot is rocking, and is held still. */
#define MAX_IDLE_RISES 3

/* Returns the steering angle with the stick fully over, in rad. The angle narrows with speed, to
 * keep the lateral acceleration within the tuning's `cornering`. */
static inline double full_lock(const TreadCarTuning *tuning, double speed) {
    const double max_angle = tuning->steering_degrees * TREAD_DEGREES;
    const double limit = tuning->cornering * tuning->wheelbase; /* The bound on angle * speed². */
    return max_angle * speed * speed > limit ? limit / (speed * speed) : max_angle;
}

/* Returns the greatest lateral acceleration that ground of this grip allows, in m/s². The limit
 * grows without bound as the grip nears 1. */
static inline double cornering_on(const TreadCarTuning *tuning, double grip) {
    return grip < 1 ? tuning->gravity * grip / (1 - grip) : DBL_MAX;
}

#endif
