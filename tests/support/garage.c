#include "garage.h"

#include <tread/tunings.h>

#define MOST_OVERLAP 1e-3

TreadCarTuning preset_car(const char *name) {
    TreadTunings tunings;
    assert_that(tread_tunings_preset(&tunings, name, NULL));
    return tunings.car;
}

void add_plain(Stage *stage) { add_box(stage, xyz(-2000, -1, -2000), xyz(2000, 0, 2000)); }

Block chassis_of(TreadPose pose, const TreadCarTuning *tuning) {
    const double underside = tuning->kerb_height + 2 * MOST_OVERLAP;
    const double roof = tuning->height - MOST_OVERLAP;
    const TreadVec3 rise = tread_rotate(pose.rotation, xyz(0, (underside + roof) / 2, 0));
    return (Block){{tread_add(pose.position, rise), pose.rotation},
                   {tuning->width / 2 - MOST_OVERLAP, (roof - underside) / 2,
                    tuning->length / 2 - MOST_OVERLAP}};
}

static Block block_of(const Car *car) {
    return chassis_of((TreadPose){car->at, car->rotation}, &car->tuning);
}

static void check_props(const Car *car) {
    const Stage *stage = car->stage;
    for (const Prop *prop = stage->props; prop < stage->props + stage->prop_count; prop++) {
        Checker faces = {0};
        Block own = block_of(car);
        own.pose.position = prop_local(prop, stage->time, own.pose.position);
        own.pose.rotation =
            then_turn(own.pose.rotation, turned_back(prop_pose(prop, stage->time).rotation));
        prop_add_faces(prop, &faces);
        const bool overlaps = checker_touches(&faces, own);
        checker_release(&faces);
        assert_that(prop->plan.kind != TREAD_KIND_SOLID || !overlaps ||
                    !(prop->plan.layers == 0 || (prop->plan.layers & car->state.filter.mask)));
    }
}

static void observe(Car *car) {
    Stage *stage = car->stage;
    const TreadCar *state = &car->state;
    const TreadVec3 at = stage_from_world(stage, state->position);
    car->moved = tread_sub(at, car->at);
    car->at = at;
    car->velocity = turned_to_scene(stage, tread_add(state->velocity, state->drift));
    car->rotation = then_turn(state->motion.current.rotation, turned_back(stage->pose.rotation));
    const TreadVec3 back = tread_rotate(car->rotation, xyz(0, 0, 1));
    car->yaw = atan2(back.x, back.z) / TREAD_DEGREES;
    car->pitch = asin(-back.y) / TREAD_DEGREES;
    car->slide = atan2(state->side_speed, fabs(state->speed)) / TREAD_DEGREES;
    car->speed = state->speed;
    car->grounded = state->ground.touching;
    car->highest = fmax(car->highest, at.y);
    assert_that(isfinite(tread_length(at) + tread_length(car->velocity)));
    assert_that(!checker_touches(&stage->checker, block_of(car)));
    assert_that(stage->may_be_crushed || !state->is_crushed);
    if (!state->is_crushed) {
        check_props(car);
    }
}

TreadStatus try_park(Car *car, Stage *stage, TreadCarTuning tuning, TreadVec3 at,
                     double yaw_degrees, TreadBodyId id) {
    stage_publish(stage);
    *car = (Car){.stage = stage, .tuning = tuning, .highest = -HUGE_VAL};
    TreadSpawn spawn = tread_spawn_at(stage_to_world(stage, at));
    spawn.up = stage->setting->up;
    spawn.yaw = (yaw_degrees + stage->setting->turn_degrees) * TREAD_DEGREES;
    spawn.id = id;
    const TreadStatus status = tread_car_spawn(&car->state, &tuning, spawn, stage->query);
    if (status.code == TREAD_OK) {
        observe(car);
    }
    if (status.code == TREAD_OK && id != TREAD_NO_BODY) {
        const TreadBody body = tread_car_body(&car->state, &tuning);
        const TreadConvex shape = tread_car_shape(&tuning);
        assert_ok(tread_world_add_convex(stage->world, &body, &shape, NULL));
    }
    return status;
}

Car park(Stage *stage, const char *preset, TreadVec3 at, double yaw_degrees) {
    Car car;
    assert_ok(try_park(&car, stage, preset_car(preset), at, yaw_degrees, TREAD_NO_BODY));
    return car;
}

static void step(Car *car) {
    Stage *stage = car->stage;
    const TreadVec3 from = block_of(car).pose.position;
    const double reach = 1.5 * tread_length(car->velocity) / stage->hz + car->tuning.length / 2;
    assert_ok(
        tread_car_step(&car->state, &car->tuning, &car->command, stage->query, 1 / stage->hz));
    observe(car);
    assert_that(!checker_is_crossed(&stage->checker, from, block_of(car).pose.position,
                                    block_of(car).half.y, reach));
    car->events |= car->state.events;
    car->air_ticks += !car->grounded;
    car->hits += (car->state.events & TREAD_EVENT_HIT) != 0;
    car->landings += (car->state.events & TREAD_EVENT_LAND) != 0;
    car->hardest = fmax(car->hardest, car->state.impact.speed);
}

void race_tick(Car *cars, size_t count) {
    stage_advance(cars->stage);
    for (Car *car = cars; car < cars + count; car++) {
        step(car);
    }
    for (Car *car = cars; car < cars + count && car->state.id != TREAD_NO_BODY; car++) {
        const TreadBody body = tread_car_body(&car->state, &car->tuning);
        assert_ok(tread_world_set(car->stage->world, &body));
    }
}

void drive_for(Car *car, double seconds) {
    for (long left = lround(seconds * car->stage->hz); left > 0; left--) {
        car_tick(car);
    }
}

void drive_past(Car *car, double z) {
    for (int ticks = 0; car->at.z > z; ticks++) {
        assert_that(ticks < 60 * car->stage->hz);
        car_tick(car);
    }
}

void push_car(Car *car, TreadVec3 velocity) {
    assert_ok(tread_car_push(&car->state, tread_rotate(car->stage->pose.rotation, velocity)));
    observe(car);
}

void launch(Car *car, double speed) {
    car->tuning.rolling_drag = car->tuning.air_drag = car->tuning.stop_speed = 0;
    push_car(car, tread_rotate(car->rotation, xyz(0, 0, car->speed - speed)));
}
