#include "pilot/trial.h"

/* The copy's tick, and the longest that it drives, in seconds. A flight may add as much again. */
#define TRIAL_TICK 0.1
#define TRIAL_SECONDS 3.5

/* It drives its braking distance, and then this many seconds and lengths of the car. */
#define SPARE_SECONDS 1.0
#define SPARE_LENGTHS 4.0

/* The copy grows wider by this share, which is the room that the driver leaves. It does so over
 * this many lengths, since the car may be beside a wall now. */
#define WIDENING 0.3
#define WIDENING_LENGTHS 2.0

/* A blow under this many m/s is only the copy's extra width brushing something. */
#define LEAST_BLOW 0.3

/* A landing this many lengths of the car below the route is a fall, and no jump. */
#define FALL_LENGTHS 1.0

/* Ticks of reversing that are tried. */
#define BACKING_TICKS 6

double tr_horizon(const Driving *driving) {
    const double speed = fabs(driving->car->speed);
    const double braking = max_d(tr_braking(driving, driving->car), 1);
    return speed * speed / (2 * braking) + SPARE_SECONDS * speed +
           SPARE_LENGTHS * driving->tuning->length;
}

typedef struct Run {
    const Driving *driving;
    TreadCarTuning tuning;
    TreadCar car;
    TreadProgress progress;
    double time, driven;
    double last_safe; /* m driven, when it last had ground */
    double height;    /* m above the route, then */
} Run;

static TreadStatus drive_copy(Run *run, double lane) {
    const Driving *driving = run->driving;
    TreadCarCommand command =
        tr_pedals_for(&run->car, &run->tuning, tr_safe_speed(driving, &run->car, &run->progress));
    command.steer = tr_steer_for(driving, &run->car, &run->progress, lane);
    const double widened = min_d(run->driven / (WIDENING_LENGTHS * run->tuning.length), 1);
    run->tuning.width = min_d(driving->tuning->width * (1 + WIDENING * widened), MAX_CAR_SIZE);
    TRY(tread_car_step(&run->car, &run->tuning, &command, driving->query, TRIAL_TICK));
    tr_track_follow(&driving->track, &run->progress, run->car.position);
    run->time += TRIAL_TICK;
    run->driven += vec_length(track_level(&driving->track, run->car.velocity)) * TRIAL_TICK;
    return success();
}

static bool is_struck(const TreadCar *car) {
    return car->is_crushed || ((car->events & TREAD_EVENT_HIT) && car->impact.speed > LEAST_BLOW);
}

/* One whole side is over a drop. At the lip of a jump it is the front that is. */
static bool is_on_edge(const TreadCar *car) {
    const unsigned left = 5;
    const unsigned right = 10;
    return car->ground.touching &&
           (car->memory.overhangs == left || car->memory.overhangs == right);
}

/* A wanderer has no reason to go near one. */
static bool wanders_to_an_edge(const Driving *driving, const TreadCar *copy) {
    return is_wandering(driving) && copy->ground.touching && copy->memory.overhangs != 0 &&
           driving->car->memory.overhangs == 0;
}

/* Returns whether the trial is over. */
static bool judge_tick(Run *run, const Traffic *traffic, double lane, Trial *trial) {
    const Driving *driving = run->driving;
    const Encounter encounter =
        tr_meet_traffic(driving, traffic, &run->progress, run->tuning.width, run->time);
    const double height = tr_height_over(&driving->track, &run->progress, run->car.position);
    const bool has_dropped = (run->car.events & TREAD_EVENT_LAND) &&
                             height < min_d(run->height, 0) - FALL_LENGTHS * run->tuning.length;
    const bool has_fallen = has_dropped || wanders_to_an_edge(driving, &run->car);
    const bool is_off_road = lane != driving->driver->lane && run->car.drag > 0 &&
                             run->car.drag >= driving->car->drag &&
                             fabs(run->progress.offset) > fabs(driving->driver->progress.offset);
    if (is_struck(&run->car) || has_fallen || encounter == MEETS_A_PARKED_CAR) {
        *trial = (Trial){has_fallen ? LANE_ENDS_IN_A_FALL : LANE_IS_BLOCKED, run->last_safe};
        return true;
    }
    if (is_off_road || is_on_edge(&run->car) || encounter == CROWDS_ONE_BESIDE) {
        trial->verdict = LANE_IS_ROUGH;
    }
    if (encounter == CATCHES_ONE_UP && trial->clear == DBL_MAX) {
        *trial = (Trial){trial->verdict == LANE_IS_CLEAR ? LANE_HAS_TRAFFIC : trial->verdict,
                         run->last_safe};
    }
    if (run->car.ground.touching) {
        run->last_safe = run->driven;
        run->height = height;
    }
    return run->car.ground.touching &&
           (run->time > TRIAL_SECONDS || run->driven > tr_horizon(driving));
}

TreadStatus tr_try_lane(const Driving *driving, const Traffic *traffic, double lane, Trial *trial) {
    Run run = {driving, *driving->tuning, *driving->car, .progress = driving->driver->progress};
    run.car.filter.kinds &= ~(uint32_t)TREAD_KIND_CAR;
    run.height = tr_height_over(&driving->track, &run.progress, run.car.position);
    *trial = (Trial){LANE_IS_CLEAR, DBL_MAX};
    while (run.time < 2 * TRIAL_SECONDS) {
        TRY(drive_copy(&run, lane));
        if (judge_tick(&run, traffic, lane, trial)) {
            return success();
        }
    }
    *trial = (Trial){LANE_ENDS_IN_A_FALL, run.last_safe};
    return success();
}

TreadStatus tr_try_backing(const Driving *driving, TreadCarCommand command, bool *falls) {
    TreadCar copy = *driving->car;
    *falls = false;
    for (int i = 0; i < BACKING_TICKS && driving->car->ground.touching; i++) {
        TRY(tread_car_step(&copy, driving->tuning, &command, driving->query, TRIAL_TICK));
        *falls = !copy.ground.touching;
    }
    return success();
}
