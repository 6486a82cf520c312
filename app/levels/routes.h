/* Reads the route that a level marks for autopilots and races. */
#ifndef TREAD_APP_LEVELS_ROUTES_H
#define TREAD_APP_LEVELS_ROUTES_H

#include <tread/level.h>
#include <tread/pilot.h>

/* Joins the level's nodes route-1, route-2 and so on into a loop. Without such nodes the route has
 * no points. The caller frees `*points`. Returns false if memory runs out. */
bool read_route(const TreadLevel *level, TreadRoute *route, TreadWaypoint **points);

#endif
