/* Between a car's state, which is in the world, and a call's work, which is in its own frame. */
#include "base/motion.h"
#include "car/chassis.h"
#include "mover/checks.h"
#include "moves/tuning_check.h"

static bool is_upward(Vec3 direction) {
    return direction.y > 0 && fabs(vec_length2(direction) - 1) <= QUAT_LENGTH2_TOLERANCE;
}

TreadStatus tr_car_check_state(const TreadCar *car) {
    if (!quat_is_valid(car->motion.frame) || !is_upward(car->memory.up) ||
        !is_upward(car->memory.course) || car->volumes.count > TREAD_MAX_VISITS) {
        return bad_value("the car has not been spawned: make it with tread_car_spawn");
    }
    const double speeds = vec_length2(car->velocity) + vec_length2(car->memory.flow);
    if (!vec_is_valid(car->position) || !vec_is_valid(car->drift) ||
        !(speeds <= 100 * MAX_CAR_SPEED * MAX_CAR_SPEED) ||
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

static TreadContact contact_in(const Tick *tick, TreadContact contact) {
    contact.normal = to_local_vector(&tick->scene, contact.normal);
    return contact;
}

static TreadContact contact_out(const Tick *tick, TreadContact contact) {
    contact.normal = to_world_vector(&tick->scene, contact.normal);
    return contact;
}

void tr_car_open(Tick *tick, TreadCar *car, const TreadCarTuning *tuning, TreadQuery *query) {
    tick->car = car;
    tick->tuning = tuning;

    tick->half = chassis_half(tuning);
    tick->middle = tuning->height - tick->half.y;
    tick->walkable_y =
        slope_of(query, tuning->max_slope_degrees * TREAD_DEGREES).cos - SLOPE_ALLOWANCE;
    const uint32_t kinds = car->filter.kinds & SOLID_KINDS & ~(uint32_t)TREAD_KIND_CAR;
    local_scene_open(&tick->scene, query, (TreadPose){car->position, car->motion.frame},
                     (TreadFilter){car->filter.mask, car->filter.ignore, kinds}, tick->intruders);
    memset(tick->intruders, 0, sizeof tick->intruders);
    tick->glide = vec_all(0);
    tick->stance = stance_of(vec_all(0), car->yaw, car->memory.up);
    tick->velocity = to_local_vector(&tick->scene, car->velocity);
    tick->ground = contact_in(tick, car->ground);
    tick->obstacle = contact_in(tick, car->obstacle);
    tick->most_speed = 0;
    tick->last_jam = car->memory.jam;
    tick->hardest_hit = 0;
    tick->has_landed = tick->is_on_loose = tick->is_disturbed = false;
}

/* The yaw, then the pitch, then the roll. Each comes from its sine and cosine by halving. */
static TreadQuat rotation_of(const Stance *stance) {
    const Vec3 forward = vec_scale(stance->axes.z, -1);
    const double roll = -vec_dot(stance->axes.y, vec(-stance->heading.z, 0, stance->heading.x));
    const TreadQuat pitched = {forward.y, 0, 0, 1 + vec_dot(forward, stance->heading)};
    const TreadQuat rolled = {0, 0, roll, 1 + sqrt(max_d(1 - roll * roll, 0))};
    return quat_normalize(quat_mul(yaw_rotation(stance->yaw), quat_mul(pitched, rolled)));
}

TreadStatus tr_car_close(const Tick *tick, TreadPose *pose) {
    TRY(tick->scene.status);
    TreadCar *car = tick->car;
    const Stance *stance = &tick->stance;
    const Axes plane =
        tick->ground.touching ? axes_on(stance->heading, car->memory.course) : stance->axes;
    /* A blow from a body can be of any speed. */
    const Vec3 velocity = vec_clamp_length(tick->velocity, MAX_CAR_SPEED);
    const Vec3 along = tick->ground.touching ? lifted(velocity, plane.y) : velocity;
    car->position = to_world_point(&tick->scene, stance->position);
    car->velocity = to_world_vector(&tick->scene, velocity);
    car->yaw = fabs(stance->yaw) > TREAD_PI ? tr_wrap_angle(stance->yaw) : stance->yaw;
    car->memory.up = stance->axes.y;
    car->speed = -vec_dot(along, plane.z);
    car->side_speed = vec_dot(along, plane.x);
    car->ground = contact_out(tick, tick->ground);
    car->obstacle = contact_out(tick, tick->obstacle);
    *pose = (TreadPose){car->position, quat_mul(car->motion.frame, rotation_of(stance))};
    return vec_is_valid(car->position) && vec_is_valid(car->drift) ? success() : out_of_bounds();
}
