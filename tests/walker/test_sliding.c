/* Steep faces in the air: slides, edges that are brushed, surfing and gullies. */
#include "support/scene/testbed.h"

#include <tread/tunings.h>

#define GRAVITY 9.8
#define JUMP_HEIGHT (4.5 * 4.5 / (2 * GRAVITY))

/* Returns feet that just clear a slope from add_slope, which starts at z = 0, at about a height. */
static TreadVec3 above_slope(double degrees, double height) {
    const double angle = degrees * TREAD_DEGREES;
    return xyz(0, height + 0.4 / cos(angle) - 0.39, -height / tan(angle));
}

SLOW_SCENE_TEST(a_slide_reports_its_real_velocity_and_gains_no_energy) {
    EACH(double, degrees, 47, 55, 75)
        EACH_RATE(hz) {
            testbed_reset(testbed, "%g degrees, %g Hz", *degrees, *hz);
            testbed->hz = *hz;
            add_slope(testbed, 0, *degrees, 12, 2);
            spawn(testbed, above_slope(*degrees, 10));
            while (testbed->feet.y > -3) {
                const TreadVec3 before = testbed->velocity;
                tick(testbed);
                const double speed = tread_length(testbed->velocity);
                assert_between(speed, 0,
                               sqrt(2 * GRAVITY * (testbed->highest - testbed->feet.y)) + 0.1);
                assert_vec_near(tread_scale(testbed->displacement, *hz),
                                tread_scale(tread_add(before, testbed->velocity), 0.5), 0.25);
            }
            assert_near(tread_length(testbed->velocity),
                        sqrt(2 * GRAVITY * (testbed->highest - testbed->feet.y)), 0.1);
        }
}

SCENE_TEST(stops_soon_at_the_foot_of_a_long_slide) {
    EACH(double, degrees, 47, 60)
        EACH(double, hz, 30, 144) {
            testbed_reset(testbed, "%g degrees, %g Hz", *degrees, *hz);
            testbed->hz = *hz;
            add_floor(testbed);
            add_slope(testbed, 0, *degrees, 17, 2);
            spawn(testbed, above_slope(*degrees, 15));
            run_for(testbed, 3.5);
            assert_between(testbed->feet.z, 0.5, 2.25);
            assert_near(tread_length(testbed->velocity), 0, 0);
        }
}

SLOW_SCENE_TEST(brushing_a_ledge_in_a_long_fall_does_not_fling_it_aside) {
    EACH(double, bevel, 0, 0.1)
        EACH(double, past, 0.3, 0.34, 0.39)
            EACH_RATE(hz) {
                testbed_reset(testbed, "bevel %g, axis %g m past, %g Hz", *bevel, *past, *hz);
                testbed->hz = *hz;
                const TreadVec3 outline[] = {{-3, 10, -3},
                                             {-3, 10, -*bevel},
                                             {-3, 9.99 - 2 * *bevel, 0},
                                             {-3, 9, 0},
                                             {-3, 9, -3}};
                add_floor(testbed);
                add_prism(testbed, outline, 5, xyz(6, 0, 0));
                spawn(testbed, xyz(0, 20, *past));
                run_until_grounded(testbed, true);
                assert_between(testbed->feet.y, 0, 0.002);
                assert_between(testbed->feet.z, 0.399, 0.6);
                assert_between(testbed->ticks / *hz, 2, 2.1);
            }
}

static void use_preset(Testbed *testbed, const char *name) {
    TreadTunings tunings;
    TreadError error;
    assert_that(tread_tunings_preset(&tunings, name, &error));
    testbed->tuning = tunings.walker;
}

SCENE_TEST(a_fall_from_edge_to_edge_gains_no_energy) {
    EACH_RATE(hz) {
        testbed_reset(testbed, "%g Hz", *hz);
        testbed->hz = *hz;
        /* Each shelf turns the fall on to the edge of the next one, on the other side. */
        for (int i = 0; i < 8; i++) {
            const double side = i % 2 == 0 ? 1 : -1;
            add_box(testbed, xyz(side * 1.35 - 1, -2.0 * i - 0.02, -1),
                    xyz(side * 1.35 + 1, -2.0 * i, 1));
        }
        spawn(testbed, xyz(0.05, 0, 0));
        const double start = testbed->feet.y;
        const double gravity = testbed->tuning.gravity * testbed->tuning.fall_gravity;
        while (testbed->feet.y > -16 && testbed->ticks < 5 * *hz) {
            tick(testbed);
            const double free_speed = sqrt(2 * gravity * (start - testbed->feet.y));
            assert_between(tread_length(testbed->velocity), 0, free_speed + 0.01);
        }
        assert_that(testbed->feet.y <= -16);
    }
}

SLOW_SCENE_TEST(a_sprinting_jump_at_a_steep_face_rises_no_more_than_any_jump) {
    EACH(double, degrees, 47, 60)
        EACH(double, distance, 0.3, 1, 3, 6)
            EACH_RATE(hz) {
                testbed_reset(testbed, "%g degrees from %g m, %g Hz", *degrees, *distance, *hz);
                testbed->hz = *hz;
                add_floor(testbed);
                add_slope(testbed, 0, *degrees, 20, 2);
                spawn(testbed, xyz(0, 0, 9));
                testbed->command.forward = 1;
                testbed->command.sprint.held = true;
                run_until_past(testbed, *distance);
                tap_jump(testbed);
                run_for(testbed, 1.5);
                assert_between(testbed->highest, 1, JUMP_HEIGHT + 0.005);
                assert_that(testbed->grounded);
            }
}

SCENE_TEST(comes_down_a_steep_face_however_hard_it_pushes) {
    EACH(const char *, preset, "default", "platformer", "arena")
        EACH(double, degrees, 47, 70)
            EACH_RATE(hz) {
                testbed_reset(testbed, "%s, %g degrees, %g Hz", *preset, *degrees, *hz);
                testbed->hz = *hz;
                use_preset(testbed, *preset);
                add_floor(testbed);
                add_slope(testbed, 0, *degrees, 9, 2);
                spawn(testbed, above_slope(*degrees, 5));
                testbed->command.forward = 1;
                run_until_grounded(testbed, true);
                assert_between(testbed->feet.y, 0, 0.002);
                assert_between(testbed->ticks / *hz, 0.4, 1.6);
            }
}

/* Adds a ramp of 55 degrees that rises toward +X, in lengths that meet at seams. */
static void add_surf_ramp(Testbed *testbed) {
    for (int i = 0; i < 6; i++) {
        const double z = 10 - 20 * i;
        const TreadVec3 outline[] = {{0, 0, z}, {7, 7 * tan(55 * TREAD_DEGREES), z}, {7, 0, z}};
        add_prism(testbed, outline, 3, xyz(0, 0, -20));
    }
}

static void strafe_into_ramp(Testbed *testbed, double hz, TreadVec3 feet, TreadVec3 velocity) {
    testbed_reset(testbed, "%g Hz", hz);
    testbed->hz = hz;
    use_preset(testbed, "arena");
    add_surf_ramp(testbed);
    spawn(testbed, feet);
    tick(testbed); /* The first tick turns the walker to its yaw, which strafing would take for a
                      swing. */
    push(testbed, velocity);
    testbed->command.right = 1;
}

SCENE_TEST(the_arena_preset_surfs_over_seams) {
    EACH_RATE(hz) {
        strafe_into_ramp(testbed, *hz, xyz(4, 6.05, 0), xyz(0, 0, -25));
        run_for(testbed, 4);
        assert_near(testbed->velocity.z, -25, 0.05);
        assert_between(testbed->feet.y, 5, 6.05);
    }
}

SCENE_TEST(a_surfer_keeps_its_speed_off_the_lower_edge) {
    EACH_RATE(hz) {
        strafe_into_ramp(testbed, *hz, xyz(0, 0.4, 0), xyz(0, -14, -25));
        run_for(testbed, 1);
        assert_that(testbed->events & TREAD_EVENT_HIT);
        assert_near(testbed->velocity.z, -25, 0.05);
        assert_between(testbed->feet.y, -30, -3);
    }
}

/* Adds one side of a gully along -Z, whose bottom line runs from one point to another. `lean` is
 * the run over rise of the side, toward +X. */
static void add_side(Testbed *testbed, TreadVec3 from, TreadVec3 to, double lean, double side) {
    const TreadVec3 outline[] = {from, tread_add(from, xyz(side * 3 * lean, 3, 0)),
                                 tread_add(from, xyz(side * (3 * lean + 1), 0, 0))};
    add_prism(testbed, outline, 3, tread_sub(to, from));
}

typedef struct Gully {
    double left_lean, right_lean;
} Gully;

static void add_bent_gully(Testbed *testbed, Gully gully, double degrees) {
    const TreadVec3 line[] = {{0, 0, 9}, {0, 0, -3}, {0, 20 * tan(degrees * TREAD_DEGREES), -23}};
    for (int i = 0; i < 2; i++) {
        add_side(testbed, line[i], line[i + 1], gully.left_lean, -1);
        add_side(testbed, line[i], line[i + 1], gully.right_lean, 1);
    }
}

SLOW_SCENE_TEST(walks_at_full_speed_along_a_gully_that_bends) {
    EACH(Gully, gully, {0.7, 0.7}, {0.3, 0.8}, {0, 0.6})
        EACH(double, degrees, 0.5, 2, 15, 35, -15)
            EACH(double, yaw, 0, 10)
                EACH(double, hz, 30, 60, 500) {
                    testbed_reset(testbed, "leans %g and %g, %g degrees, yaw %g, %g Hz",
                                  gully->left_lean, gully->right_lean, *degrees, *yaw, *hz);
                    testbed->hz = *hz;
                    add_bent_gully(testbed, *gully, *degrees);
                    spawn(testbed, xyz(gully->left_lean == 0 ? 0.41 : 0.1, 1.2, 0));
                    run_until_grounded(testbed, true);
                    testbed->yaw_degrees = *yaw;
                    walk_at(testbed, 5);
                    testbed->air_ticks = 0;
                    for (int i = 0; i < 1.2 * *hz; i++) {
                        tick(testbed);
                        assert_between(speed_of_last_tick(testbed), 4.85, 5.01);
                    }
                    assert_int_equal(testbed->air_ticks, 0);
                }
}

SCENE_TEST(walks_from_a_floor_up_a_gully_and_out_on_to_a_plateau) {
    EACH_RATE(hz) {
        testbed_reset(testbed, "%g Hz", *hz);
        testbed->hz = *hz;
        add_floor(testbed);
        add_side(testbed, xyz(0, -1, 0), xyz(0, 2.5, -10), 0.6, -1);
        add_side(testbed, xyz(0, -1, 0), xyz(0, 2.5, -10), 0.6, 1);
        add_box(testbed, xyz(-3, 0, -20), xyz(3, 2.5, -10));
        spawn(testbed, xyz(0, 0, 1));
        walk_at(testbed, 5);
        run_for(testbed, 3);
        assert_near(testbed->feet.z, -14, 0.1);
        assert_near(testbed->feet.y, 2.501, 0.002);
    }
}
