/* A trace is the path that a rollout took, as a few marks. A rollout costs as much as hundreds of
 * ticks, so a wanderer keeps its trace for as long as the car follows it and the scene beside it is
 * unchanged. Each section between two marks has a hash of its triangles, which shows any change. */
#ifndef TREAD_PILOT_TRACE_H
#define TREAD_PILOT_TRACE_H

#include "pilot/pursuit.h"

/* Takes the hashes of a trace whose marks have just been made. */
TreadStatus tr_seal_trace(const DriverContext *context, TreadTrace *trace);

/* Drops the sections that the car has passed. The trace is emptied if the car has left it, or if
 * the scene has changed within the next `distance` metres of it. */
TreadStatus tr_follow_trace(const DriverContext *context, double distance, TreadTrace *trace);

/* Finds the point of a trace that is `distance` metres ahead of the car. If the trace is shorter,
 * this returns false, and lowers `distance` to what is left. */
bool tr_point_on_trace(const DriverContext *context, const TreadTrace *trace, double *distance,
                       Vec3 *point);

#endif
