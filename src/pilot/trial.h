/* A driver looks ahead by driving a copy of its car, so it knows just what the car can get past. */
#ifndef TREAD_PILOT_TRIAL_H
#define TREAD_PILOT_TRIAL_H

#include "pilot/traffic.h"

/* From the worst to the best. A rough lane leaves the road, or crowds a car that is beside it. */
typedef enum Verdict {
    LANE_ENDS_IN_A_FALL,
    LANE_IS_BLOCKED,
    LANE_IS_ROUGH,
    LANE_HAS_TRAFFIC,
    LANE_IS_CLEAR
} Verdict;

typedef struct Trial {
    Verdict verdict;
    double clear; /* m that it drove before it met something or fell; DBL_MAX if it did not */
} Trial;

/* How far a driver looks, in metres. */
double tr_horizon(const Driving *driving);

TreadStatus tr_try_lane(const Driving *driving, const Traffic *traffic, double lane, Trial *trial);

/* Whether a command would soon take the car over an edge. */
TreadStatus tr_try_backing(const Driving *driving, TreadCarCommand command, bool *falls);

#endif
