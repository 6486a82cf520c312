/* Tests the follow camera. */
#include "support/random/arena.h"
#include "support/scene/testbed.h"

#define FRAME (1.0 / 144)

/* A shoot is a game's frame loop round a testbed, with a follow camera that steers the walker. */
typedef struct Shoot {
    Testbed *testbed;
    TreadCameraTuning lens;
    TreadClock clock;
    TreadFollowCamera camera;
    double turn;      /* The yaw that faces the level's -Z, in rad. */
    double facing;    /* The angle by which the drawn body is turned from the level's -Z, in rad. */
    TreadVec3 feet;   /* The drawn feet, in level coordinates. */
    TreadVec3 offset; /* The camera's place from the drawn feet, along the level's axes. */
} Shoot;

static void frame(Shoot *shoot, double seconds) {
    Testbed *testbed = shoot->testbed;
    testbed->command.pitch = tread_follow_steering(&shoot->camera).pitch;
    for (int n = tread_clock_advance(&shoot->clock, seconds); n > 0; n--) {
        tick(testbed);
    }
    TreadSubject subject = tread_walker_subject(&testbed->walker, &testbed->tuning);
    subject.motion.previous.rotation = subject.motion.current.rotation = tread_quat_mul(
        subject.motion.frame, tread_look_rotation((TreadLook){shoot->turn + shoot->facing, 0}));
    TreadView view;
    assert_ok(tread_follow_view(&shoot->camera, &shoot->lens, &subject, &shoot->clock,
                                testbed->query, &view));
    shoot->feet = point_from_world(testbed, tread_motion_position(&subject.motion, &shoot->clock));
    shoot->offset = tread_sub(point_from_world(testbed, view.pose.position), shoot->feet);
}

static void frames_for(Shoot *shoot, double seconds) {
    for (long left = lround(seconds / FRAME); left > 0; left--) {
        frame(shoot, FRAME);
    }
}

/* Starts with no automatic recentring. */
static Shoot start_shoot(Testbed *testbed, TreadVec3 feet) {
    add_floor(testbed);
    spawn(testbed, feet);
    Shoot shoot = {testbed, tread_camera_default_tuning(), tread_clock(testbed->hz),
                   tread_default_follow_camera(),
                   .turn = testbed->setting->turn_degrees * TREAD_DEGREES};
    shoot.lens.recentre_distance = 0;
    shoot.camera.look.yaw = shoot.turn;
    frame(&shoot, 0);
    return shoot;
}

/* Returns the distance from a point to the surface of a capsule that stands on the origin. */
static double gap_to_body(TreadVec3 point, double radius, double height) {
    return hypot(xz_length(point), point.y - fmin(fmax(point.y, radius), height - radius)) - radius;
}

SCENE_TEST(the_camera_sits_over_the_shoulder_and_eases_to_a_new_zoom_and_side) {
    Shoot shoot = start_shoot(testbed, xyz(0, 0, 0));
    assert_vec_near(shoot.offset, xyz(0.4, 1.65, 4), 1e-6);
    shoot.camera.zoom = 0.5;
    shoot.lens.shoulder_offset = -0.4;
    frames_for(&shoot, 0.25);
    const double left = exp(-0.25 / 0.15);
    assert_vec_near(shoot.offset, xyz(-0.4 + 0.8 * left, 1.65, 2 + 2 * left), 1e-3);
}

SCENE_TEST(the_camera_trails_by_its_lag_up_to_a_limit_and_never_across_a_teleport) {
    EACH(double, speed, 1, 50) {
        testbed_reset(testbed, "%g m/s", *speed);
        Shoot shoot = start_shoot(testbed, xyz(0, 0, 0));
        walk_at(testbed, *speed);
        frames_for(&shoot, 1.5);
        assert_near(shoot.offset.z, *speed == 1 ? 4.1 : 4.98, 0.002);
        assert_ok(tread_walker_teleport(&testbed->walker, &testbed->tuning,
                                        point_to_world(testbed, xyz(50, 0, 0)), testbed->query));
        frame(&shoot, 0);
        assert_vec_near(shoot.offset, xyz(0.4, 1.65, 4), 1e-6);
    }
}

/* Runs up stairs, jumps, zooms and recentres, and notes the camera's place every half second. */
static void record_path(Testbed *testbed, int fps, TreadVec3 path[8]) {
    for (int i = 1; i <= 6; i++) {
        add_box(testbed, xyz(-9, 0, -30), xyz(9, 0.18 * i, -1 - 0.28 * i));
    }
    Shoot shoot = start_shoot(testbed, xyz(0, 0, 0));
    shoot.lens.recentre_distance = 4;
    shoot.lens.recentre_delay = 0.71;
    shoot.facing = 1;
    testbed->command.forward = 1;
    for (int half = 0; half < 8; half++) {
        shoot.camera.zoom = half < 3 ? 1 : 0.6;
        tread_button_set(&testbed->command.jump, half == 4);
        for (int i = 0; i < fps / 2; i++) {
            frame(&shoot, 1.0 / fps);
        }
        path[half] = tread_add(shoot.feet, shoot.offset);
    }
}

SLOW_SCENE_TEST(the_camera_takes_the_same_path_at_any_frame_rate) {
    TreadVec3 expected[8];
    record_path(testbed, 1000, expected);
    EACH(int, fps, 30, 50, 144) {
        testbed_reset(testbed, "%d fps", *fps);
        TreadVec3 path[8];
        record_path(testbed, *fps, path);
        for (int i = 0; i < 8; i++) {
            assert_vec_near(path[i], expected[i], 0.01);
        }
    }
}

SCENE_TEST(the_look_recentres_by_the_distance_walked_once_it_is_left_alone) {
    Shoot shoot = start_shoot(testbed, xyz(0, 0, 0));
    shoot.lens.recentre_distance = 4;
    shoot.facing = 1;
    frames_for(&shoot, 2);
    assert_near(shoot.camera.look.yaw, shoot.turn, 1e-6);
    walk_at(testbed, 4);
    shoot.camera.look.pitch = 0.1;
    frame(&shoot, FRAME);
    frames_for(&shoot, 1);
    assert_near(shoot.camera.look.yaw, shoot.turn, 1e-6);
    frames_for(&shoot, 1);
    assert_near(tan((shoot.turn + 1 - shoot.camera.look.yaw) / 2), tan(0.5) * exp(-1), 1e-3);
    frames_for(&shoot, 8);
    assert_near(shoot.camera.look.yaw, shoot.turn + 1, 1e-3);
    assert_near(shoot.camera.look.pitch, -15 * TREAD_DEGREES, 1e-3);
}

SCENE_TEST(running_at_the_camera_does_not_spin_it_but_a_request_does) {
    Shoot shoot = start_shoot(testbed, xyz(0, 0, 0));
    shoot.lens.recentre_distance = 4;
    shoot.facing = TREAD_PI;
    frame(&shoot, 0);
    testbed->command.forward = -1;
    frames_for(&shoot, 3);
    assert_near(shoot.camera.look.yaw, shoot.turn, 1e-6);
    shoot.camera.is_recentring = true;
    frames_for(&shoot, 1.5);
    assert_near(cos(shoot.camera.look.yaw - shoot.turn), -1, 1e-6);
    assert_that(!shoot.camera.is_recentring);
}

SCENE_TEST(a_body_that_turns_round_to_run_at_the_camera_hardly_turns_it) {
    EACH(double, seconds, 1.0 / 30, FRAME) {
        testbed_reset(testbed, "frames of %g s", *seconds);
        Shoot shoot = start_shoot(testbed, xyz(0, 0, 0));
        shoot.lens.recentre_distance = 4;
        testbed->command.forward = 1;
        frames_for(&shoot, 2);
        testbed->command.forward = -1;
        for (int i = 0; i < 1 / *seconds; i++) {
            shoot.facing = fmin(shoot.facing + testbed->tuning.turn_speed * *seconds, TREAD_PI);
            frame(&shoot, *seconds);
        }
        assert_near(shoot.camera.look.yaw, shoot.turn, 0.25 * TREAD_DEGREES);
    }
}

SCENE_TEST(a_ride_in_a_cabin_neither_shakes_nor_recentres_the_camera) {
    const TreadVec3 velocity = {0, 0, -12};
    add_box_body(testbed, (BoxBodyDef){{-3, 0.5, -3}, {3, 1, 3}, .velocity = velocity});
    add_box_body(testbed, (BoxBodyDef){{-3, 1, 2}, {3, 4, 3}, .velocity = velocity});
    Shoot shoot = start_shoot(testbed, xyz(0, 1, 0));
    shoot.lens.recentre_distance = 4;
    shoot.facing = 1;
    frames_for(&shoot, 1.5);
    const TreadVec3 settled = shoot.offset;
    assert_between(settled.z, 1.5, 2.1);
    for (int i = 0; i < 100; i++) {
        frame(&shoot, FRAME);
        assert_vec_near(shoot.offset, settled, 1e-3);
    }
}

SCENE_TEST(a_wall_pulls_the_camera_in_at_once_and_it_backs_out_gently) {
    add_wall(testbed, -9, 2, 9, 2);
    Shoot shoot = start_shoot(testbed, xyz(0, 0, 0));
    assert_near(shoot.offset.z, 1.8, 0.005);
    shoot.camera.look.yaw += TREAD_PI;
    frame(&shoot, 0.1);
    assert_near(shoot.offset.z, -4 + 2.2 * exp(-0.5), 0.005);
}

SCENE_TEST(a_wall_at_the_shoulder_moves_the_camera_over_and_does_not_pull_it_in) {
    EACH(double, side, -1, 1)
        EACH(double, speed, 2, 8) {
            testbed_reset(testbed, "side %g, %g m/s", *side, *speed);
            add_box(testbed, xyz(*side * 0.91 - 0.5, 0, -11), xyz(*side * 0.91 + 0.5, 5, -3));
            Shoot shoot = start_shoot(testbed, xyz(0, 0, 0));
            shoot.lens.shoulder_offset = *side * 0.4;
            frames_for(&shoot, 1);
            walk_at(testbed, *speed);
            double least = 1;
            while (shoot.feet.z > -15.5 - 1.2 * *speed) {
                const double before = shoot.offset.x;
                frame(&shoot, FRAME);
                assert_between(shoot.offset.z, 3.999, 5);
                assert_near(shoot.offset.x, before, 0.015);
                least = fmin(least, *side * shoot.offset.x);
            }
            assert_near(least, 0.16, 0.01);
            assert_near(shoot.offset.x, *side * 0.4, 0.01);
        }
}

/* Returns the farthest that the camera moves toward or away from the body in a frame, until the
 * body is past `z`. */
static double largest_jump_until(Shoot *shoot, double z) {
    double largest = 0;
    while (shoot->feet.z > z) {
        const TreadVec3 before = shoot->offset;
        frame(shoot, FRAME);
        largest = fmax(largest, tread_length(tread_sub(shoot->offset, before)));
        const TreadVec3 at = tread_add(shoot->feet, shoot->offset);
        assert_between(checker_distance(&shoot->testbed->checker, at, at, 1), 0.2 - 1e-3, 1);
    }
    return largest;
}

SCENE_TEST(in_a_slide_under_a_beam_the_camera_jumps_no_farther_than_across_the_beam) {
    EACH(double, top, 1.6, 5)
        EACH(double, degrees, -5, -15, -30) {
            testbed_reset(testbed, "a beam up to %g m, seen at %g degrees", *top, *degrees);
            testbed->tuning.slide_friction = 4;
            add_box(testbed, xyz(-3, 1.2, -8.4), xyz(3, *top, -8));
            Shoot shoot = start_shoot(testbed, xyz(0, 0, 0));
            shoot.camera.look.pitch = *degrees * TREAD_DEGREES;
            testbed->command.forward = 1;
            testbed->command.sprint.held = true;
            largest_jump_until(&shoot, -5.5);
            testbed->command.crouch.held = true;
            assert_between(largest_jump_until(&shoot, -16), 0, 1.1);
        }
}

SCENE_TEST(a_camera_that_is_flicked_round_never_ends_behind_a_wall) {
    add_wall(testbed, -9, 1, 9, 1);
    Shoot shoot = start_shoot(testbed, xyz(0, 0, 0));
    shoot.camera.look.yaw += TREAD_PI;
    frames_for(&shoot, 2);
    shoot.camera.look.yaw -= TREAD_PI;
    frame(&shoot, FRAME);
    assert_near(shoot.offset.z, 0.8, 0.005);
}

SCENE_TEST(backed_against_a_wall_the_camera_rises_smoothly_over_the_head) {
    add_wall(testbed, -9, 2, 9, 2);
    Shoot shoot = start_shoot(testbed, xyz(0, 0, 0));
    walk_at(testbed, 1);
    testbed->command.forward = -1;
    for (int i = 0; i < 300; i++) {
        const TreadVec3 before = shoot.offset;
        frame(&shoot, FRAME);
        assert_vec_near(shoot.offset, before, 0.03);
        assert_between(gap_to_body(shoot.offset, testbed->tuning.radius, 1.8), 0.2 - 1e-6, 2);
        assert_between(shoot.feet.z + shoot.offset.z, 0, 1.8);
    }
    assert_between(shoot.offset.y, 1.9, 2);
}

SCENE_TEST(in_a_tight_tunnel_the_camera_finds_room_outside_the_body) {
    const double half = testbed->tuning.radius + 0.02;
    add_box(testbed, xyz(-2, 0, -9), xyz(-half, 2, 9));
    add_box(testbed, xyz(half, 0, -9), xyz(2, 2, 9));
    add_box(testbed, xyz(-2, 1.82, -9), xyz(2, 3, 9));
    Shoot shoot = start_shoot(testbed, xyz(0, 0, 0));
    for (int i = 0; i < 144; i++) {
        shoot.camera.look = (TreadLook){i * 5 * TREAD_DEGREES, 1.5 * sin(i / 7.0)};
        frame(&shoot, FRAME);
        assert_between(gap_to_body(shoot.offset, testbed->tuning.radius, 1.8), 0.09, 5);
        assert_between(shoot.offset.x, 0.09 - half, half - 0.09);
        assert_between(shoot.offset.y, 0.09, 1.73);
    }
}

SCENE_TEST(a_thin_pole_passes_in_front_of_the_camera_and_a_pillar_does_not) {
    EACH(double, width, 0.02, 0.2, 0.7)
        EACH(double, height, 1.6, 6) {
            testbed_reset(testbed, "%g m wide, %g m high", *width, *height);
            add_box(testbed, xyz(2, 0, 2), xyz(2 + *width, *height, 2 + *width));
            Shoot shoot = start_shoot(testbed, xyz(0, 0, 0));
            testbed->command.right = 0.4;
            double nearest = HUGE_VAL;
            for (int i = 0; i < 300; i++) {
                frame(&shoot, FRAME);
                nearest = fmin(nearest, shoot.offset.z);
            }
            assert_between(shoot.feet.x, 3.5, 5);
            assert_near(nearest, *width < 0.5 ? 4 : 1.85, *width < 0.5 ? 1e-3 : 0.1);
        }
}

SCENE_TEST(a_rail_passes_in_front_of_the_camera_but_the_wall_behind_it_counts) {
    add_box(testbed, xyz(-9, 1.6, 1), xyz(9, 1.7, 1.1));
    add_wall(testbed, -9, 3, 9, 3);
    assert_near(start_shoot(testbed, xyz(0, 0, 0)).offset.z, 2.8, 0.005);
}

TEST(a_passing_character_moves_neither_third_person_camera) {
    TreadWorld *world;
    TreadQuery *query;
    assert_ok(tread_world_create(NULL, &world));
    assert_ok(tread_query_create(tread_world_scene(world), NULL, &query));
    const TreadCharacter passer = {7, 1, {0, 0, 2}, {0, 1, 0}, .radius = 0.4, .height = 1.8};
    assert_ok(tread_world_publish(world, &passer));
    const TreadWalkerTuning tuning = tread_walker_default_tuning();
    TreadWalker walker;
    assert_ok(tread_walker_spawn(&walker, &tuning, tread_spawn_at(xyz(0, 0, 0)), query));
    const TreadSubject subject = tread_walker_subject(&walker, &tuning);
    const TreadCameraTuning lens = tread_camera_default_tuning();
    const TreadClock clock = tread_clock(60);
    TreadFollowCamera follow = tread_default_follow_camera();
    TreadCamera orbit = {0};
    TreadView view;
    assert_ok(tread_orbit_view(&orbit, &lens, &walker.motion, follow.look, &clock, query,
                               tread_default_filter(), &view));
    assert_near(view.pose.position.z, 4, 1e-9);
    assert_ok(tread_follow_view(&follow, &lens, &subject, &clock, query, &view));
    assert_near(view.pose.position.z, 4, 1e-9);
    follow = tread_default_follow_camera();
    follow.filter.kinds |= TREAD_KIND_CHARACTER;
    assert_ok(tread_follow_view(&follow, &lens, &subject, &clock, query, &view));
    assert_between(view.pose.position.z, 1, 2);
    tread_query_destroy(query);
    tread_world_destroy(world);
}

SCENE_TEST(a_camera_that_looks_down_neither_dives_a_swimmer_nor_holds_back_a_climber) {
    add_box_body(testbed, (BoxBodyDef){{-50, 0, -20}, {50, 4, 20}, .kind = TREAD_KIND_WATER});
    Shoot shoot = start_shoot(testbed, xyz(0, 2.65, 1));
    shoot.camera.look.pitch = -1;
    testbed->command.forward = 1;
    frames_for(&shoot, 2);
    assert_between(testbed->lowest, 2.3, 3);

    testbed_reset(testbed, "a ladder");
    add_box(testbed, xyz(-2, 0, -4), xyz(2, 9, -2));
    add_box_body(testbed, (BoxBodyDef){{-0.4, 0, -2}, {0.4, 9, -1.9}, .kind = TREAD_KIND_LADDER});
    shoot = start_shoot(testbed, xyz(0, 0, 0));
    shoot.camera.look.pitch = -1;
    testbed->command.forward = 1;
    frames_for(&shoot, 2);
    assert_between(testbed->feet.y, 2, 9);
}

SCENE_TEST(bad_arguments_are_named_and_leave_the_camera_as_it_was) {
    Shoot shoot = start_shoot(testbed, xyz(0, 0, 0));
    const char *const words[] = {"zoom",   "look",       "radius", "drift",
                                 "motion", "follow_lag", "clock"};
    for (size_t i = 0; i < COUNT_OF(words); i++) {
        Shoot bad = shoot;
        TreadSubject subject = tread_walker_subject(&testbed->walker, &testbed->tuning);
        double *const values[] = {&bad.camera.zoom, &bad.camera.look.yaw,   &subject.radius,
                                  &subject.drift.x, &subject.motion.height, &bad.lens.follow_lag,
                                  &bad.clock.blend};
        *values[i] = NAN;
        bad.clock.frame_seconds = 0.1;
        TreadView view = {0};
        assert_fails(
            tread_follow_view(&bad.camera, &bad.lens, &subject, &bad.clock, testbed->query, &view),
            TREAD_BAD_VALUE, words[i]);
        assert_that(bad.camera.memory.idle_time == 0 && view.pose.rotation.w == 0);
    }
}

static void choose_camera(Random *random, TreadFollowCamera *camera, TreadCameraTuning *lens) {
    camera->zoom = random_between(random, 0.01, 2);
    camera->look = (TreadLook){random_between(random, -3, 3), random_between(random, -1.55, 1.55)};
    lens->shoulder_offset = random_between(random, -1, 1);
    lens->follow_lag = random_between(random, 0, 0.5);
}

static void follow_at_random(Arena *arena) {
    TreadCameraTuning lens = tread_camera_default_tuning();
    TreadFollowCamera camera = tread_default_follow_camera();
    RandomWalker runner = random_walker_spawn(arena, (uint64_t)environment_number("TREAD_SEED", 1));
    Random random = {2};
    int swings = 0;
    for (int i = 0; i < 4000; i++) {
        describe_case("%s, frame %d", arena->name, i);
        random_walker_step(&runner, arena->query);
        if (random_chance(&random, 0.03)) {
            choose_camera(&random, &camera, &lens);
        }
        camera.look.yaw += i % 400 < 200 ? 5 * TREAD_DEGREES : 0;
        const TreadClock clock = {runner.dt, 1, runner.dt, 1};
        const TreadSubject subject = tread_walker_subject(&runner.walker, &runner.tuning);
        TreadView view;
        assert_ok(tread_follow_view(&camera, &lens, &subject, &clock, arena->query, &view));
        const TreadVec3 at = view.pose.position;
        const double gap = gap_to_body(tread_sub(at, runner.walker.mover.position), subject.radius,
                                       runner.walker.height);
        assert_between(gap, 0.05 - 1e-6, 12);
        /* The sphere may shrink only beside the body, whose height eases through a crouch. */
        const bool is_near = gap_to_body(tread_sub(at, runner.walker.mover.position),
                                         subject.radius, runner.tuning.height) < 0.7;
        assert_between(checker_distance(&arena->checker, at, at, 1), is_near ? 0.05 : 0.2, 1);
        swings += gap < 0.21;
    }
    assert_between(swings, 1, 3000);
}

TEST(the_camera_is_never_inside_a_generated_level_or_the_body) {
    on_generated_levels(3, follow_at_random);
}

LONG_TEST(the_camera_is_never_inside_a_real_level_or_the_body) { on_real_levels(follow_at_random); }
