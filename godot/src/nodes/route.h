/* A Path3D as a TreadRoute. */
#ifndef TREAD_GODOT_ROUTE_H
#define TREAD_GODOT_ROUTE_H

#include "binding/godot.h"

#include <tread/pilot.h>

typedef struct PathRoute {
    TreadRoute route; /* It has no points if there is no usable path. */
    TreadWaypoint *points;
    uint64_t hash; /* Of the path from which the route was made. */
} PathRoute;

/* Follows a Path3D, which may be NULL. Returns whether the route has changed. */
bool route_update(PathRoute *route, Object *path);
void route_free(PathRoute *route);

/* Returns the horizontal length of a route that loops, in m, as TreadProgress measures it. */
double lap_length(const TreadRoute *route, TreadVec3 up);

#endif
