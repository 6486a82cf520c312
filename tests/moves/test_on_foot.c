/* Tests facing the movement, slowing uphill, the crouch tuck and the slide. */
#include "scenes.h"

SCENE_TEST(the_body_turns_the_short_way_at_its_rate_and_the_path_is_unchanged) {
    EACH_RATE(hz) {
        start_on_floor(testbed, *hz);
        testbed->tuning.face_movement = 1;
        spawn(testbed, xyz(0, 0, 0));
        testbed->walker.yaw = testbed->setting->turn_degrees * TREAD_DEGREES;
        testbed->command.right = 1;
        run_for(testbed, 0.1);
        assert_near(body_yaw(testbed), -12 * testbed->ticks / *hz / TREAD_DEGREES, 1e-6);
        run_for(testbed, 1 - testbed->ticks / *hz);
        assert_vec_near(testbed->feet, xyz(5 - 0.3125, 0.001, 0), 1e-4);
        testbed->command.right = 0;
        testbed->yaw_degrees = 150;
        run_for(testbed, 0.5);
        assert_near(body_yaw(testbed), -90, 1e-6);
        testbed->command.forward = 1;
        tick(testbed);
        assert_near(body_yaw(testbed), -90 - 12 / *hz / TREAD_DEGREES, 1e-6);
    }
}

SCENE_TEST(a_body_that_faces_its_movement_turns_with_a_turntable_and_dashes_where_it_faces) {
    testbed_reset(testbed, "a turntable");
    testbed->tuning.face_movement = 1;
    testbed->tuning.dash_distance = 4;
    add_box_body(testbed, (BoxBodyDef){{-9, -1, -9}, {9, 0, 9}, .angular_velocity = {0, 1, 0}});
    spawn(testbed, xyz(0, 0, 0));
    tick(testbed);
    const double start = body_yaw(testbed);
    run_for(testbed, 1);
    assert_near(remainder(body_yaw(testbed) - start, 360), 1 / TREAD_DEGREES, 0.01);
    const double yaw = body_yaw(testbed) * TREAD_DEGREES;
    tread_button_set(&testbed->command.dash, true);
    tick(testbed);
    assert_vec_near(testbed->velocity, xyz(-20 * sin(yaw), 0, -20 * cos(yaw)), 1e-3);
}

SCENE_TEST(a_slope_slows_the_walker_in_proportion_and_only_going_up) {
    EACH(double, degrees, 45, 30, 9)
        EACH(double, yaw, 0, 90, 180) {
            start_on_floor(testbed, 60);
            testbed->tuning.uphill_speed = 0.5;
            add_slope(testbed, 0, *degrees, 20 * tan(*degrees * TREAD_DEGREES), 5);
            spawn(testbed, xyz(0, 10 * tan(*degrees * TREAD_DEGREES), -10));
            testbed->yaw_degrees = *yaw;
            testbed->command.forward = 1;
            run_for(testbed, 1);
            assert_near(speed_of_last_tick(testbed), *yaw == 0 ? 5 - 2.5 * *degrees / 45 : 5, 5e-3);
        }
}

SCENE_TEST(stairs_slow_the_walker_as_their_ramp_does) {
    const double speed = 5 - 2.5 * atan(0.18 / 0.28) / (45 * TREAD_DEGREES);
    EACH_RATE(hz)
        EACH(int, flat_foot, 0, 1) {
            start_on_floor(testbed, *hz);
            describe_case("%g Hz, flat foot %d", *hz, *flat_foot);
            testbed->tuning.uphill_speed = 0.5;
            testbed->tuning.flat_foot = *flat_foot;
            add_stairs(testbed, 16);
            spawn(testbed, xyz(0, 0, 0));
            testbed->command.forward = 1;
            run_until_past(testbed, -2);
            while (testbed->feet.z > -4.8) {
                tick(testbed);
                assert_near(speed_of_last_tick(testbed), speed, *flat_foot ? 0.1 * speed : 0.01);
            }
            run_until_past(testbed, -7);
            assert_near(speed_of_last_tick(testbed), 5, 1e-3);
            testbed->yaw_degrees = 180;
            run_until_past(testbed, -3);
            assert_near(speed_of_last_tick(testbed), 5, 1e-3);
        }
}

static double distance_uphill(Testbed *testbed, bool on_stairs, bool hops) {
    start_on_floor(testbed, 60);
    testbed->tuning.uphill_speed = 0.5;
    if (on_stairs) {
        add_stairs(testbed, 60);
    } else {
        add_slope(testbed, -1, 33, 40, 5);
    }
    spawn(testbed, xyz(0, 0, 0));
    testbed->command.forward = 1;
    run_until_past(testbed, -3);
    for (int ticks = 0; ticks < 180; ticks++) {
        tread_button_set(&testbed->command.jump, hops && ticks % 4 == 0);
        tick(testbed);
    }
    return -3 - testbed->feet.z;
}

SCENE_TEST(hopping_uphill_is_no_faster_than_walking) {
    EACH(int, on_stairs, 0, 1) {
        const double walked = distance_uphill(testbed, *on_stairs, false);
        assert_between(distance_uphill(testbed, *on_stairs, true), 0.5 * walked, 1.03 * walked);
    }
}

static void jump_and_crouch_at_crate(Testbed *testbed, double hz, double tuck) {
    start_on_floor(testbed, hz);
    testbed->tuning.crouch_tuck = tuck;
    add_box(testbed, xyz(-2, 0, -9), xyz(2, 1.3, -0.5));
    spawn(testbed, xyz(0, 0, 0));
    testbed->command.forward = 1;
    tap_jump(testbed);
    run_for(testbed, 0.2);
    testbed->command.crouch.held = true;
}

SCENE_TEST(a_tuck_gains_a_crate_that_a_jump_does_not) {
    EACH_RATE(hz)
        EACH(double, tuck, 0, 1) {
            jump_and_crouch_at_crate(testbed, *hz, *tuck);
            run_for(testbed, 1.2);
            assert_near(testbed->feet.y, 1.3 * *tuck, 0.002);
            testbed->command.crouch.held = false;
            tick(testbed);
            assert_near(testbed->feet.y + testbed->walker.height, 1.3 * *tuck + 1.8, 0.002);
        }
}

SCENE_TEST(neither_the_head_nor_the_eye_moves_by_a_tuck_and_tucks_gain_no_height) {
    start_on_floor(testbed, 60);
    testbed->tuning.crouch_tuck = 1;
    spawn(testbed, xyz(0, 0, 0));
    TreadCamera camera = {0};
    TreadCameraTuning lens = tread_camera_default_tuning();
    TreadClock clock = tread_clock(60);
    clock.frame_seconds = 1.0 / 60;
    clock.blend = 1;
    tap_jump(testbed);
    for (int i = 2; i < 50; i++) {
        TreadView view;
        testbed->command.crouch.held = i % 7 > 3;
        tick(testbed);
        assert_ok(tread_first_person_view(&camera, &lens, &testbed->walker.motion,
                                          (TreadLook){0, 0}, &clock, &view));
        const double head = 1.801 + 4.5 * i / 60 - 4.9 * i * i / 3600;
        assert_near(testbed->feet.y + testbed->walker.height, head, 1e-4);
        assert_near(point_from_world(testbed, view.pose.position).y, head - lens.eye_drop, 1e-4);
    }
}

SCENE_TEST(a_walker_that_is_crushed_in_the_air_ducks_instead_of_tucking) {
    start_on_floor(testbed, 60);
    testbed->tuning.crouch_tuck = 1;
    testbed->may_be_crushed = true;
    add_box_body(testbed, (BoxBodyDef){{-2, 2.1, -2}, {2, 3, 2}, .velocity = {0, -30, 0}});
    spawn(testbed, xyz(0, 0.2, 0));
    testbed->command.crouch.held = true;
    tick(testbed);
    assert_near(testbed->feet.y, 0, 0.01);
    assert_that(!(testbed->walker.events & TREAD_EVENT_CRUSH));
}

static void start_slide(Testbed *testbed, TreadVec3 feet) {
    testbed->tuning.slide_friction = 4;
    spawn(testbed, feet);
    testbed->command.forward = 1;
    testbed->command.sprint.held = true;
    run_for(testbed, 0.5);
    testbed->command.crouch.held = true;
}

SCENE_TEST(a_slide_goes_7_2_m_and_passes_under_a_beam) {
    EACH_RATE(hz) {
        start_on_floor(testbed, *hz);
        add_box(testbed, xyz(-5, 1.1, -7), xyz(5, 3, -5));
        start_slide(testbed, xyz(0, 0, 0));
        const double start = testbed->feet.z;
        tick(testbed);
        assert_int_equal(testbed->walker.gait, TREAD_SLIDING);
        run_out_gait(testbed);
        assert_near(start - testbed->feet.z, 7.219, 5 / *hz);
        run_for(testbed, 1);
        assert_near(speed_of_last_tick(testbed), 2.5, 1e-3);
        assert_int_equal(testbed->walker.gait, TREAD_WALKING);
    }
}

SCENE_TEST(a_slide_gains_speed_downhill_and_a_jump_keeps_it) {
    EACH_RATE(hz) {
        start_on_floor(testbed, *hz);
        add_slope(testbed, 0, 35, 40, 5);
        testbed->yaw_degrees = 180;
        start_slide(testbed, xyz(0, 50 * tan(35 * TREAD_DEGREES), -50));
        run_for(testbed, 1);
        const double speed = 8 + 4.9 * sin(70 * TREAD_DEGREES) - 4;
        assert_near(xz_length(testbed->velocity), speed, 0.01);
        tap_jump(testbed);
        run_for(testbed, 1);
        assert_that(!testbed->grounded);
        assert_near(xz_length(testbed->velocity), speed, 0.01);
    }
}

SCENE_TEST(a_slide_up_stairs_pays_for_its_height) {
    EACH_RATE(hz) {
        start_on_floor(testbed, *hz);
        add_stairs(testbed, 30);
        start_slide(testbed, xyz(0, 0, 4));
        tick(testbed);
        run_out_gait(testbed);
        assert_between(testbed->feet.y, 1, 1.8);
    }
}

SCENE_TEST(knockback_starts_no_slide_for_a_walker_that_crouches) {
    start_on_floor(testbed, 60);
    testbed->tuning.slide_friction = 4;
    spawn(testbed, xyz(0, 0, 0));
    testbed->command.crouch.held = true;
    run_for(testbed, 0.2);
    push(testbed, xyz(12, 0, 0));
    tick(testbed);
    assert_int_equal(testbed->walker.gait, TREAD_WALKING);
}

SCENE_TEST(a_crouch_at_a_walk_is_no_slide_and_standing_ends_one) {
    start_on_floor(testbed, 60);
    start_slide(testbed, xyz(0, 0, 0));
    run_for(testbed, 0.2);
    testbed->command.crouch.held = testbed->command.sprint.held = false;
    run_for(testbed, 0.5);
    testbed->command.crouch.held = true;
    tick(testbed);
    assert_int_equal(testbed->walker.gait, TREAD_WALKING);
    assert_near(xz_length(testbed->velocity), 5 - 40.0 / 60, 1e-6);
}
