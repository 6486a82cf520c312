/* A driver plans by rollouts: it simulates a copy of its car, and so learns exactly what the car
 * can get past. */
#ifndef TREAD_PILOT_ROLLOUT_H
#define TREAD_PILOT_ROLLOUT_H

#include "pilot/traffic.h"

/* From the worst to the best. A risky lane leaves the road, runs along a cliff, or squeezes a car
 * beside it. */
typedef enum LaneRating {
    LANE_ENDS_IN_A_FALL,
    LANE_IS_BLOCKED,
    LANE_IS_RISKY,
    LANE_HAS_TRAFFIC,
    LANE_IS_CLEAR
} LaneRating;

typedef struct RolloutResult {
    LaneRating rating;
    /* The distance driven before an obstacle, a slower car or a fall, in m. It is DBL_MAX if there
     * was none. */
    double clear_distance;
} RolloutResult;

/* Returns how far ahead a driver plans, in m. */
double tr_planning_distance(const DriverContext *context);

/* Rates the lane that lies `lane` metres to the right of the route. */
TreadStatus tr_roll_out_lane(const DriverContext *context, const Traffic *traffic, double lane,
                             RolloutResult *result);

/* Finds out whether a reversing command would soon take the car over a cliff. */
TreadStatus tr_roll_out_reverse(const DriverContext *context, TreadCarCommand command, bool *falls);

#endif
