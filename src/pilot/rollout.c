#include "pilot/rollout.h"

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

/* A landing this many car lengths below the route is a fall, and not a jump. */
#define FALL_LENGTHS 1.0

/* The number of ticks in a rollout of reversing. */
#define REVERSE_TICKS 6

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
} Rollout;

static TreadStatus step_rollout(Rollout *rollout, double lane) {
    DriverContext *context = &rollout->context;
    TreadCarCommand command = tr_pedals_for(
        &rollout->car, &rollout->tuning, tr_safe_speed(context, &rollout->car, &rollout->progress));
    command.steer = tr_steer_for(context, &rollout->car, &rollout->progress, lane);
    const double widened = min_d(rollout->driven / (WIDENING_LENGTHS * rollout->tuning.length), 1);
    rollout->tuning.width = min_d(context->tuning->width * (1 + WIDENING * widened), MAX_CAR_SIZE);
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

/* Updates the result with the tick just simulated, and returns whether the rollout is over. */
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
    if (has_crashed(&rollout->car) || has_fallen || conflict == CONFLICT_PARKED_CAR) {
        *result = (RolloutResult){has_fallen ? LANE_ENDS_IN_A_FALL : LANE_IS_BLOCKED,
                                  rollout->last_grounded};
        return true;
    }
    if (is_off_road || is_along_a_cliff(&rollout->car) || conflict == CONFLICT_CAR_BESIDE) {
        result->rating = LANE_IS_RISKY;
    }
    if (conflict == CONFLICT_SLOWER_CAR && result->clear_distance == DBL_MAX) {
        *result =
            (RolloutResult){result->rating == LANE_IS_CLEAR ? LANE_HAS_TRAFFIC : result->rating,
                            rollout->last_grounded};
    }
    if (rollout->car.ground.touching) {
        rollout->last_grounded = rollout->driven;
        rollout->height = height;
    }
    return rollout->car.ground.touching &&
           (rollout->time > ROLLOUT_SECONDS || rollout->driven > tr_planning_distance(context));
}

TreadStatus tr_roll_out_lane(const DriverContext *context, const Traffic *traffic, double lane,
                             RolloutResult *result) {
    Rollout rollout = {*context, *context->tuning, *context->car,
                       .progress = context->driver->progress};
    rollout.car.filter.kinds &= ~(uint32_t)TREAD_KIND_CAR;
    rollout.height = tr_height_above_path(&context->path, &rollout.progress, rollout.car.position);
    *result = (RolloutResult){LANE_IS_CLEAR, DBL_MAX};
    while (rollout.time < 2 * ROLLOUT_SECONDS) {
        TRY(step_rollout(&rollout, lane));
        if (rate_tick(&rollout, traffic, lane, result)) {
            return success();
        }
    }
    *result = (RolloutResult){LANE_ENDS_IN_A_FALL, rollout.last_grounded};
    return success();
}

TreadStatus tr_roll_out_reverse(const DriverContext *context, TreadCarCommand command,
                                bool *falls) {
    TreadCar copy = *context->car;
    *falls = false;
    for (int i = 0; i < REVERSE_TICKS && context->car->ground.touching; i++) {
        TRY(tread_car_step(&copy, context->tuning, &command, context->query, ROLLOUT_DT));
        *falls = !copy.ground.touching;
    }
    return success();
}
