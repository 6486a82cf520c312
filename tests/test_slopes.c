/* Slopes, steep faces, corners and wedges. */
#include "support/stage.h"

/* On a slope that rises from z = 0, where the feet are when the capsule stands at `z`. */
static TreadVec3 on_slope(double degrees, double z) {
    return xyz(0, -z * tan(degrees * TREAD_DEGREES) + 0.4 / cos(degrees * TREAD_DEGREES) - 0.4, z);
}

SCENE(runs_over_a_crest_and_back_down_without_leaving_the_ground) {
    EACH(double, degrees, 10, 30, 44, 45)
        EACH_RATE(hz)
            EACH(double, step_height, 0.35, 0) {
                stage_reset(stage, "%g degrees, %g Hz, step %g", *degrees, *hz, *step_height);
                stage->hz = *hz;
                stage->tuning.step_height = *step_height;
                add_floor(stage);
                add_slope(stage, -1, *degrees, 3, 30);
                spawn(stage, xyz(0, 0, 0));
                walk_at(stage, 10);
                EACH(double, yaw, 0, 180) {
                    stage->yaw_degrees = *yaw;
                    for (int i = 0; i < 2.2 * *hz; i++) {
                        tick(stage);
                        assert_near(speed_of_last_tick(stage), 10, 0.1);
                        assert_that(stage->grounded && stage->walker.events == 0);
                    }
                    assert_near(stage->feet.y, *yaw == 0 ? 3 : 0, 0.002);
                    assert_near(stage->walker.motion.step_offset, 0, 0.002);
                }
            }
}

static void check_stands_and_jumps(Stage *stage) {
    const TreadVec3 start = stage->walker.mover.position;
    run_for(stage, 60);
    assert_int_equal(stage->air_ticks, 0);
    assert_that(same_bits(stage->walker.mover.position, start));
    const double height = stage->feet.y;
    tap_jump(stage);
    run_until_grounded(stage, true);
    assert_near(stage->highest - height, 1.033, 0.005);
    assert_vec_near(stage->walker.mover.position, start, 0.001);
}

SCENE(stands_still_on_any_walkable_slope) {
    EACH(double, degrees, 1, 15, 30, 44, 45) {
        stage_reset(stage, "%g degrees", *degrees);
        add_slope(stage, 0, *degrees, 10 * tan(*degrees * TREAD_DEGREES), 1);
        spawn(stage, on_slope(*degrees, -5));
        check_stands_and_jumps(stage);
    }
}

SCENE(stands_still_with_its_axis_past_a_ledge) {
    add_box(stage, xyz(-3, -5, -1), xyz(3, 0, 3));
    spawn(stage, xyz(0, -0.05, -1.2));
    assert_near(stage->feet.z, -1.2, 1e-6);
    check_stands_and_jumps(stage);
}

SCENE(holds_its_heading_across_a_slope) {
    EACH(double, yaw, 45, 90, 135) {
        stage_reset(stage, "heading %g", *yaw);
        add_slope(stage, 0, 30, 20, 1);
        spawn(stage, on_slope(30, -15));
        const TreadVec3 start = stage->feet;
        stage->yaw_degrees = *yaw;
        stage->command.forward = 1;
        run_for(stage, 2);
        assert_near(atan2(start.x - stage->feet.x, start.z - stage->feet.z) / TREAD_DEGREES, *yaw,
                    0.5);
        assert_int_equal(stage->air_ticks, 0);
    }
}

SCENE(gains_no_height_from_a_steep_face) {
    EACH(double, degrees, 46, 60, 80)
        EACH_RATE(hz)
            EACH(double, speed, 5, 30)
                EACH(double, yaw, 0, 20) {
                    stage_reset(stage, "%g degrees, %g Hz, %g m/s, heading %g", *degrees, *hz,
                                *speed, *yaw);
                    stage->hz = *hz;
                    add_floor(stage);
                    add_slope(stage, -1, *degrees, 3, 1);
                    spawn(stage, xyz(0, 0, 0));
                    stage->tuning.walk_speed = *speed;
                    stage->command.forward = 1;
                    stage->yaw_degrees = *yaw;
                    run_for(stage, 1);
                    assert_int_equal(stage->air_ticks, 0);
                    assert_near(stage->highest, stage->lowest, 0.001);
                    while (stage->ticks < 4 * *hz) {
                        tap_jump(stage);
                        tick(stage);
                    }
                    assert_between(stage->jumps, 3, 4);
                    assert_between(stage->highest, 1, 1.038);
                }
}

SCENE(slides_down_a_steep_face_as_if_it_had_no_friction) {
    EACH(double, degrees, 46, 60, 85)
        EACH_RATE(hz)
            EACH(double, forward, 0, 1) {
                stage_reset(stage, "%g degrees, %g Hz, stick %g", *degrees, *hz, *forward);
                stage->hz = *hz;
                add_floor(stage);
                add_slope(stage, 0, *degrees, 12, 1);
                spawn(stage, on_slope(*degrees, -5 / tan(*degrees * TREAD_DEGREES)));
                const double fall = stage->feet.y;
                stage->command.forward = *forward;
                run_until_grounded(stage, true);
                assert_near(stage->feet.y, 0, 0.002);
                assert_near(stage->ticks / *hz,
                            sqrt(2 * fall / 9.8) / sin(*degrees * TREAD_DEGREES), 0.05);
            }
}

SCENE(keeps_to_another_slope_limit) {
    EACH(double, limit, 20, 60, 80)
        EACH(double, excess, 0, 1) {
            stage_reset(stage, "limit %g, %g over it", *limit, *excess);
            stage->tuning.max_slope_degrees = *limit;
            add_floor(stage);
            add_slope(stage, -1, *limit + *excess, 2, 30);
            spawn(stage, xyz(0, 0, 0));
            stage->command.forward = 1;
            run_for(stage, 2);
            assert_near(stage->highest, *excess == 0 ? 2 : 0, 0.002);
            assert_int_equal(stage->air_ticks, 0);
        }
}

static void check_rests_then_leaves(Stage *stage) {
    stage->command.forward = 1;
    run_for(stage, 3);
    for (int i = 0; i < 30; i++) {
        tick(stage);
        assert_between(tread_length(stage->moved), 0, 1e-4);
        assert_that(stage->grounded);
    }
    const TreadVec3 rest = stage->feet;
    stage->yaw_degrees = 180;
    run_for(stage, 0.5);
    assert_between(stage->feet.z - rest.z, 2, 2.5);
}

SCENE(comes_to_rest_in_a_corner_and_walks_out) {
    EACH(double, degrees, 10, 30, 60, 90, 135)
        EACH_RATE(hz)
            EACH(double, speed, 5, 50)
                EACH(double, yaw, 0, 15) {
                    stage_reset(stage, "%g degrees, %g Hz, %g m/s, heading %g", *degrees, *hz,
                                *speed, *yaw);
                    stage->hz = *hz;
                    const TreadVec3 end = tread_scale(xyz(sin(*degrees * TREAD_DEGREES / 2), 0,
                                                          cos(*degrees * TREAD_DEGREES / 2)),
                                                      20);
                    add_floor(stage);
                    add_wall(stage, 0, -7, -end.x, end.z - 7);
                    add_wall(stage, end.x, end.z - 7, 0, -7);
                    spawn(stage, xyz(0, 0, -1));
                    stage->tuning.walk_speed = *speed;
                    stage->yaw_degrees = *yaw;
                    stage->command.forward = 1;
                    run_for(stage, 1);
                    stage->tuning.walk_speed = 5;
                    check_rests_then_leaves(stage);
                }
}

SCENE(does_not_swing_to_and_fro_in_a_shallow_corner) {
    add_floor(stage);
    add_wall(stage, 0, -2, -9, -1);
    add_wall(stage, 9, -1, 0, -2);
    spawn(stage, xyz(1, 0, 0));
    stage->command.forward = 1;
    while (stage->feet.x > 0.001) {
        assert_between(stage->ticks, 0, 300);
        tick(stage);
    }
    run_for(stage, 0.15);
    const TreadVec3 rest = stage->feet;
    for (int i = 0; i < 60; i++) {
        tick(stage);
        assert_vec_near(stage->feet, rest, 1e-4);
    }
}

SCENE(comes_to_rest_under_a_sloping_ceiling_and_walks_out) {
    EACH(double, degrees, 3, 20, 45, 70)
        EACH(double, ramp, 0, 25)
            EACH_RATE(hz) {
                stage_reset(stage, "ceiling %g degrees, ramp %g, %g Hz", *degrees, *ramp, *hz);
                stage->hz = *hz;
                const double fall = tan(*degrees * TREAD_DEGREES);
                const TreadVec3 outline[] = {
                    {-9, 2 + 3 * fall, 0}, {-9, 2 - 9 * fall, -12}, {-9, 3 + 3 * fall, -12}};
                add_prism(stage, outline, 3, xyz(18, 0, 0));
                add_floor(stage);
                if (*ramp > 0) {
                    add_slope(stage, -1, *ramp, 4, 1);
                }
                spawn(stage, xyz(0, 0, 1));
                check_rests_then_leaves(stage);
            }
}

/* Two faces that meet along the Z axis, which tips by `tip` degrees. */
static void add_groove(Stage *stage, double degrees, double tip) {
    const TreadQuat tipped = turn_about(xyz(1, 0, 0), tip);
    EACH(double, side, -1, 1) {
        const double x = *side * 4 / tan(degrees * TREAD_DEGREES);
        const TreadVec3 outline[] = {tread_rotate(tipped, xyz(0, 0, 20)),
                                     tread_rotate(tipped, xyz(x, 4, 20)),
                                     tread_rotate(tipped, xyz(x, -1, 20))};
        add_prism(stage, outline, 3, tread_rotate(tipped, xyz(0, 0, -40)));
    }
}

SCENE(stands_walks_and_jumps_in_a_groove_of_steep_faces) {
    EACH(double, degrees, 50, 60, 80)
        EACH(double, tip, 0, 15)
            EACH_RATE(hz) {
                stage_reset(stage, "%g degrees, tipped %g, %g Hz", *degrees, *tip, *hz);
                stage->hz = *hz;
                add_groove(stage, *degrees, *tip);
                spawn(stage, xyz(0.1, 3, 0));
                run_until_grounded(stage, true);
                const TreadVec3 rest = stage->walker.mover.position;
                run_for(stage, 1);
                assert_that(stage->grounded && same_bits(stage->walker.mover.position, rest));
                tap_jump(stage);
                assert_int_equal(stage->jumps, 1);
                run_until_grounded(stage, true);
                EACH(double, forward, 1, -1) {
                    const double start = stage->feet.z;
                    stage->command.forward = *forward;
                    stage->air_ticks = 0;
                    run_for(stage, 1);
                    assert_between((start - stage->feet.z) * *forward, 3, 5.5);
                    assert_int_equal(stage->air_ticks, 0);
                }
            }
}

SCENE(slides_down_a_groove_that_is_itself_too_steep) {
    EACH_RATE(hz) {
        stage_reset(stage, "%g Hz", *hz);
        stage->hz = *hz;
        add_groove(stage, 30, 47);
        spawn(stage, xyz(0.1, 1, 0));
        run_for(stage, 1.5);
        assert_int_equal(stage->air_ticks, stage->ticks);
        assert_between(stage->feet.y, -9, -3);
    }
}
