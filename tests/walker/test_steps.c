/* Tests the walker on stairs, ledges and gaps. */
#include "support/scene/testbed.h"

#define STAIR_COUNT 8

typedef struct Stairs {
    double rise, run;
    bool is_open;  /* Whether the treads have no risers. */
    bool has_wall; /* Whether a wall runs beside the stairs, for the walker to brush. */
} Stairs;

static void add_stairs(Testbed *testbed, Stairs stairs) {
    add_floor(testbed);
    for (int i = 1; i <= STAIR_COUNT; i++) {
        const double near = -1 - stairs.run * (i - 1);
        const double top = stairs.rise * i;
        add_box(testbed,
                xyz(-3, stairs.is_open ? top - 0.04 : 0, i < STAIR_COUNT ? near - stairs.run : -9),
                xyz(3, top, near));
    }
    if (stairs.has_wall) {
        add_box(testbed, xyz(0.4, 0, -9), xyz(1, 6, 3));
    }
}

static void walk_stairs(Testbed *testbed, double speed, double aside, double end) {
    const double sign = end < testbed->feet.z ? 1 : -1;
    testbed->yaw_degrees = sign > 0 ? -aside : 180 + aside;
    walk_at(testbed, speed);
    while ((testbed->feet.z - end) * sign > 0) {
        tick(testbed);
        assert_that(testbed->grounded);
        assert_between(speed_of_last_tick(testbed), 0.95 * speed, speed + 1e-6);
    }
}

static void walk_up_and_down(Testbed *testbed, Stairs stairs, double hz, double speed) {
    testbed_reset(testbed, "%g by %g m, open %d, wall %d, %g Hz, %g m/s", stairs.rise, stairs.run,
                  stairs.is_open, stairs.has_wall, hz, speed);
    testbed->hz = hz;
    add_stairs(testbed, stairs);
    spawn(testbed, xyz(0, 0, 0));
    walk_stairs(testbed, speed, stairs.has_wall ? 10 : 0, -1.5 - STAIR_COUNT * stairs.run);
    assert_near(testbed->feet.y, STAIR_COUNT * stairs.rise, 0.002);
    assert_near(testbed->walker.motion.step_offset, STAIR_COUNT * stairs.rise, 0.002);
    walk_stairs(testbed, speed, stairs.has_wall ? 10 : 0, 0);
    assert_near(testbed->feet.y, 0, 0.002);
    assert_near(testbed->walker.motion.step_offset, 0, 0.002);
}

SLOW_SCENE_TEST(takes_stairs_both_ways_grounded_and_at_speed) {
    EACH_RATE(hz)
        EACH(double, speed, 0.5, 5, 8)
            EACH(int, has_wall, 0, 1) {
                walk_up_and_down(testbed, (Stairs){0.18, 0.28, false, *has_wall}, *hz, *speed);
            }
}

SCENE_TEST(takes_other_stairs_alike) {
    EACH(Stairs, stairs, {0.18, 0.28, true, true}, {0.08, 0.2, false, true},
         {0.3, 0.25, false, true}, {0.34, 0.6, true, false}, {0.2, 0.2, false, false})
        EACH(double, hz, 30, 144)
            EACH(double, speed, 1, 8, 30) {
                walk_up_and_down(testbed, *stairs, *hz, *speed);
            }
}

SCENE_TEST(reports_each_stair_once) {
    add_stairs(testbed, (Stairs){0.18, 0.28, false, false});
    spawn(testbed, xyz(0, 0, 0));
    walk_at(testbed, 2);
    int steps = 0;
    while (testbed->feet.z > -5) {
        tick(testbed);
        steps += (testbed->walker.events & TREAD_EVENT_STEP) != 0;
    }
    assert_int_equal(steps, STAIR_COUNT);
}

SCENE_TEST(stays_where_it_stops_on_stairs) {
    add_stairs(testbed, (Stairs){0.18, 0.28, false, false});
    spawn(testbed, xyz(0, 0, 0));
    while (testbed->feet.z > -3.5) {
        walk_at(testbed, 1.3);
        tick(testbed);
        testbed->command.forward = 0;
        tick(testbed);
        const TreadVec3 stopped = testbed->walker.mover.position;
        run_for(testbed, 0.1);
        assert_that(testbed->grounded && same_bits(testbed->walker.mover.position, stopped));
    }
}

SCENE_TEST(drops_off_a_ledge_higher_than_a_step_without_being_shoved) {
    EACH(double, height, 0.37, 0.6)
        EACH_RATE(hz)
            EACH(double, speed, 2, 8) {
                testbed_reset(testbed, "%g m, %g Hz, %g m/s", *height, *hz, *speed);
                testbed->hz = *hz;
                add_floor(testbed);
                add_box(testbed, xyz(-3, 0, -1), xyz(3, *height, 3));
                spawn(testbed, xyz(0, *height, 0));
                walk_at(testbed, *speed);
                while (testbed->feet.z > -6) {
                    tick(testbed);
                    assert_near(speed_of_last_tick(testbed), *speed, 0.01 * *speed);
                }
                assert_int_equal(testbed->landings, 1);
            }
}

SCENE_TEST(rests_while_leaving_a_slot_when_a_wall_stops_it) {
    add_box(testbed, xyz(-3, -3, -1), xyz(3, 0, 3));
    add_box(testbed, xyz(-3, -3, -9), xyz(3, 0, -1.75));
    add_box(testbed, xyz(-3, 0.3, -9), xyz(3, 3, -1.83));
    spawn(testbed, xyz(0, 0, -1.375));
    run_until_grounded(testbed, true);
    testbed->command.forward = 1;
    run_for(testbed, 1);
    assert_near(testbed->feet.z, -1.43, 0.002);
    for (int i = 0; i < 60; i++) {
        tick(testbed);
        assert_that(testbed->grounded && tread_length(testbed->displacement) < 1e-4);
    }
}

SCENE_TEST(walks_across_a_slot_narrower_than_itself) {
    EACH(double, width, 0.3, 0.6, 0.75)
        EACH_RATE(hz)
            EACH(double, speed, 0.5, 5) {
                testbed_reset(testbed, "%g m, %g Hz, %g m/s", *width, *hz, *speed);
                testbed->hz = *hz;
                add_box(testbed, xyz(-3, -3, -1), xyz(3, 0, 3));
                add_box(testbed, xyz(-3, -3, -9), xyz(3, 0, -1 - *width));
                spawn(testbed, xyz(0, 0, 0));
                testbed->tuning.walk_speed = *speed;
                testbed->command.forward = 1;
                run_until_past(testbed, -3);
                assert_between(testbed->ticks / *hz, 0, 3 / *speed + 0.6);
            }
}
