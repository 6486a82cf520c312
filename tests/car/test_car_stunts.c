/* Tests the car off the flat: loops, wall rides, corkscrews, pipes, gravity and control in the air.
 */
#include "support/scene/car_fixture.h"
#include "support/scene/stunts.h"

static const TreadVec3 ORIGIN = {0, 0, 0};

static TreadVec3 up_of(const CarFixture *car) { return tread_rotate(car->rotation, xyz(0, 1, 0)); }

/* Returns the yaw that the state gives, in the level's terms, in degrees. */
static double state_yaw(const CarFixture *car) {
    return remainder(car->state.yaw / TREAD_DEGREES - car->testbed->setting->turn_degrees, 360);
}

static void assert_on_its_wheels(const CarFixture *car) {
    assert_that(car->grounded);
    assert_near(up_of(car).y, 1, 1e-3);
    assert_near(remainder(state_yaw(car) - car->yaw, 360), 0, 1e-3);
}

static CarFixture sticking_car(Testbed *testbed, const char *name, TreadVec3 position, double yaw,
                               double speed) {
    CarFixture car = spawn_car(testbed, name, position, yaw);
    car.tuning.stick_speed = 8;
    car.tuning.slope_pull = 0;
    coast_at(&car, speed);
    return car;
}

SLOW_SCENE_TEST(above_the_stick_speed_the_car_drives_a_loop) {
    EACH(const char *, name, "default", "sedan", "kart")
        EACH(double, hz, 30, 60, 240)
            EACH(double, speed, 8.5, 20, 60)
                EACH(int, segments, 24, 96) {
                    testbed_reset(testbed, "%s, %g Hz, %g m/s, %d segments", *name, *hz, *speed,
                                  *segments);
                    testbed->hz = *hz;
                    add_large_floor(testbed);
                    /* The loop is so wide that a car can cross it on a straight, slanting line. */
                    add_loop(&testbed->checker, 7, 16, 16.2, *segments);
                    CarFixture car = sticking_car(testbed, *name, xyz(-1.8, 0, 5), -20, *speed);
                    while (car.position.z > -12) {
                        car_tick(&car);
                        assert_near(tread_length(car.velocity), *speed, 0.04 * *speed);
                        assert_between(testbed->time, 0, 9);
                    }
                    assert_near(car.highest, 13.8, 0.4);
                    assert_that(car.air_ticks == 0 && car.events == 0);
                    drive_for(&car, 1);
                    assert_on_its_wheels(&car);
                    assert_near(car.yaw, -20, 3);
                }
}

SLOW_SCENE_TEST(below_the_stick_speed_the_car_falls_off_a_loop_and_rights_itself) {
    EACH(const char *, name, "default", "sedan", "kart")
        EACH(double, hz, 30, 240)
            EACH(double, height, 3, 7, 10, 12.5, 13.5) {
                testbed_reset(testbed, "%s, %g Hz, braking at %g m", *name, *hz, *height);
                testbed->hz = *hz;
                add_large_floor(testbed);
                add_loop(&testbed->checker, 7, 16, 16.2, 48);
                CarFixture car = sticking_car(testbed, *name, xyz(-1.8, 0, 5), -20, 8.5);
                while (car.position.y < *height) {
                    car_tick(&car);
                }
                car.command.handbrake.held = true;
                car.tuning.hop_speed = 0;
                drive_for(&car, 8);
                assert_that((car.air_ticks > 0 || *height < 7) && car.grounded &&
                            !car.state.is_sticking);
                assert_between(up_of(&car).y, 0.7, 1.001);
                assert_near(tread_length(car.velocity), 0, 0);
            }
}

SLOW_SCENE_TEST(the_car_rides_a_vertical_wall_and_drops_off_when_it_slows) {
    EACH(const char *, name, "default", "sedan", "kart")
        EACH(double, hz, 30, 240) {
            testbed_reset(testbed, "%s at %g Hz", *name, *hz);
            testbed->hz = *hz;
            add_large_floor(testbed);
            add_quarter_pipe(&testbed->checker, (PipeDef){5, 90, 60, 12}, 0, -1);
            CarFixture car = sticking_car(testbed, *name, xyz(-100, 0, 3), -65, 15);
            while (car.position.y < 8) {
                car_tick(&car);
            }
            while (car.velocity.y > 0) {
                car.command.steer = 0.2;
                car_tick(&car);
            }
            car.command.steer = 0;
            drive_for(&car, 0.2);
            const double height = car.position.y;
            const double rate = car.velocity.y;
            drive_for(&car, 2);
            assert_near(car.position.y, height + 2 * rate, 0.01);
            assert_near(car.position.z, -5, 0.01);
            assert_vec_near(up_of(&car), xyz(0, 0, 1), 0.001);
            assert_that(car.air_ticks == 0 && car.hits == 0 && car.state.is_sticking);
            car.tuning.rolling_drag = 1;
            car.tuning.stop_speed = 0.5;
            drive_for(&car, 8);
            assert_that(car.grounded && car.position.y < 1.5 && up_of(&car).y > 0.7);
        }
}

SLOW_SCENE_TEST(the_car_drives_a_corkscrew) {
    EACH(const char *, name, "default", "sedan", "kart")
        EACH(double, hz, 30, 240)
            EACH(double, speed, 10, 25) {
                testbed_reset(testbed, "%s, %g Hz, %g m/s", *name, *hz, *speed);
                testbed->hz = *hz;
                add_box(testbed, xyz(-50, -1, 0), xyz(50, 0, 50));
                add_box(testbed, xyz(-50, -1, -400), xyz(50, 0, -90));
                add_corkscrew(&testbed->checker, 0, 8, 90, 90);
                CarFixture car = sticking_car(testbed, *name, xyz(0, 0, 5), 0, *speed);
                double lowest_up = 1;
                while (car.position.z > -100) {
                    /* The driver keeps to the middle, as a player would. */
                    const TreadVec3 aim =
                        tread_sub(xyz(0, 0, car.position.z - *speed / 2), car.position);
                    const TreadVec3 local = tread_rotate(inverse_rotation(car.rotation), aim);
                    car.command.steer = -4 * local.x / local.z;
                    car_tick(&car);
                    lowest_up = fmin(lowest_up, up_of(&car).y);
                    assert_between(hypot(car.position.x, car.position.y), 0, 4 - car.tuning.width);
                }
                assert_near(lowest_up, -1, 0.04);
                assert_near(car.speed, *speed, 0.05 * *speed);
                assert_that(car.air_ticks == 0 && car.hits == 0);
                car.command.steer = 0;
                drive_for(&car, 2);
                assert_on_its_wheels(&car);
            }
}

SLOW_SCENE_TEST(the_car_comes_down_a_half_pipe_along_it_and_on_its_wheels) {
    EACH(const char *, name, "default", "sedan")
        EACH(double, hz, 30, 240)
            EACH(double, stick, 0, 8)
                EACH(PipeDef, pipe, {6, 90, 0, 12}, {8, 90, 2, 32}, {7, 85, 0, 16})
                    EACH(double, speed, 14, 22, 35)
                        EACH(double, yaw, 0, 25) {
                            testbed_reset(testbed, "%s, %g Hz, stick %g, pipe %d, %g m/s, yaw %g",
                                          *name, *hz, *stick, (int)(pipe - pipe_list), *speed,
                                          *yaw);
                            testbed->hz = *hz;
                            add_large_floor(testbed);
                            add_quarter_pipe(&testbed->checker, *pipe, 0, -1);
                            CarFixture car =
                                sticking_car(testbed, *name, xyz(0, 0, 4), *yaw, *speed);
                            car.tuning.stick_speed = *stick;
                            car.tuning.slope_pull = 1;
                            while (car.position.z < 5) {
                                car_tick(&car);
                                assert_between(testbed->time, 0, 8);
                                assert_that(car.velocity.y < 5 || car.state.events == 0);
                            }
                            const double rate = *speed * cos(*yaw * TREAD_DEGREES);
                            assert_between(car.highest, 0.8 * rate * rate / 40,
                                           1.3 * *speed * *speed / 40);
                            assert_on_its_wheels(&car);
                            assert_between(tread_length(car.velocity), 0.75 * *speed, 1.1 * *speed);
                        }
}

SLOW_SCENE_TEST(the_car_laps_a_planet_and_parks_on_its_far_side) {
    EACH(const char *, name, "default", "sedan", "kart")
        EACH(double, hz, 30, 240)
            EACH(double, speed, 12, 30) {
                testbed_reset(testbed, "%s, %g Hz, %g m/s", *name, *hz, *speed);
                testbed->hz = *hz;
                add_globe(&testbed->checker, 20, 96);
                add_gravity_ball(testbed->world, testbed->pose, 40);
                CarFixture car = spawn_car(testbed, *name, xyz(20, 0, 0), 20);
                drive_for(&car, 1);
                assert_vec_near(up_of(&car), xyz(1, 0, 0), 0.06);
                const TreadVec3 start = car.position;
                double farthest = 0;
                car.air_ticks = 0;
                coast_at(&car, *speed);
                for (int i = 0; i < 2 * TREAD_PI * 20 / *speed * *hz; i++) {
                    car_tick(&car);
                    assert_near(tread_length(car.position), 20, 0.12);
                    farthest = fmax(farthest, tread_length(tread_sub(car.position, start)));
                    assert_vec_near(up_of(&car), tread_scale(car.position, 1.0 / 20), 0.2);
                }
                assert_near(car.speed, *speed, 0.05 * *speed);
                assert_between(farthest, 39.5, 40.3);
                assert_that(car.air_ticks == 0 && car.hits == 0);
                car.command.handbrake.held = true;
                drive_for(&car, 6);
                const TreadVec3 parked = car.state.position;
                drive_for(&car, 0.5);
                assert_that(car.grounded && same_bits(car.state.position, parked));
            }
}

SLOW_SCENE_TEST(a_gravity_volume_or_a_new_up_drops_the_car_onto_a_wall_or_a_ceiling) {
    EACH_CAR(name)
        EACH(double, hz, 30, 240)
            EACH(TreadVec3, up, {-1, 0, 0}, {0, -1, 0}, {0, 0, 1})
                EACH(int, is_volume, 0, 1) {
                    testbed_reset(testbed, "%s, %g Hz, case %d, volume %d", *name, *hz,
                                  (int)(up - up_list), *is_volume);
                    testbed->hz = *hz;
                    add_large_floor(testbed);
                    add_box(testbed, xyz(6, 0, -60), xyz(7, 60, 60));
                    add_box(testbed, xyz(-60, 0, -7), xyz(60, 60, -6));
                    add_box(testbed, xyz(-60, 12, -60), xyz(60, 13, 60));
                    CarFixture car = spawn_car(testbed, *name, ORIGIN, 0);
                    car.command.handbrake.held = true;
                    const uint32_t teleports = car.state.motion.teleports;
                    if (*is_volume) {
                        add_box_body(testbed, (BoxBodyDef){{-50, -1, -50},
                                                           {50, 50, 50},
                                                           TREAD_KIND_GRAVITY,
                                                           .gravity = tread_scale(*up, -1)});
                    } else {
                        assert_ok(tread_car_set_up(&car.state,
                                                   tread_rotate(testbed->pose.rotation, *up)));
                    }
                    drive_for(&car, 4);
                    assert_that(car.grounded && car.state.motion.teleports == teleports);
                    assert_vec_near(up_of(&car), *up, 1e-3);
                    assert_near(tread_dot(car.position, *up), up->y < 0 ? -12 : -6, 1e-3);
                    if (*is_volume) {
                        remove_last_box_body(testbed);
                    } else {
                        assert_ok(tread_car_set_up(&car.state, testbed->setting->up));
                    }
                    drive_for(&car, 4);
                    assert_that(car.grounded);
                    assert_vec_near(up_of(&car), xyz(0, 1, 0), 1e-3);
                    if (*is_volume) {
                        assert_on_its_wheels(&car);
                    }
                }
}

SCENE_TEST(a_volume_of_half_gravity_doubles_a_jump) {
    testbed_reset(testbed, "default");
    add_large_floor(testbed);
    add_box_body(
        testbed,
        (BoxBodyDef){{-9, -1, -9}, {9, 50, 9}, TREAD_KIND_GRAVITY, .gravity = {0, -0.5, 0}});
    CarFixture car = spawn_car(testbed, "default", ORIGIN, 0);
    push_car(&car, xyz(0, 10, 0));
    drive_for(&car, 2.5);
    assert_near(car.highest, 5, 0.01);
    assert_on_its_wheels(&car);
}

SCENE_TEST(in_the_air_the_steering_turns_the_car_and_the_pedals_pitch_it_on_the_same_path) {
    EACH_CAR(name)
        EACH_CAR_RATE(hz)
            EACH(TreadCarCommand, command, {.steer = 1}, {.steer = -0.5}, {.throttle = 1},
                 {.brake = 1}, {.throttle = 1, .steer = 1}) {
                testbed_reset(testbed, "%s, %g Hz, case %d", *name, *hz,
                              (int)(command - command_list));
                testbed->hz = *hz;
                add_large_floor(testbed);
                CarFixture cars[2];
                for (int i = 0; i < 2; i++) {
                    cars[i] = spawn_car(testbed, *name, xyz(0, 30, 0), 0);
                    cars[i].tuning.air_turn_rate = i;
                    cars[i].command = *command;
                    coast_at(&cars[i], 10);
                }
                for (int i = 0; i < *hz; i++) {
                    tick_cars(cars, 2);
                }
                assert_near(cars[0].yaw + cars[0].pitch, 0, 1e-6);
                assert_vec_near(cars[1].position, cars[0].position, 1e-6);
                assert_near(cars[1].yaw, -57.3 * command->steer, 0.1);
                assert_near(cars[1].pitch, 28.5 * (command->throttle - command->brake), 1.5);
            }
}

SCENE_TEST(a_turn_spins_the_car_out_and_keeps_its_velocity) {
    EACH_CAR(name) {
        testbed_reset(testbed, "%s", *name);
        add_large_floor(testbed);
        CarFixture car = spawn_car(testbed, *name, ORIGIN, 0);
        coast_at(&car, 20);
        assert_ok(
            tread_car_turn(&car.state, tread_rotate(testbed->pose.rotation, xyz(0, TREAD_PI, 0))));
        car_tick(&car);
        assert_near(fabs(car.yaw), 180, 1e-6);
        assert_near(car.speed, -20, 1e-3);
        assert_vec_near(car.velocity, xyz(0, 0, -20), 1e-3);
        assert_on_its_wheels(&car);
    }
}

SCENE_TEST(turns_make_a_somersault_or_a_barrel_roll_that_keeps_its_path) {
    EACH_CAR(name)
        EACH(TreadVec3, axis, {1, 0, 0}, {0, 0, 1}, {0.6, 0, -0.8}) {
            testbed_reset(testbed, "%s, case %d", *name, (int)(axis - axis_list));
            add_large_floor(testbed);
            CarFixture car = spawn_car(testbed, *name, xyz(0, 20, 0), 0);
            coast_at(&car, 10);
            const TreadVec3 rotation = tread_scale(*axis, 2 * TREAD_PI / 60);
            for (int i = 1; i <= 60; i++) {
                assert_ok(
                    tread_car_turn(&car.state, tread_rotate(testbed->pose.rotation, rotation)));
                car_tick(&car);
                assert_vec_near(up_of(&car),
                                tread_rotate(rotation_about(*axis, 6 * i), xyz(0, 1, 0)), 1e-6);
            }
            assert_vec_near(car.position, xyz(0, 10, -10), 1e-4);
            drive_for(&car, 1);
            assert_on_its_wheels(&car);
        }
}

SLOW_SCENE_TEST(a_car_that_is_turned_over_anywhere_gets_back_on_its_wheels) {
    for (int i = 0; i < 60; i++) {
        const char *name = i % 2 ? "default" : "sedan";
        testbed_reset(testbed, "%s, case %d", name, i);
        Random *random = &testbed->random;
        const double length = preset_car(name).length;
        const double room = random_between(random, 0.6, 1.5) * length;
        add_large_floor(testbed);
        add_box(testbed, xyz(room, 0, -20), xyz(room + 1, 20, 20));
        add_box(testbed, xyz(-20, 0, room), xyz(20, 20, room + 1));
        CarFixture car = spawn_car(testbed, name, xyz(0, random_between(random, 0, length), 0), 0);
        assert_ok(tread_car_turn(&car.state,
                                 xyz(random_between(random, -3, 3), random_between(random, -3, 3),
                                     random_between(random, -3, 3))));
        car.command.handbrake.held = true;
        drive_for(&car, 4);
        assert_on_its_wheels(&car);
    }
}

SCENE_TEST(a_car_that_is_wedged_on_its_side_is_grounded_and_can_drive_out) {
    EACH_CAR_RATE(hz) {
        testbed_reset(testbed, "%g Hz", *hz);
        testbed->hz = *hz;
        add_large_floor(testbed);
        CarFixture car = spawn_car(testbed, "sedan", xyz(0, 3, 0), 0);
        assert_ok(tread_car_turn(&car.state,
                                 tread_rotate(testbed->pose.rotation, xyz(0, 0, TREAD_PI / 2))));
        car_tick(&car);
        add_box(testbed, xyz(-9, 0, -4), xyz(-1.45, 9, 30));
        add_box(testbed, xyz(-0.15, 0, -4), xyz(9, 9, 30));
        drive_for(&car, 3);
        const TreadVec3 wedged = car.position;
        drive_for(&car, 1);
        assert_that(car.grounded && up_of(&car).y < 0.2);
        assert_vec_near(car.position, wedged, 1e-3);
        car.command.throttle = 1;
        drive_for(&car, 25);
        assert_on_its_wheels(&car);
    }
}

SCENE_TEST(a_bad_turn_or_up_is_refused_and_changes_nothing) {
    testbed_reset(testbed, "default");
    CarFixture car = spawn_car(testbed, "default", ORIGIN, 0);
    const uint64_t hash = tread_car_hash(&car.state);
    EACH(TreadVec3, bad, {NAN, 0, 0}, {0, INFINITY, 0}, {0, 0, 1e300}) {
        assert_int_equal(tread_car_turn(&car.state, *bad).code, TREAD_BAD_VALUE);
        assert_int_equal(tread_car_set_up(&car.state, *bad).code, TREAD_BAD_VALUE);
    }
    assert_int_equal(tread_car_turn(&car.state, xyz(0, 7, 0)).code, TREAD_BAD_VALUE);
    assert_int_equal(tread_car_set_up(&car.state, ORIGIN).code, TREAD_BAD_VALUE);
    assert_int_equal(tread_car_set_up(&(TreadCar){0}, xyz(0, 1, 0)).code, TREAD_BAD_VALUE);
    assert_that(tread_car_hash(&car.state) == hash);
}
