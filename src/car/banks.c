#include "car/banks.h"
#include "car/collider.h"
#include "car/settle.h"

/* A trial slide must lower the car by this much for each metre. If it does not, the car has reached
 * the bottom of a gully, or leans on something. */
#define MIN_SLIDE_GRADIENT 0.1

/* A trial slide is blocked if it covers less than this fraction of its distance. */
#define BLOCKED_SLIDE_FRACTION 0.25

/* Returns the car's displacement if it moved along `direction` and settled. */
static Vec3 trial_slide(CarTick *tick, Vec3 direction) {
    const CarTick before = *tick;
    const TreadCar car = *tick->car;
    ChassisPose to = tick->pose;
    SweepResult result;
    to.position = vec_add_scaled(to.position, direction, TRIAL_FALL);
    if (tr_car_sweep(tick, &to,
                     (SweepOptions){.max_correction = 2 * TRIAL_FALL,
                                    .flattens_walls = true,
                                    .keeps_spacing = true},
                     &result)) {
        tr_car_settle(tick, TRIAL_FALL + result.rise, true);
    }
    const Vec3 displacement = vec_sub(tick->pose.position, before.pose.position);
    undo_tick(tick, &before, &car);
    return displacement;
}

Vec3 tr_car_bank_pull(CarTick *tick) {
    const Vec3 downhill = tick->car->memory.downhill;
    if (!tick->ground.touching || vec_length2(downhill) == 0) {
        return vec_all(0);
    }
    const Vec3 slide = trial_slide(tick, downhill);
    if (vec_dot(slide, downhill) < BLOCKED_SLIDE_FRACTION * TRIAL_FALL ||
        -slide.y < MIN_SLIDE_GRADIENT * TRIAL_FALL) {
        return vec_all(0);
    }
    return vec_scale(vec_normalize(horizontal(slide)),
                     tick->gravity * -slide.y / vec_length(slide));
}
