/* Tests variable jump height, the double jump, the dash, and running as in Quake. */
#include "support/scene/testbed.h"

#include <tread/tunings.h>

static void start_on_floor(Testbed *testbed, double hz) {
    testbed_reset(testbed, "%g Hz", hz);
    testbed->hz = hz;
    add_floor(testbed);
    spawn(testbed, xyz(0, 0, 0));
}

SCENE_TEST(a_tap_rises_under_half_as_high_as_a_held_jump) {
    EACH_RATE(hz) {
        start_on_floor(testbed, *hz);
        testbed->tuning.jump_cut = 0.5;
        tap_jump(testbed);
        run_until_grounded(testbed, true);
        assert_between(testbed->highest, 0.25, 0.4);
        tread_button_set(&testbed->command.jump, true);
        run_for(testbed, 1.5);
        assert_near(testbed->highest, 1.034, 0.005);
    }
}

SCENE_TEST(a_faster_fall_keeps_the_apex_and_a_terminal_speed_is_never_passed) {
    EACH_RATE(hz) {
        start_on_floor(testbed, *hz);
        testbed->tuning.fall_gravity = 2;
        testbed->tuning.terminal_speed = 12;
        spawn(testbed, xyz(0, 50, 0));
        push(testbed, xyz(0, 4.5, 0));
        run_for(testbed, 2);
        const double at_terminal = 2 - 4.5 / 9.8 - 12 / 19.6;
        assert_near(testbed->highest, 51.033, 0.005);
        assert_near(testbed->velocity.y, -12, 1e-9);
        assert_near(testbed->feet.y, 50 + 4.5 * 4.5 / 19.6 - 144 / 39.2 - 12 * at_terminal, 1e-6);
    }
}

SCENE_TEST(one_air_jump_gives_a_double_jump_and_no_third) {
    EACH_RATE(hz) {
        start_on_floor(testbed, *hz);
        testbed->tuning.air_jumps = 1;
        for (int round = 1; round <= 2; round++) {
            for (int i = 0; i < 3; i++) {
                tap_jump(testbed);
                run_for(testbed, 0.45 - 1 / *hz);
            }
            run_until_grounded(testbed, true);
            assert_int_equal(testbed->jumps, 2 * round);
            assert_near(testbed->highest, 2.066, 0.01);
        }
    }
}

static void tap_dash(Testbed *testbed) {
    tread_button_set(&testbed->command.dash, true);
    tread_button_set(&testbed->command.dash, false);
    tick(testbed);
}

static void ready_to_dash(Testbed *testbed, double hz) {
    start_on_floor(testbed, hz);
    testbed->tuning.dash_distance = 4;
    tick(testbed);
}

SCENE_TEST(a_dash_goes_4_m_at_any_rate_and_is_off_by_default) {
    EACH(double, hz, 30, 47, 60, 144, 500) {
        ready_to_dash(testbed, *hz);
        testbed->yaw_degrees = 90;
        tap_dash(testbed);
        assert_that(testbed->walker.events & TREAD_EVENT_DASH);
        run_for(testbed, 0.3);
        /* This second dash comes during the cooldown, and must be ignored. */
        tap_dash(testbed);
        run_for(testbed, 1);
        assert_vec_near(testbed->feet, xyz(-4, 0.001, 0), 1e-3);
        testbed->tuning.dash_distance = 0;
        tap_dash(testbed);
        assert_near(tread_length(testbed->displacement), 0, 0);
    }
}

SCENE_TEST(a_dash_follows_the_stick_and_is_stopped_by_a_thin_wall) {
    ready_to_dash(testbed, 30);
    add_box(testbed, xyz(2, 0, -9), xyz(2.01, 3, 9));
    testbed->command.right = 0.3;
    tap_dash(testbed);
    testbed->command.right = 0;
    run_for(testbed, 1);
    assert_vec_near(testbed->feet, xyz(1.6, 0, 0), 2e-3);
}

SCENE_TEST(a_dash_in_the_air_is_horizontal_and_there_is_one_for_each_flight) {
    ready_to_dash(testbed, 60);
    spawn(testbed, xyz(0, 30, 0));
    tick(testbed);
    tap_dash(testbed);
    run_for(testbed, 0.15);
    assert_near(testbed->displacement.y, 0, 1e-6);
    run_for(testbed, 1);
    tap_dash(testbed);
    run_until_grounded(testbed, true);
    assert_near(testbed->feet.z, -4, 1e-3);
    tap_dash(testbed);
    assert_int_equal(testbed->walker.gait, TREAD_DASHING);
}

static void start_in_arena(Testbed *testbed, double hz) {
    TreadTunings tunings;
    assert_that(tread_tunings_preset(&tunings, "arena", NULL));
    start_on_floor(testbed, hz);
    testbed->tuning = tunings.walker;
}

SCENE_TEST(the_arena_preset_runs_jumps_and_stops_alike_at_any_rate) {
    EACH_RATE(hz) {
        start_in_arena(testbed, *hz);
        testbed->command.forward = 1;
        run_for(testbed, 1);
        assert_near(speed_of_last_tick(testbed), 8.1, 1e-3);
        testbed->command.forward = 0;
        const double start = testbed->feet.z;
        run_for(testbed, 1);
        /* Friction is exponential down to the stop speed, and constant from there. */
        assert_near(start - testbed->feet.z, (8.1 - 2.5) / 6 + 2.5 / 12, 0.01);
        assert_near(tread_length(testbed->velocity), 0, 0);
        tap_jump(testbed);
        run_until_grounded(testbed, true);
        assert_near(testbed->highest, 6.9 * 6.9 / 40.6, 0.005);
    }
}

SCENE_TEST(strafing_in_the_air_gains_speed_and_flying_straight_keeps_it) {
    EACH_RATE(hz)
        EACH(int, strafes, 0, 1) {
            start_in_arena(testbed, *hz);
            testbed->command.forward = 1;
            run_for(testbed, 1);
            tap_jump(testbed);
            testbed->command.forward = 0;
            testbed->command.right = *strafes;
            while (!testbed->grounded) {
                testbed->yaw_degrees -= *strafes * 180 / *hz;
                tick(testbed);
            }
            assert_between(xz_length(testbed->velocity), *strafes ? 9.6 : 8.099,
                           *strafes ? 9.8 : 8.101);
        }
}
