/* The cars that a driver has ahead and beside it. Each is taken to keep its lane. */
#ifndef TREAD_PILOT_TRAFFIC_H
#define TREAD_PILOT_TRAFFIC_H

#include "pilot/pursuit.h"

/* The nearest; any more go unseen. */
#define MAX_RIVALS 12

/* In metres and m/s, along the route and to its right. */
typedef struct Rival {
    double ahead, offset;
    double speed, side_speed;
    double half_length, half_width;
} Rival;

typedef struct Traffic {
    Rival rivals[MAX_RIVALS];
    unsigned count;
} Traffic;

/* Looks this many metres round the car. */
TreadStatus tr_see_traffic(const Driving *driving, double reach, Traffic *traffic);

typedef enum Encounter {
    MEETS_NOBODY,
    CROWDS_ONE_BESIDE,
    CATCHES_ONE_UP,
    MEETS_A_PARKED_CAR
} Encounter;

/* What a car of this width meets, that has come to `progress` in `seconds`. */
Encounter tr_meet_traffic(const Driving *driving, const Traffic *traffic,
                          const TreadProgress *progress, double width, double seconds);

#endif
