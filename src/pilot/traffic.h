/* The cars ahead of a driver and beside it. Each is assumed to keep its lane. */
#ifndef TREAD_PILOT_TRAFFIC_H
#define TREAD_PILOT_TRAFFIC_H

#include "pilot/pursuit.h"

/* A driver keeps track of only this many cars, the nearest ones. */
#define MAX_OTHER_CARS 12

/* Another car, measured along the route and to its right. */
typedef struct OtherCar {
    double ahead, offset;     /* The distance ahead of the driver and right of the route, in m. */
    double speed, side_speed; /* The velocity along the route and to its right, in m/s. */
    double half_length, half_width; /* The half extents along and across the route, in m. */
} OtherCar;

typedef struct Traffic {
    OtherCar cars[MAX_OTHER_CARS];
    unsigned count;
} Traffic;

/* Finds the cars within `radius` metres of the driver's car. */
TreadStatus tr_find_traffic(const DriverContext *context, double radius, Traffic *traffic);

/* What a car would run into, from the least serious to the most. */
typedef enum TrafficConflict {
    CONFLICT_NONE,
    CONFLICT_CAR_BESIDE,
    CONFLICT_SLOWER_CAR,
    CONFLICT_PARKED_CAR
} TrafficConflict;

/* Returns the most serious conflict for a car of this width that reaches `progress` in
 * `seconds`. */
TrafficConflict tr_traffic_conflict(const DriverContext *context, const Traffic *traffic,
                                    const TreadProgress *progress, double width, double seconds);

#endif
