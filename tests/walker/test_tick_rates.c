/* Gaps, steep stairs and narrow places, where the tick rate must not change the outcome. */
#include "support/scene/testbed.h"

static bool crosses_gap(Testbed *testbed, double width, double speed, double hz, double start) {
    const double flat_foot = testbed->tuning.flat_foot;
    testbed_reset(testbed, "a gap of %g m at %g m/s from %g, %g Hz, flat foot %g", width, speed,
                  start, hz, flat_foot);
    testbed->hz = hz;
    testbed->tuning.flat_foot = flat_foot;
    add_box(testbed, xyz(-2, -9, 0), xyz(2, 0, 4));
    add_box(testbed, xyz(-2, -9, -width - 20), xyz(2, 0, -width));
    spawn(testbed, xyz(0, 0, start));
    walk_at(testbed, speed);
    run_for(testbed, (start + width + 0.5) / speed + 0.3);
    return testbed->feet.z < -width && testbed->grounded;
}

static double widest_gap(Testbed *testbed, double speed, double hz, double start) {
    double low = 0.5;
    double high = 3;
    while (high - low > 0.01) {
        const double width = (low + high) / 2;
        *(crosses_gap(testbed, width, speed, hz, start) ? &low : &high) = width;
    }
    return low;
}

SLOW_SCENE_TEST(the_widest_gap_that_it_walks_over_is_the_same_at_any_tick_rate) {
    EACH(double, flat_foot, 0, 1)
        EACH(double, speed, 2.5, 5, 8) {
            double narrowest = HUGE_VAL;
            double widest = 0;
            EACH_RATE(hz)
                EACH(double, start, 0.5, 0.56, 0.62) {
                    testbed->tuning.flat_foot = *flat_foot;
                    const double width = widest_gap(testbed, *speed, *hz, *start);
                    narrowest = fmin(narrowest, width);
                    widest = fmax(widest, width);
                }
            assert_between(narrowest, 0.7, 2.5);
            assert_between(widest - narrowest, 0, 0.1);
        }
}

typedef struct Flight {
    double rise, depth;
} Flight;

/* Walks at a flight of eight steps, and returns the greatest height of the feet. */
static double walk_at_flight(Testbed *testbed, Flight flight, double speed, double yaw, double hz) {
    const double radius = testbed->tuning.radius;
    testbed_reset(testbed, "%g by %g m, radius %g, %g m/s, yaw %g, %g Hz", flight.rise,
                  flight.depth, radius, speed, yaw, hz);
    testbed->hz = hz;
    testbed->tuning.radius = radius;
    add_floor(testbed);
    for (int i = 0; i < 8; i++) {
        add_box(testbed, xyz(-30, i * flight.rise, -30),
                xyz(30, (i + 1) * flight.rise, -i * flight.depth));
    }
    spawn(testbed, xyz(0, 0, 0.5));
    testbed->yaw_degrees = yaw;
    testbed->tuning.walk_speed = speed;
    testbed->command.forward = 1;
    run_for(testbed, 0.3 + 2 / speed);
    return testbed->highest;
}

SLOW_SCENE_TEST(climbs_steps_8_cm_deep_and_no_wall_of_courses) {
    EACH(double, radius, 0.2, 0.4)
        EACH(double, rise, 0.12, 0.25, 0.34)
            EACH(double, speed, 2, 8)
                EACH(double, yaw, 0, 35)
                    EACH_RATE(hz) {
                        testbed->tuning.radius = *radius;
                        EACH(double, depth, 0.08, 0.12) {
                            assert_near(
                                walk_at_flight(testbed, (Flight){*rise, *depth}, *speed, *yaw, *hz),
                                8 * *rise, 0.002);
                        }
                        EACH(double, depth, 0.02, 0.06) {
                            assert_between(
                                walk_at_flight(testbed, (Flight){*rise, *depth}, *speed, *yaw, *hz),
                                0, 0.35);
                        }
                    }
}

SCENE_TEST(a_slit_in_a_wall_is_no_step) {
    EACH_RATE(hz) {
        testbed_reset(testbed, "%g Hz", *hz);
        testbed->hz = *hz;
        testbed->tuning.radius = 0.2;
        add_floor(testbed);
        add_box(testbed, xyz(-3, 0, -1.2), xyz(3, 0.3, -1));
        add_box(testbed, xyz(-3, 0.4, -1.2), xyz(3, 2.5, -1));
        spawn(testbed, xyz(0, 0, 0));
        walk_at(testbed, 2);
        run_for(testbed, 1);
        assert_between(testbed->highest, 0, 0.002);
    }
}

SCENE_TEST(a_body_that_cannot_fall_down_a_shaft_stands_still_and_can_jump) {
    EACH(double, half_width, 0.39, 0.399, 0.4, 0.4004)
        EACH_RATE(hz) {
            testbed_reset(testbed, "half width %g, %g Hz", *half_width, *hz);
            testbed->hz = *hz;
            const double w = *half_width;
            add_box(testbed, xyz(-5, -3, -5), xyz(-w, 0, 5));
            add_box(testbed, xyz(w, -3, -5), xyz(5, 0, 5));
            add_box(testbed, xyz(-w, -3, -5), xyz(w, 0, -w));
            add_box(testbed, xyz(-w, -3, w), xyz(w, 0, 5));
            add_box(testbed, xyz(-5, -4, -5), xyz(5, -3, 5));
            spawn(testbed, xyz(0.03, 0.3, 0.02));
            run_for(testbed, 1.5);
            const TreadVec3 rest = testbed->walker.mover.position;
            run_for(testbed, 0.5);
            assert_that(testbed->grounded && same_bits(testbed->walker.mover.position, rest));
            testbed->highest = testbed->feet.y;
            const double start = testbed->feet.y;
            tap_jump(testbed);
            run_for(testbed, 0.5);
            assert_near(testbed->highest - start, 1.033, 0.01);
        }
}

SCENE_TEST(reversing_along_a_wall_brakes_and_does_not_stop_dead) {
    add_floor(testbed);
    add_box(testbed, xyz(0.401, 0, -30), xyz(1, 3, 30));
    spawn(testbed, xyz(0, 0, 0));
    testbed->command.forward = 1;
    run_for(testbed, 0.5);
    testbed->yaw_degrees = -100;
    while (testbed->velocity.z < 0) {
        const double speed = -testbed->velocity.z;
        tick(testbed);
        assert_between(speed + testbed->velocity.z, 0, 2 * 40.0 / 60);
    }
}

SCENE_TEST(a_box_that_is_added_round_it_crushes_it) {
    if (testbed->setting->form != AS_HULLS || testbed->setting->engine != NULL) {
        return; /* A mesh has no inside, so a closed one is a room. */
    }
    EACH(double, height, 0, 3) {
        testbed_reset(testbed, "%g m up", *height);
        testbed->may_be_crushed = true;
        add_floor(testbed);
        spawn(testbed, xyz(0, *height, 0));
        const BoxBody *box =
            add_box_body(testbed, (BoxBodyDef){{-4, -1, -4}, {4, 8, 4}, .grip = 0});
        tick(testbed);
        assert_that((testbed->walker.events & TREAD_EVENT_CRUSH) &&
                    testbed->walker.mover.crusher == box->id);
        remove_last_box_body(testbed);
        tick(testbed);
        assert_that(!testbed->walker.mover.is_crushed);
    }
}
