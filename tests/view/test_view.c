/* Tests the look, the fixed-timestep clock and the cameras. */
#include "support/random/arena.h"
#include "support/scene/testbed.h"

TEST(a_hundred_pixels_turn_a_fifth_of_a_radian_and_a_stick_turns_by_time) {
    const TreadCameraTuning tuning = tread_camera_default_tuning();
    TreadLook look = {0};
    assert_ok(tread_look_turn(&look, &tuning, 100, -50));
    assert_near(look.yaw, -0.2, 1e-15);
    assert_near(look.pitch, 0.1, 1e-15);
    EACH(int, frames, 15, 144) {
        look = (TreadLook){0};
        for (int i = 0; i < *frames; i++) {
            assert_ok(tread_look_steer(&look, &tuning, 0.5, 0.25, 1.0 / *frames));
        }
        assert_near(look.yaw, -1.5, 1e-12);
        assert_near(look.pitch, 0.75, 1e-12);
    }
    assert_fails(tread_look_turn(&look, &tuning, NAN, 0), TREAD_BAD_VALUE, "finite");
    assert_near(look.yaw, -1.5, 1e-12);
}

TEST(pitch_stops_at_89_degrees_and_yaw_wraps) {
    const TreadCameraTuning tuning = tread_camera_default_tuning();
    EACH(double, pixels, 1e5, -1e5) {
        TreadLook look = {0};
        assert_ok(tread_look_turn(&look, &tuning, *pixels, *pixels));
        assert_near(look.pitch, -copysign(89 * TREAD_DEGREES, *pixels), 0);
        assert_between(look.yaw, -TREAD_PI, TREAD_PI);
        assert_near(sin(look.yaw), sin(-*pixels * 0.002), 1e-12);
    }
}

TEST(the_clock_keeps_time_and_catches_up_only_so_far) {
    TreadClock clock = tread_clock(60);
    for (int i = 0; i < 10000; i++) {
        assert_int_equal(tread_clock_advance(&clock, 1.0 / 60), 1);
    }
    int ticks = 0;
    for (int i = 0; i < 1440; i++) {
        ticks += tread_clock_advance(&clock, 1.0 / 144);
        assert_between(clock.blend, 0, 1);
    }
    assert_int_equal(ticks, 600);
    assert_int_equal(tread_clock_advance(&clock, 5), 15);
    EACH(double, bad, -1, NAN) {
        assert_int_equal(tread_clock_advance(&clock, *bad), 0);
    }
    assert_int_equal(tread_clock_advance(&clock, 1.0 / 60), 1);
}

/* A viewer is a game's frame loop round a testbed. */
typedef struct Viewer {
    Testbed *testbed;
    TreadCameraTuning tuning;
    TreadClock clock;
    TreadLook look;
    TreadCamera camera;
    TreadView view;
    /* The eye, and its move in the last frame, in level coordinates. */
    TreadVec3 eye, displacement;
} Viewer;

static void frame(Viewer *viewer, double seconds) {
    Testbed *testbed = viewer->testbed;
    for (int n = tread_clock_advance(&viewer->clock, seconds); n > 0; n--) {
        tick(testbed);
    }
    const TreadLook look = {viewer->look.yaw + testbed->setting->turn_degrees * TREAD_DEGREES,
                            viewer->look.pitch};
    assert_ok(tread_first_person_view(&viewer->camera, &viewer->tuning, &testbed->walker.motion,
                                      look, &viewer->clock, &viewer->view));
    const TreadVec3 eye = point_from_world(testbed, viewer->view.pose.position);
    viewer->displacement = tread_sub(eye, viewer->eye);
    viewer->eye = eye;
}

static void frames_for(Viewer *viewer, double seconds) {
    for (int i = 0; i < seconds * 144; i++) {
        frame(viewer, 1.0 / 144);
    }
}

static Viewer start_viewing(Testbed *testbed, bool has_bob) {
    add_floor(testbed);
    spawn(testbed, xyz(0, 0, 0));
    Viewer viewer = {testbed, tread_camera_default_tuning(), tread_clock(testbed->hz), .look = {0}};
    viewer.tuning.bob_height *= has_bob;
    viewer.tuning.bob_sway *= has_bob;
    frame(&viewer, 0);
    return viewer;
}

SCENE_TEST(the_view_never_rolls) {
    Viewer viewer = start_viewing(testbed, true);
    const TreadVec3 up = tread_rotate(testbed->pose.rotation, xyz(0, 1, 0));
    for (int i = 0; i < 5000; i++) {
        const TreadVec3 pixels = random_point(&testbed->random, 800);
        assert_ok(tread_look_turn(&viewer.look, &viewer.tuning, pixels.x, pixels.y));
        frame(&viewer, 0.001);
        assert_near(tread_dot(tread_rotate(viewer.view.pose.rotation, xyz(1, 0, 0)), up), 0, 1e-9);
        assert_near(tread_dot(tread_rotate(viewer.view.pose.rotation, xyz(0, 0, -1)), up),
                    sin(viewer.look.pitch), 1e-9);
    }
}

SCENE_TEST(the_eye_moves_evenly_while_strafing_round_an_object) {
    EACH(double, unevenness, 0, 0.9) {
        testbed_reset(testbed, "unevenness %g", *unevenness);
        Viewer viewer = start_viewing(testbed, false);
        testbed->command.right = 1;
        frames_for(&viewer, 0.3);
        for (int i = 0; i < 1000; i++) {
            const double seconds = (1 + *unevenness * random_between(&testbed->random, -1, 1)) /
                                   144 * (i % 97 == 0 && *unevenness > 0 ? 5 : 1);
            const double yaw = viewer.look.yaw;
            /* This many pixels turn the look at 1 rad/s. */
            assert_ok(tread_look_turn(&viewer.look, &viewer.tuning, -seconds / 0.002, 0));
            testbed->yaw_degrees = viewer.look.yaw / TREAD_DEGREES;
            frame(&viewer, seconds);
            assert_near(tread_length(viewer.displacement), 5 * seconds, 0.05 * seconds);
            const TreadVec3 facing = tread_rotate(testbed->pose.rotation,
                                                  xyz(-sin(yaw + seconds), 0, -cos(yaw + seconds)));
            /* The view must show the turn in the same frame. */
            assert_vec_near(tread_rotate(viewer.view.pose.rotation, xyz(0, 0, -1)), facing, 1e-9);
        }
    }
}

SCENE_TEST(nothing_blends_from_before_a_teleport) {
    add_box(testbed, xyz(-2, 0, -3), xyz(2, 0.3, -1));
    Viewer viewer = start_viewing(testbed, false);
    testbed->command.forward = 1;
    while (testbed->feet.y < 0.2) {
        frame(&viewer, 1.0 / 144);
    }
    assert_between(viewer.camera.memory.step_lag, 0.02, 0.3);
    assert_ok(tread_walker_teleport(&testbed->walker, &testbed->tuning,
                                    point_to_world(testbed, xyz(50, 0, 0)), testbed->query));
    frame(&viewer, 0);
    assert_vec_near(viewer.eye, xyz(50, 1.65, 0), 0.002);
}

static int count_sway_reversals(Viewer *viewer, double distance, int *footsteps) {
    const double standing = viewer->eye.y;
    int reversals = 0;
    double heading = 0;
    double peak = 0;
    TreadFootstep last = TREAD_NO_FOOTSTEP;
    viewer->testbed->command.forward = 1;
    while (viewer->eye.z > -distance) {
        frame(viewer, 1.0 / 144);
        reversals += viewer->displacement.x * heading < 0 && fabs(viewer->displacement.x) > 1e-8;
        heading = fabs(viewer->displacement.x) > 1e-8 ? viewer->displacement.x : heading;
        peak = fmax(peak, viewer->eye.y - standing);
        if (viewer->view.footstep != TREAD_NO_FOOTSTEP) {
            assert_that(viewer->view.footstep != last);
            assert_between(viewer->eye.y - standing, -1e-5, 0.003);
            last = viewer->view.footstep;
            ++*footsteps;
        }
    }
    assert_near(peak, 0.04, 1e-4);
    return reversals;
}

SCENE_TEST(head_bob_follows_the_distance_walked) {
    EACH(double, distance, 9.7, 15.3)
        EACH(int, gait, 0, 1, 2) {
            testbed_reset(testbed, "%g m, gait %d", *distance, *gait);
            Viewer viewer = start_viewing(testbed, true);
            testbed->command.sprint.held = *gait == 1;
            testbed->command.crouch.held = *gait == 2;
            frames_for(&viewer, 2);
            int footsteps = 0;
            assert_int_equal(count_sway_reversals(&viewer, *distance, &footsteps),
                             *distance < 10 ? 12 : 19);
            assert_int_equal(footsteps, *distance < 10 ? 12 : 19);
            testbed->command.forward = 0;
            frames_for(&viewer, 1);
            const TreadVec3 stopped = viewer.view.pose.position;
            viewer.tuning.bob_height = viewer.tuning.bob_sway = 0;
            frame(&viewer, 0);
            assert_that(same_bits(viewer.view.pose.position, stopped));
        }
}

SCENE_TEST(the_eye_glides_on_a_crouch_at_its_rate) {
    EACH(double, rate, 5, 14)
        EACH(int, fps, 30, 240) {
            testbed_reset(testbed, "rate %g, %d fps", *rate, *fps);
            Viewer viewer = start_viewing(testbed, false);
            viewer.tuning.crouch_rate = *rate;
            testbed->command.crouch.held = true;
            tick(testbed);
            for (int i = 1; i <= *fps; i++) {
                frame(&viewer, 1.0 / *fps);
                assert_near(viewer.eye.y - testbed->feet.y, 0.85 + 0.8 * exp(-*rate * i / *fps),
                            1e-6);
            }
        }
}

SCENE_TEST(the_eye_takes_stairs_smoothly) {
    EACH(double, rise, 0.18, 0.34) {
        testbed_reset(testbed, "%g m stairs", *rise);
        for (int i = 1; i <= 6; i++) {
            add_box(testbed, xyz(-2, 0, -9), xyz(2, *rise * i, -1 - *rise / 0.18 * 0.28 * i));
        }
        Viewer viewer = start_viewing(testbed, false);
        walk_at(testbed, 3);
        EACH(double, yaw, 0, 180) {
            testbed->yaw_degrees = *yaw;
            for (int i = 0; i < 2.2 * 144; i++) {
                frame(&viewer, 1.0 / 144);
                /* The eye may move by at most 4 cm in a frame. */
                assert_between(fabs(viewer.displacement.y), 0, *rise / 9);
            }
            assert_near(viewer.eye.y, 1.65 + (*yaw == 0 ? 6 * *rise : 0), 0.01);
        }
    }
}

SCENE_TEST(the_eye_does_not_lag_on_a_ramp) {
    add_slope(testbed, -1, 30, 3, 9);
    Viewer viewer = start_viewing(testbed, false);
    testbed->command.forward = 1;
    while (testbed->feet.z > -9) {
        frame(&viewer, 1.0 / 144);
        const TreadVec3 feet = point_from_world(
            testbed, tread_motion_position(&testbed->walker.motion, &viewer.clock));
        assert_near(viewer.eye.y - feet.y, 1.65, 0.01);
    }
}

static void swing_orbit_camera(Arena *arena) {
    const TreadCameraTuning tuning = tread_camera_default_tuning();
    const TreadWalkerTuning walking = tread_walker_default_tuning();
    TreadWalker walker = random_walker_spawn(arena, 1).walker;
    TreadWalkerCommand command = {.forward = 1};
    TreadClock clock = tread_clock(60);
    TreadCamera camera = {0};
    Random random = {1};
    double shortest = HUGE_VAL;
    for (int i = 0; i < 4000; i++) {
        describe_case("%s, frame %d", arena->name, i);
        command.yaw += random_chance(&random, 0.005) ? 2 : 0;
        command.crouch.held ^= random_chance(&random, 0.01);
        tread_button_set(&command.jump, random_chance(&random, 0.005));
        for (int n = tread_clock_advance(&clock, 1.0 / 144); n > 0; n--) {
            assert_ok(
                tread_walker_step(&walker, &walking, &command, arena->query, clock.tick_seconds));
        }
        /* The look turns at 720 degrees a second. */
        const TreadLook look = {i * 5 * TREAD_DEGREES, 1.5 * sin(i / 50.0)};
        TreadView view;
        assert_ok(tread_orbit_view(&camera, &tuning, &walker.motion, look, &clock, arena->query,
                                   walker.mover.filter, &view));
        assert_between(checker_distance(&arena->checker, view.pose.position, view.pose.position, 1),
                       0.2, 1);
        shortest = fmin(shortest, camera.boom);
    }
    assert_between(shortest, 0, 2);
}

TEST(the_orbit_camera_never_overlaps_a_generated_level) {
    Arena arena;
    arena_generate(&arena, 1);
    swing_orbit_camera(&arena);
    arena_close(&arena);
}

TEST(the_orbit_camera_never_overlaps_a_real_level) { on_real_levels(swing_orbit_camera); }

SCENE_TEST(the_orbit_camera_comes_in_at_once_and_backs_out_gently) {
    add_wall(testbed, -9, 1, 9, 1);
    Viewer viewer = start_viewing(testbed, false);
    viewer.camera = (TreadCamera){0};
    tread_clock_advance(&viewer.clock, 0.1);
    const double expected[][2] = {{180, 4}, {0, 0.8}, {180, 4 - 3.2 * exp(-0.5)}};
    for (size_t i = 0; i < COUNT_OF(expected); i++) {
        const TreadLook look = {(expected[i][0] + testbed->setting->turn_degrees) * TREAD_DEGREES,
                                0};
        assert_ok(tread_orbit_view(&viewer.camera, &viewer.tuning, &testbed->walker.motion, look,
                                   &viewer.clock, testbed->query, tread_default_filter(),
                                   &viewer.view));
        assert_near(fabs(point_from_world(testbed, viewer.view.pose.position).z), expected[i][1],
                    0.005);
    }
}

SCENE_TEST(the_orbit_camera_backs_away_from_a_walker_that_is_smaller_than_its_sphere) {
    testbed->tuning.radius = 0.05;
    testbed->tuning.height = testbed->tuning.crouch_height = 0.3;
    add_floor(testbed);
    add_wall(testbed, 9, -0.06, -9, -0.06);
    spawn(testbed, xyz(0, 0, 0));
    const TreadCameraTuning lens = tread_camera_default_tuning();
    const TreadClock clock = tread_clock(60);
    EACH(double, yaw, 0, 80, 180) {
        const TreadLook look = {(*yaw + testbed->setting->turn_degrees) * TREAD_DEGREES, 0.02};
        TreadCamera camera = {0};
        TreadView view;
        assert_ok(tread_orbit_view(&camera, &lens, &testbed->walker.motion, look, &clock,
                                   testbed->query, tread_default_filter(), &view));
        assert_near(camera.boom, *yaw < 90 ? lens.orbit_distance : 0, 0.05);
    }
}

SCENE_TEST(a_published_walkers_own_filter_serves_for_its_camera) {
    add_floor(testbed);
    spawn(testbed, xyz(0, 0, 0));
    TreadSpawn start = tread_spawn_at(testbed->walker.mover.position);
    start.up = testbed->walker.up;
    start.id = 77777;
    TreadWalker walker;
    assert_ok(tread_walker_spawn(&walker, &testbed->tuning, start, testbed->query));
    const TreadCharacter character = tread_walker_character(&walker, &testbed->tuning);
    assert_ok(tread_world_publish(testbed->world, &character));
    const TreadCameraTuning lens = tread_camera_default_tuning();
    const TreadClock clock = tread_clock(60);
    TreadCamera camera = {0};
    TreadView view;
    assert_ok(tread_orbit_view(&camera, &lens, &walker.motion, (TreadLook){0, 0}, &clock,
                               testbed->query, walker.mover.filter, &view));
    assert_near(camera.boom, lens.orbit_distance, 1e-9);
}

TEST(a_motion_with_a_nan_in_it_does_not_spoil_the_camera) {
    const TreadCameraTuning lens = tread_camera_default_tuning();
    const TreadClock clock = tread_clock(60);
    const TreadPose still = pose_at(xyz(0, 0, 0));
    const TreadMotion motion = {still, still, still.rotation, still.rotation, .height = NAN};
    TreadCamera camera = {0};
    TreadView view;
    assert_fails(tread_first_person_view(&camera, &lens, &motion, (TreadLook){0}, &clock, &view),
                 TREAD_BAD_VALUE, "motion");
}
