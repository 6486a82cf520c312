/* Jumps uphill, and flights after a push. */
#include "support/scene/testbed.h"

#define JUMP_HEIGHT (4.5 * 4.5 / (2 * 9.8))

typedef struct Hill {
    double degrees;
    double tread; /* The depth of each stair, or 0 for a slope. */
} Hill;

/* The hill starts at z = 0, and ends in a plateau. Returns its height. */
static double add_hill(Testbed *testbed, Hill hill, double length) {
    const double gradient = tan(hill.degrees * TREAD_DEGREES);
    add_floor(testbed);
    if (hill.tread == 0) {
        add_slope(testbed, 0, hill.degrees, length * gradient, 30);
        return length * gradient;
    }
    const int count = (int)(length / hill.tread);
    for (int i = 0; i < count; i++) {
        const double back = i + 1 < count ? -(i + 1) * hill.tread : -length - 30;
        add_box(testbed, xyz(-2, 0, back),
                xyz(2, (i + 1) * hill.tread * gradient, -i * hill.tread));
    }
    return count * hill.tread * gradient;
}

static void jump_at(Testbed *testbed, bool sprints, double z) {
    spawn(testbed, xyz(0, 0, 2));
    testbed->command.forward = 1;
    testbed->command.sprint.held = sprints;
    run_until_past(testbed, z);
    tap_jump(testbed);
}

SLOW_SCENE_TEST(a_jump_uphill_clears_the_ground_and_keeps_its_speed) {
    EACH(Hill, hill, {10, 0}, {30, 0}, {40, 0}, {32.7, 0.28}, {20, 0.5}, {40, 0.25})
        EACH(double, speed, 5, 8)
            EACH(double, z, -2, -2.1, -2.2)
                EACH(double, hz, 30, 60, 240) {
                    testbed_reset(testbed, "%g degrees, tread %g, %g m/s at %g, %g Hz",
                                  hill->degrees, hill->tread, *speed, *z, *hz);
                    testbed->hz = *hz;
                    add_hill(testbed, *hill, 12);
                    jump_at(testbed, *speed == 8, *z);
                    const TreadVec3 start = tread_sub(testbed->feet, testbed->displacement);
                    double clearance = 0;
                    for (int ticks_down = 0; ticks_down < 3; ticks_down += testbed->grounded) {
                        tick(testbed);
                        const TreadVec3 moved = tread_sub(testbed->feet, start);
                        clearance =
                            fmax(clearance, moved.y + moved.z * tan(hill->degrees * TREAD_DEGREES));
                        assert_between(speed_of_last_tick(testbed), 0.95 * *speed, 1.01 * *speed);
                    }
                    assert_between(clearance, 0.25, JUMP_HEIGHT);
                }
}

SLOW_SCENE_TEST(a_jump_over_a_crest_rises_no_higher_above_it_than_one_on_the_flat) {
    EACH(Hill, hill, {25, 0}, {40, 0}, {32.7, 0.28})
        EACH(double, speed, 5, 8, 16)
            EACH(double, before, 0.2, 0.7, 1.5, 3, 5, 8)
                EACH(double, hz, 30, 144) {
                    testbed_reset(testbed, "%g degrees, tread %g, %g m/s, %g m before, %g Hz",
                                  hill->degrees, hill->tread, *speed, *before, *hz);
                    testbed->hz = *hz;
                    testbed->tuning.sprint_speed = *speed;
                    testbed->tuning.acceleration = 400;
                    const double top = add_hill(testbed, *hill, 9);
                    jump_at(testbed, true, *before - 9);
                    run_until_grounded(testbed, true);
                    assert_between(testbed->highest - top, -9, JUMP_HEIGHT + 0.005);
                }
}

SCENE_TEST(a_landing_on_stairs_keeps_its_speed_and_reports_its_step) {
    EACH(double, z, 3, 2.9, 2.8, 0.7)
        EACH(double, hz, 30, 60, 500) {
            testbed_reset(testbed, "from %g, %g Hz", *z, *hz);
            testbed->hz = *hz;
            add_hill(testbed, (Hill){32.7, 0.28}, 6);
            spawn(testbed, xyz(0, 0, 5));
            testbed->command.forward = 1;
            run_until_past(testbed, *z);
            tap_jump(testbed);
            while (!testbed->grounded) {
                const double rise = fmax(testbed->velocity.y, 0) / *hz;
                tick(testbed);
                assert_near(speed_of_last_tick(testbed), 5, 0.01);
                assert_between(testbed->displacement.y - testbed->walker.mover.step_rise, -1,
                               rise + 0.002);
            }
        }
}

SCENE_TEST(a_flat_foot_keeps_its_speed_in_a_jump_up_stairs) {
    EACH(Hill, stairs, {32.7, 0.28}, {38.6, 0.25})
        EACH(double, z, 0.7, -1, -1.1)
            EACH(double, hz, 30, 60, 240) {
                testbed_reset(testbed, "%g degrees, from %g, %g Hz", stairs->degrees, *z, *hz);
                testbed->hz = *hz;
                testbed->tuning.flat_foot = true;
                add_hill(testbed, *stairs, 9);
                spawn(testbed, xyz(0, 0, 5));
                testbed->command.forward = 1;
                testbed->command.sprint.held = true;
                run_until_past(testbed, *z);
                tap_jump(testbed);
                while (!testbed->grounded) {
                    tick(testbed);
                    assert_near(speed_of_last_tick(testbed), 8, 0.01);
                }
            }
}

static void throw_from_the_floor(Testbed *testbed, double hz) {
    testbed->hz = hz;
    add_floor(testbed);
    spawn(testbed, xyz(0, 0, 30));
    run_for(testbed, 0.1);
    push(testbed, xyz(0, 15, -15));
    tick(testbed);
}

SCENE_TEST(a_push_flies_its_whole_arc_and_a_tap_of_jump_does_not_cut_it) {
    EACH(double, tap_time, 0, 0.5, 9)
        EACH_RATE(hz) {
            testbed_reset(testbed, "tap at %g s, %g Hz", *tap_time, *hz);
            testbed->tuning.jump_cut = 0.6;
            testbed->tuning.air_jumps = 1;
            throw_from_the_floor(testbed, *hz);
            for (int i = 0; !testbed->grounded; i++) {
                tread_button_set(&testbed->command.jump, i == lround(*tap_time * *hz));
                tick(testbed);
            }
            assert_between(30 - testbed->feet.z, 45.9, 45.93 + 15 / *hz);
        }
}

SCENE_TEST(the_stick_steers_a_push_and_adds_no_speed) {
    EACH_RATE(hz) {
        testbed_reset(testbed, "%g Hz", *hz);
        throw_from_the_floor(testbed, *hz);
        testbed->command.right = 1;
        run_for(testbed, 1);
        assert_near(xz_length(testbed->velocity), 15, 1e-6);
        assert_near(testbed->velocity.x, 15 * tanh(10.0 / 15), 0.1);
    }
}

SCENE_TEST(an_ordinary_jump_brakes_in_the_air_even_after_a_push) {
    throw_from_the_floor(testbed, 60);
    run_until_grounded(testbed, true);
    testbed->command.forward = 1;
    run_for(testbed, 1);
    tap_jump(testbed);
    testbed->command.forward = 0;
    run_for(testbed, 0.25);
    assert_near(xz_length(testbed->velocity), 2.5, 1e-6);
}
