#include "car/check.h"
#include "car/limits.h"
#include "moves/tuning_check.h"

static bool is_upward(Vec3 direction) {
    return direction.y > 0 && fabs(vec_length2(direction) - 1) <= QUAT_LENGTH2_TOLERANCE;
}

TreadStatus tr_car_check_state(const TreadCar *car) {
    if (!quat_is_valid(car->motion.frame) || !quat_is_valid(home_frame(car)) ||
        !is_upward(car->memory.up) || !(vec_length2(car->memory.turn) <= MAX_TURN * MAX_TURN) ||
        !is_upward(car->memory.path_normal) || car->volumes.count > TREAD_MAX_VISITS) {
        return bad_value("the car has not been spawned: make it with tread_car_spawn");
    }
    const double speeds = vec_length2(car->velocity) + vec_length2(car->memory.surface_velocity);
    if (!vec_is_valid(car->position) || !vec_is_valid(car->drift) ||
        !(speeds <= MAX_FLUNG_SPEED * MAX_FLUNG_SPEED) ||
        !isfinite(car->yaw + car->steering + car->speed + car->side_speed + car->grip +
                  car->drag)) {
        return bad_value(
            "the car's position, velocity and angles must be finite and within limits");
    }
    return success();
}

TreadStatus tr_car_check(const TreadCar *car, const TreadCarTuning *tuning, TreadQuery *query) {
    REQUIRE(car);
    REQUIRE(query);
    CHECK_TUNING(query, tuning, tread_car_check_tuning);
    return tr_car_check_state(car);
}
