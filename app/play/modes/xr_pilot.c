#include "play/modes/xr_pilot.h"
#include "levels/climbing_wall.h"
#include "levels/load.h"
#include "play/modes/xr_hands.h"
#include "play/session/cues.h"

/* These times are in s. A tour that is held up for MAX_STOP_TIME starts again. */
#define AIM_TIME 0.7
#define SNAP_INTERVAL 0.35
#define WANDER_TIME 5.0
#define MAX_STOP_TIME 30.0

/* The look stick's deflection for each radian of error in the gaze. */
#define LOOK_GAIN 2.0

/* The gaze is on its target within this angle, and the head turns this far before a snap turn. */
#define ON_TARGET (4 * TREAD_DEGREES)
#define MAX_HEAD_TURN (25 * TREAD_DEGREES)

/* A stop is reached within this many metres. */
#define ARRIVED 0.15

/* A wanderer does not teleport to face a wall within this many metres. */
#define WALL_DISTANCE 2.5

typedef enum Means { BY_STICK, BY_TELEPORT, BY_HAND } Means;

typedef struct Stop {
    Means means;
    TreadVec3 feet;
} Stop;

/* The tour takes in the stairs, the climbing wall, the ladder and the pool. */
static const Stop TOUR[] = {
    {BY_TELEPORT, {-14, 0, 8}},
    {BY_STICK, {-14, 1.8, 3.5}},
    {BY_TELEPORT, {CLIMBING_WALL_X + 3, 0, CLIMBING_WALL_Z}},
    {BY_STICK, {CLIMBING_WALL_X + 0.35, 0, CLIMBING_WALL_Z}},
    {BY_HAND, {CLIMBING_WALL_X, CLIMBING_WALL_HEIGHT, CLIMBING_WALL_Z}},
    {BY_TELEPORT, {-14, 1.8, 0}},
    {BY_TELEPORT, {-7, 0, 2}},
    {BY_TELEPORT, {1, 0, 2}},
    {BY_TELEPORT, {8, 0, -1}},
    {BY_TELEPORT, {11, 0, -8}},
    {BY_TELEPORT, {18, 0, -11.5}},
    {BY_STICK, {20, 0, -11}},
    {BY_STICK, {20, 5, -7.5}},
    {BY_STICK, {20, 2.6, 1.8}},
    {BY_STICK, {20, 0, 8.5}},
    {BY_TELEPORT, {13, 0, 11}},
    {BY_TELEPORT, {6, 0, 11}},
    {BY_TELEPORT, {-1, 0, 11}},
    {BY_TELEPORT, {-8, 0, 11}},
    {BY_TELEPORT, {-14, 0, 14}},
};

static void press(Session *session, const char *action, double strength) {
    tread_input_press(&session->controls.input, action, fmin(fmax(strength, 0), 1));
}

static void press_axis(Session *session, const char *negative, const char *positive, double value) {
    press(session, negative, -value);
    press(session, positive, value);
}

static double gaze_yaw(const Session *session) {
    return session->game.rig.yaw + session->room.current.gaze.yaw;
}

/* Makes a snap turn if the head, which has yet to turn left by `error`, would end far round. */
static void snap_toward(Session *session, double error) {
    XrPilot *pilot = &session->room.pilot;
    const double head_yaw = session->room.current.gaze.yaw + error;
    if (pilot->turn_time > SNAP_INTERVAL && fabs(error) > MAX_HEAD_TURN && head_yaw * error > 0 &&
        fabs(head_yaw) > MAX_HEAD_TURN) {
        press_axis(session, "turn_left", "turn_right", error > 0 ? -1 : 1);
        pilot->turn_time = 0;
    }
}

/* Turns the gaze to a pitch and toward a point, and returns the angle that is left, in rad. */
static double look_toward(Session *session, TreadVec3 point, double pitch) {
    const TreadVec3 offset = tread_sub(point, session->game.rig.eyes);
    const double yaw_error =
        remainder(atan2(-offset.x, -offset.z) - gaze_yaw(session), 2 * TREAD_PI);
    const double pitch_error = pitch - session->room.current.gaze.pitch;
    /* The head leaves most of a wide turn to the snap turns. */
    const double head_part = fabs(yaw_error) > MAX_HEAD_TURN ? copysign(0.1, yaw_error) : yaw_error;
    press_axis(session, "look_right", "look_left", LOOK_GAIN * head_part);
    press_axis(session, "look_down", "look_up", LOOK_GAIN * pitch_error);
    snap_toward(session, yaw_error);
    return hypot(yaw_error, pitch_error);
}

static double distance_to(const Session *session, TreadVec3 point) {
    const TreadVec3 offset = tread_sub(point, session->game.rig.mover.position);
    return hypot(offset.x, offset.z);
}

/* Call this in each tick of an aim. The teleport button is down until `aim_time` is 0 again. */
static void aim(Session *session) {
    XrPilot *pilot = &session->room.pilot;
    pilot->aim_time += 1 / session->game.settings.hz;
    pilot->aim_time = pilot->aim_time < AIM_TIME ? pilot->aim_time : 0;
}

/* Each of the next three functions returns whether the rig has reached the stop. */
static bool walk_to(Session *session, TreadVec3 feet) {
    const bool is_on_ladder = session->game.rig.gait == TREAD_CLIMBING;
    const double error = look_toward(session, feet, (is_on_ladder ? 60 : -10) * TREAD_DEGREES);
    press(session, "forward", is_on_ladder || error < 2 * MAX_HEAD_TURN);
    return distance_to(session, feet) < ARRIVED;
}

static bool teleport_to(Session *session, TreadVec3 feet) {
    const TreadXr *rig = &session->game.rig;
    /* This is the flatter of the two launch angles that take a projectile to the feet. */
    const double range = session->game.settings.tunings.xr.teleport_range;
    const double run = distance_to(session, feet);
    const double rise =
        feet.y - rig->origin.position.y - hand_position(&session->room.current, 1)->y;
    const double pitch = atan2(range - sqrt(fmax(range * (range - 2 * rise) - run * run, 0)), run);
    const bool has_arrived = rig->events & TREAD_EVENT_TELEPORT;
    if (!has_arrived && (look_toward(session, feet, pitch) < 2 * ON_TARGET || rig->is_aiming)) {
        aim(session);
    }
    return has_arrived;
}

/* Climbs hand over hand, and lets go once the eyes are over the top. */
static bool climb_to(Session *session, TreadVec3 top) {
    const TreadXr *rig = &session->game.rig;
    XrPilot *pilot = &session->room.pilot;
    const TreadVec3 beyond = {top.x - 1, top.y, rig->eyes.z};
    const double rise = top.y - rig->eyes.y;
    if (rig->gait == TREAD_MANTLING || rig->mover.position.y > top.y - ARRIVED) {
        look_toward(session, beyond, -10 * TREAD_DEGREES);
        return rig->mover.ground.touching;
    }
    const bool is_stroke_over =
        rig->holds[pilot->hand].is_held && rig->holds[pilot->hand].point.y < rig->eyes.y - 0.4;
    if (is_stroke_over && rise < 0) {
        return false;
    }
    pilot->hand ^= is_stroke_over;
    const double pitch = atan2(fmin(fmax(rise - 0.1, -0.1), 0.3), fabs(rig->eyes.x - top.x));
    const bool is_on_target = look_toward(session, beyond, pitch) < ON_TARGET;
    const bool has_hold = rig->holds[pilot->hand].is_held;
    pilot->grips[pilot->hand] = has_hold || is_on_target;
    pilot->grips[1 - pilot->hand] = !has_hold && rig->holds[1 - pilot->hand].is_held;
    press(session, "forward", has_hold);
    return false;
}

static void tour(Session *session) {
    XrPilot *pilot = &session->room.pilot;
    const Stop *stop = &TOUR[pilot->stop];
    const bool can_teleport = session->game.settings.tunings.xr.teleport_range > 0;
    if (stop->means == BY_HAND                       ? climb_to(session, stop->feet)
        : stop->means == BY_TELEPORT && can_teleport ? teleport_to(session, stop->feet)
                                                     : walk_to(session, stop->feet)) {
        pilot->stop = (pilot->stop + 1) % (sizeof TOUR / sizeof *TOUR);
        pilot->stop_time = 0;
    } else if (pilot->stop_time > MAX_STOP_TIME) {
        cue_respawn(&session->game);
    }
}

static bool is_wall_ahead(const Session *session, TreadVec3 eyes) {
    const TreadVec3 ahead = tread_rotate(tread_look_rotation((TreadLook){gaze_yaw(session), 0}),
                                         tread_vec3(0, 0, -WALL_DISTANCE));
    TreadHit hit = {0};
    tread_cast_ray(session->view_query, eyes, ahead, session->game.rig.mover.filter, &hit);
    return hit.found;
}

/* Returns whether a teleport now would land at about this height, and not at a wall. */
static bool has_good_target(const Session *session) {
    const TreadXr *rig = &session->game.rig;
    TreadXrArc arc = {0};
    tread_xr_aim(rig, &session->game.settings.tunings.xr, &session->room.current.command,
                 session->view_query, &arc);
    const TreadVec3 jump = tread_sub(arc.feet, rig->mover.position);
    return arc.verdict == TREAD_XR_CAN_LAND && fabs(jump.y) < 1 &&
           !is_wall_ahead(session, tread_add(rig->eyes, jump));
}

static void wander(Session *session) {
    Game *game = &session->game;
    XrPilot *pilot = &session->room.pilot;
    const bool is_free = game->route.count == 0;
    if (pilot->aim_time > 0 ||
        (is_free && pilot->stop_time > WANDER_TIME && has_good_target(session))) {
        pilot->stop_time = 0;
        aim(session);
        return;
    }
    autopilot_tick(&session->autopilot, game,
                   (TreadLook){gaze_yaw(session), session->room.current.gaze.pitch},
                   &session->controls.input);
    const TreadStick stick =
        tread_input_stick(&session->controls.input, "left", "right", "back", "forward");
    snap_toward(session, atan2(-stick.right, stick.forward));
}

void xr_pilot_tick(Session *session) {
    const TreadXr *rig = &session->game.rig;
    XrPilot *pilot = &session->room.pilot;
    if (!pilot->is_active && !session->autopilot.is_active) {
        return;
    }
    tread_pilot_release(&session->controls.input);
    press_axis(session, "turn_left", "turn_right", 0);
    pilot->grips[0] = pilot->grips[1] = false;
    const uint32_t own_teleports = rig->events & TREAD_EVENT_TELEPORT ? 1 : 0;
    if (!session->autopilot.is_active ||
        rig->motion.teleports != pilot->teleports + own_teleports) {
        *pilot = (XrPilot){0}; /* A respawn starts the tour again. */
    }
    pilot->is_active = session->autopilot.is_active;
    pilot->teleports = rig->motion.teleports;
    pilot->stop_time += 1 / session->game.settings.hz;
    pilot->turn_time += 1 / session->game.settings.hz;
    if (pilot->is_active) {
        (is_park(&session->game.settings) ? tour : wander)(session);
    }
    press(session, "teleport", pilot->aim_time > 0);
    press(session, grip_action(0), pilot->grips[0]);
    press(session, grip_action(1), pilot->grips[1]);
}
