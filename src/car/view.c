/* The car as it is drawn. The drawn wheels hang from the chassis, and have no effect on the
 * simulation. */
#include "base/motion.h"
#include "car/check.h"
#include "car/probes.h"
#include "car/suspension.h"

/* A wheel's centre is this fraction of its radius inside the side of the chassis. */
#define WHEEL_INSET_PER_RADIUS 0.3

/* The tuning's `visual_steering` turns the drawn wheels no farther than this, in rad. */
#define MAX_DRAWN_STEERING (50 * TREAD_DEGREES)

/* Returns the speed at which a tyre slides over the ground, in m/s. */
static double slip_of(const TreadCar *car, bool is_front) {
    const double skid_speed = !is_front && car->is_handbrake_on ? car->speed : 0;
    return vec_length(vec(car->side_speed, skid_speed, 0));
}

/* `lag` is the time by which the frame is behind the last tick, in s. */
static TreadWheel wheel_of(CarTick *tick, int index, TreadPose chassis, double lag) {
    const TreadCar *car = tick->car;
    const TreadCarTuning *tuning = tick->tuning;
    const bool is_front = index < 2;
    const double radius = tuning->wheel_radius;
    const double suspension_range = tuning->kerb_height;
    const double side = max_d(tuning->width / 2 - WHEEL_INSET_PER_RADIUS * radius, 0);
    Probe probe = {.offset = {index % 2 == 0 ? -side : side, radius,
                              (is_front ? -0.5 : 0.5) * tuning->wheelbase}};
    tr_car_probe(tick, &tick->pose, radius, radius + suspension_range, 2 * suspension_range,
                 &probe);
    const double rise = probe.has_ground ? probe.depth * tick->pose.axes.y.y : -suspension_range;
    probe.offset.y += clamp(rise, -suspension_range, suspension_range);

    const double angle = is_front ? car->steering * tuning->visual_steering : 0;
    const double max_angle = max_d(MAX_DRAWN_STEERING, fabs(car->steering));
    const bool is_locked = !is_front && car->is_handbrake_on;
    const double rolled = (is_front ? car->memory.front_rolled : car->memory.rear_rolled) -
                          (is_locked ? 0 : car->speed * lag);
    TreadWheel wheel = {.steering = clamp(angle, -max_angle, max_angle),
                        .spin = tr_wrap_angle(rolled / radius),
                        .is_grounded = car->ground.touching && rise > -suspension_range};
    const SinCos half_spin = tr_sin_cos(wheel.spin / 2);
    wheel.slip = wheel.is_grounded ? slip_of(car, is_front) : 0;
    wheel.pose = (TreadPose){pose_to_parent(chassis, probe.offset),
                             quat_mul(facing_of(chassis.rotation, -wheel.steering),
                                      (TreadQuat){-half_spin.sin, 0, 0, half_spin.cos})};
    return wheel;
}

TreadStatus tread_car_view(const TreadCar *car, const TreadCarTuning *tuning,
                           const TreadClock *clock, TreadQuery *query, TreadCarView *view) {
    TRY(tr_car_check(car, tuning, query));
    REQUIRE(view);
    TRY(check_clock(clock));
    TreadCar copy = *car;
    CarTick tick;
    tr_car_open(&tick, &copy, tuning, query);
    TreadCarView made = {.pose =
                             pose_lerp(car->motion.previous, car->motion.current, clock->blend)};
    const TreadSuspension *springs = &car->memory.suspension;
    const TreadPose unsprung =
        pose_lerp(unsprung_pose(car->motion.previous, springs->previous),
                  unsprung_pose(car->motion.current, springs->current), clock->blend);
    for (int i = 0; i < 4; i++) {
        made.wheels[i] = wheel_of(&tick, i, unsprung, (1 - clock->blend) * clock->tick_seconds);
    }
    TRY(tick.scene.status);
    *view = made;
    return success();
}
