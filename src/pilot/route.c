#include "pilot/route.h"
#include "base/status.h"
#include "pilot/steering.h"

/* On a route that does not loop, the pilot has arrived within this distance of the last waypoint,
 * in m. */
#define END_DISTANCE 0.1

TreadStatus tr_check_route(const TreadRoute *route, uint32_t next) {
    REQUIRE(route);
    REQUIRE(route->points);
    if (next >= route->count || route->loop_to >= route->count) {
        return bad_value("the route's loop_to or the pilot's next point is past the route's end");
    }
    bool is_valid = vec_is_valid(route->loop_shift);
    for (uint32_t i = 0; i < route->count; i++) {
        is_valid = is_valid && vec_is_valid(route->points[i].position) &&
                   within(route->points[i].speed, 0, TREAD_MAX_COORDINATE);
    }
    return is_valid ? success() : bad_value("a route's positions and speeds" MUST_BE_FINITE);
}

static bool is_on_last_segment(const TreadPilot *pilot, const TreadRoute *route) {
    return !route->loops && pilot->next + 1 == route->count;
}

static void pass_waypoint(TreadPilot *pilot, const TreadRoute *route, TreadMover *body) {
    Vec3 from = route->points[pilot->next++].position;
    if (pilot->next == route->count) {
        pilot->next = route->loop_to;
        pilot->has_looped = true;
        from = vec_add(from, route->loop_shift);
        body->position = vec_add(body->position, route->loop_shift);
    }
    tr_begin_segment(pilot, from, route->points[pilot->next].position);
}

TreadStatus tread_pilot_follow(TreadPilot *pilot, const TreadRoute *route, const TreadMover *mover,
                               TreadLook look, TreadInput *input, double dt) {
    TRY(tr_check_pilot(pilot, mover, look, input, dt));
    TRY(tr_check_route(route, pilot->next));
    TreadMover body = *mover; /* The mover as it will be after any loop_shift. */
    bool jumps = false;
    pilot->has_looped = false;
    if (!pilot->memory.has_started) {
        tr_begin_segment(pilot, body.position, route->points[pilot->next].position);
    }
    /* A waypoint is passed in the tick that will reach it, so that a jump starts before an edge. */
    const double tick_distance = vec_length(body.velocity) * dt;
    if (!is_on_last_segment(pilot, route) && tr_segment_remaining(pilot, &body) <= tick_distance) {
        jumps = route->points[pilot->next].jump;
        pass_waypoint(pilot, route, &body);
    }
    const bool stops = is_on_last_segment(pilot, route);
    pilot->has_arrived = stops && tr_segment_remaining(pilot, &body) < END_DISTANCE;
    if (pilot->memory.stalled > BLOCKED_TIME && !pilot->has_arrived) {
        jumps = true;
        pilot->memory.stalled = 0;
    }
    const TreadWaypoint *next = &route->points[pilot->next];
    tr_follow_segment(pilot, &body, look,
                      (SegmentOptions){next->sprint, next->crouch, jumps, stops,
                                       next->carry && !pilot->has_arrived},
                      input, dt);
    return success();
}
