/* Tests gliding, flying and the rope. */
#include "scenes.h"

SCENE_TEST(a_glide_sinks_at_2_m_s_and_steers) {
    EACH_RATE(hz) {
        start_on_floor(testbed, *hz);
        testbed->tuning.glide_speed = 2;
        spawn(testbed, xyz(0, 50, 0));
        run_for(testbed, 1);
        tread_button_set(&testbed->command.jump, true);
        testbed->command.right = 1;
        run_for(testbed, 1);
        assert_int_equal(testbed->walker.gait, TREAD_GLIDING);
        assert_vec_near(testbed->velocity, xyz(5, -2, 0), 1e-6);
        assert_near(testbed->feet.y, 50 - 4.9 - 2 - 7.8 * 7.8 / 78.4, 1e-4);
        tread_button_set(&testbed->command.jump, false);
        run_for(testbed, 1);
        assert_near(testbed->velocity.y, -11.8, 1e-6);
    }
}

SCENE_TEST(a_flier_goes_where_it_looks_hangs_still_and_is_stopped_by_a_wall) {
    EACH_RATE(hz) {
        start_on_floor(testbed, *hz);
        testbed->tuning.fly = 1;
        add_box(testbed, xyz(-9, 0, -9), xyz(9, 20, -8));
        spawn(testbed, xyz(0, 0, 0));
        testbed->command.pitch = 30 * TREAD_DEGREES;
        testbed->command.forward = 1;
        run_for(testbed, 1);
        assert_vec_near(testbed->velocity, xyz(0, 2.5, -2.5 * sqrt(3)), 1e-6);
        testbed->command.forward = 0;
        run_for(testbed, 0.2);
        assert_stays_still(testbed, 1);
        testbed->command.pitch = 0;
        testbed->command.forward = 1;
        run_for(testbed, 1);
        assert_vec_near(testbed->feet, xyz(0, 2.5, -7.6), 2e-3);
        testbed->tuning.fly = 0;
        run_until_grounded(testbed, true);
    }
}

SCENE_TEST(a_flier_leaves_a_slope_that_falls_away_and_stops_after_leaving_a_platform) {
    start_on_floor(testbed, 60);
    testbed->tuning.fly = 1;
    add_slope(testbed, 0, 30, 5, 9);
    spawn(testbed, xyz(0, 5, -10));
    testbed->command.forward = -1;
    run_for(testbed, 2);
    assert_near(testbed->feet.y, 5, 2e-3);
    add_box_body(testbed, (BoxBodyDef){{-30, 9, -9}, {30, 10, 9}, .velocity = {3, 0, 0}});
    testbed->command.forward = 0;
    spawn(testbed, xyz(0, 10, 0));
    run_for(testbed, 0.5);
    tap_jump(testbed);
    run_for(testbed, 0.5);
    assert_stays_still(testbed, 0.5);
}

SCENE_TEST(a_flier_that_has_sunk_into_a_gully_flies_along_it) {
    start_on_floor(testbed, 60);
    EACH(double, side, -1, 1) {
        add_prism(testbed, (TreadVec3[]){{0, 0, 9}, {*side * 2, 4, 9}, {*side * 2, 0, 9}}, 3,
                  xyz(0, 0, -18));
    }
    spawn(testbed, xyz(0, 1, 0));
    run_for(testbed, 1);
    assert_that(testbed->walker.mover.is_wedged);
    const double height = testbed->feet.y;
    testbed->tuning.fly = 1;
    testbed->command.forward = 1;
    run_for(testbed, 1);
    assert_vec_near(testbed->feet, xyz(0, height, -4.69), 0.01);
}

/* The testbed's own tick would refuse an overlap. */
static void run_unchecked(Testbed *testbed, double seconds) {
    testbed->command.yaw = testbed->setting->turn_degrees * TREAD_DEGREES;
    for (long left = lround(seconds * 60); left > 0; left--) {
        testbed_advance(testbed);
        assert_ok(tread_walker_step(&testbed->walker, &testbed->tuning, &testbed->command,
                                    testbed->query, 1.0 / 60));
    }
    testbed->feet = point_from_world(testbed, testbed->walker.mover.position);
}

SCENE_TEST(a_flier_through_everything_is_freed_or_reported_when_it_stops_in_a_solid) {
    EACH(double, seconds, 0.4, 0.7, 1.5) {
        start_on_floor(testbed, 60);
        testbed->tuning.fly = 2;
        testbed->tuning.acceleration = 1e9;
        add_box(testbed, xyz(-5, 0, -5), xyz(5, 5, -2.2));
        spawn(testbed, xyz(0, 1, 0));
        testbed->command.forward = 1;
        run_unchecked(testbed, *seconds);
        assert_vec_near(testbed->feet, xyz(0, 1, -5 * *seconds), 1e-4);
        testbed->command.forward = 0;
        run_unchecked(testbed, 0.1);
        testbed->tuning.fly = 0;
        run_unchecked(testbed, 1);
        /* A mesh has no inside, so only a convex body can shut the capsule in. */
        const bool is_shut_in = *seconds == 0.7 && testbed->setting->form == AS_HULLS;
        assert_int_equal((testbed->walker.events & TREAD_EVENT_CRUSH) != 0, is_shut_in);
        assert_near(testbed->feet.z, *seconds < 0.5 ? -1.8 : -5 * *seconds, 1e-3);
        testbed->tuning.fly = 2;
        run_unchecked(testbed, 0.1);
        assert_that(!testbed->walker.mover.is_crushed);
    }
}

/* Hangs the capsule's centre from (0, 20, 0) on a 5 m rope, at an angle. */
static void hang_on_rope(Testbed *testbed, double hz, double degrees) {
    start_on_floor(testbed, hz);
    spawn(testbed,
          xyz(5 * sin(degrees * TREAD_DEGREES), 19.1 - 5 * cos(degrees * TREAD_DEGREES), 0));
    testbed->command.rope =
        (TreadRope){.length = 5, .anchor = point_to_world(testbed, xyz(0, 20, 0))};
}

static double rope_distance(const Testbed *testbed) {
    return tread_length(tread_sub(tread_add(testbed->feet, xyz(0, 0.9, 0)),
                                  point_from_world(testbed, testbed->command.rope.anchor)));
}

static double energy_of(const Testbed *testbed) {
    return 9.8 * testbed->feet.y + tread_dot(testbed->velocity, testbed->velocity) / 2;
}

SCENE_TEST(a_rope_swings_with_its_period_and_keeps_its_energy) {
    EACH_RATE(hz) {
        hang_on_rope(testbed, *hz, 30);
        const double energy = energy_of(testbed);
        for (int crossings = 0; crossings < 5;) {
            tick(testbed);
            crossings += testbed->feet.x * (testbed->feet.x - testbed->displacement.x) < 0;
            assert_near(energy_of(testbed), energy, 1e-3);
            assert_near(rope_distance(testbed), 5, 1e-6);
        }
        assert_int_equal(testbed->walker.gait, TREAD_SWINGING);
        assert_near(testbed->ticks / *hz / 2.25, 4.566, 0.02);
        const TreadVec3 velocity = testbed->velocity;
        testbed->command.rope.length = 0;
        run_for(testbed, 1);
        assert_vec_near(testbed->velocity, tread_add(velocity, xyz(0, -9.8, 0)), 1e-6);
    }
}

SCENE_TEST(the_stick_pumps_a_swing_and_a_slack_rope_never_adds_energy) {
    hang_on_rope(testbed, 60, 0);
    while (testbed->feet.y < 19.5) {
        assert_between(testbed->ticks / 60.0, 0, 15);
        testbed->command.right = testbed->velocity.x < 0 ? -1 : 1;
        tick(testbed);
    }
    testbed->command.right = 0;
    for (int i = 0; i < 600; i++) {
        const double energy = energy_of(testbed);
        tick(testbed);
        assert_between(energy_of(testbed), 0, energy + 1e-3);
        assert_between(rope_distance(testbed), 0, 5 + 1e-6);
    }
}

SCENE_TEST(a_rope_is_reeled_in_and_out_smoothly) {
    EACH_RATE(hz) {
        hang_on_rope(testbed, *hz, 0);
        EACH(double, speed, -1, 2) {
            for (int i = 1; i <= *hz; i++) {
                testbed->command.rope.length += *speed / *hz;
                tick(testbed);
                assert_that(i < *hz / 2 + 5 * (*speed > 0) * *hz / 12 ||
                            fabs(testbed->velocity.y + *speed) < 1e-3);
            }
        }
        run_for(testbed, 0.5);
        assert_near(rope_distance(testbed), 6, 1e-3);
    }
}

SCENE_TEST(a_hook_draws_the_walker_in_and_never_whirls_it) {
    EACH_RATE(hz) {
        hang_on_rope(testbed, *hz, 60);
        run_for(testbed, 0.5);
        testbed->command.rope.length = 1;
        for (int ticks = 0; ticks < 3 * *hz; ticks++) {
            tick(testbed);
            assert_between(tread_length(testbed->velocity), 0, testbed->tuning.reel_speed + 3);
        }
        assert_between(rope_distance(testbed), 0.5, 1.001);
    }
}

/* The anchors lie behind a wall, high behind it, and under the floor. The walker is dragged to the
 * place that is nearest each, where it sways a little. */
SCENE_TEST(a_hook_drags_the_walker_along_a_surface_no_faster_than_it_reels) {
    EACH_RATE(hz)
        EACH(TreadVec3, anchor, {15, 0.9, -15}, {15, 8, -15}, {-1, -15, -15}) {
            start_on_floor(testbed, *hz);
            add_box(testbed, xyz(0.5, 0, -40), xyz(1, 20, 9));
            spawn(testbed, xyz(0, 0, 0));
            testbed->command.rope =
                (TreadRope){.length = 1, .anchor = point_to_world(testbed, *anchor)};
            for (int ticks = 0; ticks < 10 * *hz; ticks++) {
                tick(testbed);
                assert_between(tread_length(testbed->velocity), 0,
                               testbed->tuning.reel_speed + testbed->tuning.gravity / *hz);
            }
            assert_near(testbed->feet.z, -15, 0.3);
        }
}

SCENE_TEST(a_rope_tethers_a_walker_on_the_ground_and_reeling_lifts_it) {
    EACH_RATE(hz) {
        start_on_floor(testbed, *hz);
        testbed->tuning.reel_speed = 2;
        spawn(testbed, xyz(0, 0, 0));
        testbed->command.rope =
            (TreadRope){.length = 5, .anchor = point_to_world(testbed, xyz(0, 4.901, 0))};
        testbed->command.right = 1;
        run_for(testbed, 2);
        assert_vec_near(testbed->feet, xyz(3, 0.001, 0), 1e-3);
        assert_int_equal(testbed->air_ticks, 0);
        testbed->command.rope.length = 1;
        run_for(testbed, 1);
        assert_near(rope_distance(testbed), 3, 0.01);
        assert_int_equal(testbed->walker.gait, TREAD_SWINGING);
    }
}

SCENE_TEST(a_swing_under_a_moving_anchor_is_as_under_a_still_one_and_a_wall_stops_it) {
    EACH_RATE(hz) {
        hang_on_rope(testbed, *hz, 30);
        run_for(testbed, 2);
        const TreadVec3 still = testbed->feet;
        const TreadVec3 velocity = xyz(7, -3, 2);
        hang_on_rope(testbed, *hz, 30);
        push(testbed, velocity);
        testbed->command.rope.velocity = vector_to_world(testbed, velocity);
        for (int i = 1; i <= 2 * *hz; i++) {
            testbed->command.rope.anchor =
                point_to_world(testbed, tread_add(xyz(0, 20, 0), tread_scale(velocity, i / *hz)));
            tick(testbed);
        }
        assert_vec_near(testbed->feet, tread_add(still, tread_scale(velocity, 2)), 1e-4);
        hang_on_rope(testbed, *hz, 30);
        add_box(testbed, xyz(-1, 0, -9), xyz(0.6, 16, 9));
        run_for(testbed, 3);
        assert_vec_near(testbed->feet, xyz(1, 19.1 - sqrt(24), 0), 0.01);
    }
}
