/* A car as it is drawn. The wheels hang from the chassis, and bear none of it. */
#include "base/motion.h"
#include "car/chassis.h"
#include "car/probes.h"

/* A wheel's centre is this share of its radius inside the side of the chassis. */
#define WHEEL_INSET 0.3

/* Drawn wheels turn no farther than 50 degrees, whatever the multiplier. */
#define WIDEST_DRAWN (50 * TREAD_DEGREES)

static double slip_of(const TreadCar *car, bool is_front) {
    const double locked = !is_front && car->is_handbrake_on ? car->speed : 0;
    return vec_length(vec(car->side_speed, locked, 0));
}

static TreadWheel wheel_of(Tick *tick, int index, TreadPose chassis, double behind) {
    const TreadCar *car = tick->car;
    const TreadCarTuning *tuning = tick->tuning;
    const bool is_front = index < 2;
    const double radius = tuning->wheel_radius;
    const double travel = tuning->kerb_height;
    const double side = max_d(tuning->width / 2 - WHEEL_INSET * radius, 0);
    Probe probe = {.place = {index % 2 == 0 ? -side : side, radius,
                             (is_front ? -0.5 : 0.5) * tuning->wheelbase}};
    tr_car_probe(tick, &tick->stance, radius, radius + travel, 2 * travel, &probe);
    const double rise = probe.has_ground ? probe.depth * tick->stance.axes.y.y : -travel;
    probe.place.y += clamp(rise, -travel, travel);

    const double angle = is_front ? car->steering * tuning->visual_steering : 0;
    const double widest = max_d(WIDEST_DRAWN, fabs(car->steering));
    const bool is_locked = !is_front && car->is_handbrake_on;
    const double rolled = (is_front ? car->memory.rolled : car->memory.rear_rolled) -
                          (is_locked ? 0 : car->speed * behind);
    TreadWheel wheel = {.steering = clamp(angle, -widest, widest),
                        .spin = tr_wrap_angle(rolled / radius),
                        .is_grounded = car->ground.touching && rise > -travel};
    const SinCos half = tr_sin_cos(wheel.spin / 2);
    wheel.slip = wheel.is_grounded ? slip_of(car, is_front) : 0;
    wheel.pose = (TreadPose){pose_to_parent(chassis, probe.place),
                             quat_mul(facing_of(chassis.rotation, -wheel.steering),
                                      (TreadQuat){-half.sin, 0, 0, half.cos})};
    return wheel;
}

TreadStatus tread_car_view(const TreadCar *car, const TreadCarTuning *tuning,
                           const TreadClock *clock, TreadQuery *query, TreadCarView *view) {
    TRY(tr_car_check(car, tuning, query));
    REQUIRE(view);
    TRY(check_clock(clock));
    TreadCar copy = *car;
    Tick tick;
    tr_car_open(&tick, &copy, tuning, query);
    TreadCarView made = {.pose =
                             pose_lerp(car->motion.previous, car->motion.current, clock->blend)};
    for (int i = 0; i < 4; i++) {
        made.wheels[i] = wheel_of(&tick, i, made.pose, (1 - clock->blend) * clock->tick_seconds);
    }
    TRY(tick.scene.status);
    *view = made;
    return success();
}
