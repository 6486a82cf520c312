/* The driver's tick: note its progress, look ahead, and then drive on or back out. */
#include "base/trig.h"
#include "mover/checks.h"
#include "pilot/steering.h"
#include "pilot/trial.h"

/* Seconds between looks ahead. Each car adds a little by its id, so that not all look in one tick.
 */
#define PLAN_SECONDS 0.2

/* Lanes that it tries on each side of its own, in widths of the car. */
static const double LANES_ASIDE[] = {0.7, 1.4, 2.2, 3.2, 4.5, 6.5, 9};

/* To pass a car that is under way, it tries only this many of them. */
#define PASSING_LANES 3U

/* With no clear lane it still goes this fast, in m/s, and so finds out whether it is stuck. */
#define CREEP_SPEED 2.0

/* It is stuck if it has not gained this share of its length in this many seconds. */
#define LEAST_GAIN 0.25
#define STUCK_SECONDS 1.5

/* It backs out for this long, and half as long again at each attempt. */
#define BACKING_SECONDS 1.2
#define BACKING_SPEED 3.0 /* m/s */

/* Whatever happens, it has done with backing out when it has been stalled for this long. */
#define LONGEST_BACKING 8.0

/* It is lost after this many attempts, unless it gets this many lengths farther between two. */
#define MAX_ATTEMPTS 4
#define FREED_LENGTHS 3.0

/* A wanderer tries this many lines, each this many lengths of the car long. */
#define LINES_TRIED 8
#define LINE_LENGTHS 60.0
#define WANDER_SPEED 12.0 /* m/s */

/* Stuck, it takes a line this far round, so that backing out turns it and is no mere retreat. */
#define TURN_AWAY (120 * TREAD_DEGREES)

TreadDriver tread_default_driver(void) { return (TreadDriver){.daring = 0.7, .top_speed = 1000}; }

/* Of two with one verdict, the new must be clear for a car's length more. */
static bool is_better(const Driving *driving, Trial trial, Trial best) {
    return trial.verdict != best.verdict ? trial.verdict > best.verdict
                                         : trial.clear - driving->tuning->length > best.clear;
}

static void heed(TreadDriver *driver, Trial trial) {
    driver->memory.clear_until = min_d(driver->progress.distance + trial.clear, DBL_MAX);
    driver->memory.faces_a_fall = trial.verdict == LANE_ENDS_IN_A_FALL;
}

typedef struct Choice {
    double lane;
    Trial trial;
} Choice;

static TreadStatus consider(const Driving *driving, const Traffic *traffic, double lane,
                            Choice *best) {
    Trial trial;
    if (best->trial.verdict != LANE_IS_CLEAR) {
        TRY(tr_try_lane(driving, traffic, lane, &trial));
        if (is_better(driving, trial, best->trial)) {
            *best = (Choice){lane, trial};
        }
    }
    return success();
}

/* Its own lane comes first, and then the side that it is already on, so that it does not dither. */
static TreadStatus choose_lane(const Driving *driving, const Traffic *traffic) {
    TreadDriver *driver = driving->driver;
    const double side = driver->progress.offset < driver->lane ? -1 : 1;
    const double kept = driver->memory.chosen_lane != driver->lane
                            ? driver->memory.chosen_lane - driver->lane
                            : side;
    const double width = kept < 0 ? -driving->tuning->width : driving->tuning->width;
    Choice best = {driver->lane, {LANE_ENDS_IN_A_FALL, -DBL_MAX}};
    TRY(consider(driving, traffic, driver->lane, &best));
    if (driver->memory.chosen_lane != driver->lane) {
        TRY(consider(driving, traffic, driver->memory.chosen_lane, &best));
    }
    for (size_t i = 0;
         i < (best.trial.verdict <= LANE_IS_BLOCKED ? sizeof LANES_ASIDE / sizeof *LANES_ASIDE
                                                    : PASSING_LANES);
         i++) {
        TRY(consider(driving, traffic, driver->lane + LANES_ASIDE[i] * width, &best));
        TRY(consider(driving, traffic, driver->lane - LANES_ASIDE[i] * width, &best));
    }
    driver->memory.chosen_lane = best.lane;
    heed(driver, best.trial);
    return success();
}

static void start_afresh(TreadDriver *driver) {
    driver->memory.chosen_lane = driver->lane;
    driver->memory.clear_until = DBL_MAX;
    driver->memory.best = -DBL_MAX;
    driver->memory.plan_left = driver->memory.stalled = driver->memory.backing_left = 0;
}

/* Makes a wanderer's route the line that it remembers. */
static void lay_line(const Driving *driving) {
    for (int i = 0; i < 2; i++) {
        driving->line[i] = (TreadWaypoint){driving->driver->memory.line[i], .speed = WANDER_SPEED};
    }
}

static void begin_line(const Driving *driving, double yaw) {
    TreadDriver *driver = driving->driver;
    const SinCos turn = tr_sin_cos(yaw);
    const Vec3 way = axes_to_parent(&driving->track.axes, vec(-turn.sin, 0, -turn.cos));
    const Vec3 here = driving->car->position;
    driver->memory.line[0] = here;
    driver->memory.line[1] = vec_add_scaled(here, way, LINE_LENGTHS * driving->tuning->length);
    lay_line(driving);
    driver->progress = (TreadProgress){0};
    tr_track_follow(&driving->track, &driver->progress, here);
}

/* A wanderer keeps its line while that is clear, and then takes the best of a few at random. */
static TreadStatus choose_line(const Driving *driving, const Traffic *traffic) {
    TreadDriver *driver = driving->driver;
    Trial best;
    TRY(tr_try_lane(driving, traffic, driver->lane, &best));
    const double gone = driver->progress.distance / (LINE_LENGTHS * driving->tuning->length);
    TreadDriver chosen = *driver;
    best = gone > 0.5 ? (Trial){LANE_ENDS_IN_A_FALL, -DBL_MAX} : best;
    for (int i = 0; i < LINES_TRIED && best.verdict != LANE_IS_CLEAR; i++) {
        Trial trial;
        begin_line(driving, driving->car->yaw +
                                (tr_random_angle(&chosen.seed) - TREAD_PI) * (i + 1) / LINES_TRIED);
        TRY(tr_try_lane(driving, traffic, driver->lane, &trial));
        if (is_better(driving, trial, best)) {
            best = trial;
            driver->seed = chosen.seed;
            chosen = *driver;
        }
    }
    *driver = chosen;
    lay_line(driving);
    heed(driver, best);
    driver->memory.attempts =
        best.verdict == LANE_IS_CLEAR && driver->memory.stalled == 0 ? 0 : driver->memory.attempts;
    return success();
}

static TreadStatus look_ahead(const Driving *driving, double dt) {
    TreadDriver *driver = driving->driver;
    driver->memory.plan_left -= dt;
    if (driver->memory.plan_left > 0 || !driving->car->ground.touching) {
        return success();
    }
    driver->memory.plan_left = PLAN_SECONDS * (1 + (double)(driving->car->id % 8) / 16);
    Traffic traffic;
    TRY(tr_see_traffic(driving, tr_horizon(driving), &traffic));
    return is_wandering(driving) ? choose_line(driving, &traffic) : choose_lane(driving, &traffic);
}

/* Coming back to the route is progress too, and any way is for a wanderer. */
static double progress_made(const Driving *driving) {
    const TreadDriver *driver = driving->driver;
    const double astray = fabs(driver->progress.offset - driver->memory.chosen_lane);
    return is_wandering(driving) ? driving->car->motion.ground_distance
                                 : driver->progress.distance - astray / 2;
}

static void judge_progress(const Driving *driving, double dt) {
    TreadDriver *driver = driving->driver;
    const double length = driving->tuning->length;
    const double progress = progress_made(driving);
    driver->memory.stalled += dt;
    const double gain = min_d(LEAST_GAIN * length, driver->top_speed * STUCK_SECONDS / 4);
    if (progress > driver->memory.best + gain || driver->has_arrived || gain == 0) {
        driver->memory.best = progress;
        driver->memory.stalled = 0;
    }
    if (progress > driver->memory.stuck_at + FREED_LENGTHS * length) {
        driver->memory.attempts = 0;
    }
    if (driver->memory.stalled > STUCK_SECONDS && driver->memory.backing_left <= 0) {
        driver->memory.backing_left =
            BACKING_SECONDS * (1 + 0.5 * (driver->memory.attempts % MAX_ATTEMPTS));
        driver->memory.stuck_at = progress;
        driver->memory.attempts++;
        if (is_wandering(driving)) {
            begin_line(driving, driving->car->yaw + TURN_AWAY);
        }
    }
    driver->is_lost = driver->memory.attempts > MAX_ATTEMPTS;
}

/* In reverse the opposite lock turns it the same way. */
static TreadStatus back_out(const Driving *driving, double steer, double dt,
                            TreadCarCommand *command) {
    TreadDriver *driver = driving->driver;
    const bool is_rolling_on =
        driving->car->speed > CREEP_SPEED / 2 && driving->car->ground.touching;
    bool falls = false;
    *command = (TreadCarCommand){.brake = driving->car->speed > -BACKING_SPEED,
                                 .steer = is_rolling_on ? steer : -steer};
    if (!is_rolling_on) {
        TRY(tr_try_backing(driving, *command, &falls));
    }
    driver->memory.backing_left -= is_rolling_on ? dt / 4 : dt;
    if (driver->memory.backing_left <= 0 || falls) {
        /* It stops before it starts afresh, or the rest of its rolling back would count against it.
         */
        driver->memory.backing_left = DBL_MIN;
        *command = (TreadCarCommand){.throttle = 1};
        if (driving->car->speed >= 0 || driver->memory.stalled > LONGEST_BACKING) {
            start_afresh(driver);
        }
    }
    return success();
}

/* It comes up to a wall at a creep, and stops short of an edge. */
static double speed_for_way(const Driving *driving) {
    const TreadDriver *driver = driving->driver;
    const double margin = driver->memory.faces_a_fall
                              ? driving->tuning->length + fabs(driving->car->speed) * PLAN_SECONDS
                              : 0;
    const double room = clamp(driver->memory.clear_until - driver->progress.distance - margin, 0,
                              TREAD_MAX_COORDINATE);
    return (driver->memory.faces_a_fall ? 0 : CREEP_SPEED) +
           sqrt(2 * tr_braking(driving, driving->car) * room);
}

static TreadStatus drive(const Driving *driving, double dt, TreadCarCommand *command) {
    TreadDriver *driver = driving->driver;
    const TreadCar *car = driving->car;
    tr_track_follow(&driving->track, &driver->progress, car->position);
    const Cursor here = tr_cursor_at(&driving->track, &driver->progress);
    driver->has_arrived = cursor_is_on_last_line(&driving->track, &here) &&
                          here.length - here.along < driving->tuning->length;
    judge_progress(driving, dt);
    if (driver->memory.backing_left > 0) {
        return back_out(driving,
                        tr_steer_for(driving, car, &driver->progress, driver->memory.chosen_lane),
                        dt, command);
    }
    TRY(look_ahead(driving, dt));

    const double speed =
        min_d(tr_safe_speed(driving, car, &driver->progress), speed_for_way(driving));
    *command = tr_pedals_for(car, driving->tuning, driver->has_arrived ? 0 : speed);
    command->steer = tr_steer_for(driving, car, &driver->progress, driver->memory.chosen_lane);
    command->handbrake.held = (driver->has_arrived || speed == 0) && car->speed < CREEP_SPEED;
    return success();
}

static TreadStatus check_driver(const TreadDriver *driver) {
    REQUIRE(driver);
    if (!within(driver->daring, 0.1, 1) || !within(driver->top_speed, 0, TREAD_MAX_COORDINATE) ||
        !within(fabs(driver->lane), 0, TREAD_MAX_COORDINATE)) {
        return bad_value("a driver's daring must be from 0.1 to 1, its top_speed not negative and "
                         "its lane finite; start from tread_default_driver");
    }
    return success();
}

TreadStatus tread_driver_step(TreadDriver *driver, const TreadRoute *route, const TreadCar *car,
                              const TreadCarTuning *tuning, TreadQuery *query, double dt,
                              TreadCarCommand *command) {
    TRY(check_driver(driver));
    TRY(tr_car_check(car, tuning, query));
    REQUIRE(command);
    TRY(accept_dt(&dt));
    TreadDriver next = *driver;
    TreadWaypoint ends[2];
    const TreadRoute line = {.points = ends, .count = 2};
    const Driving driving = {
        &next, track_of(route != NULL ? route : &line, car), car, tuning, query, ends};
    lay_line(&driving);
    const bool has_line = !vec_is_zero(vec_sub(next.memory.line[1], next.memory.line[0]));
    if (!next.progress.has_started || next.memory.teleports != car->motion.teleports ||
        has_line != (route == NULL)) {
        next.memory.line[0] = next.memory.line[1] = vec_all(0);
        next.progress = has_line ? (TreadProgress){0} : next.progress;
        start_afresh(&next);
        next.memory.teleports = car->motion.teleports;
        next.memory.attempts = 0;
        if (route == NULL) {
            begin_line(&driving, car->yaw);
        }
    }
    TRY(tr_check_progress(&next.progress, driving.track.route, car));
    TreadCarCommand made;
    TRY(drive(&driving, dt, &made));
    *driver = next;
    *command = made;
    return success();
}
