/* Shaping a jump, the dash, and running as in Quake. */
#include "support/stage.h"

#include <tread/tunings.h>

static void start_on_floor(Stage *stage, double hz) {
    stage_reset(stage, "%g Hz", hz);
    stage->hz = hz;
    add_floor(stage);
    spawn(stage, xyz(0, 0, 0));
}

SCENE(a_tap_rises_under_half_as_high_as_a_held_jump) {
    EACH_RATE(hz) {
        start_on_floor(stage, *hz);
        stage->tuning.jump_cut = 0.5;
        tap_jump(stage);
        run_until_grounded(stage, true);
        assert_between(stage->highest, 0.25, 0.4);
        tread_button_set(&stage->command.jump, true);
        run_for(stage, 1.5);
        assert_near(stage->highest, 1.034, 0.005);
    }
}

SCENE(a_faster_fall_keeps_the_apex_and_a_terminal_speed_is_never_passed) {
    EACH_RATE(hz) {
        start_on_floor(stage, *hz);
        stage->tuning.fall_gravity = 2;
        stage->tuning.terminal_speed = 12;
        spawn(stage, xyz(0, 50, 0));
        push(stage, xyz(0, 4.5, 0));
        run_for(stage, 2);
        const double at_terminal = 2 - 4.5 / 9.8 - 12 / 19.6;
        assert_near(stage->highest, 51.033, 0.005);
        assert_near(stage->velocity.y, -12, 1e-9);
        assert_near(stage->feet.y, 50 + 4.5 * 4.5 / 19.6 - 144 / 39.2 - 12 * at_terminal, 1e-6);
    }
}

SCENE(one_air_jump_gives_two_jumps_and_no_third) {
    EACH_RATE(hz) {
        start_on_floor(stage, *hz);
        stage->tuning.air_jumps = 1;
        for (int round = 1; round <= 2; round++) {
            for (int i = 0; i < 3; i++) {
                tap_jump(stage);
                run_for(stage, 0.45 - 1 / *hz);
            }
            run_until_grounded(stage, true);
            assert_int_equal(stage->jumps, 2 * round);
            assert_near(stage->highest, 2.066, 0.01);
        }
    }
}

static void tap_dash(Stage *stage) {
    tread_button_set(&stage->command.dash, true);
    tread_button_set(&stage->command.dash, false);
    tick(stage);
}

static void ready_to_dash(Stage *stage, double hz) {
    start_on_floor(stage, hz);
    stage->tuning.dash_distance = 4;
    tick(stage);
}

SCENE(a_dash_goes_4_m_at_any_rate_and_is_off_by_default) {
    EACH(double, hz, 30, 47, 60, 144, 500) {
        ready_to_dash(stage, *hz);
        stage->yaw_degrees = 90;
        tap_dash(stage);
        assert_that(stage->walker.events & TREAD_EVENT_DASH);
        run_for(stage, 0.3);
        tap_dash(stage); /* too soon */
        run_for(stage, 1);
        assert_vec_near(stage->feet, xyz(-4, 0.001, 0), 1e-3);
        stage->tuning.dash_distance = 0;
        tap_dash(stage);
        assert_near(tread_length(stage->moved), 0, 0);
    }
}

SCENE(a_dash_follows_the_stick_and_is_stopped_by_a_thin_wall) {
    ready_to_dash(stage, 30);
    add_box(stage, xyz(2, 0, -9), xyz(2.01, 3, 9));
    stage->command.right = 0.3;
    tap_dash(stage);
    stage->command.right = 0;
    run_for(stage, 1);
    assert_vec_near(stage->feet, xyz(1.6, 0, 0), 2e-3);
}

SCENE(a_dash_in_the_air_is_level_and_there_is_one_for_each_flight) {
    ready_to_dash(stage, 60);
    spawn(stage, xyz(0, 30, 0));
    tick(stage);
    tap_dash(stage);
    run_for(stage, 0.15);
    assert_near(stage->moved.y, 0, 1e-6);
    run_for(stage, 1);
    tap_dash(stage);
    run_until_grounded(stage, true);
    assert_near(stage->feet.z, -4, 1e-3);
    tap_dash(stage);
    assert_int_equal(stage->walker.gait, TREAD_DASHING);
}

static void start_in_arena(Stage *stage, double hz) {
    TreadTunings tunings;
    assert_that(tread_tunings_preset(&tunings, "arena", NULL));
    start_on_floor(stage, hz);
    stage->tuning = tunings.walker;
}

SCENE(the_arena_preset_runs_jumps_and_stops_alike_at_any_rate) {
    EACH_RATE(hz) {
        start_in_arena(stage, *hz);
        stage->command.forward = 1;
        run_for(stage, 1);
        assert_near(speed_of_last_tick(stage), 8.1, 1e-3);
        stage->command.forward = 0;
        const double start = stage->feet.z;
        run_for(stage, 1);
        /* Friction is exponential down to the stop speed, and constant from there. */
        assert_near(start - stage->feet.z, (8.1 - 2.5) / 6 + 2.5 / 12, 0.01);
        assert_near(tread_length(stage->velocity), 0, 0);
        tap_jump(stage);
        run_until_grounded(stage, true);
        assert_near(stage->highest, 6.9 * 6.9 / 40.6, 0.005);
    }
}

SCENE(strafing_in_the_air_gains_speed_and_flying_straight_keeps_it) {
    EACH_RATE(hz)
        EACH(int, strafes, 0, 1) {
            start_in_arena(stage, *hz);
            stage->command.forward = 1;
            run_for(stage, 1);
            tap_jump(stage);
            stage->command.forward = 0;
            stage->command.right = *strafes;
            while (!stage->grounded) {
                stage->yaw_degrees -= *strafes * 180 / *hz;
                tick(stage);
            }
            assert_between(level_length(stage->velocity), *strafes ? 9.6 : 8.099,
                           *strafes ? 9.8 : 8.101);
        }
}
