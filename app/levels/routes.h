/* The way round a level, for autopilots and races. */
#ifndef TREAD_APP_LEVELS_ROUTES_H
#define TREAD_APP_LEVELS_ROUTES_H

#include <tread/level.h>
#include <tread/pilot.h>

/* The level's route-1, route-2 and so on, as a loop; with none, it has no points. `*points` is for
 * the caller to free. Returns false if memory runs out. */
bool read_route(const TreadLevel *level, TreadRoute *route, TreadWaypoint **points);

#endif
