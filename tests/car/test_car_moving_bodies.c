/* Tests the car among moving platforms, other cars and walkers. */
#include "support/scene/car_fixture.h"

static const TreadVec3 ORIGIN = {0, 0, 0};

SCENE_TEST(a_platform_an_elevator_and_a_turntable_carry_it_without_lag) {
    EACH_CAR(name)
        EACH(BoxBodyDef, def, {.velocity = {6, 0, 0}, .reverse_after = 1},
             {.velocity = {0, 4, 0}, .reverse_after = 0.5}, {.angular_velocity = {0, 1, 0}},
             {.velocity = {0, -3, 60}, .reverse_after = 1}) {
            testbed_reset(testbed, "%s, case %d", *name, (int)(def - def_list));
            def->min = xyz(-8, -0.1, -8);
            def->max = xyz(8, 0, 8);
            const BoxBody *platform = add_box_body(testbed, *def);
            CarFixture car = spawn_car(testbed, *name, xyz(3, 0, 0), 0);
            while (testbed->time < 10) {
                car_tick(&car);
                assert_vec_near(box_body_local_point(platform, testbed->time, car.position),
                                xyz(3, 0.05, 0), 1e-3);
            }
            assert_near(remainder(car.yaw * TREAD_DEGREES - def->angular_velocity.y * testbed->time,
                                  2 * TREAD_PI),
                        0, 1e-3);
            assert_that(car.air_ticks == 0 && car.events == 0);
        }
}

SCENE_TEST(the_car_keeps_a_platforms_speed_when_it_drives_off) {
    testbed_reset(testbed, "a platform at 4 m/s");
    add_box_body(testbed, (BoxBodyDef){{-3, 9, -3}, {3, 10, 3}, .velocity = {4, 0, 0}});
    CarFixture car = spawn_car(testbed, "default", xyz(0, 10, 0), 0);
    coast_at(&car, 5);
    drive_for(&car, 1.2);
    assert_that(!car.grounded);
    assert_vec_near(xyz(car.velocity.x, 0, car.velocity.z), xyz(4, 0, -5), 0.02);
}

/* Without the limit, the tick would take millions of substeps. */
TEST(a_collision_at_any_speed_moves_it_at_no_more_than_20_km_s) {
    const TreadCarTuning tuning = tread_car_default_tuning();
    TreadWorld *world = NULL;
    TreadQuery *query = NULL;
    TreadCar car;
    assert_ok(tread_world_create(NULL, &world));
    assert_ok(tread_query_create(tread_world_scene(world), NULL, &query));
    assert_ok(tread_car_spawn(&car, &tuning, tread_spawn_at(ORIGIN), query));
    TreadBody rival = tread_car_body(&car, &tuning);
    const TreadConvex shape = tread_car_shape(&tuning);
    rival.pose.position.z = rival.rigid.centre.z = tuning.length;
    rival.rigid.velocity = xyz(0, 0, -1e7);
    assert_ok(tread_world_add_convex(world, &rival, &shape, NULL));
    assert_ok(tread_car_step(&car, &tuning, &(TreadCarCommand){0}, query, 1.0 / 60));
    assert_between(-car.position.z, 10, 2e4 / 60);
    tread_query_destroy(query);
    tread_world_destroy(world);
}

SCENE_TEST(a_conveyor_carries_it) {
    testbed_reset(testbed, "2 m/s");
    add_box_body(testbed, (BoxBodyDef){{-30, -1, -30}, {30, 0, 30}, .surface_velocity = {2, 0, 0}});
    CarFixture car = spawn_car(testbed, "default", ORIGIN, 0);
    drive_for(&car, 2);
    assert_vec_near(car.position, xyz(4, 0, 0), 1e-3);
    assert_vec_near(car.velocity, xyz(2, 0, 0), 1e-6);
}

SCENE_TEST(a_moving_wall_pushes_it_and_crushes_it_but_never_through) {
    EACH(double, speed, 1, 30)
        EACH(double, thickness, 0.01, 4) {
            testbed_reset(testbed, "%g m/s, %g m thick", *speed, *thickness);
            testbed->may_be_crushed = true;
            add_large_floor(testbed);
            add_box(testbed, xyz(3, 0, -9), xyz(3.01, 3, 9));
            add_box_body(testbed, (BoxBodyDef){{-1 - *thickness, 0, -5},
                                               {-1, 3, 5},
                                               .velocity = {*speed, 0, 0},
                                               .reverse_after = 5 / *speed});
            CarFixture car = spawn_car(testbed, "default", ORIGIN, 0);
            drive_for(&car, 3 / *speed);
            assert_near(car.position.x, 2.3, 2e-3);
            assert_int_equal(car.events & TREAD_EVENT_CRUSH, 0);
            drive_for(&car, 2 / *speed);
            assert_that(car.state.is_crushed && (car.state.events & TREAD_EVENT_CRUSH));
            drive_for(&car, 5 / *speed);
            assert_that(!car.state.is_crushed);
            assert_between(car.position.x, 2.55, 2.7);
        }
}

SCENE_TEST(a_sensor_is_entered_and_left_at_any_speed_and_changes_nothing) {
    EACH(double, speed, 5, 300) {
        testbed_reset(testbed, "%g m/s", *speed);
        add_large_floor(testbed);
        add_box_body(testbed, (BoxBodyDef){{0.2, 0, -7.01}, {2, 1, -7}, .kind = TREAD_KIND_SENSOR});
        CarFixture car = spawn_car(testbed, "default", ORIGIN, 0);
        coast_at(&car, *speed);
        drive_past(&car, -20);
        assert_int_equal(car.events, TREAD_EVENT_ENTER | TREAD_EVENT_LEAVE);
        assert_near(car.speed, *speed, 1e-3);
    }
}

SCENE_TEST(the_car_rises_through_a_one_way_platform_and_lands_on_it) {
    testbed_reset(testbed, "1 m up");
    add_large_floor(testbed);
    add_box_body(testbed, (BoxBodyDef){{-5, 0.8, -5}, {5, 1, 5}, .kind = TREAD_KIND_ONE_WAY});
    CarFixture car = spawn_car(testbed, "default", ORIGIN, 0);
    push_car(&car, xyz(0, 12, 0));
    drive_for(&car, 2);
    assert_near(car.highest, 3.6, 0.01);
    assert_near(car.position.y, 1, 1e-3);
}

static void add_car(Testbed *testbed, CarFixture *car, const char *name, TreadVec3 position,
                    double yaw) {
    static TreadBodyId last_id;
    assert_ok(try_spawn_car(car, testbed, preset_car(name), position, yaw, ++last_id));
}

static void race_for(CarFixture *cars, size_t count, double seconds) {
    for (long left = lround(seconds * cars->testbed->hz); left > 0; left--) {
        tick_cars(cars, count);
    }
}

SCENE_TEST(a_collision_from_behind_conserves_momentum) {
    EACH_CAR(name)
        EACH_CAR_RATE(hz)
            EACH(double, speed, 3, 60)
                EACH(double, ratio, 1, 4) {
                    testbed_reset(testbed, "%s, %g Hz, %g m/s, %g times as heavy", *name, *hz,
                                  *speed, *ratio);
                    testbed->hz = *hz;
                    add_large_floor(testbed);
                    CarFixture cars[2];
                    add_car(testbed, &cars[0], *name, ORIGIN, 0);
                    add_car(testbed, &cars[1], *name, xyz(0.1, 0, -cars->tuning.length - 1.3), 0);
                    cars[1].tuning.mass *= *ratio;
                    coast_at(&cars[1], 0);
                    tick_cars(cars, 2);
                    coast_at(&cars[0], *speed);
                    const TreadBody body = tread_car_body(&cars->state, &cars->tuning);
                    assert_ok(tread_world_set(testbed->world, &body));
                    for (const double end = 1 + testbed->time; testbed->time < end;) {
                        tick_cars(cars, 2);
                        assert_between(cars[0].position.z - cars[1].position.z,
                                       cars->tuning.length - 0.01, 99);
                    }
                    assert_near(cars[0].speed + *ratio * cars[1].speed, *speed, 1e-3);
                    assert_near(cars[1].speed - cars[0].speed, 0.2 * *speed, 1e-3);
                    assert_that(cars[0].hits == 1 && cars[1].hits == 1);
                    assert_near(cars[1].hardest_impact, *speed, 1e-3);
                }
}

SCENE_TEST(cars_that_pass_closely_head_on_do_not_touch) {
    testbed_reset(testbed, "5 cm apart");
    add_large_floor(testbed);
    CarFixture cars[2];
    add_car(testbed, &cars[0], "sedan", ORIGIN, 0);
    add_car(testbed, &cars[1], "sedan", xyz(1.85, 0, -60), 180);
    cars[0].command.throttle = cars[1].command.throttle = 1;
    race_for(cars, 2, 4);
    assert_that(cars[0].position.z < -50 && cars[0].hits + cars[1].hits == 0);
}

SCENE_TEST(a_rammed_car_stays_out_of_the_wall_and_the_two_separate) {
    EACH(double, yaw, 0, 90) {
        testbed_reset(testbed, "yaw %g", *yaw);
        add_large_floor(testbed);
        add_box(testbed, xyz(-9, 0, -41), xyz(9, 3, -40));
        CarFixture cars[2];
        const double depth = *yaw == 0 ? 4.2 : 1.8;
        add_car(testbed, &cars[0], "sedan", ORIGIN, 0);
        add_car(testbed, &cars[1], "sedan", xyz(0, 0, -39.99 + depth / 2), *yaw);
        cars[0].command.throttle = 1;
        while (testbed->time < 6) {
            tick_cars(cars, 2);
            assert_between(cars[0].position.z - 2.1, -40 + depth - 0.01, 0);
        }
        assert_that(cars[0].hits > 0 && cars[0].highest < 1e-3 && cars[1].highest < 1e-3);
    }
}

/* Returns how deeply two cars on horizontal ground overlap, in m, or minus the gap between them. */
static double overlap_of(const CarFixture *a, const CarFixture *b) {
    double overlap = HUGE_VAL;
    for (int i = 0; i < 4; i++) {
        const TreadVec3 axis = tread_rotate((i < 2 ? a : b)->rotation, xyz(i % 2, 0, 1 - i % 2));
        double depth = -fabs(tread_dot(axis, tread_sub(a->position, b->position)));
        for (int k = 0; k < 2; k++) {
            const CarFixture *car = k == 0 ? a : b;
            const TreadVec3 local = tread_rotate(inverse_rotation(car->rotation), axis);
            depth += (fabs(local.x) * car->tuning.width + fabs(local.z) * car->tuning.length) / 2;
        }
        overlap = fmin(overlap, depth);
    }
    return overlap;
}

/* Runs six cars for a time, and returns the deepest overlap of any two, in m. */
static double deepest_overlap(CarFixture *cars, double seconds) {
    double deepest = 0;
    for (long left = lround(seconds * cars->testbed->hz); left > 0; left--) {
        tick_cars(cars, 6);
        for (int i = 0; i < 6; i++) {
            for (int k = 0; k < i; k++) {
                deepest = fmax(deepest, overlap_of(&cars[i], &cars[k]));
            }
        }
    }
    return deepest;
}

/* A line of six cars that faces a wall at z = 0. */
typedef struct QueueDef {
    double run_up, gap; /* The distances to the wall and between the cars, in car lengths. */
    double throttle;
    double speed, last_speed; /* The starting speeds of the first five and of the last, in m/s. */
} QueueDef;

static void line_up(Testbed *testbed, CarFixture *cars, const char *name, QueueDef def) {
    const double length = preset_car(name).length;
    add_large_floor(testbed);
    add_box(testbed, xyz(-90, 0, -1), xyz(90, 3, 0));
    for (int i = 0; i < 6; i++) {
        const double z = length * (0.5 + def.run_up + i * (1 + def.gap));
        add_car(testbed, &cars[i], name, xyz(0.05 * (i % 3), 0, z), 0);
        cars[i].command.throttle = def.throttle;
        push_car(&cars[i], xyz(0, 0, i < 5 ? -def.speed : -def.last_speed));
        const TreadBody body = tread_car_body(&cars[i].state, &cars[i].tuning);
        assert_ok(tread_world_set(testbed->world, &body));
    }
}

SLOW_SCENE_TEST(six_cars_queue_against_a_wall_and_none_sinks_into_another) {
    EACH_CAR_PRESET(name)
        EACH(double, hz, 30, 60, 240)
            EACH(QueueDef, def, {0.1, 0.1, 0.2, 0, 0}, {0.5, 0.5, 1, 0, 0}, {5, 0.01, 1, 0, 0},
                 {5, 0.05, 1, 40, 40}, {2, 3, 1, 30, 30}, {0.01, 0.01, 1, 0, 60},
                 {1, 0.02, 0.5, 0, 40}) {
                testbed_reset(testbed, "%s, %g Hz, case %d", *name, *hz, (int)(def - def_list));
                testbed->hz = *hz;
                CarFixture cars[6];
                line_up(testbed, cars, *name, *def);
                assert_between(deepest_overlap(cars, 9), 0, 0.05);
                for (int i = 0; i < 6; i++) {
                    assert_near(cars[i].position.z, (i + 0.5) * cars->tuning.length, 0.05);
                    assert_near(cars[i].speed, 0, 0.05);
                    cars[i].hits = 0;
                }
                race_for(cars, 6, 0.5);
                for (int i = 0; i < 6; i++) {
                    assert_int_equal(cars[i].hits, 0);
                }
            }
}

SLOW_SCENE_TEST(six_cars_of_any_mass_that_swerve_in_a_pen_never_sink_into_each_other) {
    EACH_CAR_PRESET(name)
        EACH(double, hz, 30, 60, 240) {
            testbed_reset(testbed, "%s at %g Hz", *name, *hz);
            testbed->hz = *hz;
            const double side = 3 * preset_car(*name).length;
            CarFixture cars[6];
            add_box(testbed, xyz(-side - 1, 0, 0), xyz(-side, 3, 90));
            add_box(testbed, xyz(side, 0, 0), xyz(side + 1, 3, 90));
            add_box(testbed, xyz(-90, 0, 3 * side), xyz(90, 3, 3 * side + 1));
            line_up(testbed, cars, *name, (QueueDef){1, 0.2, 1, 0, 0});
            double deepest = 0;
            for (int i = 0; i < 6; i++) {
                cars[i].tuning.mass *= 1 + i % 3;
            }
            for (int turn = 0; turn < 30; turn++) {
                for (int i = 0; i < 6; i++) {
                    cars[i].command.steer = random_between(&testbed->random, -1, 1);
                    cars[i].command.brake = random_chance(&testbed->random, 0.25);
                }
                deepest = fmax(deepest, deepest_overlap(cars, 1));
            }
            assert_between(deepest, 0, fmin(0.05, 8 / *hz));
            assert_that(cars->hits > 0);
        }
}

SCENE_TEST(a_car_that_is_squeezed_between_a_wall_and_a_rival_moves_at_its_speed) {
    EACH_CAR(name)
        EACH(double, hz, 30, 60, 240)
            EACH(double, degrees, 0.05, 0.3, 1) {
                testbed_reset(testbed, "%s, %g degrees, %g Hz", *name, *degrees, *hz);
                testbed->hz = *hz;
                const TreadCarTuning tuning = preset_car(*name);
                CarFixture cars[2];
                add_large_floor(testbed);
                add_box(testbed, xyz(-9, 0, -900), xyz(-tuning.width / 2 - 0.001, 3, 9));
                add_car(testbed, &cars[0], *name, xyz(0, 0, 0), 0);
                add_car(testbed, &cars[1], *name, xyz(tuning.width + 0.001, 0, -tuning.length),
                        *degrees);
                coast_at(&cars[0], 10);
                for (int i = 0; i < *hz; i++) {
                    tick_cars(cars, 2);
                    assert_near(-cars->displacement.z * *hz, cars->speed, 1);
                }
                assert_between(cars->speed, 9, 10.01);
            }
}

SCENE_TEST(a_car_pushes_a_line_of_cars_along_a_wall_with_no_gap) {
    EACH_CAR(name)
        EACH(double, hz, 30, 120) {
            testbed_reset(testbed, "%s at %g Hz", *name, *hz);
            testbed->hz = *hz;
            CarFixture cars[6];
            add_box(testbed, xyz(-9, 0, 0), xyz(-preset_car(*name).width / 2 - 0.001, 3, 900));
            line_up(testbed, cars, *name, (QueueDef){100, 0.001, 0, 10, 10});
            for (int i = 0; i < 6; i++) {
                coast_at(&cars[i], 10);
            }
            cars[5].command.throttle = 1;
            assert_between(deepest_overlap(cars, 3), 0, 0.05);
            for (int i = 0; i < 5; i++) {
                assert_near(cars[i].speed, 10 + 3 * cars->tuning.engine / 6, 0.7);
                assert_near(overlap_of(&cars[i], &cars[i + 1]), 0, 0.05);
            }
        }
}

SCENE_TEST(two_cars_on_one_spot_separate) {
    testbed_reset(testbed, "default");
    add_large_floor(testbed);
    CarFixture cars[2];
    add_car(testbed, &cars[0], "default", ORIGIN, 0);
    add_car(testbed, &cars[1], "default", ORIGIN, 0);
    race_for(cars, 2, 1);
    assert_near(tread_length(tread_sub(cars[0].position, cars[1].position)), 0.6, 0.01);
}

static void run_pile_up(Testbed *testbed, CarFixture *cars, size_t count, bool is_reversed) {
    testbed_reset(testbed, "reversed %d", is_reversed);
    add_large_floor(testbed);
    for (size_t i = 0; i < count; i++) {
        const size_t n = is_reversed ? count - 1 - i : i;
        const double yaw = 360.0 * (double)n / (double)count;
        const TreadVec3 position =
            tread_rotate(rotation_about(xyz(0, 1, 0), yaw), xyz(0, 0, 12.0 + (double)n));
        assert_ok(try_spawn_car(&cars[i], testbed, preset_car("sedan"), position, yaw, n + 1));
        cars[i].command = (TreadCarCommand){.throttle = 1, .steer = 0.02 * (double)n};
    }
    race_for(cars, count, 5);
}

SCENE_TEST(the_order_of_the_steps_changes_nothing) {
    CarFixture cars[2][6];
    const Random random = testbed->random;
    run_pile_up(testbed, cars[0], 6, false);
    testbed->random = random;
    run_pile_up(testbed, cars[1], 6, true);
    for (size_t i = 0; i < 6; i++) {
        assert_that(cars[0][i].hits > 0 && same_bits(cars[0][i].position, cars[1][5 - i].position));
    }
}

SCENE_TEST(the_car_pushes_a_walker_aside_and_carries_one_on_its_roof) {
    EACH(double, height, 0, 1.4) {
        testbed_reset(testbed, "%g m up", *height);
        add_large_floor(testbed);
        CarFixture car;
        add_car(testbed, &car, "sedan", ORIGIN, 0);
        spawn(testbed, xyz(0, *height, *height > 0 ? 0 : -3));
        car.command.throttle = 0.3;
        for (int i = 0; i < 120; i++) {
            car_tick(&car);
            assert_ok(tread_walker_step(&testbed->walker, &testbed->tuning, &testbed->command,
                                        testbed->query, 1.0 / 60));
        }
        const TreadVec3 feet = point_from_world(testbed, testbed->walker.mover.position);
        assert_that(car.position.z < -5);
        assert_near(feet.z - car.position.z, *height > 0 ? 0 : -2.5, 0.01);
    }
}
