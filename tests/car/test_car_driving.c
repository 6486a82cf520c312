/* Tests the car on open ground: its reference figures, its presets, and surfaces. */
#include "support/scene/car_fixture.h"

static const TreadVec3 ORIGIN = {0, 0, 0};

static CarFixture on_large_floor(Testbed *testbed, const char *preset, double hz) {
    testbed_reset(testbed, "%s at %g Hz", preset, hz);
    testbed->hz = hz;
    add_large_floor(testbed);
    return spawn_car(testbed, preset, ORIGIN, 0);
}

static CarFixture at_top_speed(Testbed *testbed, double hz) {
    CarFixture car = on_large_floor(testbed, "default", hz);
    car.command.throttle = 1;
    drive_for(&car, 15);
    car.command.throttle = 0;
    return car;
}

#define assert_within_3_percent(value, expected) assert_near(value, expected, 0.03 * (expected))

SCENE_TEST(full_throttle_gives_the_reference_speeds) {
    EACH(double, hz, 30, 60, 120, 240, 500) {
        CarFixture car = on_large_floor(testbed, "default", *hz);
        car.command.throttle = 1;
        const double table[][2] = {{1, 5.55}, {2, 9.34}, {3, 11.34}, {5, 12.65}, {15, 12.93}};
        for (size_t i = 0; i < COUNT_OF(table); i++) {
            drive_for(&car, table[i][0] - testbed->time);
            assert_near(car.speed, table[i][1], 0.01 * table[i][1]);
        }
        assert_vec_near(car.velocity, xyz(0, 0, -car.speed), 1e-4);
        assert_near(car.position.y, 0, 1e-4);
        assert_int_equal(car.air_ticks, 0);
        assert_int_equal(car.events, 0);
    }
}

/* Drives one whole turn, and returns half the distance between its leftmost and rightmost
 * points. */
static double turning_radius(CarFixture *car) {
    double left = car->position.x;
    double right = car->position.x;
    for (double turned = 0; fabs(turned) < 360;) {
        const double yaw = car->yaw;
        car_tick(car);
        turned += remainder(car->yaw - yaw, 360);
        left = fmin(left, car->position.x);
        right = fmax(right, car->position.x);
        assert_that(car->testbed->time < 120);
    }
    return (right - left) / 2;
}

SCENE_TEST(full_steer_has_one_radius_at_any_speed_and_half_steer_twice_that) {
    EACH_CAR_RATE(hz)
        EACH(double, speed, 2, 12.9, 30)
            EACH(double, steer, 1, -0.5) {
                CarFixture car = on_large_floor(testbed, "default", *hz);
                coast_at(&car, *speed);
                car.command.steer = *steer;
                drive_for(&car, 0.1);
                assert_that(car.yaw * *steer < 0);
                assert_near(car.state.steering, *steer * 10 * TREAD_DEGREES, 1e-12);
                assert_within_3_percent(turning_radius(&car), 3.44 / fabs(*steer));
                assert_near(car.speed, *speed, 1e-3);
                assert_near(car.slide, 0, 1e-3);
            }
}

SCENE_TEST(the_brake_stops_it_and_then_reverses_it) {
    EACH_CAR_RATE(hz) {
        CarFixture car = at_top_speed(testbed, *hz);
        const double start[2] = {testbed->time, car.position.z};
        car.command = (TreadCarCommand){.throttle = 1, .brake = 1};
        while (car.speed > 0) {
            car_tick(&car);
        }
        assert_within_3_percent(testbed->time - start[0], 1.2);
        assert_within_3_percent(start[1] - car.position.z, 6.92);
        const double crossed = car.speed;
        drive_for(&car, 0.2);
        assert_within_3_percent((crossed - car.speed) / 0.2, 9);
        drive_for(&car, 2);
        assert_near(car.speed, -3, 1e-6);
        /* In reverse, steering right sends the tail right, and so the nose goes left. */
        car.command.steer = 1;
        drive_for(&car, 1);
        assert_that(car.position.x > 1 && car.yaw > 45);
    }
}

SCENE_TEST(the_car_coasts_to_an_exact_rest_where_steering_does_not_move_it) {
    EACH_CAR_RATE(hz) {
        CarFixture car = at_top_speed(testbed, *hz);
        const double start = car.position.z;
        drive_for(&car, 60);
        assert_within_3_percent(start - car.position.z, 73.3);
        const TreadCar parked = car.state;
        car.command.steer = 1;
        drive_for(&car, 2);
        assert_that(same_bits(car.state.position, parked.position) && car.state.yaw == parked.yaw);
        assert_that(same_bits(car.state.velocity, ORIGIN));
    }
}

SCENE_TEST(the_sedan_passes_40_metres_a_second_and_its_steering_narrows_with_speed) {
    CarFixture car = on_large_floor(testbed, "sedan", 60);
    assert_that(car.tuning.width == 1.8 && car.tuning.length == 4.2);
    assert_that(car.tuning.wheelbase == 2.6 && car.tuning.kerb_height == 0.2);
    car.command.throttle = 1;
    drive_for(&car, 10);
    assert_between(car.speed, 40, 50);
    double tightest = 4;
    EACH(double, speed, 5, 20, 40) {
        car = on_large_floor(testbed, "sedan", 60);
        coast_at(&car, *speed);
        car.command.steer = 1;
        drive_for(&car, 1);
        const double radius = turning_radius(&car);
        assert_between(radius, tightest, 100);
        assert_near(car.slide, 0, 1e-3);
        tightest = 3 * radius;
    }
}

SCENE_TEST(a_key_takes_the_sedans_steering_over_in_its_steering_time) {
    EACH_CAR_RATE(hz) {
        CarFixture car = on_large_floor(testbed, "sedan", *hz);
        car.command.steer = 1;
        drive_for(&car, 0.1);
        assert_near(car.state.steering / TREAD_DEGREES, 32 * 0.1 / 0.15, 1e-9);
        drive_for(&car, 0.1);
        assert_near(car.state.steering / TREAD_DEGREES, 32, 1e-9);
    }
}

static double hold_a_slide(CarFixture *car, TreadCarCommand command, double seconds) {
    coast_at(car, 22);
    car->tuning = preset_car("drift");
    car->command = command;
    drive_for(car, 0.5);
    for (const double end = car->testbed->time + seconds; car->testbed->time < end - 1e-6;) {
        car_tick(car);
        const double path = atan2(-car->displacement.x, -car->displacement.z) / TREAD_DEGREES;
        assert_between(remainder(path - car->yaw, 360) * (command.steer > 0 ? 1 : -1), 15, 45);
    }
    return car->slide;
}

SCENE_TEST(the_drift_car_holds_a_slide_and_grips_again_at_any_rate) {
    EACH(TreadCarCommand, command, {1, 0, 1, {0}}, {1, 0, -1, {0}}, {0, 0, 1, {true, 1}},
         {1, 0, -0.5, {true, 1}}) {
        CarFixture first = {0};
        EACH_CAR_RATE(hz) {
            CarFixture car = on_large_floor(testbed, "drift", *hz);
            hold_a_slide(&car, *command, command->handbrake.held ? 1.5 : 5);
            first = first.testbed == NULL ? car : first;
            assert_near(car.slide, first.slide, 1);
            assert_near(car.speed, first.speed, 0.03 * first.speed);
            car.command = (TreadCarCommand){.throttle = 1};
            drive_for(&car, 1);
            assert_near(car.slide, 0, 1);
        }
    }
}

SCENE_TEST(the_drift_car_grips_below_its_slip_speed) {
    CarFixture car = on_large_floor(testbed, "drift", 60);
    coast_at(&car, 11);
    car.command.steer = 1;
    drive_for(&car, 3);
    assert_near(car.slide, 0, 1e-3);
}

SCENE_TEST(a_boost_passes_the_top_speed_and_fades_back) {
    EACH_CAR_RATE(hz) {
        CarFixture car = at_top_speed(testbed, *hz);
        car.command.throttle = 1;
        push_car(&car, xyz(0, 0, -10));
        drive_for(&car, 0.5);
        /* The closed form of the car's drag gives this speed. */
        assert_near(car.speed, 18.5, 0.1);
        drive_for(&car, 10);
        assert_near(car.speed, 12.93, 0.01);
    }
}

SCENE_TEST(a_sideways_knock_slides_it_and_gives_no_forward_speed) {
    EACH_CAR_RATE(hz) {
        CarFixture car = on_large_floor(testbed, "default", *hz);
        push_car(&car, xyz(6, 0, 0));
        drive_for(&car, 2);
        assert_vec_near(car.position, xyz(6 / car.tuning.grip_rate, 0, 0), 0.01);
        assert_that(same_bits(car.state.velocity, ORIGIN));
    }
}

static CarFixture on_surface(Testbed *testbed, double grip, double drag) {
    testbed_reset(testbed, "grip %g, drag %g", grip, drag);
    add_box_body(testbed,
                 (BoxBodyDef){{-400, -1, -400}, {400, 0, 400}, .grip = grip, .drag = drag});
    return spawn_car(testbed, "default", ORIGIN, 0);
}

SCENE_TEST(ice_weakens_the_pedals_and_widens_a_turn_into_a_slide) {
    CarFixture car = on_surface(testbed, 0.1, 0);
    car.command.throttle = 1;
    drive_for(&car, 1);
    assert_near(car.speed, 0.59, 0.01);
    coast_at(&car, 10);
    car.command = (TreadCarCommand){.steer = 1};
    drive_for(&car, 1);
    assert_between(-car.slide, 20, 30);
    assert_between(turning_radius(&car), 30, 60);
}

SCENE_TEST(a_surfaces_drag_lowers_the_top_speed) {
    CarFixture car = on_surface(testbed, 1, 0.5);
    car.command.throttle = 1;
    drive_for(&car, 12);
    /* The engine balances the drag where v² + 16 v = 180. */
    assert_near(car.speed, sqrt(8 * 8 + 180) - 8, 0.01);
}

SCENE_TEST(controls_and_drag_do_nothing_in_the_air) {
    testbed_reset(testbed, "falling");
    CarFixture car = spawn_car(testbed, "default", xyz(0, 50, 0), 0);
    push_car(&car, xyz(0, 0, -10));
    car.command = (TreadCarCommand){1, 0, 1, {true, 1}};
    drive_for(&car, 1);
    assert_vec_near(car.velocity, xyz(0, -20, -10), 1e-9);
    assert_vec_near(car.position, xyz(0, 40, -10), 1e-6);
    assert_near(car.yaw, 0, 1e-9);
}

static TreadCarView view_of(const CarFixture *car, double blend) {
    TreadClock clock = tread_clock(car->testbed->hz);
    TreadCarView view;
    clock.blend = blend;
    assert_ok(tread_car_view(&car->state, &car->tuning, &clock, car->testbed->query, &view));
    return view;
}

SCENE_TEST(wheels_stand_on_the_ground_and_show_rolling_steering_and_slip) {
    CarFixture car = on_large_floor(testbed, "default", 60);
    add_box(testbed, xyz(0.1, 0, -0.35), xyz(1, 0.05, -0.2));
    drive_for(&car, 0.1);
    TreadCarView view = view_of(&car, 1);
    for (int i = 0; i < 4; i++) {
        const TreadVec3 expected = {i % 2 ? 0.267 : -0.267, i == 1 ? 0.16 : 0.11,
                                    i < 2 ? -0.3 : 0.3};
        assert_vec_near(point_from_world(testbed, view.wheels[i].pose.position), expected, 1e-3);
        assert_that(view.wheels[i].is_grounded && view.wheels[i].slip == 0);
    }
    coast_at(&car, 6);
    car.command.steer = 0.5;
    drive_for(&car, 1);
    view = view_of(&car, 0.5);
    assert_near(view.wheels[0].steering, 10 * TREAD_DEGREES, 1e-9);
    assert_near(view.wheels[3].steering, 0, 0);
    assert_near(view.wheels[3].spin, remainder((6 - 0.05) / 0.11, 2 * TREAD_PI), 0.02);
    const TreadQuat local =
        then_rotate(view.wheels[0].pose.rotation, inverse_rotation(view.pose.rotation));
    assert_near(tread_rotate(local, xyz(1, 0, 0)).z, sin(10 * TREAD_DEGREES), 1e-9);

    car.command = (TreadCarCommand){.handbrake.held = true};
    const double locked = view_of(&car, 1).wheels[3].spin;
    drive_for(&car, 0.2);
    view = view_of(&car, 0.5);
    assert_near(view.wheels[3].spin, locked, 0);
    assert_near(view.wheels[3].slip, car.speed, 1e-3);
    assert_near(view.wheels[0].slip, 0, 1e-3);
}

SCENE_TEST(bad_input_is_refused_and_changes_nothing) {
    CarFixture car = on_large_floor(testbed, "default", 60);
    const TreadCar before = car.state;
    TreadCar *state = &car.state;
    EACH(double, dt, 0, -1, 1.5, NAN) {
        assert_fails(tread_car_step(state, &car.tuning, &car.command, testbed->query, *dt),
                     TREAD_BAD_VALUE, "dt");
    }
    EACH(TreadCarCommand, bad, {.throttle = NAN}, {.brake = INFINITY}, {.steer = NAN}) {
        assert_fails(tread_car_step(state, &car.tuning, bad, testbed->query, 0.1), TREAD_BAD_VALUE,
                     "finite");
    }
    assert_fails(tread_car_push(state, xyz(NAN, 0, 0)), TREAD_BAD_VALUE, "push");
    assert_fails(tread_car_push(state, xyz(2000, 0, 0)), TREAD_BAD_VALUE, "limit");
    assert_fails(tread_car_teleport(state, &car.tuning, ORIGIN, NAN, testbed->query),
                 TREAD_BAD_VALUE, "yaw");
    assert_fails(tread_car_step(state, &car.tuning, NULL, testbed->query, 0.1), TREAD_NULL_ARGUMENT,
                 "command");
    assert_fails(tread_car_step(&(TreadCar){0}, &car.tuning, &car.command, testbed->query, 0.1),
                 TREAD_BAD_VALUE, "spawn");
    car.tuning.kerb_height = 0.39;
    assert_fails(tread_car_step(state, &car.tuning, &car.command, testbed->query, 0.1),
                 TREAD_BAD_VALUE, "car.kerb_height");
    assert_memory_equal(state, &before, sizeof before);
}

SCENE_TEST(the_tiniest_input_and_the_longest_tick_leave_it_valid) {
    CarFixture car = on_large_floor(testbed, "drift", 1);
    car.command = (TreadCarCommand){1e-300, 0, 1e-300, {0}};
    drive_for(&car, 3);
    assert_vec_near(car.position, ORIGIN, 1e-4);
    car = on_large_floor(testbed, "default", 1);
    car.command.throttle = 1;
    drive_for(&car, 2);
    assert_near(car.speed, 9.34, 0.1);
}
