/* Tests the wall slide, the wall jump and the wall run. */
#include "scenes.h"

/* Puts the walker in the air beside a high wall on its right. */
static void start_beside_wall(Testbed *testbed, double hz, double height) {
    start_on_floor(testbed, hz);
    testbed->tuning.wall_slide_speed = 2;
    testbed->tuning.wall_jump_speed = 5;
    add_box(testbed, xyz(0.401, 0, -60), xyz(1.4, 60, 9));
    spawn(testbed, xyz(0, height, 0));
}

SCENE_TEST(pushing_at_a_wall_slows_a_fall_to_2_m_s) {
    EACH_RATE(hz) {
        start_beside_wall(testbed, *hz, 40);
        run_for(testbed, 1);
        assert_near(testbed->velocity.y, -9.8, 1e-6);
        testbed->command.right = 1;
        run_for(testbed, 0.3);
        assert_int_equal(testbed->walker.gait, TREAD_WALL_SLIDING);
        assert_near(testbed->displacement.y * *hz, -2, 1e-3);
        testbed->command.right = 0;
        run_for(testbed, 0.5);
        assert_near(testbed->velocity.y, -6.9, 1e-3);
    }
}

SCENE_TEST(a_wall_slide_is_relative_to_a_moving_wall) {
    testbed_reset(testbed, "a moving wall");
    testbed->tuning.wall_slide_speed = 2;
    const BoxBody *wall = add_box_body(
        testbed, (BoxBodyDef){{0.401, -20, -20}, {1.4, 20, 20}, .velocity = {0, 3, 4}});
    spawn(testbed, xyz(0, 0, 0));
    testbed->command.right = 1;
    run_for(testbed, 1);
    const TreadVec3 start = feet_on(testbed, wall);
    run_for(testbed, 1);
    assert_vec_near(tread_sub(feet_on(testbed, wall), start), xyz(0, -2, 0), 2e-3);
}

SCENE_TEST(a_wall_jump_leaves_at_5_m_s_with_a_full_rise_and_spends_no_air_jump) {
    EACH_RATE(hz)
        EACH(double, stick, 1, 0, -1) {
            start_beside_wall(testbed, *hz, 20);
            testbed->tuning.air_jumps = 1;
            testbed->tuning.jump_cut = 0.5;
            run_for(testbed, 0.5);
            testbed->command.right = *stick;
            run_for(testbed, 0.2);
            const double start = testbed->highest = testbed->feet.y;
            testbed->command.right = 0;
            tap_jump(testbed);
            run_for(testbed, 0.8);
            assert_near(testbed->velocity.x, -5, 1e-3);
            assert_near(testbed->highest - start, 1.033, 0.005);
            assert_int_equal(testbed->jumps, 1);
            assert_int_equal(testbed->walker.air_jumps, 0);
        }
}

static void mash_jump(Testbed *testbed, double seconds, bool changes_side) {
    for (int ticks = 0; ticks < seconds * testbed->hz; ticks++) {
        const bool was_in_air = !testbed->grounded;
        tread_button_set(&testbed->command.jump, ticks % (int)ceil(testbed->hz / 15) == 0);
        tick(testbed);
        if (changes_side && was_in_air && (testbed->walker.events & TREAD_EVENT_JUMP)) {
            testbed->command.right = testbed->velocity.x > 0 ? 1 : -1;
        }
    }
}

SCENE_TEST(wall_jumps_climb_a_shaft_and_never_a_single_wall) {
    EACH(double, hz, 30, 60, 500)
        EACH(double, air_acceleration, 10, 100) {
            start_beside_wall(testbed, *hz, 0);
            testbed->tuning.air_acceleration = *air_acceleration;
            testbed->command.right = 1;
            mash_jump(testbed, 6, false);
            assert_between(testbed->highest, 1, 2.07);
            add_box(testbed, xyz(-3.6, 0, -9), xyz(-2.6, 60, 9));
            spawn(testbed, xyz(0, 0, 0));
            mash_jump(testbed, 6, true);
            assert_between(testbed->feet.y, 10, 20);
        }
}

SCENE_TEST(wall_jumps_never_climb_a_corner) {
    start_beside_wall(testbed, 60, 0);
    add_box(testbed, xyz(-9, 0, -1.4), xyz(0.401, 60, -0.401));
    for (int i = 0; i < 12; i++) {
        testbed->command.right = i % 2;
        testbed->command.forward = 1 - i % 2;
        mash_jump(testbed, 0.5, false);
    }
    assert_between(testbed->highest, 1, 2.07);
}

SCENE_TEST(wall_jumps_along_a_corridor_build_no_speed) {
    start_beside_wall(testbed, 60, 5);
    add_box(testbed, xyz(-2.6, 0, -60), xyz(-1.6, 60, 9));
    testbed->command.forward = testbed->command.right = 1;
    mash_jump(testbed, 6, true);
    assert_that(testbed->jumps > 5);
    assert_between(-testbed->velocity.z, 2, 7.1);
}

SCENE_TEST(a_press_just_before_a_landing_beside_a_wall_is_a_jump_from_the_ground) {
    start_beside_wall(testbed, 60, 1);
    while (testbed->feet.y > 0.2) {
        tick(testbed);
    }
    tap_jump(testbed);
    run_for(testbed, 0.3);
    assert_int_equal(testbed->jumps, 1);
    assert_near(testbed->velocity.x, 0, 1e-6);
}

SCENE_TEST(a_sprint_off_a_kerb_begins_no_wall_run) {
    start_beside_wall(testbed, 60, 1);
    testbed->tuning.wall_run_time = 1.5;
    add_box(testbed, xyz(-3, 0, -4), xyz(0.401, 0.9, 3));
    testbed->command.forward = 1;
    testbed->command.sprint.held = true;
    for (int ticks = 0; ticks < 120; ticks++) {
        tick(testbed);
        assert_int_not_equal(testbed->walker.gait, TREAD_WALL_RUNNING);
    }
    assert_near(testbed->feet.y, 0, 2e-3);
}

static void sprint_and_jump(Testbed *testbed) {
    testbed->tuning.wall_run_time = 1.5;
    testbed->command.forward = 1;
    testbed->command.sprint.held = true;
    run_for(testbed, 0.3);
    tap_jump(testbed);
    run_until_gait(testbed, TREAD_WALL_RUNNING, 0.3);
}

static void assert_runs_for_its_time(Testbed *testbed) {
    const int start = testbed->ticks;
    while (testbed->walker.gait == TREAD_WALL_RUNNING) {
        assert_near(speed_of_last_tick(testbed), 8, 0.25);
        assert_between(testbed->feet.y, 0.002, 1.04);
        tick(testbed);
    }
    assert_near((testbed->ticks - start) / testbed->hz, 1.5, 1 / testbed->hz);
    testbed->landings = 0;
    run_for(testbed, 0.5);
    assert_int_equal(testbed->landings, 1);
}

SCENE_TEST(a_wall_run_keeps_its_speed_and_height_over_seams) {
    EACH_RATE(hz)
        EACH(double, yaw, 0, -15) {
            start_on_floor(testbed, *hz);
            for (int i = 0; i < 20; i++) {
                add_box(testbed, xyz(0.6, 0, -i - 1), xyz(1.6, 4, -i));
            }
            spawn(testbed, xyz(*yaw < 0 ? -0.6 : 0, 0, 0));
            testbed->yaw_degrees = *yaw;
            sprint_and_jump(testbed);
            assert_runs_for_its_time(testbed);
        }
}

SCENE_TEST(a_wall_run_follows_a_gentle_curve_either_way) {
    EACH_RATE(hz)
        EACH(double, bend, 8, -8) {
            start_on_floor(testbed, *hz);
            describe_case("%g Hz, %g degrees at each 2 m", *hz, *bend);
            TreadVec3 corner = xyz(0.5, 0, 0);
            for (int i = 0; i < 10; i++) {
                const double angle = i * *bend * TREAD_DEGREES;
                const TreadVec3 next = tread_add(corner, xyz(-2 * sin(angle), 0, -2 * cos(angle)));
                add_wall(testbed, corner.x, corner.z, next.x, next.z);
                corner = next;
            }
            spawn(testbed, xyz(0, 0, 0));
            sprint_and_jump(testbed);
            assert_runs_for_its_time(testbed);
        }
}

SCENE_TEST(a_wall_run_ends_straight_at_a_corner_and_a_walk_begins_none) {
    EACH_RATE(hz) {
        start_on_floor(testbed, *hz);
        add_box(testbed, xyz(0.45, 0, -6), xyz(9, 4, 0));
        spawn(testbed, xyz(0, 0, 0));
        sprint_and_jump(testbed);
        run_out_gait(testbed);
        assert_between(testbed->feet.z, -6.8, -6);
        assert_vec_near(xyz(testbed->velocity.x, 0, testbed->velocity.z), xyz(0, 0, -8), 1.2);
        testbed->command.sprint.held = false;
        spawn(testbed, xyz(0, 0, 0));
        run_for(testbed, 0.2);
        tap_jump(testbed);
        run_for(testbed, 0.95);
        assert_that(testbed->grounded);
    }
}

SCENE_TEST(a_jump_from_a_wall_run_keeps_the_speed_along_the_wall) {
    start_beside_wall(testbed, 60, 0);
    sprint_and_jump(testbed);
    run_for(testbed, 1);
    tap_jump(testbed);
    assert_vec_near(testbed->velocity, xyz(-5, 4.5 - 9.8 / 60, -8), 0.1);
    assert_int_equal(testbed->walker.gait, TREAD_WALKING);
}
