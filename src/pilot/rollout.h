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

/* Between equal ratings, the new result wins only if it is clear for one car length more. */
static inline bool is_better(const DriverContext *context, RolloutResult result,
                             RolloutResult best) {
    return result.rating != best.rating
               ? result.rating > best.rating
               : result.clear_distance - context->tuning->length > best.clear_distance;
}

/* Returns how far ahead a driver plans, in m. */
double tr_planning_distance(const DriverContext *context);

/* Rates the lane that lies `lane` metres to the right of the route. */
TreadStatus tr_roll_out_lane(const DriverContext *context, const Traffic *traffic, double lane,
                             RolloutResult *result);

/* Rates the driver's own lane as tr_roll_out_lane does, and keeps the rollout's path in `trace`. If
 * `looks_far` is set and the lane is clear, the rollout goes on until the trace is full. */
TreadStatus tr_trace_lane(const DriverContext *context, const Traffic *traffic, bool looks_far,
                          TreadTrace *trace, RolloutResult *result);

/* Rates the driver's own lane from a trace that the car is on, without simulating the car. Returns
 * false if the trace is too short to tell. */
bool tr_rate_trace(const DriverContext *context, const Traffic *traffic, const TreadTrace *trace,
                   RolloutResult *result);

/* If the next `seconds` of reversing would take the car to a cliff, lowers `backing_left` to the
 * time at which the driver must start to stop. */
TreadStatus tr_roll_out_reverse(const DriverContext *context, double seconds, double *backing_left);

#endif
