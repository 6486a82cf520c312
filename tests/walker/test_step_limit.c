/* Tests what the walker climbs and what it does not: kerbs, corners, poles and beams. */
#include "support/scene/testbed.h"

typedef struct Approach {
    double height, lean_degrees;
    double hz, speed, yaw_degrees;
} Approach;

/* Restarts the testbed with a kerb whose foot is at z = -1. */
static void approach_kerb(Testbed *testbed, Approach approach, double step_height) {
    testbed_reset(testbed, "%g m at %g degrees, limit %g, %g Hz, %g m/s, heading %g",
                  approach.height, approach.lean_degrees, step_height, approach.hz, approach.speed,
                  approach.yaw_degrees);
    testbed->hz = approach.hz;
    testbed->tuning.step_height = step_height;
    add_floor(testbed);
    add_slope(testbed, -1, approach.lean_degrees, approach.height, 30);
}

/* Starts touching the kerb, walks far enough to get on top, and returns the feet's greatest
 * height. */
static double height_gained(Testbed *testbed, Approach approach) {
    const double step_height = testbed->tuning.step_height;
    testbed->tuning.step_height = 0;
    spawn(testbed, xyz(0, 0, -0.55));
    walk_at(testbed, 1);
    run_for(testbed, 0.5);
    testbed->tuning.step_height = step_height;
    testbed->yaw_degrees = approach.yaw_degrees;
    walk_at(testbed, approach.speed);
    run_for(testbed, 0.8 / (approach.speed * cos(approach.yaw_degrees * TREAD_DEGREES)) + 0.1);
    assert_int_equal(testbed->air_ticks, 0);
    return testbed->highest;
}

static void check_step_limit(Testbed *testbed, Approach approach, double limit) {
    approach.height = limit - 0.01;
    approach_kerb(testbed, approach, limit);
    assert_near(height_gained(testbed, approach), approach.height, 0.002);
    approach.height = limit + 0.02;
    approach_kerb(testbed, approach, limit);
    assert_between(height_gained(testbed, approach), 0, 0.002);
}

SLOW_SCENE_TEST(climbs_a_step_under_the_limit_and_none_over_it) {
    EACH_RATE(hz)
        EACH(double, speed, 0.1, 1, 8, 40)
            EACH(double, yaw, 0, 40, 70) {
                check_step_limit(testbed, (Approach){0, 90, *hz, *speed, *yaw}, 0.35);
            }
}

SLOW_SCENE_TEST(has_the_same_limit_on_a_leaning_kerb) {
    EACH(double, lean, 50, 60, 75, 85)
        EACH(double, hz, 30, 144)
            EACH(double, speed, 0.1, 8, 40)
                EACH(double, yaw, 0, 70) {
                    check_step_limit(testbed, (Approach){0, *lean, *hz, *speed, *yaw}, 0.35);
                }
}

/* Walks at a step at z = -1, on ground that rises toward -Z and +X. The step's top tilts only along
 * X. Returns how far past the riser the walker gets. */
static double walk_at_step_on_slope(Testbed *testbed, TreadVec3 gradient, Approach approach) {
    testbed_reset(testbed, "%g m on a gradient of %g ahead, %g across, %g Hz, %g m/s, heading %g",
                  approach.height, gradient.z, gradient.x, approach.hz, approach.speed,
                  approach.yaw_degrees);
    testbed->hz = approach.hz;
    const TreadVec3 across = xyz(40, 40 * gradient.x, 0);
    const double left = -20 * gradient.x;
    const TreadVec3 ground[] = {
        {-20, left - 4 * gradient.z, 3}, {-20, left - 9, 3}, {-20, left - 9, -1}, {-20, left, -1}};
    const TreadVec3 step[] = {{-20, left + approach.height, -1},
                              {-20, left - 9, -1},
                              {-20, left - 9, -30},
                              {-20, left + approach.height, -30}};
    add_prism(testbed, ground, 4, across);
    add_prism(testbed, step, 4, across);
    spawn(testbed, xyz(0, 0.5 - 1.2 * gradient.z, 0.2));
    run_until_grounded(testbed, true);
    testbed->yaw_degrees = approach.yaw_degrees;
    walk_at(testbed, approach.speed);
    testbed->air_ticks = 0;
    run_for(testbed, 2.5 / approach.speed);
    assert_int_equal(testbed->air_ticks, 0);
    return -1 - testbed->feet.z;
}

SLOW_SCENE_TEST(has_the_same_limit_on_sloping_ground) {
    EACH(TreadVec3, gradient, {0, 0, 0.05}, {0, 0, 0.58}, {0, 0, 0.84}, {0, 0, -0.09},
         {0, 0, -0.58}, {0.58, 0, 0}, {0.84, 0, 0}, {-0.36, 0, 0.2})
        EACH_RATE(hz)
            EACH(double, speed, 1, 3, 8, 30)
                EACH(double, yaw, 0, 40) {
                    assert_between(walk_at_step_on_slope(testbed, *gradient,
                                                         (Approach){0.34, 90, *hz, *speed, *yaw}),
                                   0.3, 2);
                    assert_between(walk_at_step_on_slope(testbed, *gradient,
                                                         (Approach){0.37, 90, *hz, *speed, *yaw}),
                                   -0.45, -0.1);
                }
}

SCENE_TEST(strides_from_the_edge_of_a_roof_on_to_a_plank_that_is_level_with_it) {
    EACH_RATE(hz)
        EACH(double, speed, 2, 7) {
            testbed_reset(testbed, "%g Hz, %g m/s", *hz, *speed);
            testbed->hz = *hz;
            /* The roof falls at 40 degrees, and its plane passes 0.39 m under the plank's edge. */
            const TreadVec3 roof[] = {{-3, 1.68, 2}, {-3, -3, 2}, {-3, -3, 0}, {-3, 0, 0}};
            add_prism(testbed, roof, 4, xyz(6, 0, 0));
            add_box(testbed, xyz(-3, -0.03, -9), xyz(3, 0.015, -0.45));
            spawn(testbed, xyz(0, 1.4, 1));
            run_until_grounded(testbed, true);
            walk_at(testbed, *speed);
            run_for(testbed, 3 / *speed);
            assert_between(testbed->feet.z, -2.1, -1.8);
        }
}

SCENE_TEST(never_runs_up_a_thin_leaning_pole) {
    EACH(double, degrees, 55, 65, 75)
        EACH(double, hz, 30, 60)
            EACH(double, speed, 2.6, 5.1, 8)
                EACH(double, offset, 0.01, 0.06, 0.12) {
                    testbed_reset(testbed, "%g degrees, %g Hz, %g m/s, %g m aside", *degrees, *hz,
                                  *speed, *offset);
                    testbed->hz = *hz;
                    const TreadVec3 foot[] = {{0, 0, -1}, {0.01, 0, -1.02}, {-0.01, 0, -1.02}};
                    add_floor(testbed);
                    add_prism(testbed, foot, 3, xyz(0, 4, -4 / tan(*degrees * TREAD_DEGREES)));
                    spawn(testbed, xyz(*offset, 0, 0));
                    walk_at(testbed, *speed);
                    run_for(testbed, 1);
                    assert_between(testbed->highest, 0, testbed->tuning.step_height);
                }
}

SCENE_TEST(never_walks_up_a_steep_plank_that_leans_sideways) {
    EACH(double, sideways, 0.6, 1)
        EACH(double, hz, 30, 120)
            EACH(double, offset, -0.2, -0.15, -0.1, -0.05, 0) {
                testbed_reset(testbed, "%g sideways, %g Hz, %g m aside", *sideways, *hz, *offset);
                testbed->hz = *hz;
                const TreadVec3 foot[] = {
                    {-0.05, 0, -1}, {0.05, 0, -1}, {0.05, 0, -1.02}, {-0.05, 0, -1.02}};
                add_floor(testbed);
                add_prism(testbed, foot, 4, xyz(2 * *sideways, 4, -2));
                spawn(testbed, xyz(*offset - *sideways * 0.6, 0, 0));
                testbed->yaw_degrees = -atan(*sideways) / TREAD_DEGREES;
                walk_at(testbed, 2);
                run_for(testbed, 2);
                assert_between(testbed->highest, 0, testbed->tuning.step_height);
            }
}

/* Adds a beam with a random section, which rises from the origin along `axis`. */
static void add_random_beam(Testbed *testbed, TreadVec3 axis) {
    Random *random = &testbed->random;
    const int sides = 3 + (int)random_below(random, 4);
    const double width = 0.3 * pow(0.03, random_between(random, 0, 1));
    const double depth = 0.3 * pow(0.03, random_between(random, 0, 1));
    const double phase = random_between(random, 0, TREAD_PI);
    TreadVec3 foot[6];
    for (int i = 0; i < sides; i++) {
        const double angle = phase + 2 * TREAD_PI * i / sides;
        foot[i] = xyz(width * cos(angle), 0, depth * sin(angle));
    }
    add_prism(testbed, foot, sides, axis);
}

static void walk_at_random_beams(Testbed *testbed) {
    static const double radii[] = {0.15, 0.3, 0.4, 0.7};
    static const double rates[] = {30, 60, 120, 240};
    Random *random = &testbed->random;
    for (int i = 0; i < 400; i++) {
        testbed_reset(testbed, "beam %d", i);
        testbed->hz = rates[random_below(random, COUNT_OF(rates))];
        testbed->tuning.radius = radii[random_below(random, COUNT_OF(radii))];
        testbed->tuning.crouch_height = testbed->tuning.height;
        testbed->tuning.flat_foot = random_chance(random, 0.3);
        const double yaw = random_between(random, -TREAD_PI, TREAD_PI);
        const TreadVec3 ahead = xyz(-sin(yaw), 0, -cos(yaw));
        const double run = 4 / tan(random_between(random, 47, 80) * TREAD_DEGREES);
        add_floor(testbed);
        add_random_beam(testbed, tread_add(tread_scale(ahead, run), xyz(0, 4, 0)));
        const double aside = testbed->tuning.radius * random_between(random, -0.7, 0.7);
        spawn(testbed,
              tread_add(tread_scale(ahead, -1.2), xyz(aside * ahead.z, 0, -aside * ahead.x)));
        testbed->yaw_degrees = yaw / TREAD_DEGREES + random_between(random, -2, 2);
        const double speed = random_between(random, 2, 10);
        walk_at(testbed, speed);
        run_for(testbed, 3 / speed);
        assert_between(testbed->highest, 0, testbed->tuning.step_height);
    }
}

SLOW_SCENE_TEST(never_climbs_a_random_beam_that_is_steeper_than_the_limit) {
    walk_at_random_beams(testbed);
}

/* With this seed, the capsule is wedged part of the way up one of the beams. */
SLOW_SCENE_TEST(a_wedge_on_a_beam_does_not_start_its_climb_afresh) {
    testbed->random = (Random){2203};
    walk_at_random_beams(testbed);
}

SCENE_TEST(keeps_to_other_limits) {
    EACH(double, limit, 0.05, 0.12, 0.2, 0.46, 0.7)
        EACH(double, lean, 65, 90)
            EACH(double, speed, 0.5, 8, 40)
                EACH(double, yaw, 0, 60) {
                    check_step_limit(testbed, (Approach){0, *lean, 60, *speed, *yaw}, *limit);
                }
}

typedef struct Corner {
    double radius, step_height, height, degrees;
} Corner;

/* Two kerbs meet at the origin, in an inside corner that opens toward +Z. */
static void run_into_corner(Testbed *testbed, Corner corner, int runs) {
    Random *random = &testbed->random;
    const double half = corner.degrees / 2 * TREAD_DEGREES;
    testbed_reset(testbed, "radius %g, limit %g, %g m high, %g degrees", corner.radius,
                  corner.step_height, corner.height, corner.degrees);
    testbed->tuning.radius = corner.radius;
    testbed->tuning.step_height = corner.step_height;
    testbed->tuning.crouch_height = testbed->tuning.height;
    add_floor(testbed);
    EACH(double, side, -1, 1) {
        const TreadVec3 along = xyz(*side * 5 * sin(half), 0, 5 * cos(half));
        const TreadVec3 behind = xyz(*side * 5 * cos(half), 0, -5 * sin(half));
        const TreadVec3 back = tread_scale(along, -1);
        const TreadVec3 outline[] = {along, back, tread_add(back, behind),
                                     tread_add(along, behind)};
        add_prism(testbed, outline, 4, xyz(0, corner.height, 0));
    }
    for (int i = 0; i < runs; i++) {
        testbed->tuning.flat_foot = random_chance(random, 0.2);
        spawn(testbed, xyz(0, 0, corner.radius / sin(half) + random_between(random, 0.02, 0.5)));
        testbed->yaw_degrees = random_between(random, -45, 45);
        walk_at(testbed, random_between(random, 3, 50));
        run_for(testbed, 0.07);
        assert_between(testbed->highest, 0, 0.002);
    }
}

SLOW_SCENE_TEST(has_the_same_limit_in_an_inside_corner) {
    /* A seam in the riser is low enough to be a step. */
    run_into_corner(testbed, (Corner){0.4, 0.35, 0.37, 90}, 10000);
    /* The two edges are so low on the base that they would make a walkable crease. */
    run_into_corner(testbed, (Corner){0.5, 0.15, 0.17, 70}, 100);
    /* The edges are low enough to mount from the air. */
    run_into_corner(testbed, (Corner){0.49, 0.118, 0.124, 47.5}, 2000);
    for (int i = 0; i < 200; i++) {
        Random *random = &testbed->random;
        Corner corner = {.radius = random_between(random, 0.2, 0.6)};
        corner.step_height = random_between(random, 0.1, 0.45);
        corner.height = corner.step_height + random_between(random, 0.005, 0.1);
        corner.degrees = random_between(random, 30, 150);
        run_into_corner(testbed, corner, 20);
    }
}

SCENE_TEST(climbs_nothing_with_a_step_height_of_zero) {
    EACH(double, height, 0.005, 0.02, 0.1, 0.3)
        EACH_RATE(hz)
            EACH(double, speed, 1, 8, 40)
                EACH(double, yaw, 0, 60) {
                    const Approach approach = {*height, 90, *hz, *speed, *yaw};
                    approach_kerb(testbed, approach, 0);
                    assert_between(height_gained(testbed, approach), 0, 0.002);
                }
}

SCENE_TEST(never_gets_onto_a_step_without_headroom) {
    EACH(double, headroom, 1.5, 1.65, 1.79)
        EACH_RATE(hz)
            EACH(double, speed, 0.5, 8)
                EACH(double, yaw, 0, 50) {
                    const Approach approach = {0.34, 90, *hz, *speed, *yaw};
                    approach_kerb(testbed, approach, 0.35);
                    add_box(testbed, xyz(-60, 0.34 + *headroom, -30), xyz(60, 3, 5));
                    assert_between(height_gained(testbed, approach), 0, 0.34 + *headroom - 1.8);
                    assert_between(testbed->feet.z, -0.95, 0);
                    /* The walker must slide along the step. */
                    assert_between(fabs(testbed->feet.x), 0.7 * tan(*yaw * TREAD_DEGREES), 9);
                }
}
