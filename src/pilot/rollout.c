#include "pilot/rollout.h"
#include "pilot/trace.h"

/* A rollout's timestep and its longest duration, in s. A car in the air may take as long again to
 * land. */
#define ROLLOUT_DT 0.1
#define ROLLOUT_SECONDS 3.5

/* A rollout covers the braking distance, and then this many seconds and car lengths more. */
#define SPARE_SECONDS 1.0
#define SPARE_LENGTHS 4.0

/* The simulated car grows wider by this fraction, which is the clearance that the driver leaves. It
 * grows over this many car lengths, since the real car may be beside a wall now. */
#define WIDENING 0.3
#define WIDENING_LENGTHS 2.0

/* An impact slower than this, in m/s, is only the extra width brushing something. */
#define MIN_IMPACT_SPEED 0.3

/* A car has come to a halt if it is slower than this, in m/s, after this many seconds. */
#define HALT_SPEED 0.5
#define HALT_SECONDS 1.0

/* A landing this many car lengths below the route is a fall, and not a jump. */
#define FALL_LENGTHS 1.0

/* A reversing driver starts to stop this long before the car would leave the ground, in s. */
#define REVERSE_MARGIN_SECONDS 0.6

/* A trace has a mark for each this many ticks of its rollout. */
#define TICKS_PER_MARK 5U

double tr_planning_distance(const DriverContext *context) {
    const double speed = fabs(context->car->speed);
    const double braking = max_d(tr_braking_deceleration(context, context->car), 1);
    return speed * speed / (2 * braking) + SPARE_SECONDS * speed +
           SPARE_LENGTHS * context->tuning->length;
}

typedef struct Rollout {
    DriverContext context; /* The driver's context, with the path in the simulated car's frame. */
    TreadCarTuning tuning;
    TreadCar car;
    TreadProgress progress;
    double time, driven;  /* The time and distance so far, in s and m. */
    double last_grounded; /* The distance driven when the car was last on the ground, in m. */
    double height; /* The car's height above the route when it was last on the ground, in m. */
    unsigned ticks;
    bool is_risky;           /* The car has left the road, or run along a cliff. */
    TreadTrace trace;        /* The marks so far. */
    uint32_t grounded_marks; /* The number of marks before the car was last on the ground. */
    Vec3 grounded_position;  /* Where the car was then. */
} Rollout;

static double widened_width(const TreadCarTuning *tuning, double driven) {
    const double widened = min_d(driven / (WIDENING_LENGTHS * tuning->length), 1);
    return min_d(tuning->width * (1 + WIDENING * widened), MAX_CAR_SIZE);
}

static TreadStatus step_rollout(Rollout *rollout, double lane) {
    DriverContext *context = &rollout->context;
    TreadCarCommand command = tr_pedals_for(
        &rollout->car, &rollout->tuning, tr_safe_speed(context, &rollout->car, &rollout->progress));
    command.steer = tr_steer_for(context, &rollout->car, &rollout->progress, lane);
    rollout->tuning.width = widened_width(context->tuning, rollout->driven);
    TRY(tread_car_step(&rollout->car, &rollout->tuning, &command, context->query, ROLLOUT_DT));
    context->path.axes = axes_of(rollout->car.motion.frame);
    tr_path_update_progress(&context->path, &rollout->progress, rollout->car.position);
    rollout->time += ROLLOUT_DT;
    rollout->driven +=
        vec_length(path_horizontal(&context->path, rollout->car.velocity)) * ROLLOUT_DT;
    return success();
}

static bool has_crashed(const TreadCar *car) {
    return car->is_crushed ||
           ((car->events & TREAD_EVENT_HIT) && car->impact.speed > MIN_IMPACT_SPEED);
}

/* Returns whether both wheels of one side overhang a cliff. At the lip of a jump the front wheels
 * overhang, which does not count. */
static bool is_along_a_cliff(const TreadCar *car) {
    /* These are masks of the bits of `overhangs`. */
    const unsigned left_wheels = 5;
    const unsigned right_wheels = 10;
    return car->ground.touching &&
           (car->memory.overhangs == left_wheels || car->memory.overhangs == right_wheels);
}

/* A wanderer has no reason to go near a cliff, so any new overhang counts. */
static bool wanders_to_a_cliff(const DriverContext *context, const TreadCar *copy) {
    return is_wandering(context) && copy->ground.touching && copy->memory.overhangs != 0 &&
           context->car->memory.overhangs == 0;
}

/* A car can be held without a crash, as by a slope or by a wall that it touches already. */
static bool wanders_to_a_halt(const Rollout *rollout) {
    const DriverContext *context = &rollout->context;
    const double free_speed =
        min_d(context->driver->top_speed, context->tuning->engine * HALT_SECONDS);
    return is_wandering(context) && rollout->time > HALT_SECONDS && rollout->car.ground.touching &&
           fabs(rollout->car.speed) < min_d(HALT_SPEED, free_speed / 4);
}

/* Updates a result with a conflict that is `distance` metres ahead, and returns whether the
 * conflict blocks the lane. */
static bool rate_conflict(TrafficConflict conflict, double distance, RolloutResult *result) {
    if (conflict == CONFLICT_PARKED_CAR) {
        *result = (RolloutResult){LANE_IS_BLOCKED, distance};
    } else if (conflict == CONFLICT_CAR_BESIDE) {
        result->rating = LANE_IS_RISKY;
    } else if (conflict == CONFLICT_SLOWER_CAR && result->clear_distance == DBL_MAX) {
        *result = (RolloutResult){
            result->rating == LANE_IS_CLEAR ? LANE_HAS_TRAFFIC : result->rating, distance};
    }
    return conflict == CONFLICT_PARKED_CAR;
}

static bool is_past_horizon(const DriverContext *context, double time, double driven) {
    return time > ROLLOUT_SECONDS || driven > tr_planning_distance(context);
}

static void mark_trace(Rollout *rollout) {
    TreadTrace *trace = &rollout->trace;
    if (rollout->car.ground.touching && trace->count < TREAD_MAX_TRACE_MARKS) {
        rollout->grounded_marks = trace->count;
        rollout->grounded_position = rollout->car.position;
    }
    if (rollout->ticks++ % TICKS_PER_MARK == 0 && trace->count < TREAD_MAX_TRACE_MARKS) {
        trace->marks[trace->count++].position = rollout->car.position;
    }
}

/* Updates the result with the tick just simulated, and returns whether the lane has ended. */
static bool rate_tick(Rollout *rollout, const Traffic *traffic, double lane,
                      RolloutResult *result) {
    const DriverContext *context = &rollout->context;
    const TrafficConflict conflict = tr_traffic_conflict(context, traffic, &rollout->progress,
                                                         rollout->tuning.width, rollout->time);
    const double height =
        tr_height_above_path(&context->path, &rollout->progress, rollout->car.position);
    const bool has_dropped =
        (rollout->car.events & TREAD_EVENT_LAND) &&
        height < min_d(rollout->height, 0) - FALL_LENGTHS * rollout->tuning.length;
    const bool has_fallen = has_dropped || wanders_to_a_cliff(context, &rollout->car);
    const bool is_off_road =
        lane != context->driver->lane && rollout->car.drag > 0 &&
        rollout->car.drag >= context->car->drag &&
        fabs(rollout->progress.offset) > fabs(context->driver->progress.offset);
    if (has_crashed(&rollout->car) || has_fallen || wanders_to_a_halt(rollout)) {
        *result = (RolloutResult){has_fallen ? LANE_ENDS_IN_A_FALL : LANE_IS_BLOCKED,
                                  rollout->last_grounded};
        rollout->trace.is_blocked = !has_fallen;
        rollout->trace.ends_in_a_fall = has_fallen;
        return true;
    }
    if (is_off_road || is_along_a_cliff(&rollout->car)) {
        result->rating = LANE_IS_RISKY;
        rollout->is_risky = true;
    }
    if (rate_conflict(conflict, rollout->last_grounded, result)) {
        return true;
    }
    if (rollout->car.ground.touching) {
        rollout->last_grounded = rollout->driven;
        rollout->height = height;
    }
    mark_trace(rollout);
    return false;
}

static void begin_rollout(Rollout *rollout, const DriverContext *context) {
    *rollout =
        (Rollout){*context, *context->tuning, *context->car, .progress = context->driver->progress};
    rollout->car.filter.kinds &= ~(uint32_t)TREAD_KIND_CAR;
    rollout->height =
        tr_height_above_path(&context->path, &rollout->progress, rollout->car.position);
    mark_trace(rollout);
}

static TreadStatus roll_to_horizon(Rollout *rollout, const Traffic *traffic, double lane,
                                   RolloutResult *result) {
    *result = (RolloutResult){LANE_IS_CLEAR, DBL_MAX};
    while (rollout->time < 2 * ROLLOUT_SECONDS) {
        TRY(step_rollout(rollout, lane));
        if (rate_tick(rollout, traffic, lane, result) ||
            (rollout->car.ground.touching &&
             is_past_horizon(&rollout->context, rollout->time, rollout->driven))) {
            return success();
        }
    }
    *result = (RolloutResult){LANE_ENDS_IN_A_FALL, rollout->last_grounded};
    rollout->trace.ends_in_a_fall = true;
    return success();
}

TreadStatus tr_roll_out_lane(const DriverContext *context, const Traffic *traffic, double lane,
                             RolloutResult *result) {
    Rollout rollout;
    begin_rollout(&rollout, context);
    return roll_to_horizon(&rollout, traffic, lane, result);
}

TreadStatus tr_trace_lane(const DriverContext *context, const Traffic *traffic, bool looks_far,
                          TreadTrace *trace, RolloutResult *result) {
    const double lane = context->driver->lane;
    Rollout rollout;
    begin_rollout(&rollout, context);
    TRY(roll_to_horizon(&rollout, traffic, lane, result));
    const Traffic no_traffic = {.count = 0};
    RolloutResult beyond = *result;
    while (looks_far && beyond.rating == LANE_IS_CLEAR &&
           rollout.trace.count < TREAD_MAX_TRACE_MARKS) {
        TRY(step_rollout(&rollout, lane));
        rate_tick(&rollout, &no_traffic, lane, &beyond);
    }
    *trace = rollout.trace;
    /* A trace ends on the ground, and cannot say that a lane is risky. */
    trace->marks[rollout.grounded_marks].position = rollout.grounded_position;
    trace->count = rollout.is_risky ? 0 : rollout.grounded_marks + 1;
    return tr_seal_trace(context, trace);
}

/* The car is taken to speed up along the trace as fast as its engine allows. */
bool tr_rate_trace(const DriverContext *context, const Traffic *traffic, const TreadTrace *trace,
                   RolloutResult *result) {
    TreadProgress progress = context->driver->progress;
    const double top_speed = tr_safe_speed(context, context->car, &progress);
    double speed = max_d(context->car->speed, 0);
    double driven = 0;
    *result = (RolloutResult){LANE_IS_CLEAR, DBL_MAX};
    for (unsigned tick = 1; !is_past_horizon(context, (tick - 1) * ROLLOUT_DT, driven); tick++) {
        const double before = driven;
        Vec3 position;
        speed = min_d(speed + context->tuning->engine * ROLLOUT_DT, top_speed);
        driven += speed * ROLLOUT_DT;
        if (!tr_point_on_trace(context, trace, &driven, &position)) {
            *result = (RolloutResult){trace->ends_in_a_fall ? LANE_ENDS_IN_A_FALL : LANE_IS_BLOCKED,
                                      driven};
            return trace->ends_in_a_fall || trace->is_blocked;
        }
        if (traffic->count > 0) {
            tr_path_update_progress(&context->path, &progress, position);
            const TrafficConflict conflict =
                tr_traffic_conflict(context, traffic, &progress,
                                    widened_width(context->tuning, before), tick * ROLLOUT_DT);
            if (rate_conflict(conflict, before, result)) {
                break;
            }
        }
    }
    return true;
}

TreadStatus tr_roll_out_reverse(const DriverContext *context, double seconds,
                                double *backing_left) {
    TreadCar copy = *context->car;
    TreadProgress progress = context->driver->progress;
    const double duration = min_d(seconds, *backing_left) + REVERSE_MARGIN_SECONDS;
    for (unsigned tick = 1; (tick - 0.5) * ROLLOUT_DT < duration; tick++) {
        const TreadCarCommand command = tr_reverse_command(context, &copy, &progress);
        TRY(tread_car_step(&copy, context->tuning, &command, context->query, ROLLOUT_DT));
        tr_path_update_progress(&context->path, &progress, copy.position);
        if (!copy.ground.touching) {
            *backing_left = min_d(*backing_left, tick * ROLLOUT_DT - REVERSE_MARGIN_SECONDS);
            break;
        }
    }
    return success();
}
