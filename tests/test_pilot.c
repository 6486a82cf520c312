/* The autopilots, which play through the same actions as a person. */
#include "support/arena.h"
#include "support/stage.h"

typedef struct Flight {
    TreadPilot pilot;
    TreadInput input;
    TreadLook look;
    TreadWaypoint points[8];
    TreadRoute route;
} Flight;

static void plan(Flight *flight, const Stage *stage, const TreadWaypoint *points, uint32_t count) {
    *flight = (Flight){.input = tread_default_input(),
                       .route = {.points = flight->points, .count = count}};
    for (uint32_t i = 0; i < count; i++) {
        flight->points[i] = points[i];
        flight->points[i].position = stage_to_world(stage, points[i].position);
    }
}

static void fly(Flight *flight, Stage *stage) {
    const TreadCameraTuning camera = tread_camera_default_tuning();
    assert_between(stage->ticks, 0, 60 * stage->hz);
    assert_ok(tread_input_turn_look(&flight->input, &flight->look, &camera, 1 / stage->hz));
    assert_ok(tread_pilot_follow(&flight->pilot, &flight->route, &stage->walker.mover, flight->look,
                                 &flight->input, 1 / stage->hz));
    stage->command = tread_input_walker_command(&flight->input, flight->look);
    stage->yaw_degrees = flight->look.yaw / TREAD_DEGREES - stage->setting->turn_degrees;
    tick(stage);
}

SCENE(follows_its_cues_and_holds_its_line_wherever_it_looks) {
    static const TreadWaypoint points[] = {{{0, 0, -5.9}, .sprint = true, .jump = true},
                                           {{0, 0, -13}, .sprint = true},
                                           {.position = {0, 0, -15}},
                                           {{0, 0, -17}, .crouch = true},
                                           {.position = {0, 0, -20}}};
    EACH_RATE(hz)
        EACH(double, spin, 0, 9) {
            stage_reset(stage, "%g Hz, spinning at %g rad/s", *hz, *spin);
            stage->hz = *hz;
            add_box(stage, xyz(-0.2, -1, -6), xyz(0.2, 0, 1));
            add_box(stage, xyz(-0.2, -1, -22), xyz(0.2, 0, -12));
            add_box(stage, xyz(-2, 1.3, -17), xyz(2, 3, -16));
            spawn(stage, xyz(0, 0, 0));
            Flight flight;
            plan(&flight, stage, points, COUNT_OF(points));
            flight.pilot.keeps_look = *spin > 0;
            while (!flight.pilot.has_arrived) {
                flight.look.yaw += *spin / *hz;
                fly(&flight, stage);
                assert_near(stage->feet.x, 0, 0.001);
                assert_that(!stage->walker.mover.obstacle.touching);
            }
            for (int i = 0; i < *hz; i++) {
                fly(&flight, stage);
            }
            assert_vec_near(stage->feet, xyz(0, 0, -20), 0.03);
            assert_that(stage->jumps == 1 && tread_length(stage->velocity) == 0);
            assert_that(*spin > 0 || fabs(remainder(stage->yaw_degrees, 360)) < 1);
        }
}

SCENE(loops_and_jumps_what_blocks_its_route) {
    static const TreadWaypoint points[] = {
        {.position = {0, 0, -8}}, {.position = {8, 0, -8}}, {.position = {0, 0, 0}}};
    add_floor(stage);
    add_box(stage, xyz(-1, 0, -4), xyz(1, 0.7, -3.5));
    spawn(stage, xyz(0, 0, 0));
    Flight flight;
    plan(&flight, stage, points, COUNT_OF(points));
    flight.route.loops = true;
    for (int laps = 0; laps < 3; laps += flight.pilot.has_looped) {
        fly(&flight, stage);
    }
    assert_int_equal(stage->jumps, 3);
    assert_vec_near(stage->feet, xyz(0, 0, 0), 0.2);
    flight.route.count = 0;
    assert_fails(tread_pilot_follow(&flight.pilot, &flight.route, &stage->walker.mover, flight.look,
                                    &flight.input, 0.01),
                 TREAD_BAD_VALUE, "route");
}

SCENE(an_enemy_walks_to_a_point_and_stops) {
    add_floor(stage);
    spawn(stage, xyz(0, 0, 0));
    stage->yaw_degrees = 77;
    while (stage->ticks < 180) {
        const double yaw = (stage->yaw_degrees + stage->setting->turn_degrees) * TREAD_DEGREES;
        const TreadStick stick =
            tread_stick_toward(&stage->walker.mover, yaw, stage_to_world(stage, xyz(6, 3, 2)));
        stage->command = (TreadWalkerCommand){.forward = stick.forward, .right = stick.right};
        tick(stage);
    }
    assert_vec_near(stage->feet, xyz(6, 0, 2), 0.021);
    assert_near(tread_length(stage->velocity), 0, 0);
}

SCENE(a_wanderer_keeps_moving_and_stays_on_a_platform) {
    add_box(stage, xyz(-6, -1, -6), xyz(6, 0, 6));
    add_box(stage, xyz(1, 0, -4), xyz(2, 3, 2));
    spawn(stage, xyz(0, 0, 0));
    TreadPilot pilot = {0};
    TreadInput input = tread_default_input();
    const TreadLook look = {stage->setting->turn_degrees * TREAD_DEGREES, 0};
    while (stage->ticks < 3600) {
        assert_ok(
            tread_pilot_wander(&pilot, stage->query, &stage->walker.mover, look, &input, 1.0 / 60));
        stage->command = tread_input_walker_command(&input, look);
        tick(stage);
    }
    assert_between(stage->lowest, -0.12, 0.01);
    assert_between(stage->walker.motion.ground_distance, 200, 300);
}
