/* Spawns a car, changes one between ticks, and describes one as a body for the world. */
#include "base/motion.h"
#include "car/check.h"
#include "car/collider.h"
#include "car/gravity.h"
#include "car/limits.h"
#include "car/settle.h"
#include "car/suspension.h"
#include "mover/checks.h"
#include "moves/spawn.h"

/* A car that is placed on a slope settles this many times, to take the slope's tilt. */
#define PLACING_ITERATIONS 6

TreadStatus tread_car_spawn(TreadCar *car, const TreadCarTuning *tuning, TreadSpawn spawn,
                            TreadQuery *query) {
    REQUIRE(car);
    TreadMover mover = tread_default_mover();
    TRY(tread_mover_set_up(&mover, spawn.up));
    TreadCar made = {.filter = filter_of(&spawn),
                     .id = spawn.id,
                     .motion.frame = mover.frame,
                     .memory = {.up = {0, 1, 0}, .path_normal = {0, 1, 0}}};
    TRY(tread_car_teleport(&made, tuning, spawn.feet, spawn.yaw, query));
    *car = made;
    return success();
}

/* Sets the car down if the ground is near, and otherwise leaves the car where it is. */
static void set_down(CarTick *tick) {
    const ChassisPose clear = tick->pose;
    const double fall_to = min_d(clear.position.y, 0) - TRIAL_FALL;
    for (int iteration = 0; iteration < PLACING_ITERATIONS; iteration++) {
        tr_car_settle(tick, max_d(tick->pose.position.y - fall_to, 0), false);
    }
    if (!tick->car->memory.is_supported) {
        tick->pose = clear;
        tick->ground = (TreadContact){0};
    }
    tick->car->memory.platform = tick->ground.body;
}

TreadStatus tread_car_teleport(TreadCar *car, const TreadCarTuning *tuning, TreadVec3 position,
                               double yaw, TreadQuery *query) {
    TRY(tr_car_check(car, tuning, query));
    if (!vec_is_valid(position) || !isfinite(yaw)) {
        return bad_value("the car's position and yaw" MUST_BE_FINITE);
    }
    TreadCar placed = {.filter = car->filter,
                       .id = car->id,
                       .position = position,
                       .motion = car->motion,
                       .yaw = tr_wrap_angle(yaw),
                       .grip = 1,
                       .memory = {.up = {0, 1, 0}, .path_normal = {0, 1, 0}},
                       .volumes = car->volumes};
    placed.motion.frame = home_frame(car);
    CarTick tick;
    SweepResult result;
    tr_car_open(&tick, &placed, tuning, query);
    tr_car_stand_in_gravity(&tick);
    if (tr_car_enclosing_shape(&tick) != NULL ||
        !depenetrate_chassis(&tick, tuning->length + tuning->width, &result)) {
        TRY(tick.scene.status);
        return failure(TREAD_NO_ROOM, "the car does not fit there: it is inside something solid, "
                                      "or the gap is too small");
    }
    set_down(&tick);
    TRY(tr_car_close(&tick));
    motion_advance(&placed.motion, tr_car_world_pose(&tick, &tick.pose), tick.frame, 0, 0);
    placed.motion.previous = placed.motion.current;
    placed.motion.previous_frame = tick.frame;
    placed.motion.slip_angle = 0;
    placed.motion.height = tuning->height;
    placed.motion.teleports++;
    *car = placed;
    return success();
}

TreadStatus tread_car_push(TreadCar *car, TreadVec3 velocity) {
    REQUIRE(car);
    const Vec3 sum = vec_add(car->velocity, velocity);
    if (!(vec_length(sum) <= MAX_CAR_SPEED)) {
        return bad_value("a push must be finite, and leave the car within the limit of 1,000 m/s");
    }
    const Axes axes = axes_of(car->motion.current.rotation);
    car->velocity = sum;
    car->speed -= vec_dot(velocity, axes.z);
    car->side_speed += vec_dot(velocity, axes.x);
    return success();
}

TreadStatus tread_car_turn(TreadCar *car, TreadVec3 rotation) {
    REQUIRE(car);
    const Vec3 sum = vec_add(car->memory.turn, rotation);
    if (!(vec_length2(sum) <= MAX_TURN * MAX_TURN)) {
        return bad_value("a turn must be finite, and at most a full turn in one step");
    }
    car->memory.turn = sum;
    return success();
}

TreadStatus tread_car_set_up(TreadCar *car, TreadVec3 up) {
    REQUIRE(car);
    TRY(tr_car_check_state(car));
    TreadMover mover = tread_default_mover();
    mover.frame = home_frame(car);
    TRY(tread_mover_set_up(&mover, up));
    car->memory.home = mover.frame;
    return success();
}

TreadConvex tread_car_shape(const TreadCarTuning *tuning) {
    return tuning != NULL ? tread_box(vec_scale(chassis_half_extents(tuning), 2))
                          : (TreadConvex){0};
}

/* Converts a pose at the bottom of the wheels to the pose of the chassis' centre. */
static TreadPose centre_pose(TreadPose pose, const TreadCarTuning *tuning) {
    return (TreadPose){
        pose_to_parent(pose, vec(0, tuning->height - chassis_half_extents(tuning).y, 0)),
        pose.rotation};
}

TreadBody tread_car_body(const TreadCar *car, const TreadCarTuning *tuning) {
    if (car == NULL || tuning == NULL) {
        return (TreadBody){0};
    }
    TreadBody body = tread_default_body();
    body.id = car->id;
    body.kind = TREAD_KIND_CAR;
    const TreadSuspension *springs = &car->memory.suspension;
    body.pose = centre_pose(unsprung_pose(car->motion.current, springs->current), tuning);
    body.last_pose = centre_pose(unsprung_pose(car->motion.previous, springs->previous), tuning);
    body.has_moved = !pose_equals(body.pose, body.last_pose);
    body.rigid = (TreadRigid){.centre = body.pose.position,
                              .velocity = vec_add(car->velocity, car->drift),
                              .inverse_mass = 1 / tuning->mass};
    return body;
}
