/* Scenes that each need one rule of the mover. Most began as a fault in a soak test. */
#include "support/scene/testbed.h"

#include <tread/tunings.h>

static void use_radius(Testbed *testbed, double radius) {
    testbed->tuning.radius = radius;
    testbed->tuning.height = 4.5 * radius;
    testbed->tuning.crouch_height = 2.5 * radius;
}

SCENE_TEST(a_flat_foot_on_stairs_does_not_step_onto_the_handrail) {
    EACH(double, rail, 0.685, 0.7)
        EACH_RATE(hz) {
            testbed_reset(testbed, "rail %g m up, %g Hz", *rail, *hz);
            testbed->hz = *hz;
            testbed->tuning.flat_foot = true;
            use_radius(testbed, 0.2);
            add_floor(testbed);
            add_box(testbed, xyz(-0.2, 0, -5), xyz(5, 0.3, 0));
            /* The rail is within a step of the upper tread only where it is over the lower one. */
            const TreadVec3 side[] = {{-0.2, *rail - 0.06, 0.2},
                                      {-0.2, *rail + 0.78, -1.3},
                                      {-0.2, *rail + 0.58, -1.3},
                                      {-0.2, *rail - 0.26, 0.2}};
            add_prism(testbed, side, 4, xyz(-0.2, 0, 0));
            spawn(testbed, xyz(0.001, 0, 0.25));
            testbed->yaw_degrees = 5;
            walk_at(testbed, 5);
            run_until_past(testbed, -1);
            assert_between(testbed->highest, 0.3, 0.302);
        }
}

SCENE_TEST(a_flat_foot_does_not_climb_a_slab_by_its_lower_edge) {
    EACH(double, radius, 0.2, 0.4)
        EACH(double, yaw, 0, 80)
            EACH_RATE(hz) {
                testbed_reset(testbed, "radius %g, yaw %g, %g Hz", *radius, *yaw, *hz);
                testbed->hz = *hz;
                testbed->tuning.flat_foot = true;
                use_radius(testbed, *radius);
                add_floor(testbed);
                add_box(testbed, xyz(-9, 0.3, -2), xyz(9, 0.55, 0));
                spawn(testbed, xyz(0, 0, 0.6));
                testbed->yaw_degrees = *yaw;
                walk_at(testbed, 5);
                run_for(testbed, 1);
                assert_between(testbed->highest, 0, 0.002);
            }
}

static void reset_at_random_rate(Testbed *testbed, int trial) {
    static const double rates[] = {30, 60, 120, 240};
    testbed_reset(testbed, "trial %d", trial);
    testbed->hz = rates[random_below(&testbed->random, COUNT_OF(rates))];
}

/* The walker meets the step only where the step has no headroom. */
SCENE_TEST(a_beam_over_a_step_does_not_stop_a_walker_that_only_brushes_the_step) {
    Random *random = &testbed->random;
    for (int i = 0; i < 100; i++) {
        reset_at_random_rate(testbed, i);
        testbed->tuning.flat_foot = true;
        add_floor(testbed);
        add_box(testbed, xyz(0.405, 0, -9), xyz(1, 0.26, 9));
        add_box(testbed, xyz(random_between(random, 0, 0.15), random_between(random, 1.9, 2), -9),
                xyz(1, 2.2, -0.12));
        testbed->yaw_degrees = -7;
        spawn(testbed, xyz(0.029 - tan(7 * TREAD_DEGREES), 0, random_between(random, 0.9, 1)));
        walk_at(testbed, 5);
        while (testbed->feet.z > -1) {
            tick(testbed);
            assert_between(-testbed->velocity.z, 2.4, 5);
        }
    }
}

SCENE_TEST(a_walker_caught_between_a_kerb_and_a_beam_reports_no_speed) {
    Random *random = &testbed->random;
    for (int i = 0; i < 40; i++) {
        reset_at_random_rate(testbed, i);
        testbed->tuning.radius = 0.15;
        add_floor(testbed);
        add_box(testbed, xyz(0.3, 0, -9), xyz(2, 0.26, 9));
        add_box(testbed, xyz(-9, random_between(random, 1.78, 1.799), -9), xyz(9, 3, 0));
        spawn(testbed, xyz(0, 0, 0.1));
        testbed->yaw_degrees = random_between(random, -40, -20);
        walk_at(testbed, random_between(random, 2, 5));
        run_for(testbed, 0.5);
        assert_between(speed_of_last_tick(testbed), 0, 0.01);
        assert_between(tread_length(testbed->velocity), 0, 0.1);
    }
}

SLOW_SCENE_TEST(walks_along_a_ledge_that_an_elevator_brushes_past) {
    EACH(bool, flat_foot, false, true)
        EACH(double, yaw, -90, -85, -40)
            EACH(double, speed, 0.5, 3, -3)
                EACH(double, hz, 30, 240) {
                    testbed_reset(testbed, "flat foot %d, yaw %g, %g m/s, %g Hz", *flat_foot, *yaw,
                                  *speed, *hz);
                    testbed->tuning.flat_foot = *flat_foot;
                    testbed->hz = *hz;
                    const double top = -0.2 * *speed;
                    add_box(testbed, xyz(-9, -1, 0), xyz(9, 0, 5));
                    const BoxBody *elevator =
                        add_box_body(testbed, (BoxBodyDef){{-9, top - 3, -9},
                                                           {9, top, -0.01},
                                                           .velocity = {0, *speed, 0}});
                    spawn(testbed, xyz(0, 0, *speed > 0 ? 0.3 : 0.392));
                    testbed->yaw_degrees = *yaw;
                    walk_at(testbed, 2);
                    run_for(testbed, 1);
                    if (*yaw < -80) {
                        assert_between(testbed->highest, 0, 0.005);
                        assert_between(testbed->feet.x, 1.9, 2.001);
                    } else if (*speed == 0.5) {
                        assert_int_equal(testbed->walker.mover.ground.body, elevator->id);
                    }
                }
}

SCENE_TEST(a_walker_that_many_dynamic_bodies_squeeze_still_stands_on_another) {
    add_floor(testbed);
    add_box_body(testbed, (BoxBodyDef){{-2, 0, -2}, {2, 1, 2}, .kind = TREAD_KIND_LOOSE});
    add_box(testbed, xyz(-2, 1, -2), xyz(-0.41, 4, 2));
    spawn(testbed, xyz(0, 1, 0));
    for (int i = 0; i < 7; i++) {
        add_box_body(testbed, (BoxBodyDef){{0.41, 1.4 + 0.15 * i, -2},
                                           {1, 1.5 + 0.15 * i, 2},
                                           TREAD_KIND_LOOSE,
                                           .velocity = {-0.3, 0, 0}});
    }
    run_for(testbed, 1);
    assert_that(!testbed->walker.mover.is_crushed);
    assert_between(testbed->lowest, 1, 1.002);
    assert_int_equal(testbed->air_ticks, 0);
}

/* Adds a pipe along X, 10 m up, whose side is at z = 0. */
static void add_pipe(Testbed *testbed, double radius, bool is_faceted) {
    const TreadVec3 centre = {0, 10, -radius};
    if (is_faceted) {
        /* Only the quarter that the capsule meets is built. */
        TreadVec3 outline[6] = {tread_add(centre, xyz(-4, 0, 0))};
        for (int i = 0; i < 5; i++) {
            const double angle = i * TREAD_PI / 8;
            outline[i + 1] =
                tread_add(outline[0], xyz(0, radius * sin(angle), radius * cos(angle)));
        }
        add_prism(testbed, outline, 6, xyz(8, 0, 0));
        return;
    }
    TreadBody pipe = tread_default_body();
    const TreadConvex shape = tread_capsule(radius, 9);
    pipe.pose = (TreadPose){point_to_world(testbed, centre),
                            then_rotate(rotation_about(xyz(0, 0, 1), 90), testbed->pose.rotation)};
    assert_ok(tread_world_add_convex(testbed->world, &pipe, &shape, NULL));
}

SLOW_SCENE_TEST(brushing_a_pipe_in_a_long_fall_does_not_fling_it_aside) {
    EACH(double, radius, 0.25, 0.5)
        EACH(bool, is_faceted, false, true)
            EACH(double, overlap, 0.05, 0.2 * *radius + 0.04)
                EACH_RATE(hz) {
                    testbed_reset(testbed, "radius %g, faceted %d, overlap %g, %g Hz", *radius,
                                  *is_faceted, *overlap, *hz);
                    testbed->hz = *hz;
                    add_floor(testbed);
                    add_pipe(testbed, *radius, *is_faceted);
                    spawn(testbed, xyz(0, 15, 0.4 - *overlap));
                    run_until_grounded(testbed, true);
                    assert_between(testbed->feet.y, 0, 0.002);
                    assert_between(testbed->feet.z, 0.399, 0.45);
                }
}

/* Across its length a rail curves away like any pipe, but along its length it goes on. */
SCENE_TEST(a_slide_along_a_slanting_rail_reports_its_real_velocity) {
    Random *random = &testbed->random;
    for (int i = 0; i < 100; i++) {
        testbed_reset(testbed, "trial %d", i);
        testbed->hz = 120;
        use_radius(testbed, 0.15);
        const TreadVec3 section[] = {{0, 0, 0}, {-0.02, -0.02, 0}, {0, -0.02, 0}};
        add_prism(testbed, section, 3, xyz(0, -6.3, -9));
        spawn(testbed, xyz(random_between(random, 0.09, 0.12), -0.62, -0.9));
        testbed->yaw_degrees = random_between(random, 10, 90);
        testbed->command.forward = random_between(random, 0.2, 1);
        push(testbed, xyz(0, -2, -random_between(random, 1, 3)));
        TreadVec3 error = {0, 0, 0};
        while (testbed->ticks < 60) {
            tick(testbed);
            error = tread_add(error, tread_sub(testbed->displacement,
                                               tread_scale(testbed->velocity, 1 / testbed->hz)));
        }
        assert_between(xz_length(error), 0, 2 * testbed->tuning.radius);
    }
}

/* The furrow runs down a bank at just under the slope limit, and its sides are just over it. */
SCENE_TEST(a_fall_across_a_shallow_furrow_keeps_most_of_its_speed) {
    Random *random = &testbed->random;
    for (int i = 0; i < 40; i++) {
        reset_at_random_rate(testbed, i);
        EACH(double, side, -3, 3) {
            const TreadVec3 section[] = {{-3, 2.95, 0}, {3, -2.95, 0}, {-3, -2.95, 0}};
            add_prism(testbed, section, 3, xyz(0, 1, *side));
        }
        spawn(testbed, xyz(0, random_between(random, 0.25, 0.4), random_between(random, 0, 0.2)));
        push(testbed, xyz(0, -4, -4));
        testbed->command.forward = 1;
        while (!testbed->grounded && testbed->ticks < 0.1 * testbed->hz) {
            tick(testbed);
            assert_between(xz_length(testbed->velocity), 2, 9);
        }
    }
}

SLOW_SCENE_TEST(a_flat_foot_comes_to_exact_rest_on_a_sharp_rock) {
    Random *random = &testbed->random;
    for (int i = 0; i < 600; i++) {
        testbed_reset(testbed, "rock %d", i);
        testbed->hz = 30;
        testbed->tuning.flat_foot = true;
        use_radius(testbed, 0.7);
        const TreadVec3 outline[] = {random_point(random, 1), random_point(random, 1),
                                     random_point(random, 1)};
        add_prism(testbed, outline, 3, random_point(random, 2));
        spawn(testbed, xyz(0, 3.1, 0));
        run_for(testbed, 1.5);
        const TreadVec3 rest = testbed->walker.mover.position;
        for (int k = 0; k < 4 && testbed->grounded && testbed->air_ticks < 30; k++) {
            tick(testbed);
            assert_that(same_bits(testbed->walker.mover.position, rest));
        }
    }
}

/* The corner rule. The wall is a half circle, which would lead the capsule back the way it came. */
SCENE_TEST(a_curved_wall_never_turns_a_move_back) {
    EACH(double, speed, 100, 200) {
        testbed_reset(testbed, "%g m/s", *speed);
        testbed->hz = 30;
        add_floor(testbed);
        for (int i = 0; i < 12; i++) {
            const double from = i * TREAD_PI / 12;
            const double to = from + TREAD_PI / 12;
            add_wall(testbed, cos(from), -sin(from), cos(to), -sin(to));
        }
        spawn(testbed, xyz(0.55, 0, 0));
        push(testbed, xyz(0, 0, -*speed));
        tick(testbed);
        assert_between(testbed->feet.z, -0.6, -0.5);
        assert_between(testbed->velocity.z, -*speed, 0);
    }
}

/* The snag rule. Following the ground would raise the capsule into the ceiling. */
SCENE_TEST(slides_along_a_kerb_that_has_no_headroom) {
    EACH(bool, flat_foot, false, true)
        EACH(double, kerb, 0.2, 0.34)
            EACH_RATE(hz) {
                testbed_reset(testbed, "flat foot %d, kerb %g, %g Hz", *flat_foot, *kerb, *hz);
                testbed->hz = *hz;
                testbed->tuning.flat_foot = *flat_foot;
                add_floor(testbed);
                add_box(testbed, xyz(-9, 0, -2), xyz(9, *kerb, 0));
                add_box(testbed, xyz(-9, 1.81, -2), xyz(9, 2, 2));
                spawn(testbed, xyz(0, 0, 0.5));
                testbed->yaw_degrees = -60;
                walk_at(testbed, 5);
                run_for(testbed, 0.5);
                assert_near(testbed->feet.x, 2.5 * sin(60 * TREAD_DEGREES), 0.02);
                assert_int_equal(testbed->air_ticks, 0);
            }
}

/* The capsule crosses the plank within one tick, so it is in the air at both ends of that tick. */
SCENE_TEST(mounting_an_edge_ends_a_fall_even_if_the_edge_is_left_at_once) {
    int mounts = 0;
    for (int i = 0; i < 20; i++) {
        testbed_reset(testbed, "trial %d", i);
        testbed->hz = 30;
        add_box(testbed, xyz(-9, -0.1, -0.1), xyz(9, 0, 0));
        spawn(testbed, xyz(0, 0.01 * i - 0.1, 0.6));
        push(testbed, xyz(0, -5, -60));
        tick(testbed);
        if (testbed->walker.mover.step_rise > 0) {
            mounts++;
            assert_that(!testbed->grounded);
            assert_between(testbed->velocity.y, -0.4, 1e-9);
        }
    }
    assert_that(mounts > 0);
}

/* The preset falls under four times the default gravity, and so arrives twice as fast. */
SCENE_TEST(the_platformer_runs_out_of_a_long_slide_as_far_as_its_braking_takes) {
    TreadTunings tunings;
    assert_that(tread_tunings_preset(&tunings, "platformer", NULL));
    const TreadWalkerTuning *tuning = &tunings.walker;
    const double angle = 47 * TREAD_DEGREES;
    testbed->tuning = *tuning;
    add_floor(testbed);
    add_slope(testbed, 0, 47, 17, 2);
    spawn(testbed, xyz(0, 15.21, -15 / tan(angle)));
    const double height = testbed->feet.y;
    run_for(testbed, 3);
    const double speed = sqrt(2 * tuning->gravity * tuning->fall_gravity * height) * cos(angle);
    assert_between(testbed->feet.z, 1, speed * speed / (2 * tuning->acceleration) + 0.5);
    assert_near(tread_length(testbed->velocity), 0, 0);
}
