#include "car_fixture.h"

#include <tread/tunings.h>

#define MAX_OVERLAP 1e-3

TreadCarTuning preset_car(const char *name) {
    TreadTunings tunings;
    assert_that(tread_tunings_preset(&tunings, name, NULL));
    return tunings.car;
}

void add_large_floor(Testbed *testbed) {
    add_box(testbed, xyz(-2000, -1, -2000), xyz(2000, 0, 2000));
}

OrientedBox chassis_of(TreadPose pose, const TreadCarTuning *tuning) {
    const double underside = tuning->kerb_height + 2 * MAX_OVERLAP;
    const double roof = tuning->height - MAX_OVERLAP;
    const TreadVec3 rise = tread_rotate(pose.rotation, xyz(0, (underside + roof) / 2, 0));
    return (OrientedBox){{tread_add(pose.position, rise), pose.rotation},
                         {tuning->width / 2 - MAX_OVERLAP, (roof - underside) / 2,
                          tuning->length / 2 - MAX_OVERLAP}};
}

static OrientedBox chassis_box(const CarFixture *car) {
    return chassis_of((TreadPose){tread_add(car->position, car->sag), car->rotation}, &car->tuning);
}

static void check_body_overlaps(const CarFixture *car) {
    const Testbed *testbed = car->testbed;
    for (const BoxBody *box_body = testbed->bodies;
         box_body < testbed->bodies + testbed->body_count; box_body++) {
        Checker faces = {0};
        OrientedBox local = chassis_box(car);
        local.pose.position = box_body_local_point(box_body, testbed->time, local.pose.position);
        local.pose.rotation = then_rotate(
            local.pose.rotation, inverse_rotation(box_body_pose(box_body, testbed->time).rotation));
        box_body_add_faces(box_body, &faces);
        const bool overlaps = checker_touches(&faces, local);
        checker_release(&faces);
        assert_that(
            box_body->def.kind != TREAD_KIND_SOLID || !overlaps ||
            !(box_body->def.layers == 0 || (box_body->def.layers & car->state.filter.mask)));
    }
}

static void observe(CarFixture *car) {
    Testbed *testbed = car->testbed;
    const TreadCar *state = &car->state;
    const TreadVec3 position = point_from_world(testbed, state->position);
    car->displacement = tread_sub(position, car->position);
    car->position = position;
    car->sag =
        vector_from_world(testbed, tread_sub(state->motion.current.position, state->position));
    car->velocity = vector_from_world(testbed, tread_add(state->velocity, state->drift));
    car->rotation =
        then_rotate(state->motion.current.rotation, inverse_rotation(testbed->pose.rotation));
    const TreadVec3 back = tread_rotate(car->rotation, xyz(0, 0, 1));
    car->yaw = atan2(back.x, back.z) / TREAD_DEGREES;
    car->pitch = asin(-back.y) / TREAD_DEGREES;
    car->slide = atan2(state->side_speed, fabs(state->speed)) / TREAD_DEGREES;
    car->speed = state->speed;
    car->grounded = state->ground.touching;
    car->highest = fmax(car->highest, position.y);
    assert_that(isfinite(tread_length(position) + tread_length(car->velocity)));
    assert_that(!checker_touches(&testbed->checker, chassis_box(car)));
    assert_that(testbed->may_be_crushed || !state->is_crushed);
    if (!state->is_crushed) {
        check_body_overlaps(car);
    }
}

TreadStatus try_spawn_car(CarFixture *car, Testbed *testbed, TreadCarTuning tuning,
                          TreadVec3 position, double yaw_degrees, TreadBodyId id) {
    testbed_commit_triangles(testbed);
    *car = (CarFixture){.testbed = testbed, .tuning = tuning, .highest = -HUGE_VAL};
    TreadSpawn spawn = tread_spawn_at(point_to_world(testbed, position));
    spawn.up = testbed->setting->up;
    spawn.yaw = (yaw_degrees + testbed->setting->turn_degrees) * TREAD_DEGREES;
    spawn.id = id;
    const TreadStatus status = tread_car_spawn(&car->state, &tuning, spawn, testbed->query);
    if (status.code == TREAD_OK) {
        observe(car);
    }
    if (status.code == TREAD_OK && id != TREAD_NO_BODY) {
        const TreadBody body = tread_car_body(&car->state, &tuning);
        const TreadConvex shape = tread_car_shape(&tuning);
        assert_ok(tread_world_add_convex(testbed->world, &body, &shape, NULL));
    }
    return status;
}

CarFixture spawn_car(Testbed *testbed, const char *preset, TreadVec3 position, double yaw_degrees) {
    CarFixture car;
    assert_ok(
        try_spawn_car(&car, testbed, preset_car(preset), position, yaw_degrees, TREAD_NO_BODY));
    return car;
}

static void step(CarFixture *car) {
    Testbed *testbed = car->testbed;
    const TreadVec3 from = chassis_box(car).pose.position;
    const double reach = 1.5 * tread_length(car->velocity) / testbed->hz + car->tuning.length / 2;
    assert_ok(
        tread_car_step(&car->state, &car->tuning, &car->command, testbed->query, 1 / testbed->hz));
    observe(car);
    assert_that(!checker_is_crossed(&testbed->checker, from, chassis_box(car).pose.position,
                                    chassis_box(car).half.y, reach));
    car->events |= car->state.events;
    car->air_ticks += !car->grounded;
    car->hits += (car->state.events & TREAD_EVENT_HIT) != 0;
    car->landings += (car->state.events & TREAD_EVENT_LAND) != 0;
    car->hardest_impact = fmax(car->hardest_impact, car->state.impact.speed);
}

void tick_cars(CarFixture *cars, size_t count) {
    testbed_advance(cars->testbed);
    for (CarFixture *car = cars; car < cars + count; car++) {
        step(car);
    }
    for (CarFixture *car = cars; car < cars + count && car->state.id != TREAD_NO_BODY; car++) {
        const TreadBody body = tread_car_body(&car->state, &car->tuning);
        assert_ok(tread_world_set(car->testbed->world, &body));
    }
}

void drive_for(CarFixture *car, double seconds) {
    for (long left = lround(seconds * car->testbed->hz); left > 0; left--) {
        car_tick(car);
    }
}

void drive_past(CarFixture *car, double z) {
    for (int ticks = 0; car->position.z > z; ticks++) {
        assert_that(ticks < 60 * car->testbed->hz);
        car_tick(car);
    }
}

void push_car(CarFixture *car, TreadVec3 velocity) {
    assert_ok(tread_car_push(&car->state, tread_rotate(car->testbed->pose.rotation, velocity)));
    observe(car);
}

void coast_at(CarFixture *car, double speed) {
    car->tuning.rolling_drag = car->tuning.air_drag = car->tuning.stop_speed = 0;
    push_car(car, tread_rotate(car->rotation, xyz(0, 0, car->speed - speed)));
}
