/* Tests the car's chase, bonnet and overhead cameras. */
#include "support/scene/car_fixture.h"
#include "support/scene/stunts.h"

#include <tread/tunings.h>

typedef struct CameraFixture {
    CarFixture car;
    TreadCameraTuning tuning;
    TreadClock clock;
    TreadCamera camera;
    TreadChaseMode mode;
    TreadVec3 eye, car_position, gaze, up; /* The last frame's results, in level coordinates. */
} CameraFixture;

static CameraFixture start_fixture(Testbed *testbed, const char *preset, TreadChaseMode mode,
                                   TreadVec3 position) {
    TreadTunings tunings;
    assert_that(tread_tunings_preset(&tunings, preset, NULL));
    return (CameraFixture){spawn_car(testbed, preset, position, 0), tunings.camera,
                           tread_clock(testbed->hz), .mode = mode};
}

static void run_frame(CameraFixture *fixture, double seconds) {
    const Testbed *testbed = fixture->car.testbed;
    TreadView view;
    for (int ticks = tread_clock_advance(&fixture->clock, seconds); ticks > 0; ticks--) {
        car_tick(&fixture->car);
    }
    const TreadMotion *motion = &fixture->car.state.motion;
    assert_ok(tread_chase_view(&fixture->camera, &fixture->tuning, motion, fixture->mode,
                               &fixture->clock, testbed->query, tread_default_filter(), &view));
    fixture->eye = point_from_world(testbed, view.pose.position);
    fixture->gaze = vector_from_world(testbed, tread_rotate(view.pose.rotation, xyz(0, 0, -1)));
    fixture->up = vector_from_world(testbed, tread_rotate(view.pose.rotation, xyz(0, 1, 0)));
    fixture->car_position =
        point_from_world(testbed, tread_motion_position(motion, &fixture->clock));
}

#define EACH_MODE(mode)                                                                            \
    EACH(TreadChaseMode, mode, TREAD_CHASE_VIEW, TREAD_BONNET_VIEW, TREAD_OVERHEAD_VIEW,           \
         TREAD_REAR_VIEW)

SCENE_TEST(at_40_metres_a_second_with_uneven_frames_its_distance_holds) {
    EACH_MODE(mode)
        EACH(double, steer, 0, 0.7) {
            testbed_reset(testbed, "mode %d, steer %g", *mode, *steer);
            add_large_floor(testbed);
            CameraFixture fixture = start_fixture(testbed, "sedan", *mode, xyz(0, 0, 0));
            coast_at(&fixture.car, 40);
            fixture.car.command.steer = *steer;
            run_frame(&fixture, 0.02);
            const double distance = tread_length(tread_sub(fixture.eye, fixture.car_position));
            for (int frame = 0; frame < 400; frame++) {
                const double seconds = random_between(&testbed->random, 0.002, 0.04);
                const TreadVec3 before = fixture.eye;
                run_frame(&fixture, seconds);
                assert_near(tread_length(tread_sub(fixture.eye, fixture.car_position)), distance,
                            1e-3);
                assert_near(tread_length(tread_sub(fixture.eye, before)) / seconds, 40,
                            *steer == 0 ? 0.4 : 2);
            }
        }
}

SCENE_TEST(each_view_is_where_its_name_says) {
    const TreadVec3 positions[] = {{0, 3, 7.5}, {0, 1.26, -1.1}, {0, 36, 5.4}, {0, 3, -7.5}};
    EACH_MODE(mode) {
        testbed_reset(testbed, "mode %d", *mode);
        add_large_floor(testbed);
        CameraFixture fixture = start_fixture(testbed, "sedan", *mode, xyz(0, 0, 0));
        run_frame(&fixture, 0.02);
        assert_vec_near(fixture.eye, positions[*mode], 1e-3);
        const double along = *mode == TREAD_REAR_VIEW ? -fixture.gaze.z : fixture.gaze.z;
        assert_that((*mode == TREAD_OVERHEAD_VIEW ? fixture.gaze.y : along) < -0.98);
    }
}

SCENE_TEST(the_frame_rate_does_not_change_how_it_swings) {
    TreadVec3 first = {0};
    EACH(double, fps, 240, 20, 60, 144) {
        testbed_reset(testbed, "%g frames a second", *fps);
        add_large_floor(testbed);
        CameraFixture fixture = start_fixture(testbed, "default", TREAD_CHASE_VIEW, xyz(0, 0, 0));
        coast_at(&fixture.car, 8);
        fixture.car.command.steer = 1;
        run_frame(&fixture, 0);
        for (int frame = 0; frame < *fps; frame++) {
            run_frame(&fixture, 1 / *fps);
        }
        first = *fps == 240 ? fixture.eye : first;
        assert_vec_near(fixture.eye, first, 0.005);
        const double lag =
            atan2(-fixture.gaze.x, -fixture.gaze.z) - fixture.car.yaw * TREAD_DEGREES;
        assert_near(lag, 8 / 3.455 / fixture.tuning.chase_rate, 0.05);
    }
}

SLOW_SCENE_TEST(the_camera_is_never_inside_a_wall_or_a_ceiling) {
    EACH_CAR(name)
        EACH_MODE(mode) {
            testbed_reset(testbed, "%s, mode %d", *name, *mode);
            const TreadCarTuning tuning = preset_car(*name);
            const double room = 2 * tuning.length;
            add_large_floor(testbed);
            add_wall(testbed, room, room, room, -room);
            add_wall(testbed, room, -room, -room, -room);
            add_wall(testbed, -room, -room, -room, room);
            add_wall(testbed, -room, room, room, room);
            add_box(testbed, xyz(-room, tuning.height + 0.02, -room), xyz(0, 2, -room / 2));
            CameraFixture fixture = start_fixture(testbed, *name, *mode, xyz(0, 0, 0));
            /* At speed, this steering turns the car by over 720 degrees a second. */
            fixture.car.tuning.steering_degrees = 60;
            fixture.car.tuning.cornering = 1e9;
            double nearest = HUGE_VAL;
            for (int frame = 0; frame < 1500; frame++) {
                if (frame % 50 == 0) {
                    fixture.car.command =
                        (TreadCarCommand){.throttle = 1,
                                          .brake = random_chance(&testbed->random, 0.3),
                                          .steer = (double)random_below(&testbed->random, 3) - 1};
                }
                run_frame(&fixture, random_between(&testbed->random, 0.002, 0.03));
                nearest =
                    fmin(nearest, checker_distance(&testbed->checker, fixture.eye, fixture.eye, 1));
                assert_between(nearest, 0.2, 1);
                assert_that(fixture.eye.y > 3 ||
                            fmax(fabs(fixture.eye.x), fabs(fixture.eye.z)) < room);
            }
            assert_that(*mode != TREAD_CHASE_VIEW || nearest < 0.21);
        }
}

SLOW_SCENE_TEST(the_chase_camera_follows_the_car_round_a_loop) {
    EACH(const char *, name, "default", "sedan", "kart")
        EACH(double, speed, 10, 30) {
            testbed_reset(testbed, "%s at %g m/s", *name, *speed);
            add_large_floor(testbed);
            add_loop(&testbed->checker, 7, 6, 0, 48);
            CameraFixture fixture = start_fixture(testbed, *name, TREAD_CHASE_VIEW, xyz(0, 0, 20));
            /* The loop's own end is in the way, so the car starts just past it. */
            fixture.car = spawn_car(testbed, *name, xyz(0, 0.4, 0), 0);
            fixture.car.tuning.stick_speed = 8;
            fixture.car.tuning.slope_pull = 0;
            drive_for(&fixture.car, 1);
            coast_at(&fixture.car, *speed);
            run_frame(&fixture, 0);
            double lowest_up = 1;
            for (int frame = 0; frame < 144 * 88 / *speed; frame++) {
                const CameraFixture before = fixture;
                run_frame(&fixture, 1.0 / 144);
                const TreadVec3 to_car = tread_sub(fixture.car_position, fixture.eye);
                assert_between(tread_dot(to_car, fixture.gaze) / tread_length(to_car), 0.7, 1);
                assert_between(checker_distance(&testbed->checker, fixture.eye, fixture.eye, 1),
                               0.2, 1);
                assert_vec_near(fixture.up, before.up, 2.5 * *speed / 7 / 144);
                assert_near(fixture.up.x, 0, 0.01);
                lowest_up = fmin(lowest_up, fixture.up.y);
            }
            assert_near(lowest_up, -1, 0.01);
        }
}

SCENE_TEST(in_a_drift_the_chase_camera_looks_along_the_path) {
    EACH(const char *, name, "drift", "kart")
        EACH(double, steer, 1, -1) {
            testbed_reset(testbed, "%s, steer %g", *name, *steer);
            add_large_floor(testbed);
            CameraFixture fixture = start_fixture(testbed, *name, TREAD_CHASE_VIEW, xyz(0, 0, 0));
            push_car(&fixture.car, xyz(0, 0, -25));
            fixture.car.command =
                (TreadCarCommand){1, 0, *steer, {fixture.car.tuning.hop_speed > 0, 0}};
            for (int frame = 0; frame < 180; frame++) {
                run_frame(&fixture, 1.0 / 60);
            }
            const double off_path = atan2(fixture.gaze.x, fixture.gaze.z) -
                                    atan2(fixture.car.velocity.x, fixture.car.velocity.z);
            assert_between(fabs(fixture.car.slide), 25, 35);
            assert_near(remainder(off_path / TREAD_DEGREES, 360), 0, 8);
        }
}
