/* A driver with no route makes one up as it goes, from straight segments. */
#ifndef TREAD_PILOT_WANDERER_H
#define TREAD_PILOT_WANDERER_H

#include "pilot/rollout.h"

/* Copies the segment in the driver's memory to the route that a wanderer follows. */
void tr_load_wander_route(const DriverContext *context);

/* Starts a segment from the car, along a yaw in the car's frame. */
void tr_begin_wander_segment(const DriverContext *context, double yaw);

/* Keeps the driver's segment or starts a better one, and rates the segment that it chose. */
TreadStatus tr_choose_wander_segment(const DriverContext *context, const Traffic *traffic,
                                     RolloutResult *best);

#endif
