/* Tests the walker in the air: the jump's arc, coyote time, the jump buffer, ceilings and
 * ledges. */
#include "support/scene/testbed.h"

SCENE_TEST(reaches_the_same_apex_at_every_tick_rate) {
    EACH_RATE(hz) {
        testbed_reset(testbed, "%g Hz", *hz);
        testbed->hz = *hz;
        add_floor(testbed);
        spawn(testbed, xyz(0, 0, 0));
        tread_button_set(&testbed->command.jump, true);
        run_for(testbed, 3);
        assert_near(testbed->highest, 1.033, 0.005);
        /* A key that is still held does not jump again. */
        assert_int_equal(testbed->jumps, 1);
        assert_int_equal(testbed->landings, 1);
        assert_that(testbed->grounded);
    }
}

SCENE_TEST(falls_alike_whatever_the_stick_does) {
    add_floor(testbed);
    add_wall(testbed, 9, -1, -9, -1);
    spawn(testbed, xyz(0, 2.5, 0));
    testbed->command = (TreadWalkerCommand){.forward = 1, .right = 0.3};
    while (testbed->ticks < 40) {
        tick(testbed);
        const double time = testbed->ticks / 60.0;
        assert_near(testbed->feet.y, 2.5 - 9.8 / 2 * time * time, 1e-5);
        assert_between(xz_length(testbed->velocity), 0, 10 * time + 1e-9);
    }
    assert_near(testbed->feet.z, -0.6, 0.001);
}

static int jumps_after_leaving_a_box(Testbed *testbed, double hz, double delay) {
    testbed_reset(testbed, "%g Hz, pressed after %g s", hz, delay);
    testbed->hz = hz;
    add_floor(testbed);
    add_box(testbed, xyz(-2, 0, -2), xyz(2, 1, 2));
    spawn(testbed, xyz(0, 1, 0));
    testbed->command.forward = 1;
    run_until_grounded(testbed, false);
    run_for(testbed, delay);
    tap_jump(testbed);
    run_for(testbed, 1.5);
    return testbed->jumps;
}

SCENE_TEST(jumps_just_after_walking_off_an_edge_and_no_later) {
    EACH(double, hz, 60, 240) {
        EACH(double, delay, 0.050, 0.100, 0.117) {
            assert_int_equal(jumps_after_leaving_a_box(testbed, *hz, *delay), 1);
        }
        EACH(double, delay, 0.133, 0.150, 0.200) {
            assert_int_equal(jumps_after_leaving_a_box(testbed, *hz, *delay), 0);
        }
    }
}

static int jumps_on_landing(Testbed *testbed, double hz, double early) {
    testbed_reset(testbed, "%g Hz, pressed %g s early", hz, early);
    testbed->hz = hz;
    add_floor(testbed);
    spawn(testbed, xyz(0, 2, 0));
    run_until_grounded(testbed, true);
    const double landing = testbed->ticks / hz;
    spawn(testbed, xyz(0, 2, 0));
    run_for(testbed, landing - early);
    tap_jump(testbed);
    run_until_grounded(testbed, true);
    assert_int_equal(testbed->jumps, 0);
    tick(testbed);
    const int jumps = testbed->jumps;
    run_for(testbed, 2);
    assert_int_equal(testbed->jumps, jumps);
    return jumps;
}

SCENE_TEST(keeps_a_press_from_just_before_landing_and_none_older) {
    EACH(double, hz, 60, 240) {
        EACH(double, early, 0.050, 0.083) {
            assert_int_equal(jumps_on_landing(testbed, *hz, *early), 1);
        }
        EACH(double, early, 0.133, 0.150) {
            assert_int_equal(jumps_on_landing(testbed, *hz, *early), 0);
        }
    }
}

SCENE_TEST(does_not_jump_again_in_the_air) {
    EACH_RATE(hz)
        EACH(double, delay, 0.05, 0.25) {
            testbed_reset(testbed, "%g Hz, pressed again after %g s", *hz, *delay);
            testbed->hz = *hz;
            add_floor(testbed);
            spawn(testbed, xyz(0, 0, 0));
            tap_jump(testbed);
            run_for(testbed, *delay - 1 / *hz);
            tap_jump(testbed);
            run_for(testbed, 2);
            assert_int_equal(testbed->jumps, 1);
        }
}

SCENE_TEST(jumps_once_under_a_low_ceiling) {
    EACH_RATE(hz) {
        testbed_reset(testbed, "%g Hz", *hz);
        testbed->hz = *hz;
        add_floor(testbed);
        add_box(testbed, xyz(-5, 1.81, -5), xyz(5, 2, 5));
        spawn(testbed, xyz(0, 0, 0));
        tap_jump(testbed);
        assert_near(testbed->feet.y, 0.01, 0.001);
        assert_between(testbed->velocity.y, -0.1, 1e-9);
        run_until_grounded(testbed, true);
        /* The walker lands while the press is still within the jump buffer. */
        assert_between(testbed->ticks / *hz, 0, 0.1 + 1e-9);
        run_for(testbed, 1);
        assert_int_equal(testbed->jumps, 1);
    }
}

SCENE_TEST(keeps_a_tap_that_falls_between_ticks) {
    add_floor(testbed);
    spawn(testbed, xyz(0, 0, 0));
    tick(testbed);
    /* The button's count of presses wraps round within 300 taps. */
    for (int i = 1; i <= 300; i++) {
        tread_button_set(&testbed->command.jump, true);
        tread_button_set(&testbed->command.jump, false);
        testbed->tuning.jump_speed = 0.5;
        run_for(testbed, 0.25);
        assert_int_equal(testbed->jumps, i);
    }
    spawn(testbed, xyz(0, 0, 0));
    run_for(testbed, 0.25);
    testbed->command = (TreadWalkerCommand){0};
    run_for(testbed, 0.25);
    /* Neither presses from before the spawn nor clearing the count is a new press. */
    assert_int_equal(testbed->jumps, 0);
}

static bool mounts_ledge(Testbed *testbed, double hz, double height, double speed,
                         double distance) {
    testbed_reset(testbed, "%g Hz, %g m ledge, %g m/s, from %g m", hz, height, speed, distance);
    testbed->hz = hz;
    add_floor(testbed);
    add_box(testbed, xyz(-5, 0, -90), xyz(5, height, -0.4 - distance));
    spawn(testbed, xyz(0, 0, 0));
    walk_at(testbed, speed);
    tap_jump(testbed);
    run_for(testbed, 1.5);
    return testbed->grounded && testbed->feet.y > height - 0.2;
}

SCENE_TEST(mounts_a_ledge_as_high_as_its_apex_and_none_much_higher) {
    EACH_RATE(hz)
        EACH(double, speed, 2, 5, 8, 30)
            EACH(double, flight, 0, 0.2, 0.42, 0.46) {
                assert_that(mounts_ledge(testbed, *hz, 1.033, *speed, *speed * *flight));
                assert_that(!mounts_ledge(testbed, *hz, 1.033 + 0.15, *speed, *speed * *flight));
            }
}

SCENE_TEST(keeps_its_speed_when_it_jumps_up_a_ramp) {
    EACH_RATE(hz) {
        testbed_reset(testbed, "%g Hz", *hz);
        testbed->hz = *hz;
        add_floor(testbed);
        add_slope(testbed, -1, 40, 20, 5);
        spawn(testbed, xyz(0, 0, 0));
        walk_at(testbed, 8);
        run_for(testbed, 0.3);
        tap_jump(testbed);
        while (testbed->feet.z > -15) {
            tick(testbed);
            assert_near(speed_of_last_tick(testbed), 8, 0.08);
        }
        assert_that(testbed->grounded);
    }
}
