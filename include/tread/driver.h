/* Racing along a route: lap counting, respawning, and an AI that drives a car by its commands. */
#ifndef TREAD_DRIVER_H
#define TREAD_DRIVER_H

#include "car.h"
#include "pilot.h"

/* How far along a route a car is. Start with all zero; it begins at the nearest part of the route.
 * Read only. */
typedef struct TreadProgress {
    bool has_started;    /* it has found its place on the route */
    uint32_t last, next; /* the points that it is between */
    uint32_t passes;     /* how often it has passed the route's loop_to, which is the finish line */
    double passed;       /* m from the route's first point to `last`, laps included */
    double distance;     /* the same, to the car. The greatest leads the race */
    double offset;       /* m from the route, to its right */
} TreadProgress;

/* Call after each tick, for a car that a person drives. A route needs two points or more. */
TREAD_API TreadStatus tread_progress_follow(TreadProgress *progress, const TreadRoute *route,
                                            const TreadCar *car);

/* Teleports a car to the last point that it passed and has room at, facing along the route. */
TREAD_API TreadStatus tread_progress_respawn(TreadProgress *progress, const TreadRoute *route,
                                             TreadCar *car, const TreadCarTuning *tuning,
                                             TreadQuery *query);

/* Plain data. Start from tread_default_driver. */
typedef struct TreadDriver {
    double daring;    /* 0.1 to 1: the share of the car's cornering and brakes that it uses */
    double top_speed; /* m/s */
    double lane;      /* m to the right of the route, where it likes to be */
    uint32_t seed;    /* for wandering */

    /* Read only. */
    TreadProgress progress; /* of its car, along the route */
    bool has_arrived;       /* at the end of a route that does not loop */
    bool is_lost;           /* backing out has failed again and again. Respawn it */
    TreadDriverMemory memory;
} TreadDriver;

/* With a daring of 0.7, on the route itself, and as fast as the car goes. */
TREAD_API TreadDriver tread_default_driver(void);

/* Gives the command for the car's next step. With a NULL route it wanders. To change from one
 * route to another, set its progress to zero. */
TREAD_API TreadStatus tread_driver_step(TreadDriver *driver, const TreadRoute *route,
                                        const TreadCar *car, const TreadCarTuning *tuning,
                                        TreadQuery *query, double dt, TreadCarCommand *command);

#endif
