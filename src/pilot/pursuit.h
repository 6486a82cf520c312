/* How a driver follows a lane: steering by pure pursuit, and a speed limit from the bends ahead. */
#ifndef TREAD_PILOT_PURSUIT_H
#define TREAD_PILOT_PURSUIT_H

#include "car/limits.h"
#include "pilot/route_path.h"

/* With no clear lane the driver still goes this fast, in m/s, and so finds out whether it is
 * stuck. */
#define CREEP_SPEED 2.0

/* The pedals are pressed hard enough to correct an error in speed in this time, in s. */
#define PEDAL_SECONDS 0.15

/* What every part of one driver's step needs. */
typedef struct DriverContext {
    TreadDriver *driver;
    RoutePath path;
    const TreadCar *car;
    const TreadCarTuning *tuning;
    TreadQuery *query;
    TreadWaypoint *wander_points; /* The two points that are the route of a driver who wanders. */
} DriverContext;

static inline bool is_wandering(const DriverContext *context) {
    return context->path.route->points == context->wander_points;
}

/* Returns the deceleration that the driver counts on from the brakes, in m/s². */
double tr_braking_deceleration(const DriverContext *context, const TreadCar *car);

/* Returns the steering, from -1 to 1, that takes a car into the lane `lane` metres to the right of
 * the route. */
double tr_steer_for(const DriverContext *context, const TreadCar *car,
                    const TreadProgress *progress, double lane);

/* Returns the speed that a car must keep so as not to fall off its road, in m/s. */
double tr_least_speed(const DriverContext *context, const TreadCar *car);

/* Returns the highest speed from which the car can still brake for every bend ahead, in m/s. */
double tr_safe_speed(const DriverContext *context, const TreadCar *car,
                     const TreadProgress *progress);

/* Returns the throttle and brake that bring a car to a speed. */
TreadCarCommand tr_pedals_for(const TreadCar *car, const TreadCarTuning *tuning, double speed);

/* Returns the command that backs a car up while turning it toward its lane. */
TreadCarCommand tr_reverse_command(const DriverContext *context, const TreadCar *car,
                                   const TreadProgress *progress);

#endif
