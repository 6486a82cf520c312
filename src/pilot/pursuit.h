/* How a driver holds a lane: where it steers, and how fast it dares to go. */
#ifndef TREAD_PILOT_PURSUIT_H
#define TREAD_PILOT_PURSUIT_H

#include "car/limits.h"
#include "pilot/track.h"

typedef struct Driving {
    TreadDriver *driver;
    Track track;
    const TreadCar *car;
    const TreadCarTuning *tuning;
    TreadQuery *query;
    TreadWaypoint *line; /* two points, which are the route of a wanderer */
} Driving;

static inline bool is_wandering(const Driving *driving) {
    return driving->track.route->points == driving->line;
}

/* What it counts on from the brakes, in m/s². */
double tr_braking(const Driving *driving, const TreadCar *car);

/* The stick that takes a car into a lane, which is in metres to the right of the route. */
double tr_steer_for(const Driving *driving, const TreadCar *car, const TreadProgress *progress,
                    double lane);

/* The speed from which it can still brake for every bend ahead. */
double tr_safe_speed(const Driving *driving, const TreadCar *car, const TreadProgress *progress);

/* The pedals for a speed. */
TreadCarCommand tr_pedals_for(const TreadCar *car, const TreadCarTuning *tuning, double speed);

#endif
