/* The car's step, as a list of phases. */
#include "base/motion.h"
#include "base/undo.h"
#include "car/check.h"
#include "car/crush.h"
#include "car/frame.h"
#include "car/gravity.h"
#include "car/impulses.h"
#include "car/kart.h"
#include "car/limits.h"
#include "car/move.h"
#include "car/ride.h"
#include "car/spacing.h"
#include "car/suspension.h"
#include "car/volumes.h"
#include "collide/memo.h"
#include "mover/checks.h"
#include "mover/volumes.h"

/* A collision at this closing speed, in m/s, raises a hit event even if the car was already
 * touching an obstacle. */
#define HARD_HIT_SPEED 1.0

/* A collision slower than this, in m/s, raises no hit event: the car is only coming to rest against
 * a wall. */
#define MIN_HIT_SPEED 0.05

/* Below this forward speed, in m/s, the motion's slip angle fades, since a car at rest has no path.
 */
#define FULL_SLIP_SPEED 3.0

static TreadStatus read_command(const TreadCarCommand *given, TreadCarCommand *command) {
    if (!isfinite(given->throttle) || !isfinite(given->brake) || !isfinite(given->steer)) {
        return bad_value("the command's throttle, brake and steer must be finite");
    }
    *command = (TreadCarCommand){clamp(given->throttle, 0, 1), clamp(given->brake, 0, 1),
                                 clamp(given->steer, -1, 1), given->handbrake};
    return success();
}

/* Turns the front wheels toward the command's angle, no faster than the steering time allows. */
static void steer(CarTick *tick) {
    TreadCar *car = tick->car;
    const double lock = full_lock(tick->tuning, vec_length(vec(car->speed, car->side_speed, 0)));
    const double wanted = tick->command.steer * lock;
    const double time = tick->tuning->steering_time;
    const double max_change = time > 0 ? lock * tick->dt / time : DBL_MAX;
    const double current = clamp(car->steering, -lock, lock);
    car->steering = clamp(wanted, current - max_change, current + max_change);
}

static uint32_t events_of(const CarTick *tick, const TreadCar *before) {
    const TreadCar *car = tick->car;
    const bool is_new_wall = car->obstacle.touching && !before->obstacle.touching;
    const bool has_hit = tick->max_hit_speed >= (is_new_wall ? MIN_HIT_SPEED : HARD_HIT_SPEED);
    return (tick->has_landed ? TREAD_EVENT_LAND : 0U) | (has_hit ? TREAD_EVENT_HIT : 0U) |
           (car->is_crushed ? TREAD_EVENT_CRUSH : 0U) | volume_events(&car->volumes) | tick->events;
}

static void record(const CarTick *tick, const TreadCar *before, TreadPose pose) {
    TreadCar *car = tick->car;
    const double rolled = car->speed * tick->dt;
    car->is_handbrake_on = tick->command.handbrake.held;
    car->memory.front_rolled += rolled;
    car->memory.rear_rolled += car->is_handbrake_on ? 0 : rolled;
    car->events = events_of(tick, before);
    if (!(car->events & (TREAD_EVENT_HIT | TREAD_EVENT_LAND))) {
        car->impact = (TreadImpact){0};
    }
    motion_advance(&car->motion, pose, tick->frame, car->ground.touching ? fabs(rolled) : 0, 0);
    car->motion.height = tick->tuning->height;
    car->motion.slip_angle =
        car->side_speed != 0 && car->speed > 0
            ? tr_atan2(car->side_speed, car->speed) * min_d(car->speed / FULL_SLIP_SPEED, 1)
            : 0;
}

static TreadStatus run(CarTick *tick, const TreadCar *before) {
    TreadCar *car = tick->car;
    car->impact = (TreadImpact){0};
    car->forces.dt = tick->dt;
    car->forces.count = 0;
    car->memory.mass_scale = 0;
    tr_car_collide_with_bodies(tick);
    tr_car_take_gravity(tick);
    tr_car_hop_and_drift(tick);
    steer(tick);
    tr_car_ride(tick);
    tr_car_crush_if_enclosed(tick);
    tr_car_find_spacing(tick);
    tr_car_take_turn(tick);
    tr_car_move(tick);
    tr_car_change_platform(tick);
    tr_car_sense(tick);
    const TreadPose pose = tr_car_suspend(tick);
    TRY(tr_car_close(tick));
    record(tick, before, pose);
    return success();
}

/* `to_keep` is for the memo, and may be NULL. */
static TreadStatus step(TreadCar *car, const TreadCarTuning *tuning, const TreadCarCommand *command,
                        TreadQuery *query, double dt, const TickInputs *to_keep) {
    TRY(tr_car_check(car, tuning, query));
    REQUIRE(command);
    TRY(accept_tick(query, &dt));
    CarTick tick = {.dt = dt};
    TRY(read_command(command, &tick.command));
    const TreadCar before = *car;
    tr_car_open(&tick, car, tuning, query);
    TRY(UNDO_IF_FAILED(car, &before, run(&tick, &before)));
    if (to_keep != NULL) {
        tr_memo_keep(query, to_keep, &before);
    }
    return success();
}

_Static_assert(sizeof(TreadCar) + sizeof(TreadCarTuning) + sizeof(TreadCarCommand) <= MEMO_BYTES,
               "the memo must have room for a car's tick");

TreadStatus tread_car_step(TreadCar *car, const TreadCarTuning *tuning,
                           const TreadCarCommand *command, TreadQuery *query, double dt) {
    if (car == NULL || !has_stood_still(&car->motion)) {
        return step(car, tuning, command, query, dt, NULL);
    }
    const TickInputs inputs = {TICK_INPUTS(car, tuning, command, dt), .car = car->id};
    return tr_memo_recalls(query, &inputs) ? success()
                                           : step(car, tuning, command, query, dt, &inputs);
}
