/* The walker in the air: the arc, coyote time, the jump buffer, ceilings and ledges. */
#include "support/stage.h"

SCENE(reaches_the_same_apex_at_every_tick_rate) {
    EACH_RATE(hz) {
        stage_reset(stage, "%g Hz", *hz);
        stage->hz = *hz;
        add_floor(stage);
        spawn(stage, xyz(0, 0, 0));
        tread_button_set(&stage->command.jump, true);
        run_for(stage, 3);
        assert_near(stage->highest, 1.033, 0.005);
        assert_int_equal(stage->jumps, 1); /* though the key is still held */
        assert_int_equal(stage->landings, 1);
        assert_that(stage->grounded);
    }
}

SCENE(falls_alike_whatever_the_stick_does) {
    add_floor(stage);
    add_wall(stage, 9, -1, -9, -1);
    spawn(stage, xyz(0, 2.5, 0));
    stage->command = (TreadWalkerCommand){.forward = 1, .right = 0.3};
    while (stage->ticks < 40) {
        tick(stage);
        const double time = stage->ticks / 60.0;
        assert_near(stage->feet.y, 2.5 - 9.8 / 2 * time * time, 1e-5);
        assert_between(level_length(stage->velocity), 0, 10 * time + 1e-9);
    }
    assert_near(stage->feet.z, -0.6, 0.001);
}

static int jumps_after_leaving_a_box(Stage *stage, double hz, double delay) {
    stage_reset(stage, "%g Hz, pressed after %g s", hz, delay);
    stage->hz = hz;
    add_floor(stage);
    add_box(stage, xyz(-2, 0, -2), xyz(2, 1, 2));
    spawn(stage, xyz(0, 1, 0));
    stage->command.forward = 1;
    run_until_grounded(stage, false);
    run_for(stage, delay);
    tap_jump(stage);
    run_for(stage, 1.5);
    return stage->jumps;
}

SCENE(jumps_just_after_walking_off_an_edge_and_no_later) {
    EACH(double, hz, 60, 240) {
        EACH(double, delay, 0.050, 0.100, 0.117) {
            assert_int_equal(jumps_after_leaving_a_box(stage, *hz, *delay), 1);
        }
        EACH(double, delay, 0.133, 0.150, 0.200) {
            assert_int_equal(jumps_after_leaving_a_box(stage, *hz, *delay), 0);
        }
    }
}

static int jumps_on_landing(Stage *stage, double hz, double early) {
    stage_reset(stage, "%g Hz, pressed %g s early", hz, early);
    stage->hz = hz;
    add_floor(stage);
    spawn(stage, xyz(0, 2, 0));
    run_until_grounded(stage, true);
    const double landing = stage->ticks / hz;
    spawn(stage, xyz(0, 2, 0));
    run_for(stage, landing - early);
    tap_jump(stage);
    run_until_grounded(stage, true);
    assert_int_equal(stage->jumps, 0);
    tick(stage);
    const int jumps = stage->jumps;
    run_for(stage, 2);
    assert_int_equal(stage->jumps, jumps);
    return jumps;
}

SCENE(keeps_a_press_from_just_before_landing_and_none_older) {
    EACH(double, hz, 60, 240) {
        EACH(double, early, 0.050, 0.083) {
            assert_int_equal(jumps_on_landing(stage, *hz, *early), 1);
        }
        EACH(double, early, 0.133, 0.150) {
            assert_int_equal(jumps_on_landing(stage, *hz, *early), 0);
        }
    }
}

SCENE(does_not_jump_again_in_the_air) {
    EACH_RATE(hz)
        EACH(double, delay, 0.05, 0.25) {
            stage_reset(stage, "%g Hz, pressed again after %g s", *hz, *delay);
            stage->hz = *hz;
            add_floor(stage);
            spawn(stage, xyz(0, 0, 0));
            tap_jump(stage);
            run_for(stage, *delay - 1 / *hz);
            tap_jump(stage);
            run_for(stage, 2);
            assert_int_equal(stage->jumps, 1);
        }
}

SCENE(jumps_once_under_a_low_ceiling) {
    EACH_RATE(hz) {
        stage_reset(stage, "%g Hz", *hz);
        stage->hz = *hz;
        add_floor(stage);
        add_box(stage, xyz(-5, 1.81, -5), xyz(5, 2, 5));
        spawn(stage, xyz(0, 0, 0));
        tap_jump(stage);
        assert_near(stage->feet.y, 0.01, 0.001);
        assert_between(stage->velocity.y, -0.1, 1e-9);
        run_until_grounded(stage, true);
        assert_between(stage->ticks / *hz, 0, 0.1 + 1e-9); /* while the press is still recent */
        run_for(stage, 1);
        assert_int_equal(stage->jumps, 1);
    }
}

SCENE(keeps_a_tap_that_falls_between_ticks) {
    add_floor(stage);
    spawn(stage, xyz(0, 0, 0));
    tick(stage);
    for (int i = 1; i <= 300; i++) { /* enough for the count of presses to come round */
        tread_button_set(&stage->command.jump, true);
        tread_button_set(&stage->command.jump, false);
        stage->tuning.jump_speed = 0.5;
        run_for(stage, 0.25);
        assert_int_equal(stage->jumps, i);
    }
    spawn(stage, xyz(0, 0, 0));
    run_for(stage, 0.25);
    stage->command = (TreadWalkerCommand){0};
    run_for(stage, 0.25);
    assert_int_equal(stage->jumps, 0); /* neither old presses nor clearing them is a new one */
}

static bool mounts_ledge(Stage *stage, double hz, double height, double speed, double distance) {
    stage_reset(stage, "%g Hz, %g m ledge, %g m/s, from %g m", hz, height, speed, distance);
    stage->hz = hz;
    add_floor(stage);
    add_box(stage, xyz(-5, 0, -90), xyz(5, height, -0.4 - distance));
    spawn(stage, xyz(0, 0, 0));
    walk_at(stage, speed);
    tap_jump(stage);
    run_for(stage, 1.5);
    return stage->grounded && stage->feet.y > height - 0.2;
}

SCENE(mounts_a_ledge_as_high_as_its_apex_and_none_much_higher) {
    EACH_RATE(hz)
        EACH(double, speed, 2, 5, 8, 30)
            EACH(double, flight, 0, 0.2, 0.42, 0.46) {
                assert_that(mounts_ledge(stage, *hz, 1.033, *speed, *speed * *flight));
                assert_that(!mounts_ledge(stage, *hz, 1.033 + 0.15, *speed, *speed * *flight));
            }
}

SCENE(keeps_its_speed_when_it_jumps_up_a_ramp) {
    EACH_RATE(hz) {
        stage_reset(stage, "%g Hz", *hz);
        stage->hz = *hz;
        add_floor(stage);
        add_slope(stage, -1, 40, 20, 5);
        spawn(stage, xyz(0, 0, 0));
        walk_at(stage, 8);
        run_for(stage, 0.3);
        tap_jump(stage);
        while (stage->feet.z > -15) {
            tick(stage);
            assert_near(speed_of_last_tick(stage), 8, 0.08);
        }
        assert_that(stage->grounded);
    }
}
