/* Validating a route, and the autopilot that walks a route's waypoints. */
#ifndef TREAD_PILOT_ROUTE_H
#define TREAD_PILOT_ROUTE_H

#include <tread/pilot.h>

/* `next` is the index of the waypoint that the follower is heading for. */
TreadStatus tr_check_route(const TreadRoute *route, uint32_t next);

#endif
