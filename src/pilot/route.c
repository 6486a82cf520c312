#include "pilot/route.h"
#include "base/status.h"
#include "pilot/corners.h"

/* On a route that does not loop, the pilot has arrived within this distance of the last waypoint,
 * in m. */
#define END_DISTANCE 0.1

/* On a path the pilot keeps to a jump until it lands, but for at most the first time. Ground within
 * the second time is still that of the take-off. Both are in s. */
#define MAX_LEAP_TIME 2.0
#define TAKE_OFF_TIME 0.2

/* A character that is slower than this, in m/s, is going neither up nor down. */
#define MIN_VERTICAL_SPEED 0.01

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

/* Passes the waypoints that the character has reached, and returns whether one asks for a jump. A
 * waypoint is passed in the tick that will reach it, so that a jump starts before an edge. A path
 * may have many corners within one tick's travel. */
static bool pass_waypoints(TreadPilot *pilot, const TreadRoute *route, TreadMover *body,
                           double dt) {
    const bool is_on_path = pilot->memory.is_on_path;
    const double tick_distance = vec_length(body->velocity) * dt;
    while (!is_on_last_segment(pilot, route) &&
           (is_on_path ? tr_has_reached_corner(pilot, route, body, tick_distance)
                       : tr_segment_remaining(pilot, body) <= tick_distance)) {
        const bool jumps = route->points[pilot->next].jump;
        pass_waypoint(pilot, route, body);
        if (jumps || !is_on_path || pilot->has_looped) {
            return jumps;
        }
    }
    return false;
}

/* Returns the distance along the route to where the character is to stop, in m, or DBL_MAX if it
 * need not think of stopping yet. It never stops before a jump, which needs its run-up. */
static double distance_to_stop(const TreadPilot *pilot, const TreadRoute *route,
                               const TreadMover *mover) {
    if (route->loops || (pilot->stop_distance == 0 && !is_on_last_segment(pilot, route))) {
        return DBL_MAX;
    }
    const bool is_on_path = pilot->memory.is_on_path;
    double distance =
        is_on_path ? tr_gap_to(mover, pilot->memory.to) : tr_segment_remaining(pilot, mover);
    for (uint32_t i = pilot->next; i + 1 < route->count; i++) {
        if (route->points[i].jump) {
            return DBL_MAX;
        }
        const Vec3 leg = vec_sub(route->points[i + 1].position, route->points[i].position);
        distance += vec_length(is_on_path ? leg : horizontal_part(mover, leg));
    }
    return distance - pilot->stop_distance;
}

/* Sets `has_arrived`, and returns the fraction of the stick to use. The end of a path may be in a
 * wall or in another character, so to be blocked close to it is to arrive. */
static double approach_stop(TreadPilot *pilot, const TreadRoute *route, const TreadMover *mover) {
    const double distance = distance_to_stop(pilot, route, mover);
    const bool is_held_off = pilot->memory.is_on_path && distance < CORNER_REACH &&
                             tr_is_on_floor_of(mover, pilot->memory.to) &&
                             pilot->memory.stalled > BLOCKED_TIME;
    const bool had_arrived = pilot->has_arrived;
    pilot->has_arrived = distance < END_DISTANCE || is_held_off;
    if (had_arrived && !is_held_off) {
        pilot->memory.stalled = 0;
    }
    if (is_held_off) {
        return 0;
    }
    return pilot->stop_distance > 0 ? clamp((distance - END_DISTANCE / 2) / EASING_DISTANCE, 0, 1)
                                    : 1;
}

/* A leap ends on the ground, or at rest in a hang from a ledge. */
static bool goes_on_leaping(TreadPilot *pilot, const TreadMover *mover, double dt) {
    const double left = max_d(pilot->memory.leap_left - dt, 0);
    const bool is_held = mover->ground.touching || vec_is_zero(mover->velocity);
    const bool has_landed = is_held && left < MAX_LEAP_TIME - TAKE_OFF_TIME;
    pilot->memory.leap_left = has_landed ? 0 : left;
    return pilot->memory.leap_left > 0;
}

/* Going up or down is headway on a ladder, and anywhere on a path, which may lead down a drop. A
 * character that hangs from a ledge makes none, so its pilot jumps, and that climbs the ledge. */
static bool makes_vertical_headway(const TreadPilot *pilot, const TreadMover *mover) {
    return !mover->ground.touching &&
           (pilot->memory.is_on_path || (mover->volumes.kinds & TREAD_KIND_LADDER)) &&
           fabs(vec_dot(mover->velocity, axes_of(mover->frame).y)) > MIN_VERTICAL_SPEED;
}

/* Returns how hard the pilot is trying to make horizontal headway, from 0 to 1. */
static double effort_of(const TreadPilot *pilot, const TreadMover *mover, Vec3 move) {
    if (pilot->has_arrived || makes_vertical_headway(pilot, mover)) {
        return 0;
    }
    return vec_length(move);
}

/* Moves the pilot on along its route, and returns its steering for this tick. */
static Steering advance(TreadPilot *pilot, const TreadRoute *route, const TreadMover *mover,
                        double dt) {
    TreadPilotMemory *memory = &pilot->memory;
    TreadMover body = *mover; /* The mover as it will be after any loop_shift. */
    bool jumps = memory->is_on_path && tr_find_place(pilot, route, &body);
    if (!memory->has_started) {
        tr_begin_segment(pilot, body.position, route->points[pilot->next].position);
    }
    jumps = jumps || pass_waypoints(pilot, route, &body, dt);
    const double throttle = approach_stop(pilot, route, &body);
    if (memory->stalled > BLOCKED_TIME && !pilot->has_arrived &&
        (!memory->is_on_path || tr_may_jump_clear(pilot, &body))) {
        jumps = true;
        memory->stalled = 0;
        memory->has_gone_back = false;
    }
    const bool stops = is_on_last_segment(pilot, route);
    Steering steering = memory->is_on_path ? tr_follow_path(pilot, route, &body, stops)
                                           : tr_follow_segment(pilot, &body, stops);
    steering.move = vec_scale(steering.move, throttle);
    steering.jumps = jumps;
    memory->leap_left = jumps && memory->is_on_path ? MAX_LEAP_TIME : 0;
    tr_track_progress(pilot, &body, effort_of(pilot, &body, steering.move) * dt);
    /* To stand still short of the end is to wait under or over a point. */
    pilot->is_blocked |= memory->is_on_path && body.ground.touching && !pilot->has_arrived &&
                         vec_is_zero(steering.move);
    return steering;
}

/* In a leap the pilot keeps its segment, since a path that is found in mid-air may start on either
 * side of the gap. */
static Steering steer(TreadPilot *pilot, const TreadRoute *route, const TreadMover *mover,
                      double dt) {
    pilot->has_looped = false;
    const bool is_leaping = goes_on_leaping(pilot, mover, dt);
    Steering steering =
        is_leaping ? tr_follow_segment(pilot, mover, true) : advance(pilot, route, mover, dt);
    /* A path that waits for a landing has no leg to its first point, so its first leg's actions
     * hold. */
    const TreadWaypoint *next =
        &route->points[pilot->memory.must_join && route->count > 1 ? 1 : pilot->next];
    steering.holds_jump = is_leaping;
    steering.sprint = next->sprint;
    steering.crouch = next->crouch;
    steering.carry = next->carry && !pilot->has_arrived;
    return steering;
}

TreadStatus tread_pilot_follow(TreadPilot *pilot, const TreadRoute *route, const TreadMover *mover,
                               TreadLook look, TreadInput *input, double dt) {
    REQUIRE(input);
    TRY(tr_check_pilot(pilot, mover, look, dt));
    TRY(tr_check_route(route, pilot->next));
    tr_press_steering(pilot, mover, steer(pilot, route, mover, dt), look, input);
    return success();
}

TreadStatus tread_pilot_steer(TreadPilot *pilot, const TreadRoute *route, const TreadMover *mover,
                              TreadWalkerCommand *command, double dt) {
    REQUIRE(command);
    TRY(tr_check_pilot(pilot, mover, (TreadLook){command->yaw, command->pitch}, dt));
    TRY(tr_check_route(route, pilot->next));
    tr_command_steering(pilot, mover, steer(pilot, route, mover, dt), command, dt);
    return success();
}

TreadStatus tread_pilot_reroute(TreadPilot *pilot) {
    REQUIRE(pilot);
    pilot->next = 0;
    pilot->memory.is_on_path = pilot->memory.must_join = true;
    return success();
}

TreadStatus tread_pilot_chase(TreadPilot *pilot, TreadVec3 target, const TreadMover *mover,
                              TreadWalkerCommand *command, double dt) {
    REQUIRE(pilot);
    REQUIRE(command);
    if (!vec_is_valid(target)) {
        return bad_value("a pilot's target" MUST_BE_FINITE);
    }
    const TreadWaypoint point = {target, .sprint = command->sprint.held,
                                 .crouch = command->crouch.held};
    const TreadButton grab = command->grab;
    TreadPilot next = *pilot;
    TRY(tread_pilot_reroute(&next));
    TRY(tread_pilot_steer(&next, &(TreadRoute){.points = &point, .count = 1}, mover, command, dt));
    command->grab = grab;
    *pilot = next;
    return success();
}
