/* The AI driver's step: update its progress, plan a lane, and then drive on or reverse. */
#include "base/trig.h"
#include "car/check.h"
#include "mover/checks.h"
#include "pilot/bounds.h"
#include "pilot/wanderer.h"

/* The time between plans, in s. Each car adds a little by its id, so that not all plan in the same
 * tick. */
#define PLAN_SECONDS 0.2

/* The lanes that a driver tries on each side of its own, in car widths. */
static const double LANE_OFFSETS[] = {0.7, 1.4, 2.2, 3.2, 4.5, 6.5, 9};

/* To overtake a moving car, the driver tries only this many of the LANE_OFFSETS. */
#define PASSING_LANES 3U

/* A car is stuck if it has not advanced by this fraction of its length in this many seconds. */
#define MIN_PROGRESS_LENGTHS 0.25
#define STUCK_SECONDS 1.5

/* A stuck car reverses for this time, in s, and each further attempt adds half of that time. */
#define REVERSE_SECONDS 1.2

/* The time between a reversing driver's looks behind, in s. */
#define REVERSE_PLAN_SECONDS 0.7

/* After reversing, the driver waits for the car to stop, but not once it has been stalled for this
 * long, in s. */
#define MAX_STALL_SECONDS 8.0

/* A driver is lost after this many attempts, unless it advances this many car lengths between two
 * of them. */
#define MAX_ATTEMPTS 4
#define UNSTUCK_LENGTHS 3.0

/* A stuck wanderer picks a segment at this angle to its facing, so that reversing also turns the
 * car away. */
#define STUCK_TURN_ANGLE (120 * TREAD_DEGREES)

TreadDriver tread_default_driver(void) { return (TreadDriver){.daring = 0.7, .top_speed = 1000}; }

/* A wanderer often turns away from its segment's direction, so it goes by the ground covered. */
static double distance_covered(const DriverContext *context) {
    return is_wandering(context) ? context->car->motion.ground_distance
                                 : context->driver->progress.distance;
}

static void store_result(const DriverContext *context, RolloutResult result) {
    TreadDriver *driver = context->driver;
    driver->memory.clear_until = min_d(distance_covered(context) + result.clear_distance, DBL_MAX);
    driver->memory.faces_a_fall = result.rating == LANE_ENDS_IN_A_FALL;
}

typedef struct LaneChoice {
    double lane;
    RolloutResult result;
} LaneChoice;

static TreadStatus try_lane(const DriverContext *context, const Traffic *traffic, double lane,
                            LaneChoice *best) {
    RolloutResult result;
    if (best->result.rating != LANE_IS_CLEAR) {
        TRY(tr_roll_out_lane(context, traffic, lane, &result));
        if (is_better(context, result, best->result)) {
            *best = (LaneChoice){lane, result};
        }
    }
    return success();
}

/* The driver's own lane is tried first, and then the side that the car is already on, so that the
 * choice does not oscillate. */
static TreadStatus choose_lane(const DriverContext *context, const Traffic *traffic) {
    TreadDriver *driver = context->driver;
    const double side = driver->progress.offset < driver->lane ? -1 : 1;
    const double preferred_side = driver->memory.chosen_lane != driver->lane
                                      ? driver->memory.chosen_lane - driver->lane
                                      : side;
    const double width = preferred_side < 0 ? -context->tuning->width : context->tuning->width;
    LaneChoice best = {driver->lane, {LANE_ENDS_IN_A_FALL, -DBL_MAX}};
    TRY(try_lane(context, traffic, driver->lane, &best));
    if (driver->memory.chosen_lane != driver->lane) {
        TRY(try_lane(context, traffic, driver->memory.chosen_lane, &best));
    }
    for (size_t i = 0;
         i < (best.result.rating <= LANE_IS_BLOCKED ? sizeof LANE_OFFSETS / sizeof *LANE_OFFSETS
                                                    : PASSING_LANES);
         i++) {
        TRY(try_lane(context, traffic, driver->lane + LANE_OFFSETS[i] * width, &best));
        TRY(try_lane(context, traffic, driver->lane - LANE_OFFSETS[i] * width, &best));
    }
    driver->memory.chosen_lane = bounded(best.lane);
    store_result(context, best.result);
    return success();
}

static void reset_plan(TreadDriver *driver) {
    driver->memory.chosen_lane = driver->lane;
    driver->memory.clear_until = DBL_MAX;
    driver->memory.best = -DBL_MAX;
    driver->memory.trace.count = 0;
    driver->memory.search_left = 0;
    driver->memory.plan_left = driver->memory.stalled = driver->memory.backing_left = 0;
}

static TreadStatus choose_wander_segment(const DriverContext *context, const Traffic *traffic) {
    TreadDriver *driver = context->driver;
    RolloutResult best;
    TRY(tr_choose_wander_segment(context, traffic, &best));
    store_result(context, best);
    driver->memory.attempts =
        best.rating == LANE_IS_CLEAR && driver->memory.stalled == 0 ? 0 : driver->memory.attempts;
    return success();
}

static TreadStatus plan(const DriverContext *context, double dt) {
    TreadDriver *driver = context->driver;
    driver->memory.plan_left -= dt;
    driver->memory.search_left = max_d(driver->memory.search_left - dt, 0);
    if (driver->memory.plan_left > 0 || !context->car->ground.touching) {
        return success();
    }
    driver->memory.plan_left = PLAN_SECONDS * (1 + (double)(context->car->id % 8) / 16);
    Traffic traffic;
    TRY(tr_find_traffic(context, tr_planning_distance(context), &traffic));
    return is_wandering(context) ? choose_wander_segment(context, &traffic)
                                 : choose_lane(context, &traffic);
}

/* Returning to the lane counts as progress too. For a wanderer, driving in any direction counts. */
static double progress_score(const DriverContext *context) {
    const TreadDriver *driver = context->driver;
    const double lane_error = fabs(driver->progress.offset - driver->memory.chosen_lane);
    return is_wandering(context) ? context->car->motion.ground_distance
                                 : driver->progress.distance - lane_error / 2;
}

static void detect_stuck(const DriverContext *context, double dt) {
    TreadDriver *driver = context->driver;
    const double length = context->tuning->length;
    const double progress = progress_score(context);
    driver->memory.stalled += dt;
    const double min_gain =
        min_d(MIN_PROGRESS_LENGTHS * length, driver->top_speed * STUCK_SECONDS / 4);
    if (progress > driver->memory.best + min_gain || driver->has_arrived || min_gain == 0) {
        driver->memory.best = progress;
        driver->memory.stalled = 0;
    }
    if (progress > driver->memory.stuck_at + UNSTUCK_LENGTHS * length) {
        driver->memory.attempts = 0;
    }
    if (driver->memory.stalled > STUCK_SECONDS && driver->memory.backing_left <= 0) {
        driver->memory.backing_left =
            REVERSE_SECONDS * (1 + 0.5 * (driver->memory.attempts % MAX_ATTEMPTS));
        driver->memory.stuck_at = progress;
        driver->memory.plan_left = 0;
        driver->memory.attempts++;
        if (is_wandering(context)) {
            tr_begin_wander_segment(context, context->car->yaw + STUCK_TURN_ANGLE);
        }
    }
    driver->is_lost = driver->memory.attempts > MAX_ATTEMPTS;
}

/* While the car still rolls forward, it steers as it would going forward. */
static TreadStatus reverse(const DriverContext *context, double dt, TreadCarCommand *command) {
    TreadDriver *driver = context->driver;
    const bool is_rolling_forward =
        context->car->speed > CREEP_SPEED / 2 && context->car->ground.touching;
    *command = tr_reverse_command(context, context->car, &driver->progress);
    command->steer = is_rolling_forward ? -command->steer : command->steer;
    driver->memory.plan_left -= driver->memory.plan_left > 0 ? dt : 0;
    if (!is_rolling_forward && driver->memory.plan_left <= 0 && context->car->ground.touching &&
        driver->memory.backing_left > dt) {
        driver->memory.plan_left = REVERSE_PLAN_SECONDS;
        TRY(tr_roll_out_reverse(context, REVERSE_PLAN_SECONDS, &driver->memory.backing_left));
    }
    driver->memory.backing_left -= is_rolling_forward ? dt / 4 : dt;
    if (driver->memory.backing_left <= 0) {
        /* Stop the car before resetting the plan, or its remaining roll backward would count as
         * lost progress. */
        driver->memory.backing_left = DBL_MIN;
        *command = (TreadCarCommand){.throttle = 1};
        if (context->car->speed >= 0 || driver->memory.stalled > MAX_STALL_SECONDS) {
            reset_plan(driver);
        }
    }
    return success();
}

/* The car approaches a wall at creeping speed, and stops short of a cliff. A wanderer meets walls
 * all the time and is in no hurry, so it allows for the lag of its pedals too. */
static double speed_for_obstacle(const DriverContext *context) {
    const TreadDriver *driver = context->driver;
    const double speed = fabs(context->car->speed);
    const double pedal_lag = is_wandering(context) ? speed * PEDAL_SECONDS : 0;
    const double margin =
        driver->memory.faces_a_fall ? context->tuning->length + speed * PLAN_SECONDS : pedal_lag;
    const double stopping_distance = clamp(
        driver->memory.clear_until - distance_covered(context) - margin, 0, TREAD_MAX_COORDINATE);
    return (driver->memory.faces_a_fall ? 0 : CREEP_SPEED) +
           sqrt(2 * tr_braking_deceleration(context, context->car) * stopping_distance);
}

static TreadStatus drive(const DriverContext *context, double dt, TreadCarCommand *command) {
    TreadDriver *driver = context->driver;
    const TreadCar *car = context->car;
    tr_path_update_progress(&context->path, &driver->progress, car->position);
    const PathCursor here = tr_cursor_at(&context->path, &driver->progress);
    driver->has_arrived = cursor_is_on_last_segment(&context->path, &here) &&
                          here.length - here.along < context->tuning->length;
    detect_stuck(context, dt);
    if (driver->memory.backing_left > 0) {
        return reverse(context, dt, command);
    }
    TRY(plan(context, dt));

    const double speed = min_d(tr_safe_speed(context, car, &driver->progress),
                               max_d(speed_for_obstacle(context), tr_least_speed(context, car)));
    *command = tr_pedals_for(car, context->tuning, driver->has_arrived ? 0 : speed);
    command->steer = tr_steer_for(context, car, &driver->progress, driver->memory.chosen_lane);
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
    if (driver->memory.trace.count > TREAD_MAX_TRACE_MARKS) {
        return bad_value("the driver's memory has been overwritten: it is read only");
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
    TreadWaypoint wander_points[2];
    const TreadRoute wander_route = {.points = wander_points, .count = 2};
    RoutePath path = route_path_of(route != NULL ? route : &wander_route, car);
    path.is_spatial = route != NULL && (tuning->stick_speed > 0 || is_away_from_home(car));
    const DriverContext context = {&next, path, car, tuning, query, wander_points};
    tr_load_wander_route(&context);
    const bool has_wander_segment = !vec_is_zero(vec_sub(next.memory.line[1], next.memory.line[0]));
    if (!next.progress.has_started || next.memory.teleports != car->motion.teleports ||
        has_wander_segment != (route == NULL)) {
        next.memory.line[0] = next.memory.line[1] = vec_all(0);
        next.progress = has_wander_segment ? (TreadProgress){0} : next.progress;
        reset_plan(&next);
        next.memory.teleports = car->motion.teleports;
        next.memory.attempts = 0;
        if (route == NULL) {
            tr_begin_wander_segment(&context, car->yaw);
        }
    }
    TRY(tr_check_progress(&next.progress, context.path.route, car));
    TreadCarCommand next_command;
    TRY(drive(&context, dt, &next_command));
    *driver = next;
    *command = next_command;
    return success();
}
