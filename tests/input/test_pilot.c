/* Tests the autopilots, which play through the same actions as a person. */
#include "support/random/arena.h"
#include "support/scene/testbed.h"

typedef struct PilotFixture {
    TreadPilot pilot;
    TreadInput input;
    TreadLook look;
    TreadWaypoint points[8];
    TreadRoute route;
} PilotFixture;

static void set_route(PilotFixture *fixture, const Testbed *testbed, const TreadWaypoint *points,
                      uint32_t count) {
    *fixture = (PilotFixture){.input = tread_default_input(),
                              .route = {.points = fixture->points, .count = count}};
    for (uint32_t i = 0; i < count; i++) {
        fixture->points[i] = points[i];
        fixture->points[i].position = point_to_world(testbed, points[i].position);
    }
}

static void pilot_tick(PilotFixture *fixture, Testbed *testbed) {
    const TreadCameraTuning camera = tread_camera_default_tuning();
    assert_between(testbed->ticks, 0, 60 * testbed->hz);
    assert_ok(tread_input_turn_look(&fixture->input, &fixture->look, &camera, 1 / testbed->hz));
    assert_ok(tread_pilot_follow(&fixture->pilot, &fixture->route, &testbed->walker.mover,
                                 fixture->look, &fixture->input, 1 / testbed->hz));
    testbed->command = tread_input_walker_command(&fixture->input, fixture->look);
    testbed->yaw_degrees = fixture->look.yaw / TREAD_DEGREES - testbed->setting->turn_degrees;
    tick(testbed);
}

SCENE_TEST(follows_its_waypoints_actions_and_holds_its_line_wherever_it_looks) {
    static const TreadWaypoint points[] = {{{0, 0, -5.9}, .sprint = true, .jump = true},
                                           {{0, 0, -13}, .sprint = true},
                                           {.position = {0, 0, -15}},
                                           {{0, 0, -17}, .crouch = true},
                                           {.position = {0, 0, -20}}};
    EACH_RATE(hz)
        EACH(double, turn_rate, 0, 9) {
            testbed_reset(testbed, "%g Hz, spinning at %g rad/s", *hz, *turn_rate);
            testbed->hz = *hz;
            add_box(testbed, xyz(-0.2, -1, -6), xyz(0.2, 0, 1));
            add_box(testbed, xyz(-0.2, -1, -22), xyz(0.2, 0, -12));
            add_box(testbed, xyz(-2, 1.3, -17), xyz(2, 3, -16));
            spawn(testbed, xyz(0, 0, 0));
            PilotFixture fixture;
            set_route(&fixture, testbed, points, COUNT_OF(points));
            fixture.pilot.keeps_look = *turn_rate > 0;
            while (!fixture.pilot.has_arrived) {
                fixture.look.yaw += *turn_rate / *hz;
                pilot_tick(&fixture, testbed);
                assert_near(testbed->feet.x, 0, 0.001);
                assert_that(!testbed->walker.mover.obstacle.touching);
            }
            for (int i = 0; i < *hz; i++) {
                pilot_tick(&fixture, testbed);
            }
            assert_vec_near(testbed->feet, xyz(0, 0, -20), 0.03);
            assert_that(testbed->jumps == 1 && tread_length(testbed->velocity) == 0);
            assert_that(*turn_rate > 0 || fabs(remainder(testbed->yaw_degrees, 360)) < 1);
        }
}

SCENE_TEST(loops_and_jumps_what_blocks_its_route) {
    static const TreadWaypoint points[] = {
        {.position = {0, 0, -8}}, {.position = {8, 0, -8}}, {.position = {0, 0, 0}}};
    add_floor(testbed);
    add_box(testbed, xyz(-1, 0, -4), xyz(1, 0.7, -3.5));
    spawn(testbed, xyz(0, 0, 0));
    PilotFixture fixture;
    set_route(&fixture, testbed, points, COUNT_OF(points));
    fixture.route.loops = true;
    for (int laps = 0; laps < 3; laps += fixture.pilot.has_looped) {
        pilot_tick(&fixture, testbed);
    }
    assert_int_equal(testbed->jumps, 3);
    assert_vec_near(testbed->feet, xyz(0, 0, 0), 0.2);
    fixture.route.count = 0;
    assert_fails(tread_pilot_follow(&fixture.pilot, &fixture.route, &testbed->walker.mover,
                                    fixture.look, &fixture.input, 0.01),
                 TREAD_BAD_VALUE, "route");
}

SCENE_TEST(an_enemy_walks_to_a_point_and_stops) {
    add_floor(testbed);
    spawn(testbed, xyz(0, 0, 0));
    testbed->yaw_degrees = 77;
    while (testbed->ticks < 180) {
        const double yaw = (testbed->yaw_degrees + testbed->setting->turn_degrees) * TREAD_DEGREES;
        const TreadStick stick =
            tread_stick_toward(&testbed->walker.mover, yaw, point_to_world(testbed, xyz(6, 3, 2)));
        testbed->command = (TreadWalkerCommand){.forward = stick.forward, .right = stick.right};
        tick(testbed);
    }
    assert_vec_near(testbed->feet, xyz(6, 0, 2), 0.021);
    assert_near(tread_length(testbed->velocity), 0, 0);
}

SCENE_TEST(a_wandering_pilot_keeps_moving_and_stays_on_a_platform) {
    add_box(testbed, xyz(-6, -1, -6), xyz(6, 0, 6));
    add_box(testbed, xyz(1, 0, -4), xyz(2, 3, 2));
    spawn(testbed, xyz(0, 0, 0));
    TreadPilot pilot = {0};
    TreadInput input = tread_default_input();
    const TreadLook look = {testbed->setting->turn_degrees * TREAD_DEGREES, 0};
    while (testbed->ticks < 3600) {
        assert_ok(tread_pilot_wander(&pilot, testbed->query, &testbed->walker.mover, look, &input,
                                     1.0 / 60));
        testbed->command = tread_input_walker_command(&input, look);
        tick(testbed);
    }
    assert_between(testbed->lowest, -0.12, 0.01);
    assert_between(testbed->walker.motion.ground_distance, 200, 300);
}

SCENE_TEST(a_wandering_pilot_jumps_out_of_a_pit_that_is_deeper_than_a_step) {
    add_floor(testbed);
    add_box(testbed, xyz(-20, 0, -20), xyz(20, 0.48, -1.5));
    add_box(testbed, xyz(-20, 0, 1.5), xyz(20, 0.48, 20));
    add_box(testbed, xyz(-20, 0, -1.5), xyz(-1.5, 0.48, 1.5));
    add_box(testbed, xyz(1.5, 0, -1.5), xyz(20, 0.48, 1.5));
    spawn(testbed, xyz(0, 0, 0));
    TreadPilot pilot = {0};
    TreadInput input = tread_default_input();
    const TreadLook look = {testbed->setting->turn_degrees * TREAD_DEGREES, 0};
    while (xz_length(testbed->feet) < 4) {
        assert_between(testbed->ticks, 0, 300);
        assert_ok(tread_pilot_wander(&pilot, testbed->query, &testbed->walker.mover, look, &input,
                                     1.0 / 60));
        testbed->command = tread_input_walker_command(&input, look);
        tick(testbed);
    }
    assert_int_equal(testbed->jumps, 1);
}

TEST(a_pilot_that_loops_beyond_the_limit_of_the_coordinates_can_be_encoded) {
    const TreadWaypoint point = {.position = xyz(1, 0, 0)};
    const TreadRoute route = {&point, 1, true, 0, xyz(TREAD_MAX_COORDINATE, 0, 0)};
    TreadMover mover = tread_default_mover();
    mover.position = point.position;
    TreadPilot pilot = {0};
    assert_ok(tread_pilot_steer(&pilot, &route, &mover, &(TreadWalkerCommand){0}, 1.0 / 60));
    assert_that(pilot.has_looped);
    uint8_t bytes[TREAD_MAX_ENCODED];
    size_t size = 0;
    assert_ok(tread_pilot_encode(&pilot, bytes, sizeof bytes, &size));
}
