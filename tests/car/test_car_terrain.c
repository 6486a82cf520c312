/* Tests the car against static geometry: walls, kerbs, seams, slopes and ramps. */
#include "support/scene/car_fixture.h"

static const TreadVec3 ORIGIN = {0, 0, 0};

/* Adds a wall of flush boxes, with its face at x = 0 and its thickness toward +X. */
static void add_seamed_wall(Testbed *testbed, double length) {
    for (int i = -8; i < length; i++) {
        add_box(testbed, xyz(0, 0, -i - 1), xyz(1, 3, -i));
    }
}

SLOW_SCENE_TEST(a_wall_only_takes_speed_and_the_car_can_drive_away) {
    EACH_CAR(name)
        EACH(double, speed, 1, 13, 60)
            EACH(double, angle, 5, 20, 45, 70, 80, 90) {
                testbed_reset(testbed, "%s at %g m/s and %g degrees", *name, *speed, *angle);
                add_large_floor(testbed);
                add_seamed_wall(testbed, 70);
                const TreadCarTuning tuning = preset_car(*name);
                const double sine = sin(*angle * TREAD_DEGREES);
                const double cosine = cos(*angle * TREAD_DEGREES);
                const double reach = (tuning.length * sine + tuning.width * cosine) / 2;
                CarFixture car = spawn_car(testbed, *name, xyz(-reach - 0.02, 0, 0), -*angle);
                car.tuning.wall_drag = 0;
                coast_at(&car, *speed);
                for (int i = 0; i < testbed->hz; i++) {
                    const double last = tread_length(car.velocity);
                    car_tick(&car);
                    assert_between(tread_length(car.velocity), 0, last + 1e-4);
                }
                assert_that(car.air_ticks == 0 && car.highest < 1e-3);
                assert_int_equal(car.hits, 1);
                assert_near(car.hardest_impact, *speed * sine, 0.01 * *speed);
                if (*angle <= 70) {
                    assert_near(-car.velocity.z, *speed * cosine, 0.02 * *speed);
                }
                car.tuning = tuning;
                car.command = (TreadCarCommand){.brake = *angle > 70, .throttle = 1, .steer = -0.3};
                double farthest = 0;
                while (testbed->time < 6 && farthest < tuning.length) {
                    car_tick(&car);
                    farthest = fmax(farthest, -car.position.x);
                }
                assert_between(farthest, tuning.length, 9);
            }
}

SCENE_TEST(thrown_into_a_top_corner_it_is_stopped_by_all_three_faces) {
    EACH_CAR(name)
        EACH(double, speed, 10, 30) {
            testbed_reset(testbed, "%s at %g m/s along each axis", *name, *speed);
            const TreadCarTuning tuning = preset_car(*name);
            const double gap = 0.02;
            const TreadVec3 corner =
                xyz(tuning.width / 2 + gap, 5 + tuning.height + gap, -tuning.length / 2 - gap);
            add_box(testbed, xyz(corner.x, 0, -9), xyz(9, 9, 9));
            add_box(testbed, xyz(-9, corner.y, -9), xyz(9, 9, 9));
            add_box(testbed, xyz(-9, 0, -9), xyz(9, 9, corner.z));
            CarFixture car = spawn_car(testbed, *name, xyz(0, 5, 0), 0);
            push_car(&car, xyz(*speed, *speed, -*speed));
            car_tick(&car);
            assert_int_equal(car.hits, 1);
            assert_near(car.velocity.x, 0, 1e-3);
            assert_near(car.velocity.z, 0, 1e-3);
            assert_between(car.velocity.y, -tuning.gravity / testbed->hz, 1e-3);
        }
}

SCENE_TEST(a_glancing_hit_is_the_same_at_any_rate) {
    EACH_CAR(name) {
        CarFixture first = {0};
        EACH_CAR_RATE(hz) {
            testbed_reset(testbed, "%s at %g Hz", *name, *hz);
            testbed->hz = *hz;
            add_large_floor(testbed);
            add_seamed_wall(testbed, 70);
            CarFixture car = spawn_car(testbed, *name, xyz(-4, 0, 0), -25);
            car.command.throttle = 1;
            drive_for(&car, 3);
            first = first.testbed == NULL ? car : first;
            assert_near(car.speed, first.speed, 0.03 * first.speed);
            assert_near(car.yaw, 0, 1);
        }
    }
}

SCENE_TEST(turning_beside_a_wall_swings_no_corner_into_it) {
    EACH_CAR(name)
        EACH(double, steer, -1, 1)
            EACH(int, reverses, 0, 1) {
                testbed_reset(testbed, "%s, steer %g, reverse %d", *name, *steer, *reverses);
                add_large_floor(testbed);
                add_box(testbed, xyz(0, 0, -60), xyz(1, 3, 60));
                CarFixture car =
                    spawn_car(testbed, *name, xyz(-preset_car(*name).width / 2 - 0.002, 0, 0), 0);
                car.command = (TreadCarCommand){.throttle = 1, .brake = *reverses, .steer = *steer};
                drive_for(&car, 1.2);
                assert_that(xz_length(car.position) > 2.5 && car.highest < 1e-3);
                assert_that(*steer > 0 || car.position.x < -car.tuning.width / 2 - 0.5);
            }
}

SCENE_TEST(in_a_lane_just_wider_than_itself_it_drives_on_whatever_the_steering) {
    EACH_CAR(name) {
        testbed_reset(testbed, "%s", *name);
        const double side = preset_car(*name).width / 2 + 0.005;
        add_large_floor(testbed);
        add_box(testbed, xyz(side, 0, -90), xyz(side + 1, 3, 9));
        add_box(testbed, xyz(-side - 1, 0, -90), xyz(-side, 3, 9));
        CarFixture car = spawn_car(testbed, *name, ORIGIN, 0);
        car.command = (TreadCarCommand){.throttle = 1, .steer = 1};
        drive_for(&car, 2);
        assert_between(car.speed, 8.5, 20);
    }
}

SCENE_TEST(nothing_is_crossed_at_500_metres_a_second) {
    EACH_CAR(name)
        EACH(double, hz, 30, 500)
            EACH(double, angle, 0, 30, 80) {
                testbed_reset(testbed, "%s at %g Hz and %g degrees", *name, *hz, *angle);
                testbed->hz = *hz;
                add_large_floor(testbed);
                add_box(testbed, xyz(-900, 0, -20.001), xyz(900, 3, -20));
                add_box(testbed, xyz(0.2, 0, -9.01), xyz(0.21, 3, -9));
                CarFixture car = spawn_car(testbed, *name, ORIGIN, *angle);
                coast_at(&car, 500);
                drive_for(&car, 0.4);
                assert_between(car.position.z, *angle == 0 ? -9 : -20, 0);
                assert_that(car.hits > 0);
            }
}

SCENE_TEST(a_ball_stops_it_at_its_true_surface) {
    EACH(double, offset, 0, 0.2, 0.6, 0.81) {
        testbed_reset(testbed, "%g m aside", *offset);
        add_large_floor(testbed);
        TreadBody body = tread_default_body();
        body.pose =
            (TreadPose){point_to_world(testbed, xyz(*offset, 0.2, -5)), testbed->pose.rotation};
        const TreadConvex ball = tread_sphere(0.5);
        assert_ok(tread_world_add_convex(testbed->world, &body, &ball, NULL));
        CarFixture car = spawn_car(testbed, "default", ORIGIN, 0);
        const TreadVec3 centre = {*offset, 0.2, -5};
        checker_add(&testbed->checker, (CheckerTriangle){centre, centre, centre, 0.5});
        testbed->committed_triangles = testbed->checker.count;
        car.command.throttle = 1;
        drive_for(&car, 3);
        assert_int_equal(car.hits > 0, *offset < 0.8);
        assert_that(*offset > 0.3 || fabs(car.position.z + 3.9) < 2e-3);
    }
}

static void cross_at(CarFixture *car, double speed, double z) {
    coast_at(car, speed);
    while (car->position.z > z) {
        car_tick(car);
        assert_between(tread_length(car->velocity), 0.95 * speed, 1.05 * speed + 2);
    }
    assert_int_equal(car->hits, 0);
}

SCENE_TEST(seams_and_a_slot_take_no_speed) {
    EACH(double, speed, 2, 15, 45)
        EACH(double, yaw, 0, 30, 80) {
            testbed_reset(testbed, "%g m/s, yaw %g", *speed, *yaw);
            for (int i = 0; i < 12; i++) {
                add_box(testbed, xyz(-90, -1, 3 - i - (i == 7 ? 0.8 : 1)), xyz(9, 0, 3 - i));
            }
            CarFixture car = spawn_car(testbed, "sedan", ORIGIN, *yaw);
            cross_at(&car, *speed, -6.5);
            assert_near(car.speed, *speed, 0.005 * *speed);
            assert_near(car.yaw, *yaw, 1e-6);
            assert_that(car.air_ticks == 0 && car.highest < 1e-3);
        }
}

static CarFixture before_kerb(Testbed *testbed, const char *name, double kerb_heights, double yaw,
                              double lean) {
    const double height = kerb_heights * preset_car(name).kerb_height;
    const double foot = -4 + height / tan(lean * TREAD_DEGREES);
    const TreadVec3 outline[] = {
        {-200, 0, foot}, {-200, 0, -90}, {-200, height, -90}, {-200, height, -4}};
    add_large_floor(testbed);
    add_prism(testbed, outline, 4, xyz(400, 0, 0));
    return spawn_car(testbed, name, ORIGIN, yaw);
}

SLOW_SCENE_TEST(a_kerb_is_climbed_with_no_speed_lost_and_no_launch) {
    EACH_CAR(name)
        EACH(double, speed, 1, 13, 45)
            EACH(double, yaw, 0, 40, 80)
                EACH(double, lean, 90, 60, 40)
                    EACH(double, hz, 30, 240) {
                        testbed_reset(testbed, "%s, %g m/s, yaw %g, lean %g, %g Hz", *name, *speed,
                                      *yaw, *lean, *hz);
                        testbed->hz = *hz;
                        CarFixture car = before_kerb(testbed, *name, 1, *yaw, *lean);
                        car.tuning.slope_pull = 0;
                        cross_at(&car, *speed, -7);
                        drive_for(&car, 0.5);
                        assert_near(car.speed, *speed, 0.01 * *speed);
                        assert_near(car.position.y, car.tuning.kerb_height, 1e-3);
                        assert_between(car.highest, 0,
                                       car.tuning.kerb_height + (*lean > 45 ? 0.02 : 0.3));
                        assert_near(car.yaw, *yaw, 1e-6);
                    }
}

SCENE_TEST(a_kerb_a_little_higher_is_a_wall) {
    EACH_CAR(name)
        EACH(double, speed, 0, 45)
            EACH(double, yaw, 0, 40)
                EACH(double, lean, 90, 60) {
                    testbed_reset(testbed, "%s, %g m/s, yaw %g, lean %g", *name, *speed, *yaw,
                                  *lean);
                    CarFixture car = before_kerb(testbed, *name, 1.05, *yaw, *lean);
                    push_car(&car, tread_rotate(car.rotation, xyz(0, 0, -*speed)));
                    car.command.throttle = 1;
                    drive_for(&car, 3);
                    assert_that(car.position.z > -4 && car.highest < 1e-3);
                }
}

SCENE_TEST(the_car_passes_a_beam_just_above_its_roof_and_not_one_below) {
    EACH(double, beam, 0.405, 0.395) {
        testbed_reset(testbed, "a beam %g m up", *beam);
        add_large_floor(testbed);
        add_box(testbed, xyz(-5, *beam, -4), xyz(5, 1, -3));
        CarFixture car = spawn_car(testbed, "default", ORIGIN, 0);
        car.command.throttle = 1;
        drive_for(&car, 2);
        assert_int_equal((car.position.z < -5), (*beam > 0.4));
    }
}

SLOW_SCENE_TEST(the_car_climbs_a_slope_onto_a_platform_and_tilts_smoothly) {
    EACH_CAR(name)
        EACH(double, degrees, 10, 30, 45)
            EACH(double, yaw, 0, 35)
                EACH(double, hz, 30, 240) {
                    testbed_reset(testbed, "%s, %g degrees, yaw %g, %g Hz", *name, *degrees, *yaw,
                                  *hz);
                    testbed->hz = *hz;
                    add_large_floor(testbed);
                    add_slope(testbed, -4, *degrees, 6, 30);
                    CarFixture car = spawn_car(testbed, *name, ORIGIN, *yaw);
                    car.tuning.slope_pull = 0;
                    coast_at(&car, 2);
                    const double gradient = tan(*degrees * TREAD_DEGREES);
                    double steepest = 0;
                    while (car.position.z > -9 - 6 / gradient) {
                        const double pitch = car.pitch;
                        car_tick(&car);
                        assert_near(car.pitch, pitch, 400 / *hz);
                        assert_between(car.position.y -
                                           fmin(fmax((-4 - car.position.z) * gradient, 0), 6),
                                       -1e-3, 1.2);
                        steepest = fmax(steepest, car.pitch);
                        assert_that(testbed->time < 40);
                    }
                    assert_near(steepest,
                                atan(gradient * cos(*yaw * TREAD_DEGREES)) / TREAD_DEGREES, 1);
                    assert_that(car.air_ticks == 0 && car.hits == 0);
                    /* The car may lose its vertical velocity at the crest. */
                    assert_between(car.speed, 2 * cos(*degrees * TREAD_DEGREES) - 0.02, 2.02);
                    assert_near(car.yaw, *yaw, 1e-6);
                    assert_near(car.position.y, 6, 1e-3);
                }
}

SCENE_TEST(from_rest_it_drives_up_45_degrees_and_not_47) {
    EACH_CAR(name)
        EACH(double, degrees, 45, 47, 60) {
            testbed_reset(testbed, "%s, %g degrees", *name, *degrees);
            add_large_floor(testbed);
            add_slope(testbed, -preset_car(*name).length / 2 - 0.3, *degrees, 5, 90);
            CarFixture car = spawn_car(testbed, *name, ORIGIN, 0);
            car.command.throttle = 1;
            drive_for(&car, 4);
            assert_between(car.highest, *degrees > 45 ? -1e-3 : 5, *degrees > 45 ? 1e-3 : 20);
        }
}

SCENE_TEST(the_handbrake_stops_it_on_a_slope_and_holds_it_against_the_engine) {
    EACH_CAR(name)
        EACH(double, degrees, 10, 30, 45)
            EACH(double, yaw, 0, 90, 140) {
                testbed_reset(testbed, "%s, %g degrees, yaw %g", *name, *degrees, *yaw);
                add_slope(testbed, 20, *degrees, 40, 1);
                CarFixture car =
                    spawn_car(testbed, *name, xyz(0, 20 * tan(*degrees * TREAD_DEGREES), 0), *yaw);
                assert_that(car.grounded);
                assert_near(car.position.y, (20 - car.position.z) * tan(*degrees * TREAD_DEGREES),
                            1e-3);
                push_car(&car, tread_rotate(car.rotation, xyz(0, 0, 3)));
                car.command.handbrake.held = true;
                drive_for(&car, 1.5);
                const TreadVec3 parked = car.state.position;
                car.command.throttle = 1;
                drive_for(&car, 10);
                assert_that(same_bits(car.state.position, parked) && car.air_ticks == 0);
            }
}

SCENE_TEST(dropped_on_a_steep_face_it_slides_down_and_drives_off) {
    EACH_CAR(name) {
        testbed_reset(testbed, "%s", *name);
        add_large_floor(testbed);
        add_slope(testbed, 0, 60, 12, 1);
        CarFixture car = spawn_car(testbed, *name, xyz(0, 13, -4), 180);
        drive_for(&car, 3);
        car.command.throttle = 1;
        drive_for(&car, 2);
        assert_that(car.grounded && car.position.z > 5 && car.position.y < 1e-3);
    }
}

SCENE_TEST(wedged_in_a_groove_it_rests_and_can_drive_along_it) {
    EACH_CAR(name) {
        testbed_reset(testbed, "%s", *name);
        for (int side = -1; side <= 1; side += 2) {
            const TreadVec3 outline[] = {{0, 0, -90}, {side * 3.0, 0, -90}, {side * 3.0, 6, -90}};
            add_prism(testbed, outline, 3, xyz(0, 0, 100));
        }
        CarFixture car = spawn_car(testbed, *name, xyz(0.1, 3, 0), 0);
        drive_for(&car, 2);
        const TreadVec3 rest_position = car.state.position;
        drive_for(&car, 1);
        assert_that(car.grounded && same_bits(car.state.position, rest_position));
        car.command.throttle = 1;
        drive_for(&car, 2);
        assert_between(car.position.z, -30, -5);
    }
}

SCENE_TEST(the_car_jumps_a_ramp_on_a_true_arc_and_lands) {
    EACH_CAR(name)
        EACH_CAR_RATE(hz) {
            testbed_reset(testbed, "%s at %g Hz", *name, *hz);
            testbed->hz = *hz;
            add_large_floor(testbed);
            add_slope(testbed, -4, 20, 3, 0.001);
            CarFixture car = spawn_car(testbed, *name, ORIGIN, 0);
            car.tuning.slope_pull = 0;
            coast_at(&car, 20);
            drive_for(&car, 3);
            const double vertical_speed = 20 * sin(20 * TREAD_DEGREES);
            assert_near(car.highest, 3 + vertical_speed * vertical_speed / 40, 0.12);
            assert_that(car.landings == 1 && car.hits == 0 && car.grounded);
            assert_near(car.hardest_impact, sqrt(vertical_speed * vertical_speed + 40 * 3), 1);
            assert_near(car.speed, 20 * cos(20 * TREAD_DEGREES), 0.2);
            assert_near(car.pitch, 0, 0.01);
        }
}

SCENE_TEST(the_car_runs_up_a_half_pipe_and_comes_back) {
    testbed_reset(testbed, "a pipe of radius 12 m");
    add_large_floor(testbed);
    for (int i = 0; i < 14; i++) {
        const double a = 5 * i * TREAD_DEGREES;
        const double b = a + 5 * TREAD_DEGREES;
        const TreadVec3 outline[] = {{-9, 12 - 12 * cos(a), -4 - 12 * sin(a)},
                                     {-9, -1, -4 - 12 * sin(b)},
                                     {-9, 12 - 12 * cos(b), -4 - 12 * sin(b)}};
        add_prism(testbed, outline, 3, xyz(18, 0, 0));
    }
    CarFixture car = spawn_car(testbed, "default", ORIGIN, 0);
    coast_at(&car, 10);
    drive_for(&car, 5);
    assert_that(car.highest > 5 && car.hits == 0 && car.speed < -8 && car.position.y < 1e-3);
}

SCENE_TEST(the_car_creeps_off_a_ledge_and_never_hangs_there) {
    EACH_CAR(name)
        EACH(double, lengths, 0.3, 0.7, 3)
            EACH(double, yaw, 0, 50, 85) {
                testbed_reset(testbed, "%s, %g lengths down, yaw %g", *name, *lengths, *yaw);
                const double height = *lengths * preset_car(*name).length;
                add_large_floor(testbed);
                add_box(testbed, xyz(-200, 0, -1), xyz(9, height, 9));
                CarFixture car = spawn_car(testbed, *name, xyz(0, height, 0), *yaw);
                car.command.throttle = 0.15;
                drive_past(&car, -1 - car.tuning.length);
                drive_for(&car, 1.5);
                assert_that(car.grounded && car.position.y < 1e-3);
            }
}

SCENE_TEST(a_spawn_is_depenetrated_by_a_short_path_or_refused) {
    testbed_reset(testbed, "by a wall");
    add_large_floor(testbed);
    add_box(testbed, xyz(0, 0, -9), xyz(1, 3, 9));
    add_box(testbed, xyz(1.5, 0, -9), xyz(2, 3, 9));
    CarFixture car = spawn_car(testbed, "default", xyz(-0.1, -0.1, 0), 0);
    assert_vec_near(car.position, xyz(-0.3, 0, 0), 2e-3);
    assert_that(car.grounded && same_bits(car.state.velocity, ORIGIN));
    assert_fails(try_spawn_car(&car, testbed, car.tuning, xyz(1.25, 0, 0), 0, 0), TREAD_NO_ROOM,
                 "fit");
}

SCENE_TEST(walls_within_its_skin_on_both_sides_do_not_crush_it) {
    add_large_floor(testbed);
    CarFixture car = spawn_car(testbed, "sedan", xyz(0, 0, 0), 0);
    const double near = car.tuning.width / 2 + 1.5e-4;
    add_box(testbed, xyz(near, 0, -3), xyz(2, 2, 3));
    add_box(testbed, xyz(-2, 0, -3), xyz(-near, 2, 3));
    car.command.throttle = 1;
    drive_for(&car, 0.5);
    assert_int_equal(car.events & TREAD_EVENT_CRUSH, 0);
}

SCENE_TEST(steering_in_an_alley_that_opens_out_adds_no_speed) {
    EACH(double, degrees, 1, 2, 8)
        EACH(double, hz, 30, 240) {
            testbed_reset(testbed, "%g degrees at %g Hz", *degrees, *hz);
            testbed->hz = *hz;
            add_large_floor(testbed);
            const double wide = 1.4 + 40 * tan(*degrees * TREAD_DEGREES / 2);
            add_wall(testbed, 1.4, 5, wide, -35);
            add_wall(testbed, -wide, -35, -1.4, 5);
            CarFixture car = spawn_car(testbed, "sedan", xyz(0, 0, 0), 0);
            car.command = (TreadCarCommand){.throttle = 1, .steer = 1};
            for (int i = 0; i < 2 * *hz; i++) {
                const double max_speed = tread_length(car.velocity) + car.tuning.engine / *hz;
                car_tick(&car);
                assert_between(-car.displacement.z * *hz, -0.3, 1.1 * max_speed + 0.3);
            }
            assert_that(car.hits > 0 && car.position.z < -3);
        }
}

static double peak_off_a_kicker(Testbed *testbed, double hz, double start) {
    testbed_reset(testbed, "from %g m at %g Hz", start, hz);
    testbed->hz = hz;
    add_large_floor(testbed);
    add_slope(testbed, -start, 30, 1, 0.001);
    CarFixture car = spawn_car(testbed, "sedan", xyz(0, 0, 0), 0);
    coast_at(&car, 27);
    drive_for(&car, 1);
    return car.highest;
}

SCENE_TEST(a_ramp_shorter_than_the_car_throws_it_as_high_at_any_tick_rate) {
    const double finest = peak_off_a_kicker(testbed, 500, 4);
    EACH(double, hz, 30, 60, 120)
        EACH(double, start, 4, 4.3, 4.6) {
            assert_near(peak_off_a_kicker(testbed, *hz, *start), finest, 0.05 * finest);
        }
}
