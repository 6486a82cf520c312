/* The car among things that move: platforms, other cars, walkers and props. */
#include "support/garage.h"
#include "support/yard.h"

static const TreadVec3 ORIGIN = {0, 0, 0};

SCENE(a_deck_a_lift_and_a_turntable_carry_it_without_lag) {
    EACH_CAR(name)
    EACH(PropPlan, plan, {.velocity = {6, 0, 0}, .leg = 1}, {.velocity = {0, 4, 0}, .leg = 0.5},
         {.spin = {0, 1, 0}}, {.velocity = {0, -3, 60}, .leg = 1}) {
        stage_reset(stage, "%s, case %d", *name, (int)(plan - plan_list));
        plan->min = xyz(-8, -0.1, -8);
        plan->max = xyz(8, 0, 8);
        const Prop *deck = add_prop(stage, *plan);
        Car car = park(stage, *name, xyz(3, 0, 0), 0);
        while (stage->time < 10) {
            car_tick(&car);
            assert_vec_near(prop_local(deck, stage->time, car.at), xyz(3, 0.05, 0), 1e-3);
        }
        assert_near(remainder(car.yaw * TREAD_DEGREES - plan->spin.y * stage->time, 2 * TREAD_PI),
                    0, 1e-3);
        assert_that(car.air_ticks == 0 && car.events == 0);
    }
}

SCENE(it_keeps_a_decks_speed_when_it_drives_off) {
    stage_reset(stage, "a deck at 4 m/s");
    add_prop(stage, (PropPlan){{-3, 9, -3}, {3, 10, 3}, .velocity = {4, 0, 0}});
    Car car = park(stage, "default", xyz(0, 10, 0), 0);
    launch(&car, 5);
    drive_for(&car, 1.2);
    assert_that(!car.grounded);
    assert_vec_near(xyz(car.velocity.x, 0, car.velocity.z), xyz(4, 0, -5), 0.02);
}

SCENE(a_belt_carries_it) {
    stage_reset(stage, "2 m/s");
    add_prop(stage, (PropPlan){{-30, -1, -30}, {30, 0, 30}, .flow = {2, 0, 0}});
    Car car = park(stage, "default", ORIGIN, 0);
    drive_for(&car, 2);
    assert_vec_near(car.at, xyz(4, 0, 0), 1e-3);
    assert_vec_near(car.velocity, xyz(2, 0, 0), 1e-6);
}

SCENE(a_moving_wall_pushes_it_and_crushes_it_but_never_through) {
    EACH(double, speed, 1, 30)
        EACH(double, thickness, 0.01, 4) {
            stage_reset(stage, "%g m/s, %g m thick", *speed, *thickness);
            stage->may_be_crushed = true;
            add_plain(stage);
            add_box(stage, xyz(3, 0, -9), xyz(3.01, 3, 9));
            add_prop(stage, (PropPlan){{-1 - *thickness, 0, -5},
                                       {-1, 3, 5},
                                       .velocity = {*speed, 0, 0},
                                       .leg = 5 / *speed});
            Car car = park(stage, "default", ORIGIN, 0);
            drive_for(&car, 3 / *speed);
            assert_near(car.at.x, 2.3, 2e-3);
            assert_int_equal(car.events & TREAD_EVENT_CRUSH, 0);
            drive_for(&car, 2 / *speed);
            assert_that(car.state.is_crushed && (car.state.events & TREAD_EVENT_CRUSH));
            drive_for(&car, 5 / *speed);
            assert_that(!car.state.is_crushed);
            assert_between(car.at.x, 2.55, 2.7);
        }
}

SCENE(a_sensor_is_entered_and_left_at_any_speed_and_changes_nothing) {
    EACH(double, speed, 5, 300) {
        stage_reset(stage, "%g m/s", *speed);
        add_plain(stage);
        add_prop(stage, (PropPlan){{0.2, 0, -7.01}, {2, 1, -7}, .kind = TREAD_KIND_SENSOR});
        Car car = park(stage, "default", ORIGIN, 0);
        launch(&car, *speed);
        drive_past(&car, -20);
        assert_int_equal(car.events, TREAD_EVENT_ENTER | TREAD_EVENT_LEAVE);
        assert_near(car.speed, *speed, 1e-3);
    }
}

SCENE(it_rises_through_a_one_way_deck_and_lands_on_it) {
    stage_reset(stage, "1 m up");
    add_plain(stage);
    add_prop(stage, (PropPlan){{-5, 0.8, -5}, {5, 1, 5}, .kind = TREAD_KIND_ONE_WAY});
    Car car = park(stage, "default", ORIGIN, 0);
    push_car(&car, xyz(0, 12, 0));
    drive_for(&car, 2);
    assert_near(car.highest, 3.6, 0.01);
    assert_near(car.at.y, 1, 1e-3);
}

static void add_car(Stage *stage, Car *car, const char *name, TreadVec3 at, double yaw) {
    static TreadBodyId last_id;
    assert_ok(try_park(car, stage, preset_car(name), at, yaw, ++last_id));
}

static void race_for(Car *cars, size_t count, double seconds) {
    for (long left = lround(seconds * cars->stage->hz); left > 0; left--) {
        race_tick(cars, count);
    }
}

SCENE(a_blow_from_behind_shares_the_momentum) {
    EACH_CAR(name) EACH_CAR_RATE(hz) EACH(double, speed, 3, 60) EACH(double, ratio, 1, 4) {
        stage_reset(stage, "%s, %g Hz, %g m/s, %g times as heavy", *name, *hz, *speed, *ratio);
        stage->hz = *hz;
        add_plain(stage);
        Car cars[2];
        add_car(stage, &cars[0], *name, ORIGIN, 0);
        add_car(stage, &cars[1], *name, xyz(0.1, 0, -cars->tuning.length - 1.3), 0);
        cars[1].tuning.mass *= *ratio;
        launch(&cars[1], 0);
        race_tick(cars, 2);
        launch(&cars[0], *speed);
        const TreadBody body = tread_car_body(&cars->state, &cars->tuning);
        assert_ok(tread_world_set(stage->world, &body));
        for (const double end = 1 + stage->time; stage->time < end;) {
            race_tick(cars, 2);
            assert_between(cars[0].at.z - cars[1].at.z, cars->tuning.length - 0.01, 99);
        }
        assert_near(cars[0].speed + *ratio * cars[1].speed, *speed, 1e-3);
        assert_near(cars[1].speed - cars[0].speed, 0.2 * *speed, 1e-3);
        assert_that(cars[0].hits == 1 && cars[1].hits == 1);
        assert_near(cars[1].hardest, *speed, 1e-3);
    }
}

SCENE(cars_that_pass_closely_head_on_do_not_touch) {
    stage_reset(stage, "5 cm apart");
    add_plain(stage);
    Car cars[2];
    add_car(stage, &cars[0], "sedan", ORIGIN, 0);
    add_car(stage, &cars[1], "sedan", xyz(1.85, 0, -60), 180);
    cars[0].command.throttle = cars[1].command.throttle = 1;
    race_for(cars, 2, 4);
    assert_that(cars[0].at.z < -50 && cars[0].hits + cars[1].hits == 0);
}

SCENE(a_rammed_car_stays_out_of_the_wall_and_the_two_part) {
    EACH(double, yaw, 0, 90) {
        stage_reset(stage, "yaw %g", *yaw);
        add_plain(stage);
        add_box(stage, xyz(-9, 0, -41), xyz(9, 3, -40));
        Car cars[2];
        const double depth = *yaw == 0 ? 4.2 : 1.8;
        add_car(stage, &cars[0], "sedan", ORIGIN, 0);
        add_car(stage, &cars[1], "sedan", xyz(0, 0, -39.99 + depth / 2), *yaw);
        cars[0].command.throttle = 1;
        while (stage->time < 6) {
            race_tick(cars, 2);
            assert_between(cars[0].at.z - 2.1, -40 + depth - (stage->time < 4 ? 0.3 : 0.1), 0);
        }
        assert_that(cars[0].hits > 0 && cars[0].highest < 1e-3 && cars[1].highest < 1e-3);
    }
}

SCENE(two_on_one_spot_part) {
    stage_reset(stage, "default");
    add_plain(stage);
    Car cars[2];
    add_car(stage, &cars[0], "default", ORIGIN, 0);
    add_car(stage, &cars[1], "default", ORIGIN, 0);
    race_for(cars, 2, 1);
    assert_near(tread_length(tread_sub(cars[0].at, cars[1].at)), 0.6, 0.01);
}

static void brawl(Stage *stage, Car *cars, size_t count, bool is_reversed) {
    stage_reset(stage, "reversed %d", is_reversed);
    add_plain(stage);
    for (size_t i = 0; i < count; i++) {
        const size_t n = is_reversed ? count - 1 - i : i;
        const double yaw = 360.0 * (double)n / (double)count;
        const TreadVec3 at =
            tread_rotate(turn_about(xyz(0, 1, 0), yaw), xyz(0, 0, 12.0 + (double)n));
        assert_ok(try_park(&cars[i], stage, preset_car("sedan"), at, yaw, n + 1));
        cars[i].command = (TreadCarCommand){.throttle = 1, .steer = 0.02 * (double)n};
    }
    race_for(cars, count, 5);
}

SCENE(the_order_of_the_steps_changes_nothing) {
    Car cars[2][6];
    const Random random = stage->random;
    brawl(stage, cars[0], 6, false);
    stage->random = random;
    brawl(stage, cars[1], 6, true);
    for (size_t i = 0; i < 6; i++) {
        assert_that(cars[0][i].hits > 0 && same_bits(cars[0][i].at, cars[1][5 - i].at));
    }
}

SCENE(it_pushes_a_walker_aside_and_carries_one_on_its_roof) {
    EACH(double, height, 0, 1.4) {
        stage_reset(stage, "%g m up", *height);
        add_plain(stage);
        Car car;
        add_car(stage, &car, "sedan", ORIGIN, 0);
        spawn(stage, xyz(0, *height, *height > 0 ? 0 : -3));
        car.command.throttle = 0.3;
        for (int i = 0; i < 120; i++) {
            car_tick(&car);
            assert_ok(tread_walker_step(&stage->walker, &stage->tuning, &stage->command,
                                        stage->query, 1.0 / 60));
        }
        const TreadVec3 feet = stage_from_world(stage, stage->walker.mover.position);
        assert_that(car.at.z < -5);
        assert_near(feet.z - car.at.z, *height > 0 ? 0 : -2.5, 0.01);
    }
}

typedef struct Loader {
    Yard *yard;
    TreadCarTuning tuning;
    TreadCarCommand command;
    TreadCar car;
    double slowest;
} Loader;

static Loader sedan_in(Yard *yard, double speed) {
    Loader loader = {yard, preset_car("sedan"), .slowest = speed};
    loader.tuning.rolling_drag = loader.tuning.air_drag = 0;
    yard_tick(yard);
    assert_ok(tread_car_spawn(&loader.car, &loader.tuning, tread_spawn_at(ORIGIN), yard->query));
    assert_ok(tread_car_push(&loader.car, xyz(0, 0, -speed)));
    return loader;
}

static void load_for(Loader *loader, double seconds) {
    Yard *yard = loader->yard;
    for (long left = lround(seconds * yard->hz); left > 0; left--) {
        yard_tick(yard);
        assert_ok(tread_car_step(&loader->car, &loader->tuning, &loader->command, yard->query,
                                 1 / yard->hz));
        assert_ok(tread_engine_apply(physics_engine(yard->physics), &loader->car.forces));
        loader->slowest = fmin(loader->slowest, loader->car.speed);
        assert_that(!loader->car.is_crushed);
    }
}

YARD_SCENE(a_light_crate_is_knocked_away_and_takes_little_speed) {
    yard_reset(yard, "20 kg");
    const TreadBodyId crate = yard_add_crate(yard, xyz(0, 0, -6), 0.8, 20);
    Loader loader = sedan_in(yard, 15);
    load_for(&loader, 1);
    assert_between(loader.slowest, 14, 14.9);
    assert_between(yard_read(yard, crate).pose.position.z, -22, loader.car.position.z - 2.4);
    assert_between(loader.car.position.z, -15, -13);
}

YARD_SCENE(it_pushes_a_crate_that_its_engine_can_and_not_one_that_it_cannot) {
    EACH(double, mass, 500, 20000) {
        yard_reset(yard, "%g kg", *mass);
        const TreadBodyId crate = yard_add_crate(yard, xyz(0, 0, -3.11), 2, *mass);
        Loader loader = sedan_in(yard, 0);
        loader.command.throttle = 1;
        load_for(&loader, 2);
        const double moved = -3.11 - yard_read(yard, crate).pose.position.z;
        assert_between(moved, *mass < 1000 ? 9 : -0.01, *mass < 1000 ? 13 : 0.01);
        assert_between(loader.car.position.z + moved, -0.02, 0.4);
    }
}

YARD_SCENE(a_crate_against_a_wall_stops_it) {
    yard_reset(yard, "20 kg");
    yard_add_box(yard, pose_at(xyz(0, 1, -8)), xyz(20, 2, 2), 0);
    const TreadBodyId crate = yard_add_crate(yard, xyz(0, 0, -6.59), 0.8, 20);
    Loader loader = sedan_in(yard, 10);
    load_for(&loader, 1);
    assert_near(loader.car.speed, 0, 1);
    assert_that(yard_read(yard, crate).pose.position.z > -7);
}

YARD_SCENE(a_crate_that_falls_on_it_rests_on_the_roof) {
    yard_reset(yard, "20 kg");
    const TreadBodyId crate = yard_add_crate(yard, xyz(0, 3, 0), 0.6, 20);
    Loader loader = sedan_in(yard, 0);
    load_for(&loader, 2);
    assert_near(yard_read(yard, crate).pose.position.y, 1.7, 0.03);
    assert_vec_near(loader.car.position, ORIGIN, 1e-3);
}
