/* Tests the walker on slopes and steep faces, and in corners and grooves. */
#include "support/scene/testbed.h"

/* Returns the feet's position for a capsule that stands at `z`, on a slope that rises from z =
 * 0. */
static TreadVec3 on_slope(double degrees, double z) {
    return xyz(0, -z * tan(degrees * TREAD_DEGREES) + 0.4 / cos(degrees * TREAD_DEGREES) - 0.4, z);
}

SCENE_TEST(runs_over_a_crest_and_back_down_without_leaving_the_ground) {
    EACH(double, degrees, 10, 30, 44, 45)
        EACH_RATE(hz)
            EACH(double, step_height, 0.35, 0) {
                testbed_reset(testbed, "%g degrees, %g Hz, step %g", *degrees, *hz, *step_height);
                testbed->hz = *hz;
                testbed->tuning.step_height = *step_height;
                add_floor(testbed);
                add_slope(testbed, -1, *degrees, 3, 30);
                spawn(testbed, xyz(0, 0, 0));
                walk_at(testbed, 10);
                EACH(double, yaw, 0, 180) {
                    testbed->yaw_degrees = *yaw;
                    for (int i = 0; i < 2.2 * *hz; i++) {
                        tick(testbed);
                        assert_near(speed_of_last_tick(testbed), 10, 0.1);
                        assert_that(testbed->grounded && testbed->walker.events == 0);
                    }
                    assert_near(testbed->feet.y, *yaw == 0 ? 3 : 0, 0.002);
                    assert_near(testbed->walker.motion.step_offset, 0, 0.002);
                }
            }
}

static void check_stands_and_jumps(Testbed *testbed) {
    const TreadVec3 start = testbed->walker.mover.position;
    run_for(testbed, 60);
    assert_int_equal(testbed->air_ticks, 0);
    assert_that(same_bits(testbed->walker.mover.position, start));
    const double height = testbed->feet.y;
    tap_jump(testbed);
    run_until_grounded(testbed, true);
    assert_near(testbed->highest - height, 1.033, 0.005);
    assert_vec_near(testbed->walker.mover.position, start, 0.001);
}

SCENE_TEST(stands_still_on_any_walkable_slope) {
    EACH(double, degrees, 1, 15, 30, 44, 45) {
        testbed_reset(testbed, "%g degrees", *degrees);
        add_slope(testbed, 0, *degrees, 10 * tan(*degrees * TREAD_DEGREES), 1);
        spawn(testbed, on_slope(*degrees, -5));
        check_stands_and_jumps(testbed);
    }
}

SCENE_TEST(stands_still_with_its_axis_past_a_ledge) {
    add_box(testbed, xyz(-3, -5, -1), xyz(3, 0, 3));
    spawn(testbed, xyz(0, -0.05, -1.2));
    assert_near(testbed->feet.z, -1.2, 1e-6);
    check_stands_and_jumps(testbed);
}

SCENE_TEST(holds_its_heading_across_a_slope) {
    EACH(double, yaw, 45, 90, 135) {
        testbed_reset(testbed, "heading %g", *yaw);
        add_slope(testbed, 0, 30, 20, 1);
        spawn(testbed, on_slope(30, -15));
        const TreadVec3 start = testbed->feet;
        testbed->yaw_degrees = *yaw;
        testbed->command.forward = 1;
        run_for(testbed, 2);
        assert_near(atan2(start.x - testbed->feet.x, start.z - testbed->feet.z) / TREAD_DEGREES,
                    *yaw, 0.5);
        assert_int_equal(testbed->air_ticks, 0);
    }
}

SLOW_SCENE_TEST(gains_no_height_from_a_steep_face) {
    EACH(double, degrees, 46, 60, 80)
        EACH_RATE(hz)
            EACH(double, speed, 5, 30)
                EACH(double, yaw, 0, 20) {
                    testbed_reset(testbed, "%g degrees, %g Hz, %g m/s, heading %g", *degrees, *hz,
                                  *speed, *yaw);
                    testbed->hz = *hz;
                    add_floor(testbed);
                    add_slope(testbed, -1, *degrees, 3, 1);
                    spawn(testbed, xyz(0, 0, 0));
                    testbed->tuning.walk_speed = *speed;
                    testbed->command.forward = 1;
                    testbed->yaw_degrees = *yaw;
                    run_for(testbed, 1);
                    assert_int_equal(testbed->air_ticks, 0);
                    assert_near(testbed->highest, testbed->lowest, 0.001);
                    while (testbed->ticks < 4 * *hz) {
                        tap_jump(testbed);
                        tick(testbed);
                    }
                    assert_between(testbed->jumps, 3, 4);
                    assert_between(testbed->highest, 1, 1.038);
                }
}

SCENE_TEST(slides_down_a_steep_face_as_if_it_had_no_friction) {
    EACH(double, degrees, 46, 60, 85)
        EACH_RATE(hz)
            EACH(double, forward, 0, 1) {
                testbed_reset(testbed, "%g degrees, %g Hz, stick %g", *degrees, *hz, *forward);
                testbed->hz = *hz;
                add_floor(testbed);
                add_slope(testbed, 0, *degrees, 12, 1);
                spawn(testbed, on_slope(*degrees, -5 / tan(*degrees * TREAD_DEGREES)));
                const double fall = testbed->feet.y;
                testbed->command.forward = *forward;
                run_until_grounded(testbed, true);
                assert_near(testbed->feet.y, 0, 0.002);
                assert_near(testbed->ticks / *hz,
                            sqrt(2 * fall / 9.8) / sin(*degrees * TREAD_DEGREES), 0.05);
            }
}

SCENE_TEST(keeps_to_another_slope_limit) {
    EACH(double, limit, 20, 60, 80)
        EACH(double, excess, 0, 1) {
            testbed_reset(testbed, "limit %g, %g over it", *limit, *excess);
            testbed->tuning.max_slope_degrees = *limit;
            add_floor(testbed);
            add_slope(testbed, -1, *limit + *excess, 2, 30);
            spawn(testbed, xyz(0, 0, 0));
            testbed->command.forward = 1;
            run_for(testbed, 2);
            assert_near(testbed->highest, *excess == 0 ? 2 : 0, 0.002);
            assert_int_equal(testbed->air_ticks, 0);
        }
}

static void check_rests_then_leaves(Testbed *testbed) {
    testbed->command.forward = 1;
    run_for(testbed, 3);
    for (int i = 0; i < 30; i++) {
        tick(testbed);
        assert_between(tread_length(testbed->displacement), 0, 1e-4);
        assert_that(testbed->grounded);
    }
    const TreadVec3 rest_position = testbed->feet;
    testbed->yaw_degrees = 180;
    run_for(testbed, 0.5);
    assert_between(testbed->feet.z - rest_position.z, 2, 2.5);
}

SLOW_SCENE_TEST(comes_to_rest_in_a_corner_and_walks_out) {
    EACH(double, degrees, 10, 30, 60, 90, 135)
        EACH_RATE(hz)
            EACH(double, speed, 5, 50)
                EACH(double, yaw, 0, 15) {
                    testbed_reset(testbed, "%g degrees, %g Hz, %g m/s, heading %g", *degrees, *hz,
                                  *speed, *yaw);
                    testbed->hz = *hz;
                    const TreadVec3 end = tread_scale(xyz(sin(*degrees * TREAD_DEGREES / 2), 0,
                                                          cos(*degrees * TREAD_DEGREES / 2)),
                                                      20);
                    add_floor(testbed);
                    add_wall(testbed, 0, -7, -end.x, end.z - 7);
                    add_wall(testbed, end.x, end.z - 7, 0, -7);
                    spawn(testbed, xyz(0, 0, -1));
                    testbed->tuning.walk_speed = *speed;
                    testbed->yaw_degrees = *yaw;
                    testbed->command.forward = 1;
                    run_for(testbed, 1);
                    testbed->tuning.walk_speed = 5;
                    check_rests_then_leaves(testbed);
                }
}

SCENE_TEST(does_not_swing_to_and_fro_in_a_shallow_corner) {
    add_floor(testbed);
    add_wall(testbed, 0, -2, -9, -1);
    add_wall(testbed, 9, -1, 0, -2);
    spawn(testbed, xyz(1, 0, 0));
    testbed->command.forward = 1;
    while (testbed->feet.x > 0.001) {
        assert_between(testbed->ticks, 0, 300);
        tick(testbed);
    }
    run_for(testbed, 0.15);
    const TreadVec3 rest_position = testbed->feet;
    for (int i = 0; i < 60; i++) {
        tick(testbed);
        assert_vec_near(testbed->feet, rest_position, 1e-4);
    }
}

SLOW_SCENE_TEST(comes_to_rest_under_a_sloping_ceiling_and_walks_out) {
    EACH(double, degrees, 3, 20, 45, 70)
        EACH(double, ramp, 0, 25)
            EACH_RATE(hz) {
                testbed_reset(testbed, "ceiling %g degrees, ramp %g, %g Hz", *degrees, *ramp, *hz);
                testbed->hz = *hz;
                const double fall = tan(*degrees * TREAD_DEGREES);
                const TreadVec3 outline[] = {
                    {-9, 2 + 3 * fall, 0}, {-9, 2 - 9 * fall, -12}, {-9, 3 + 3 * fall, -12}};
                add_prism(testbed, outline, 3, xyz(18, 0, 0));
                add_floor(testbed);
                if (*ramp > 0) {
                    add_slope(testbed, -1, *ramp, 4, 1);
                }
                spawn(testbed, xyz(0, 0, 1));
                check_rests_then_leaves(testbed);
            }
}

/* Adds two faces that meet along the Z axis, with the whole groove tilted by `tilt` degrees. */
static void add_groove(Testbed *testbed, double degrees, double tilt) {
    const TreadQuat tilted = rotation_about(xyz(1, 0, 0), tilt);
    EACH(double, side, -1, 1) {
        const double x = *side * 4 / tan(degrees * TREAD_DEGREES);
        const TreadVec3 outline[] = {tread_rotate(tilted, xyz(0, 0, 20)),
                                     tread_rotate(tilted, xyz(x, 4, 20)),
                                     tread_rotate(tilted, xyz(x, -1, 20))};
        add_prism(testbed, outline, 3, tread_rotate(tilted, xyz(0, 0, -40)));
    }
}

SLOW_SCENE_TEST(stands_walks_and_jumps_in_a_groove_of_steep_faces) {
    EACH(double, degrees, 50, 60, 80)
        EACH(double, tilt, 0, 15)
            EACH_RATE(hz) {
                testbed_reset(testbed, "%g degrees, tipped %g, %g Hz", *degrees, *tilt, *hz);
                testbed->hz = *hz;
                add_groove(testbed, *degrees, *tilt);
                spawn(testbed, xyz(0.1, 3, 0));
                run_until_grounded(testbed, true);
                run_for(testbed,
                        0.1); /* The slide into a tilted groove leaves some speed along it. */
                const TreadVec3 rest_position = testbed->walker.mover.position;
                run_for(testbed, 1);
                assert_that(testbed->grounded &&
                            same_bits(testbed->walker.mover.position, rest_position));
                tap_jump(testbed);
                assert_int_equal(testbed->jumps, 1);
                run_until_grounded(testbed, true);
                EACH(double, forward, 1, -1) {
                    const double start = testbed->feet.z;
                    testbed->command.forward = *forward;
                    testbed->air_ticks = 0;
                    run_for(testbed, 1);
                    assert_between((start - testbed->feet.z) * *forward, 3, 5.5);
                    assert_int_equal(testbed->air_ticks, 0);
                }
            }
}

SCENE_TEST(slides_down_a_groove_that_is_itself_too_steep) {
    EACH_RATE(hz) {
        testbed_reset(testbed, "%g Hz", *hz);
        testbed->hz = *hz;
        add_groove(testbed, 30, 47);
        spawn(testbed, xyz(0.1, 1, 0));
        run_for(testbed, 1.5);
        assert_int_equal(testbed->air_ticks, testbed->ticks);
        assert_between(testbed->feet.y, -9, -3);
    }
}

/* The base overhangs the ramp's side, so it stands on an edge that rises in every substep. */
SCENE_TEST(walks_up_the_rim_of_a_ramp_with_no_step_height) {
    EACH(double, overhang, 0.02, 0.05, 0.1) {
        testbed_reset(testbed, "%g m over the rim", *overhang);
        testbed->tuning.step_height = 0;
        add_slope(testbed, 0, 20, 10, 1);
        spawn(testbed, xyz(60 + *overhang, 0.8, -2));
        run_until_grounded(testbed, true);
        walk_at(testbed, 5);
        for (int i = 0; i < 60; i++) {
            tick(testbed);
            assert_that(testbed->grounded);
            assert_near(testbed->displacement.z, -5.0 / 60, 1e-3);
        }
    }
}
