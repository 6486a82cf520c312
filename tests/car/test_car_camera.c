/* The chase, bonnet and overhead views. */
#include "support/scene/car_fixture.h"

#include <tread/tunings.h>

typedef struct Film {
    CarFixture car;
    TreadCameraTuning tuning;
    TreadClock clock;
    TreadCamera camera;
    TreadChaseMode mode;
    TreadVec3 eye, car_at, gaze; /* in the scene's coordinates */
} Film;

static Film start_film(Testbed *testbed, const char *preset, TreadChaseMode mode, TreadVec3 at) {
    TreadTunings tunings;
    assert_that(tread_tunings_preset(&tunings, preset, NULL));
    return (Film){spawn_car(testbed, preset, at, 0), tunings.camera, tread_clock(testbed->hz),
                  .mode = mode};
}

static void shoot(Film *film, double seconds) {
    const Testbed *testbed = film->car.testbed;
    TreadView view;
    for (int ticks = tread_clock_advance(&film->clock, seconds); ticks > 0; ticks--) {
        car_tick(&film->car);
    }
    const TreadMotion *motion = &film->car.state.motion;
    assert_ok(tread_chase_view(&film->camera, &film->tuning, motion, film->mode, &film->clock,
                               testbed->query, tread_default_filter(), &view));
    film->eye = point_from_world(testbed, view.pose.position);
    film->gaze = vector_from_world(testbed, tread_rotate(view.pose.rotation, xyz(0, 0, -1)));
    film->car_at = point_from_world(testbed, tread_motion_position(motion, &film->clock));
}

#define EACH_MODE(mode)                                                                            \
    EACH(TreadChaseMode, mode, TREAD_CHASE_VIEW, TREAD_BONNET_VIEW, TREAD_OVERHEAD_VIEW)

SCENE_TEST(at_40_metres_a_second_with_uneven_frames_its_distance_holds) {
    EACH_MODE(mode) EACH(double, steer, 0, 0.7) {
        testbed_reset(testbed, "mode %d, steer %g", *mode, *steer);
        add_large_floor(testbed);
        Film film = start_film(testbed, "sedan", *mode, xyz(0, 0, 0));
        coast_at(&film.car, 40);
        film.car.command.steer = *steer;
        shoot(&film, 0.02);
        const double distance = tread_length(tread_sub(film.eye, film.car_at));
        for (int frame = 0; frame < 400; frame++) {
            const double seconds = random_between(&testbed->random, 0.002, 0.04);
            const TreadVec3 before = film.eye;
            shoot(&film, seconds);
            assert_near(tread_length(tread_sub(film.eye, film.car_at)), distance, 1e-3);
            assert_near(tread_length(tread_sub(film.eye, before)) / seconds, 40,
                        *steer == 0 ? 0.4 : 2);
        }
    }
}

SCENE_TEST(each_view_is_where_its_name_says) {
    const TreadVec3 places[] = {{0, 3, 7.5}, {0, 1.26, -1.1}, {0, 36, 5.4}};
    EACH_MODE(mode) {
        testbed_reset(testbed, "mode %d", *mode);
        add_large_floor(testbed);
        Film film = start_film(testbed, "sedan", *mode, xyz(0, 0, 0));
        shoot(&film, 0.02);
        assert_vec_near(film.eye, places[*mode], 1e-3);
        assert_that(*mode == TREAD_OVERHEAD_VIEW ? film.gaze.y < -0.98 : film.gaze.z < -0.98);
    }
}

SCENE_TEST(the_frame_rate_does_not_change_how_it_swings) {
    TreadVec3 first = {0};
    EACH(double, fps, 240, 20, 60, 144) {
        testbed_reset(testbed, "%g frames a second", *fps);
        add_large_floor(testbed);
        Film film = start_film(testbed, "default", TREAD_CHASE_VIEW, xyz(0, 0, 0));
        coast_at(&film.car, 8);
        film.car.command.steer = 1;
        shoot(&film, 0);
        for (int frame = 0; frame < *fps; frame++) {
            shoot(&film, 1 / *fps);
        }
        first = *fps == 240 ? film.eye : first;
        assert_vec_near(film.eye, first, 0.005);
        const double lag = atan2(-film.gaze.x, -film.gaze.z) - film.car.yaw * TREAD_DEGREES;
        assert_near(lag, 8 / 3.455 / film.tuning.chase_rate, 0.05);
    }
}

SLOW_SCENE_TEST(it_is_never_inside_a_wall_or_a_ceiling) {
    EACH_CAR(name) EACH_MODE(mode) {
        testbed_reset(testbed, "%s, mode %d", *name, *mode);
        const TreadCarTuning tuning = preset_car(*name);
        const double room = 2 * tuning.length;
        add_large_floor(testbed);
        add_wall(testbed, room, room, room, -room);
        add_wall(testbed, room, -room, -room, -room);
        add_wall(testbed, -room, -room, -room, room);
        add_wall(testbed, -room, room, room, room);
        add_box(testbed, xyz(-room, tuning.height + 0.02, -room), xyz(0, 2, -room / 2));
        Film film = start_film(testbed, *name, *mode, xyz(0, 0, 0));
        film.car.tuning.steering_degrees = 60; /* at speed, over 720 degrees a second */
        film.car.tuning.cornering = 1e9;
        double nearest = HUGE_VAL;
        for (int frame = 0; frame < 1500; frame++) {
            if (frame % 50 == 0) {
                film.car.command =
                    (TreadCarCommand){.throttle = 1,
                                      .brake = random_chance(&testbed->random, 0.3),
                                      .steer = (double)random_below(&testbed->random, 3) - 1};
            }
            shoot(&film, random_between(&testbed->random, 0.002, 0.03));
            nearest = fmin(nearest, checker_distance(&testbed->checker, film.eye, film.eye, 1));
            assert_between(nearest, 0.2, 1);
            assert_that(film.eye.y > 3 || fmax(fabs(film.eye.x), fabs(film.eye.z)) < room);
        }
        assert_that(*mode != TREAD_CHASE_VIEW || nearest < 0.21);
    }
}
