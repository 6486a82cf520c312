/* Racing along a route of waypoints: lap counting, respawning, and an AI driver that produces a
 * car's commands. */
#ifndef TREAD_DRIVER_H
#define TREAD_DRIVER_H

#include "car.h"
#include "pilot.h"

/* How far along a route a car is. Start with all zero, and the first update finds the nearest part
 * of the route. Every member is read only. */
typedef struct TreadProgress {
    bool has_started;    /* Whether the car's place on the route has been found. */
    uint32_t last, next; /* Indices of the waypoints behind and ahead of the car. */
    uint32_t passes;     /* Number of times that the car has crossed the finish line, which is the
                          * route's `loop_to` waypoint. */
    double passed;       /* Distance along the route to waypoint `last`, laps included, in m. */
    double distance; /* Distance along the route to the car, laps included, in m. The car with the
                      * greatest distance leads the race. */
    double offset;   /* Distance from the route to the car, in m; positive is right. */
} TreadProgress;

/* Updates the progress of a car that a person drives. Call it after each tick. Gives
 * TREAD_BAD_VALUE if the route has fewer than two distinct waypoints, or if the progress does not
 * fit the route. */
TREAD_API TreadStatus tread_progress_follow(TreadProgress *progress, const TreadRoute *route,
                                            const TreadCar *car);

/* Teleports a car back to the latest waypoint that it has passed and that has room for it, facing
 * along the route. A car with a `stick_speed` is put before a loop, and never on it. Gives
 * TREAD_NO_ROOM if no waypoint back to the start of the lap has room. */
TREAD_API TreadStatus tread_progress_respawn(TreadProgress *progress, const TreadRoute *route,
                                             TreadCar *car, const TreadCarTuning *tuning,
                                             TreadQuery *query);

/* An AI driver's settings and state, as plain data. Start from tread_default_driver. */
typedef struct TreadDriver {
    double daring;    /* Fraction of the car's cornering and braking to use, 0.1 to 1. */
    double top_speed; /* The driver's own speed limit, in m/s. */
    double lane;      /* Preferred distance from the route, in m; positive is right. */
    uint32_t seed;    /* State of the random number generator for wandering. */

    /* The remaining members are read only. */
    TreadProgress progress; /* The car's progress along the route. */
    bool has_arrived;       /* Whether the car is at the end of a route that does not loop. */
    bool is_lost; /* Whether the car is stuck, and reversing has failed repeatedly. If so, call
                   * tread_progress_respawn. */
    TreadDriverMemory memory;
} TreadDriver;

/* Returns a driver with a daring of 0.7, who keeps to the route's line and goes as fast as the car
 * can. */
TREAD_API TreadDriver tread_default_driver(void);

/* Computes the command for a car's next step of `dt` seconds. With a NULL route, the driver
 * wanders. To change from one route to another, first set `driver->progress` to all zero. Gives
 * TREAD_BAD_VALUE if the route has fewer than two distinct waypoints. */
TREAD_API TreadStatus tread_driver_step(TreadDriver *driver, const TreadRoute *route,
                                        const TreadCar *car, const TreadCarTuning *tuning,
                                        TreadQuery *query, double dt, TreadCarCommand *command);

#endif
