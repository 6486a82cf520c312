#include "base/status.h"
#include "pilot/steering.h"

/* A route that does not loop has ended this near its last point, in metres. */
#define END_DISTANCE 0.1

TreadStatus tr_check_route(const TreadRoute *route, uint32_t next) {
    REQUIRE(route);
    REQUIRE(route->points);
    if (next >= route->count || route->loop_to >= route->count) {
        return bad_value("the route's loop_to or the pilot's next point is past the route's end");
    }
    bool is_sane = vec_is_valid(route->loop_shift);
    for (uint32_t i = 0; i < route->count; i++) {
        is_sane = is_sane && vec_is_valid(route->points[i].position) &&
                  within(route->points[i].speed, 0, TREAD_MAX_COORDINATE);
    }
    return is_sane ? success() : bad_value("a route's positions and speeds" MUST_BE_FINITE);
}

static bool is_on_last_line(const TreadPilot *pilot, const TreadRoute *route) {
    return !route->loops && pilot->next + 1 == route->count;
}

static void pass_point(TreadPilot *pilot, const TreadRoute *route, TreadMover *body) {
    Vec3 from = route->points[pilot->next++].position;
    if (pilot->next == route->count) {
        pilot->next = route->loop_to;
        pilot->has_looped = true;
        from = vec_add(from, route->loop_shift);
        body->position = vec_add(body->position, route->loop_shift);
    }
    tr_begin_line(pilot, from, route->points[pilot->next].position);
}

TreadStatus tread_pilot_follow(TreadPilot *pilot, const TreadRoute *route, const TreadMover *mover,
                               TreadLook look, TreadInput *input, double dt) {
    TRY(tr_check_pilot(pilot, mover, look, input, dt));
    TRY(tr_check_route(route, pilot->next));
    TreadMover body = *mover; /* as it will be after any shift */
    bool jumps = false;
    pilot->has_looped = false;
    if (!pilot->memory.has_started) {
        tr_begin_line(pilot, body.position, route->points[pilot->next].position);
    }
    /* A point is passed in the tick that will reach it, so that a jump starts before an edge. */
    const double reach = vec_length(body.velocity) * dt;
    if (!is_on_last_line(pilot, route) && tr_line_left(pilot, &body) <= reach) {
        jumps = route->points[pilot->next].jump;
        pass_point(pilot, route, &body);
    }
    const bool stops = is_on_last_line(pilot, route);
    pilot->has_arrived = stops && tr_line_left(pilot, &body) < END_DISTANCE;
    if (pilot->memory.stalled > BLOCKED_TIME && !pilot->has_arrived) {
        jumps = true;
        pilot->memory.stalled = 0;
    }
    const TreadWaypoint *next = &route->points[pilot->next];
    tr_hold_line(
        pilot, &body, look,
        (Manner){next->sprint, next->crouch, jumps, stops, next->carry && !pilot->has_arrived},
        input, dt);
    return success();
}
