/* Tests the car in the air and at rest: hops, slides, banks, crests, and bodies that arrive. */
#include "support/scene/car_fixture.h"

static const TreadVec3 ORIGIN = {0, 0, 0};

static double tilt_of(const CarFixture *car) {
    return acos(fmin(tread_rotate(car->rotation, xyz(0, 1, 0)).y, 1)) / TREAD_DEGREES;
}

static void assert_stays_put(CarFixture *car) {
    const TreadCar parked = car->state;
    for (int i = 0; i < car->testbed->hz / 4; i++) {
        car_tick(car);
        assert_that(car->grounded && car->state.events == 0);
        assert_that(same_bits(car->state.position, parked.position));
        assert_that(same_bits(car->state.velocity, ORIGIN));
    }
}

SLOW_SCENE_TEST(a_drift_at_full_throttle_is_no_faster_than_driving_straight) {
    EACH_CAR_PRESET(name)
        EACH(double, hz, 30, 60, 240)
            EACH(double, steer, 1, -0.6)
                EACH(int, is_locked, 0, 1) {
                    testbed_reset(testbed, "%s, %g Hz, steer %g, handbrake %d", *name, *hz, *steer,
                                  *is_locked);
                    testbed->hz = *hz;
                    add_large_floor(testbed);
                    CarFixture cars[2] = {spawn_car(testbed, *name, ORIGIN, 0),
                                          spawn_car(testbed, *name, ORIGIN, 0)};
                    cars[1].tuning.slip_speed = 5;
                    cars[0].command.throttle = cars[1].command.throttle = 1;
                    double widest = 0;
                    while (testbed->time < 14) {
                        cars[1].command.steer = testbed->time > 2 ? *steer : 0;
                        cars[1].command.handbrake.held = *is_locked && fmod(testbed->time, 4) > 3.7;
                        tick_cars(cars, 2);
                        assert_between(tread_length(cars[1].velocity), 0, cars[0].speed + 1e-3);
                        widest = fmax(widest, fabs(cars[1].slide));
                    }
                    assert_between(widest, 15, 45);
                }
}

SLOW_SCENE_TEST(a_hop_raises_one_landing) {
    EACH_CAR(name)
        EACH_CAR_RATE(hz)
            EACH(double, height, 0.07, 0.2, 0.5)
                EACH(double, speed, 0, 20) {
                    testbed_reset(testbed, "%s, %g Hz, %g m, %g m/s", *name, *hz, *height, *speed);
                    testbed->hz = *hz;
                    add_large_floor(testbed);
                    CarFixture car = spawn_car(testbed, *name, ORIGIN, 0);
                    const double rate = sqrt(2 * car.tuning.gravity * *height);
                    coast_at(&car, *speed);
                    push_car(&car, xyz(0, rate, 0));
                    drive_for(&car, 1);
                    assert_that(car.landings == 1 && car.hits == 0 && car.grounded);
                    assert_near(car.air_ticks / *hz, 2 * rate / car.tuning.gravity, 1.01 / *hz);
                    assert_near(car.hardest_impact, rate, 1.01 * car.tuning.gravity / *hz);
                }
}

SLOW_SCENE_TEST(a_hop_off_a_low_ramp_raises_one_landing) {
    EACH_CAR(name)
        EACH_CAR_RATE(hz) {
            testbed_reset(testbed, "%s at %g Hz", *name, *hz);
            testbed->hz = *hz;
            add_large_floor(testbed);
            add_slope(testbed, -4, 6, 1, 60);
            CarFixture car = spawn_car(testbed, *name, ORIGIN, 0);
            coast_at(&car, 32);
            drive_for(&car, 1.5);
            assert_between(car.highest, 1.2, 1.3);
            assert_that(car.landings == 1 && car.hits == 0);
        }
}

SLOW_SCENE_TEST(kerbs_up_and_down_raise_no_event) {
    EACH_CAR(name)
        EACH(double, hz, 30, 240)
            EACH(double, speed, 2, 13, 45)
                EACH(double, yaw, 0, 40)
                    EACH(double, kerbs, 0.3, 0.95) {
                        testbed_reset(testbed, "%s, %g Hz, %g m/s, yaw %g, %g kerbs", *name, *hz,
                                      *speed, *yaw, *kerbs);
                        testbed->hz = *hz;
                        const double height = *kerbs * preset_car(*name).kerb_height;
                        add_large_floor(testbed);
                        add_box(testbed, xyz(-90, 0, -4.3), xyz(9, height, -4));
                        add_box(testbed, xyz(-90, 0, -16), xyz(9, height, -10));
                        CarFixture car = spawn_car(testbed, *name, ORIGIN, *yaw);
                        coast_at(&car, *speed);
                        drive_past(&car, -19);
                        drive_for(&car, 0.5);
                        assert_that(car.events == 0 && car.air_ticks == 0);
                    }
}

/* No public call tilts a car, so the state is given the tilt of a car that has driven there. */
static void place_tilted(CarFixture *car, TreadVec3 position, TreadVec3 up) {
    const TreadVec3 world_up =
        tread_rotate(car->testbed->pose.rotation, tread_scale(up, 1 / tread_length(up)));
    car->state.memory.up = tread_rotate(inverse_rotation(car->state.motion.frame), world_up);
    car->state.position = point_to_world(car->testbed, position);
    car->position = position;
}

/* Drops a car on the foot of a bank that rises toward -Z from z = 0. */
static CarFixture on_a_bank(Testbed *testbed, const char *name, double degrees, double yaw,
                            double lengths_up) {
    const TreadCarTuning tuning = preset_car(name);
    const double gradient = tan(degrees * TREAD_DEGREES);
    add_large_floor(testbed);
    add_slope(testbed, 0, degrees, 30, 1);
    const double height = lengths_up * tuning.length;
    CarFixture car = spawn_car(testbed, name, xyz(0, 0, 9), yaw);
    const TreadVec3 normal = tread_scale(xyz(0, 1, gradient), cos(degrees * TREAD_DEGREES));
    place_tilted(&car, tread_add(xyz(0, height, -height / gradient), tread_scale(normal, 0.01)),
                 normal);
    return car;
}

SLOW_SCENE_TEST(the_car_slides_off_a_bank_in_any_heading_with_or_without_the_handbrake) {
    EACH_CAR(name)
        EACH(double, hz, 30, 240)
            EACH(double, degrees, 48, 60, 72)
                EACH(double, yaw, 0, 45, 81, 90, 135, 180)
                    EACH(int, is_locked, 0, 1) {
                        testbed_reset(testbed, "%s, %g Hz, %g degrees, yaw %g, handbrake %d", *name,
                                      *hz, *degrees, *yaw, *is_locked);
                        testbed->hz = *hz;
                        CarFixture car = on_a_bank(testbed, *name, *degrees, *yaw, 0.55);
                        car.tuning.rolling_drag = 1;
                        car.command.handbrake.held = *is_locked;
                        drive_for(&car, 5);
                        assert_between(tilt_of(&car), 0, 10);
                        assert_between(car.position.y, -1e-3, car.tuning.kerb_height);
                        assert_between(car.landings, 0, 3);
                        assert_stays_put(&car);
                    }
}

SLOW_SCENE_TEST(a_slide_reports_its_real_velocity_and_gains_only_what_the_height_allows) {
    EACH_CAR(name)
        EACH(double, hz, 30, 240)
            EACH(double, degrees, 48, 60, 72, 82)
                EACH(double, yaw, 0, 70, 180) {
                    testbed_reset(testbed, "%s, %g Hz, %g degrees, yaw %g", *name, *hz, *degrees,
                                  *yaw);
                    testbed->hz = *hz;
                    add_large_floor(testbed);
                    add_slope(testbed, 0, *degrees, 40, 1);
                    CarFixture car = spawn_car(
                        testbed, *name, xyz(0, 38, 3 - 38 / tan(*degrees * TREAD_DEGREES)), *yaw);
                    const double gravity = car.tuning.gravity;
                    int checked = 0;
                    int wrong = 0;
                    while (car.position.y > 5) {
                        car_tick(&car);
                        assert_between(tread_length(car.velocity), 0,
                                       sqrt(2 * gravity * (38 - car.position.y)) + gravity / *hz);
                        const TreadVec3 error =
                            tread_sub(tread_scale(car.displacement, *hz), car.velocity);
                        checked++;
                        wrong +=
                            tread_length(error) > gravity / *hz + 0.1 * tread_length(car.velocity);
                        assert_that(testbed->time < 4);
                    }
                    /* The two differ while the car meets the face and tilts to it. */
                    assert_between(wrong, 0, 0.1 * checked);
                    assert_vec_near(tread_scale(car.displacement, *hz), car.velocity,
                                    gravity / *hz);
                }
}

SLOW_SCENE_TEST(on_a_sharp_crest_the_car_tips_over_and_stays_low) {
    EACH_CAR(name)
        EACH_CAR_RATE(hz)
            EACH(double, degrees, 25, 45)
                EACH(double, yaw, 0, 30)
                    EACH(double, speed, 0.5, 2) {
                        testbed_reset(testbed, "%s, %g Hz, %g degrees, yaw %g, %g m/s", *name, *hz,
                                      *degrees, *yaw, *speed);
                        testbed->hz = *hz;
                        add_large_floor(testbed);
                        add_slope(testbed, 5 / tan(*degrees * TREAD_DEGREES), *degrees, 5, 30);
                        const double length = preset_car(*name).length;
                        CarFixture car = spawn_car(
                            testbed, *name,
                            xyz(0, 5 - 0.7 * length * tan(*degrees * TREAD_DEGREES), 0.7 * length),
                            *yaw);
                        car.tuning.slope_pull = 0;
                        coast_at(&car, *speed);
                        drive_past(&car, -0.7 * length);
                        const double rate = *speed * sin(*degrees * TREAD_DEGREES);
                        assert_between(car.highest - 5, -1e-3,
                                       rate * rate / (2 * car.tuning.gravity) +
                                           car.tuning.kerb_height);
                        assert_that(car.hits == 0 && car.air_ticks == 0);
                        assert_near(tilt_of(&car), 0, 0.1);
                    }
}

SCENE_TEST(the_inherited_velocity_is_right_on_the_tick_of_landing) {
    EACH_CAR(name)
        EACH(double, hz, 30, 240)
            EACH(BoxBodyDef, def, {.velocity = {5, 0, 0}}, {.velocity = {0, 2, 0}},
                 {.velocity = {0, -2, -3}}, {.surface_velocity = {2, 0, 0}}) {
                testbed_reset(testbed, "%s, %g Hz, case %d", *name, *hz, (int)(def - def_list));
                testbed->hz = *hz;
                def->min = xyz(-20, -1, -20);
                def->max = xyz(20, 0, 20);
                add_box_body(testbed, *def);
                CarFixture car = spawn_car(testbed, *name, xyz(0, 1, 0), 0);
                while (car.landings == 0) {
                    car_tick(&car);
                    assert_that(testbed->time < 1);
                }
                assert_vec_near(vector_from_world(testbed, car.state.drift),
                                tread_add(def->velocity, def->surface_velocity), 1e-3);
                assert_vec_near(car.velocity, xyz(0, def->velocity.y, 0), 1e-3);
                assert_near(car.state.impact.speed,
                            car.tuning.gravity * (testbed->time - 0.5 / *hz) + def->velocity.y,
                            0.51 * car.tuning.gravity / *hz);
                drive_for(&car, 0.5);
                assert_int_equal(car.landings, 1);
            }
}

SLOW_SCENE_TEST(an_elevator_that_brushes_past_leaves_the_car_on_its_ledge) {
    EACH_CAR(name)
        EACH(double, hz, 30, 240)
            EACH(double, yaw, 0, 40, 90)
                EACH(double, overlap, -0.02, 0.03)
                    EACH(double, speed, 1, 6, -2) {
                        testbed_reset(testbed, "%s, %g Hz, yaw %g, %g m in, %g m/s", *name, *hz,
                                      *yaw, *overlap, *speed);
                        testbed->hz = *hz;
                        const TreadCarTuning tuning = preset_car(*name);
                        const double reach = (tuning.length * cos(*yaw * TREAD_DEGREES) +
                                              tuning.width * sin(*yaw * TREAD_DEGREES)) /
                                             2;
                        const double top = *speed > 0 ? -0.3 : 2;
                        add_box(testbed, xyz(-9, -1, 0), xyz(9, 0, 9));
                        add_box_body(testbed, (BoxBodyDef){{-5, top - 0.3, -5},
                                                           {5, top, -0.01},
                                                           .velocity = {0, *speed, 0}});
                        CarFixture car =
                            spawn_car(testbed, *name, xyz(0, 0, reach - *overlap - 0.01), *yaw);
                        const TreadVec3 start = car.position;
                        drive_for(&car, 5 / fabs(*speed));
                        assert_between(car.highest, -1e-3, 1e-3);
                        assert_vec_near(car.position, start, *overlap > 0 ? 2 * *overlap : 1e-3);
                        assert_that(!(car.events & TREAD_EVENT_CRUSH));
                        assert_stays_put(&car);
                    }
}

SLOW_SCENE_TEST(the_car_lands_on_a_one_way_platform_from_any_height) {
    EACH_CAR(name)
        EACH(double, hz, 30, 60, 500)
            EACH(double, height, 0.5, 3, 11, 40, 300)
                EACH(double, speed, 0, 25)
                    EACH(double, rise, 0, 4) {
                        testbed_reset(testbed, "%s, %g Hz, %g m, %g m/s, rising at %g m/s", *name,
                                      *hz, *height, *speed, *rise);
                        testbed->hz = *hz;
                        add_box(testbed, xyz(-200, -2, -200), xyz(200, -0.3, 200));
                        add_box_body(testbed, (BoxBodyDef){{-200, -0.05, -200},
                                                           {200, 0, 200},
                                                           .velocity = {0, *rise, 0},
                                                           .kind = TREAD_KIND_ONE_WAY});
                        CarFixture car = spawn_car(testbed, *name, xyz(0, *height, 0), 0);
                        coast_at(&car, *speed);
                        while (car.landings == 0) {
                            car_tick(&car);
                            assert_that(testbed->time < 6);
                        }
                        assert_near(car.position.y, *rise * testbed->time, 1e-3);
                        drive_for(&car, 0.2);
                        assert_near(car.position.y, *rise * testbed->time, 1e-3);
                        assert_that(car.grounded && car.landings == 1 && car.hits == 0);
                    }
}

SLOW_SCENE_TEST(a_jump_through_a_one_way_platform_lands_on_it_only_if_the_wheels_clear_it) {
    EACH_CAR(name)
        EACH(double, hz, 30, 500)
            EACH(double, height, 7.2, 8.5, 50) {
                testbed_reset(testbed, "%s, %g Hz, %g m", *name, *hz, *height);
                testbed->hz = *hz;
                add_large_floor(testbed);
                add_box_body(testbed,
                             (BoxBodyDef){{-9, 7.95, -9}, {9, 8, 9}, .kind = TREAD_KIND_ONE_WAY});
                CarFixture car = spawn_car(testbed, *name, ORIGIN, 0);
                const double rate = sqrt(2 * car.tuning.gravity * *height);
                push_car(&car, xyz(0, rate, 0));
                drive_for(&car, 2 * rate / car.tuning.gravity + 0.1);
                assert_near(car.highest, *height, 0.01);
                assert_near(car.position.y, *height > 8 ? 8 : 0, 1e-3);
            }
}

SCENE_TEST(a_box_that_is_added_round_the_car_crushes_it_until_it_is_removed) {
    EACH_CAR(name)
        EACH(double, size, 0.7, 9)
            EACH(double, throttle, 0, 1) {
                testbed_reset(testbed, "%s, %g lengths, throttle %g", *name, *size, *throttle);
                testbed->may_be_crushed = true;
                add_large_floor(testbed);
                CarFixture car = spawn_car(testbed, *name, ORIGIN, 0);
                car.command.throttle = *throttle;
                drive_for(&car, 0.1);
                TreadBody body = tread_default_body();
                body.pose = (TreadPose){car.state.position, testbed->pose.rotation};
                const TreadConvex box =
                    tread_box(tread_scale(xyz(2, 2, 2), *size * car.tuning.length));
                TreadBodyId id;
                assert_ok(tread_world_add_convex(testbed->world, &body, &box, &id));
                car_tick(&car);
                assert_that(car.state.is_crushed && (car.state.events & TREAD_EVENT_CRUSH));
                drive_for(&car, 0.5);
                assert_that(car.state.is_crushed &&
                            same_bits(car.state.position, body.pose.position));
                assert_ok(tread_world_remove(testbed->world, id));
                car_tick(&car);
                assert_that(!car.state.is_crushed && car.grounded);
            }
}

SCENE_TEST(a_car_that_runs_along_a_rough_bank_stops_on_the_ground_beside_it) {
    static const CheckerTriangle BANK[] = {
        {{-3.183, 1.587, 1.644}, {-0.199, 0, 5.909}, {-1.658, 1.434, -0.979}, 0},
        {{-0.909, 2.184, -14.532}, {-0.199, 0, -11.672}, {-0.199, 0, -16.173}, 0},
        {{-0.909, 2.184, -14.532}, {-0.909, 2.184, -9.033}, {-0.199, 0, -5.811}, 0},
        {{-0.909, 2.184, -14.532}, {-0.199, 0, -5.811}, {-0.199, 0, -11.672}, 0},
        {{-0.909, 2.076, -7.672}, {-1.2, 1.8, -4.312}, {-0.883, 1.639, -6.474}, 0},
        {{-0.878, 1.693, -7.156}, {-0.909, 1.18, -5.284}, {-0.199, 0, -5.811}, 0},
        {{-0.878, 1.693, -7.156}, {-0.199, 0, -5.811}, {-0.909, 2.184, -9.033}, 0},
        {{-1.658, 1.434, -0.979}, {-0.199, 0, 0.048}, {-0.199, 0, -5.811}, 0},
        {{-1.2, 1.8, -4.312}, {-1.166, 2.261, -5.502}, {-1.713, 1.836, -2.191}, 0},
        {{-1.2, 1.8, -4.312}, {-1.713, 1.836, -2.191}, {-1.658, 1.434, -0.979}, 0},
        {{-1.2, 1.8, -4.312}, {-1.658, 1.434, -0.979}, {-1.25, 1.348, -3.128}, 0},
        {{-1.658, 1.434, -0.979}, {-0.199, 0, -5.811}, {-1.25, 1.348, -3.128}, 0},
        {{-1.658, 1.434, -0.979}, {-0.199, 0, 5.909}, {-0.199, 0, 0.048}, 0}};
    testbed_reset(testbed, "a bank of up to 72 degrees");
    add_large_floor(testbed);
    for (size_t i = 0; i < COUNT_OF(BANK); i++) {
        checker_add(&testbed->checker, BANK[i]);
    }
    CarFixture car = spawn_car(testbed, "default", xyz(4.249, 0.05, 33.286), 9);
    car.command.throttle = 1;
    drive_for(&car, 5);
    car.command = (TreadCarCommand){.handbrake.held = true};
    drive_for(&car, 3);
    assert_that(car.highest > 1 && car.position.x > 0);
    assert_near(tilt_of(&car), 0, 0.1);
    assert_stays_put(&car);
}

SCENE_TEST(a_tilted_car_backs_out_from_under_a_beam_that_touches_its_roof) {
    static const float LOG_ENDS[] = {-12.384464F, -0.494479F, -15.191874F,
                                     -10.57031F,  0.123148F,  -14.712054F};
    static const CheckerTriangle PARTS[] = {
        {{-16, -5, -15.5}, {16, 15, -15.5}, {-16, 15, -15.5}, 0},
        {{-10.338395, 0.768503, -14.328278},
         {-10.418714, 0.768503, -16.356957},
         {-10.338395, 1.106006, -14.328278},
         0},
        {{-10.573048, 0.768503, -16.350847},
         {-10.418714, 0.768503, -16.356957},
         {-10.338395, 0.768503, -14.328278},
         0}};
    EACH_CAR_RATE(hz) {
        testbed_reset(testbed, "on a log beside a wall, at %g Hz", *hz);
        testbed->hz = *hz;
        add_large_floor(testbed);
        for (size_t i = 0; i < COUNT_OF(PARTS); i++) {
            checker_add(&testbed->checker, PARTS[i]);
        }
        TreadBody body = tread_default_body();
        body.pose = (TreadPose){point_to_world(testbed, ORIGIN), testbed->pose.rotation};
        TreadConvex trunk = tread_hull(LOG_ENDS, 2);
        trunk.radius = 0.312616;
        assert_ok(tread_world_add_convex(testbed->world, &body, &trunk, NULL));
        const TreadVec3 start = {-10.893002, 0.204667, -15.023368};
        CarFixture car = spawn_car(testbed, "default", ORIGIN, -83.300165);
        place_tilted(&car, start, xyz(-0.183994, 0.932722, -0.310121));
        drive_for(&car, 0.2);
        assert_vec_near(car.position, start, 0.01);
        car.command.brake = 1;
        drive_for(&car, 1);
        assert_between(start.x - car.position.x, 0.5, 3);
    }
}
