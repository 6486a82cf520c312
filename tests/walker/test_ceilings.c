/* Jumps into ceilings that slope or move. */
#include "support/scene/testbed.h"

#define JUMP_HEIGHT (4.5 * 4.5 / (2 * 9.8))

/* Adds a slab whose underside is `height` up at z = 0, and sinks toward -Z. */
static void add_ceiling(Testbed *testbed, double height, double degrees) {
    const double gradient = tan(degrees * TREAD_DEGREES);
    const TreadVec3 outline[] = {
        {-9, height + 6 * gradient, 6}, {-9, height - 3 * gradient, -3}, {-9, 9, -3}, {-9, 9, 6}};
    add_prism(testbed, outline, 4, xyz(18, 0, 0));
}

static void run_until_hit(Testbed *testbed) {
    while (!(testbed->events & TREAD_EVENT_HIT)) {
        assert_that(!testbed->grounded);
        tick(testbed);
    }
}

typedef struct Glide {
    double degrees, kept;
} Glide;

SCENE_TEST(a_running_jump_glides_down_a_sloping_ceiling) {
    EACH(Glide, glide, {1, 0.995}, {10, 0.95}, {30, 0.6})
        EACH_RATE(hz) {
            testbed_reset(testbed, "%g degrees, %g Hz", glide->degrees, *hz);
            testbed->hz = *hz;
            add_floor(testbed);
            add_ceiling(testbed, 2.5, glide->degrees);
            spawn(testbed, xyz(0, 0, 4));
            testbed->command.forward = 1;
            run_until_past(testbed, 1);
            tap_jump(testbed);
            run_until_hit(testbed);
            assert_between(testbed->velocity.y, -2.5, 0);
            assert_between(-testbed->velocity.z, 5 * glide->kept, 5.001);
            assert_between(speed_of_last_tick(testbed), 5 * glide->kept - 0.05, 5.001);
            tick(testbed);
            assert_between(speed_of_last_tick(testbed), 5 * glide->kept, 5.001);
        }
}

SCENE_TEST(a_standing_jump_under_a_sloping_ceiling_lands_where_it_began) {
    EACH(double, degrees, 1, 10, 30, 44)
        EACH_RATE(hz) {
            testbed_reset(testbed, "%g degrees, %g Hz", *degrees, *hz);
            testbed->hz = *hz;
            add_floor(testbed);
            add_ceiling(testbed, 2.3, *degrees);
            spawn(testbed, xyz(0, 0, 0));
            tap_jump(testbed);
            run_until_hit(testbed);
            run_until_grounded(testbed, true);
            assert_between(xz_length(testbed->feet), 0, 0.1);
        }
}

typedef struct Flight {
    double apex, seconds;
} Flight;

/* Makes a short jump in an elevator that moves steadily. The ceiling has a slot overhead that is
 * `slot` wide. */
static Flight jump_in_elevator(Testbed *testbed, double speed, double ceiling, double slot) {
    const double held = 0.06;
    const TreadVec3 velocity = {0, speed, 0};
    const BoxBody *floor =
        add_box_body(testbed, (BoxBodyDef){{-2, -0.5, -2}, {2, 0, 2}, .velocity = velocity});
    add_box_body(
        testbed,
        (BoxBodyDef){{-2, ceiling, -2}, {-slot / 2, ceiling + 0.5, 2}, .velocity = velocity});
    add_box_body(
        testbed,
        (BoxBodyDef){{slot / 2, ceiling, -2}, {2, ceiling + 0.5, 2}, .velocity = velocity});
    spawn(testbed, xyz(0, 0, 0));
    run_for(testbed, 0.2);
    const double start = feet_on(testbed, floor).y;
    Flight flight = {0};
    do {
        tread_button_set(&testbed->command.jump, flight.seconds < held);
        tick(testbed);
        flight.apex = fmax(flight.apex, feet_on(testbed, floor).y - start);
        flight.seconds += 1 / testbed->hz;
        assert_between(flight.seconds, 0, 2);
    } while (!testbed->grounded);
    assert_near(tread_length(testbed->walker.mover.ride.drift), fabs(speed), 0.01);
    assert_near(tread_length(testbed->velocity), 0, 0.01);
    return flight;
}

SLOW_SCENE_TEST(a_jump_in_a_closed_elevator_is_the_same_at_any_steady_speed) {
    EACH(double, ceiling, 2.2, 4)
        EACH(double, jump_cut, 0, 0.5)
            EACH_RATE(hz) {
                Flight at_rest = {0};
                EACH(double, speed, 0, 2, -2, 9, -9) {
                    testbed_reset(testbed, "ceiling %g, cut %g, %g Hz, %g m/s", *ceiling, *jump_cut,
                                  *hz, *speed);
                    testbed->hz = *hz;
                    testbed->tuning.jump_cut = *jump_cut;
                    testbed->tuning.fall_gravity = 1 + *jump_cut;
                    const Flight flight = jump_in_elevator(testbed, *speed, *ceiling, 0);
                    at_rest = *speed == 0 ? flight : at_rest;
                    assert_near(flight.apex, at_rest.apex, 0.01);
                    assert_near(flight.seconds, at_rest.seconds, 1.01 / *hz);
                }
                assert_between(at_rest.apex, 0.35, JUMP_HEIGHT + 0.001);
            }
}

SCENE_TEST(a_jump_between_two_overhangs_is_the_same_in_an_elevator) {
    const Flight at_rest = jump_in_elevator(testbed, 0, 1.9, 0.7);
    EACH(double, speed, 5, -5) {
        testbed_reset(testbed, "%g m/s", *speed);
        const Flight flight = jump_in_elevator(testbed, *speed, 1.9, 0.7);
        assert_near(flight.apex, at_rest.apex, 0.01);
        assert_near(flight.seconds, at_rest.seconds, 1.01 / testbed->hz);
    }
}

SLOW_SCENE_TEST(stays_on_a_ledge_that_an_elevator_brushes_past) {
    EACH(bool, flat_foot, false, true)
        EACH(double, overlap, 0.005, 0.03, 0.08, 0.25)
            EACH(double, speed, 0.5, 3, -3)
                EACH(double, hz, 30, 60, 240) {
                    testbed_reset(testbed, "flat foot %d, %g m, %g m/s, %g Hz", *flat_foot,
                                  *overlap, *speed, *hz);
                    testbed->tuning.flat_foot = *flat_foot;
                    testbed->hz = *hz;
                    const double top = *speed > 0 ? -0.2 : 2.5;
                    add_box(testbed, xyz(-5, -1, 0), xyz(5, 0, 5));
                    add_box_body(testbed, (BoxBodyDef){{-2, top - 0.3, -3},
                                                       {2, top, -0.01},
                                                       .velocity = {0, *speed, 0}});
                    spawn(testbed, xyz(0, 0, 0.39 - *overlap));
                    run_for(testbed, 3 / fabs(*speed));
                    assert_between(testbed->highest, 0, 0.005);
                    assert_int_equal(testbed->air_ticks, 0);
                    assert_between(testbed->feet.z, 0.385, 0.4);
                }
}
