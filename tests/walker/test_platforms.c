/* Tests the walker with kinematic bodies: riding moving platforms, being pushed, and being
 * crushed. */
#include "support/scene/testbed.h"

/* Returns a platform 12 m across, with its top at y = 0. */
static BoxBodyDef platform(void) { return (BoxBodyDef){.min = {-6, -0.2, -6}, .max = {6, 0, 6}}; }

static double heading_degrees(const Testbed *testbed) {
    const TreadVec3 facing =
        tread_rotate(inverse_rotation(testbed->pose.rotation),
                     tread_rotate(testbed->walker.motion.current.rotation, xyz(0, 0, -1)));
    return atan2(-facing.x, -facing.z) / TREAD_DEGREES;
}

/* The walker must stay grounded, and at the same point of the platform. */
static void ride_for(Testbed *testbed, const BoxBody *box_body, double seconds) {
    const TreadVec3 spot = feet_on(testbed, box_body);
    for (const double end = testbed->time + seconds; testbed->time < end - 1e-9;) {
        tick(testbed);
        assert_that(testbed->grounded);
        assert_vec_near(feet_on(testbed, box_body), spot, 1e-3);
    }
}

SCENE_TEST(stays_on_its_spot_of_a_turntable_and_can_turn_with_it) {
    EACH(double, turns, 0, 1) {
        testbed_reset(testbed, "turn_with_ground %g", *turns);
        BoxBodyDef turntable = platform();
        turntable.angular_velocity = xyz(0, 1, 0);
        const BoxBody *box_body = add_box_body(testbed, turntable);
        testbed->tuning.turn_with_ground = *turns;
        spawn(testbed, xyz(3, 0, 0));
        ride_for(testbed, box_body, 60);
        assert_near(xz_length(testbed->feet), 3, 1e-3);
        assert_near(remainder(heading_degrees(testbed) - *turns * 60 / TREAD_DEGREES, 360), 0,
                    1e-3);
        assert_near(testbed->walker.motion.ground_distance, 0, 1e-3);
    }
}

SCENE_TEST(never_lags_on_a_platform_that_reverses_or_a_thin_elevator_that_bobs) {
    EACH_RATE(hz)
        EACH(TreadVec3, velocity, {6, 0, 0}, {0, 2, 0}, {0, -30, 0}, {50, 20, -70}) {
            testbed_reset(testbed, "%g Hz, %g m/s", *hz, tread_length(*velocity));
            testbed->hz = *hz;
            const BoxBody *box_body = add_box_body(testbed, (BoxBodyDef){{-1, -0.02, -1},
                                                                         {1, 0, 1},
                                                                         .velocity = *velocity,
                                                                         .reverse_after = 1});
            spawn(testbed, xyz(0.5, 0, 0));
            ride_for(testbed, box_body, 3);
            assert_int_equal(testbed->events, 0);
        }
}

SCENE_TEST(rides_a_platform_that_tilts_and_slides_off_once_it_is_steep) {
    BoxBodyDef seesaw = platform();
    seesaw.angular_velocity = xyz(0, 0, 10 * TREAD_DEGREES);
    add_box_body(testbed, seesaw);
    spawn(testbed, xyz(3, 0, 0));
    run_for(testbed, 4.4);
    assert_int_equal(testbed->air_ticks, 0);
    run_for(testbed, 0.3);
    assert_that(!testbed->grounded);
}

SCENE_TEST(walks_crouches_and_stands_on_an_elevator_as_on_the_ground) {
    BoxBodyDef elevator = platform();
    elevator.velocity = xyz(3, 4, 0);
    const BoxBody *box_body = add_box_body(testbed, elevator);
    spawn(testbed, xyz(0, 0, 4));
    testbed->command.crouch.held = true;
    run_for(testbed, 0.2);
    testbed->command.crouch.held = false;
    testbed->command.forward = 1;
    run_for(testbed, 1);
    assert_near(testbed->walker.height, 1.8, 0);
    assert_vec_near(feet_on(testbed, box_body), xyz(0, 0.101, 4 - 5 + 25.0 / 80), 1e-3);
    assert_int_equal(testbed->air_ticks, 0);
}

SCENE_TEST(lands_where_it_took_off_on_a_moving_platform) {
    EACH_RATE(hz)
        EACH(TreadVec3, velocity, {4, 0, 0}, {0, 3, 4}, {-20, -2, 0}) {
            testbed_reset(testbed, "%g Hz, %g m/s", *hz, tread_length(*velocity));
            testbed->hz = *hz;
            BoxBodyDef def = platform();
            def.velocity = *velocity;
            const BoxBody *box_body = add_box_body(testbed, def);
            spawn(testbed, xyz(0, 0, 0));
            run_for(testbed, 0.5);
            const TreadVec3 spot = feet_on(testbed, box_body);
            tap_jump(testbed);
            double apex = 0;
            while (!testbed->grounded) {
                apex = fmax(apex, feet_on(testbed, box_body).y - spot.y);
                tick(testbed);
            }
            run_for(testbed, 0.5);
            assert_vec_near(feet_on(testbed, box_body), spot, 1e-3);
            assert_near(apex, 1.033, 0.005);
        }
}

SCENE_TEST(jumps_in_a_fast_cabin_with_its_back_to_the_wall) {
    const TreadVec3 velocity = {0, 0, -30};
    const BoxBody *floor =
        add_box_body(testbed, (BoxBodyDef){{-2, -0.1, -2}, {2, 0, 2}, .velocity = velocity});
    add_box_body(testbed, (BoxBodyDef){{-2, 0, 0.401}, {2, 3, 0.45}, .velocity = velocity});
    spawn(testbed, xyz(0, 0, 0));
    run_for(testbed, 0.2);
    tap_jump(testbed);
    run_for(testbed, 1.5);
    assert_near(xz_length(feet_on(testbed, floor)), 0, 1e-3);
}

SCENE_TEST(keeps_a_platforms_speed_when_it_leaves_and_loses_it_to_a_wall) {
    add_box(testbed, xyz(-50, -9, -50), xyz(50, -8, 50));
    add_box(testbed, xyz(8, -8, -50), xyz(9, 9, -1.3));
    add_box_body(testbed, (BoxBodyDef){{-1, -0.1, -1}, {1, 0, 1}, .velocity = {8, 0, 0}});
    spawn(testbed, xyz(0, 0, 0));
    testbed->command.forward = 1;
    run_until_grounded(testbed, false);
    run_for(testbed, 0.2);
    assert_near(testbed->displacement.x * testbed->hz, 8, 1e-3);
    run_until_grounded(testbed, true);
    assert_near(testbed->feet.x, 7.6, 0.01);
    assert_near(tread_length(testbed->walker.mover.ride.drift), 0, 0.05);
}

SCENE_TEST(is_thrown_by_a_reversing_elevator_only_if_asked) {
    EACH_RATE(hz)
        EACH(double, fraction, 0, 1) {
            testbed_reset(testbed, "%g Hz, lift_throw %g", *hz, *fraction);
            testbed->hz = *hz;
            testbed->tuning.lift_throw = *fraction;
            add_box_body(
                testbed,
                (BoxBodyDef){{-1, -0.1, -1}, {1, 0, 1}, .velocity = {0, 4, 0}, .reverse_after = 1});
            spawn(testbed, xyz(0, 0, 0));
            run_for(testbed, 1.9);
            assert_near(testbed->highest, 4 + *fraction * 16 / (2 * 9.8), 0.005);
        }
}

SCENE_TEST(a_platform_that_is_no_longer_moved_carries_no_more) {
    add_box_body(testbed, (BoxBodyDef){{-1, -0.1, -1}, {1, 0, 1}, .velocity = {2, 0, 0}});
    spawn(testbed, xyz(0, 0, 0));
    run_for(testbed, 1);
    for (int i = 0; i < 60; i++) {
        assert_ok(testbed->physics != NULL ? tread_engine_sync(physics_engine(testbed->physics))
                                           : tread_world_begin_tick(testbed->world));
        assert_ok(tread_walker_step(&testbed->walker, &testbed->tuning, &testbed->command,
                                    testbed->query, 1.0 / 60));
    }
    assert_vec_near(point_from_world(testbed, testbed->walker.mover.position), xyz(2, 0.001, 0),
                    1e-3);
}

SCENE_TEST(a_still_wall_sweeps_it_off_a_platform) {
    add_box(testbed, xyz(2, 0.5, -9), xyz(2.02, 3, 9));
    add_box_body(testbed, (BoxBodyDef){{-1, -0.1, -1}, {1, 0, 1}, .velocity = {40, 0, 0}});
    spawn(testbed, xyz(0, 0, 0));
    run_for(testbed, 0.3);
    assert_that(!testbed->grounded);
    assert_near(testbed->feet.x, 1.6, 0.01);
}

SCENE_TEST(a_moving_wall_pushes_at_any_speed_and_gives_no_velocity) {
    EACH_RATE(hz)
        EACH(double, speed, 0.05, 2, 60, 500) {
            testbed_reset(testbed, "%g Hz, %g m/s", *hz, *speed);
            testbed->hz = *hz;
            add_floor(testbed);
            const BoxBody *wall = add_box_body(
                testbed, (BoxBodyDef){{-0.44, 0, -3}, {-0.42, 3, 3}, .velocity = {*speed, 0, 0}});
            spawn(testbed, xyz(0, 0, 0));
            run_for(testbed, fmin(1, 80 / *speed));
            assert_near(feet_on(testbed, wall).x, 0.41, 1e-3);
            assert_near(testbed->feet.z, 0, 1e-3);
            assert_near(tread_length(testbed->velocity), 0, 0);
            assert_int_equal(testbed->air_ticks, 0);
        }
}

SCENE_TEST(a_fast_door_swings_it_aside_and_an_elevator_catches_its_fall) {
    add_floor(testbed);
    const BoxBody *door = add_box_body(
        testbed, (BoxBodyDef){{-9, 0, -0.01}, {9, 3, 0.01}, .angular_velocity = {0, 12, 0}});
    spawn(testbed, xyz(1, 0, -1));
    for (int i = 0; i < 10; i++) {
        tick(testbed);
        assert_between(feet_on(testbed, door).z, -2, -0.4);
    }
    testbed_reset(testbed, "elevator");
    const BoxBody *elevator =
        add_box_body(testbed, (BoxBodyDef){{-1, -0.01, -1}, {1, 0, 1}, .velocity = {0, 100, 0}});
    spawn(testbed, xyz(0, 20, 0));
    run_for(testbed, 0.5);
    assert_that(testbed->grounded);
    assert_near(feet_on(testbed, elevator).y, 0.005, 2e-3);
}

SCENE_TEST(follows_a_wall_that_draws_back_without_stopping_and_starting) {
    add_floor(testbed);
    add_box_body(testbed, (BoxBodyDef){{-3, 0, -1.1}, {3, 3, -1}, .velocity = {0, 0, -2}});
    spawn(testbed, xyz(0, 0, 0));
    testbed->command.forward = 1;
    run_for(testbed, 1);
    for (int i = 0; i < 60; i++) {
        tick(testbed);
        assert_near(speed_of_last_tick(testbed), 2, 0.02);
    }
}

SCENE_TEST(lands_with_the_velocity_that_a_turntable_has_under_it) {
    EACH(double, speed, 5, 20, 50) {
        testbed_reset(testbed, "%g m/s", *speed);
        testbed->hz = 30;
        add_box_body(testbed,
                     (BoxBodyDef){{-20, -1, -20}, {20, 0, 20}, .angular_velocity = {0, 1, 0}});
        spawn(testbed, xyz(0, 0.1, 0));
        walk_at(testbed, *speed);
        run_until_grounded(testbed, true);
        const TreadVec3 drift = vector_from_world(testbed, testbed->walker.mover.ride.drift);
        assert_near(drift.x, testbed->feet.z, 0.005);
    }
}

/* The walker meets the wall early in a long move, and ends that move far past the wall's end. */
SCENE_TEST(keeps_the_speed_of_a_receding_wall_that_it_has_passed) {
    EACH(double, wall_length, 0.1, 0.3, 0.5) {
        testbed_reset(testbed, "a wall %g m long", *wall_length);
        testbed->hz = 30;
        add_floor(testbed);
        add_box_body(testbed,
                     (BoxBodyDef){{0.41, 0, -*wall_length}, {1, 3, 3}, .velocity = {0.3, 0, 0}});
        spawn(testbed, xyz(0, 0, 0.3));
        testbed->yaw_degrees = -10;
        walk_at(testbed, 100);
        tick(testbed);
        assert_that(testbed->feet.z < -2.5);
        assert_near(testbed->velocity.x, 0.3, 0.01);
    }
}

/* The crusher moves `stroke` metres and returns. The crushed walker tries to leave by its far
 * side. */
static void crush_and_release(Testbed *testbed, BoxBodyDef crusher, double stroke) {
    crusher.reverse_after = stroke / tread_length(crusher.velocity);
    const BoxBody *box_body = add_box_body(testbed, crusher);
    testbed->may_be_crushed = true;
    spawn(testbed, xyz(0, 0, 0));
    while (!(testbed->events & TREAD_EVENT_CRUSH)) {
        assert_that(testbed->time < crusher.reverse_after);
        tick(testbed);
    }
    const TreadVec3 crushed_at = testbed->feet;
    assert_int_equal(testbed->walker.mover.crusher, box_body->id);
    testbed->command.forward = -1;
    while (testbed->walker.events & TREAD_EVENT_CRUSH) {
        assert_vec_near(testbed->feet, crushed_at, 0);
        assert_that(testbed->time < 2 * crusher.reverse_after + 0.1);
        tick(testbed);
    }
    assert_that(testbed->time > crusher.reverse_after);
}

SCENE_TEST(a_wall_that_closes_on_another_crushes_and_never_squeezes_it_through) {
    EACH(double, hz, 30, 240)
        EACH(double, speed, 0.5, 8)
            EACH(double, thickness, 0.02, 5) {
                testbed_reset(testbed, "%g Hz, %g m/s, %g m thick", *hz, *speed, *thickness);
                testbed->hz = *hz;
                add_floor(testbed);
                add_box(testbed, xyz(-9, 0, -1.02), xyz(9, 3, -1));
                crush_and_release(
                    testbed,
                    (BoxBodyDef){{-9, -1, 1}, {9, 3, 1 + *thickness}, .velocity = {0, 0, -*speed}},
                    2.5);
                assert_between(testbed->feet.z, -0.6, -0.45);
                assert_between(feet_on(testbed, &testbed->bodies[0]).z, -9, -*thickness / 2);
            }
}

SCENE_TEST(a_falling_block_crushes_and_so_does_an_elevator_under_a_ceiling) {
    add_floor(testbed);
    crush_and_release(testbed, (BoxBodyDef){{-2, 2.5, -2}, {2, 6, 2}, .velocity = {0, -2, 0}}, 2.6);
    assert_near(testbed->feet.y, 0, 2e-3);
    testbed_reset(testbed, "elevator");
    add_box(testbed, xyz(-9, 3, -9), xyz(9, 3.01, 9));
    crush_and_release(testbed, (BoxBodyDef){{-2, -0.05, -2}, {2, 0, 2}, .velocity = {0, 2, 0}},
                      2.9);
    assert_between(testbed->feet.y, 1.1, 1.2);
}

SCENE_TEST(no_number_of_dynamic_bodies_crushes) {
    EACH(int, count, 1, 4, 5, 9) {
        testbed_reset(testbed, "%d bodies", *count);
        if (testbed->setting->engine != NULL) {
            return; /* The testbed's bodies in an engine are all kinematic. */
        }
        add_floor(testbed);
        add_box(testbed, xyz(-20, 2, -20), xyz(20, 9, 20));
        spawn(testbed, xyz(0, 0, 0));
        for (int i = 0; i < *count; i++) {
            const double bottom = 0.4 + 0.1 * i;
            add_box_body(
                testbed,
                (BoxBodyDef){{-9, bottom, -9}, {9, bottom + 0.08, 9}, .kind = TREAD_KIND_LOOSE});
        }
        for (int i = 0; i < 10; i++) {
            assert_ok(tread_walker_step(&testbed->walker, &testbed->tuning,
                                        &(TreadWalkerCommand){.forward = 1}, testbed->query, 0.02));
            assert_that(!testbed->walker.mover.is_crushed);
        }
        assert_between(tread_length(testbed->walker.mover.velocity), 1, 5.001);
    }
}

SCENE_TEST(crouching_ends_a_crush_and_a_glancing_squeeze_is_none) {
    add_floor(testbed);
    add_box_body(testbed, (BoxBodyDef){{-2, 2, -2}, {2, 3, 2}, .velocity = {0, -0.1, 0}});
    testbed->may_be_crushed = true;
    spawn(testbed, xyz(0, 0, 0));
    run_for(testbed, 3);
    assert_that(testbed->walker.events & TREAD_EVENT_CRUSH);
    testbed->command.crouch.held = true;
    tick(testbed);
    assert_that(!(testbed->walker.events & TREAD_EVENT_CRUSH));

    testbed_reset(testbed, "a wedge of 30 degrees");
    add_floor(testbed);
    add_wall(testbed, -3, -3, 17, -3 - 20 * tan(30 * TREAD_DEGREES));
    add_wall(testbed, 17, -3 - 20 * tan(30 * TREAD_DEGREES), -3, -3);
    add_box_body(testbed, (BoxBodyDef){{-20, 0, 1}, {20, 3, 2}, .velocity = {0, 0, -2}});
    spawn(testbed, xyz(0, 0, 0));
    run_for(testbed, 4);
    assert_between(testbed->feet.x, 4, 8);
}

SCENE_TEST(a_body_put_in_its_place_pushes_it_out_or_crushes_it) {
    EACH(double, others, 0, 1) {
        testbed_reset(testbed, "%g moving bodies nearby", *others);
        add_floor(testbed);
        add_box_body(testbed, (BoxBodyDef){{-0.1, 1.9, -0.1},
                                           {0.1, 1.95, 0.1},
                                           .angular_velocity = {0, *others * 0.01, 0}});
        spawn(testbed, xyz(0, 0, 0));
        add_box_body(testbed, (BoxBodyDef){.min = {0.1, 0, -2}, .max = {1, 3, 2}});
        tick(testbed);
        assert_near(testbed->feet.x, -0.3, 2e-3);
        testbed->may_be_crushed = true;
        add_box_body(testbed, (BoxBodyDef){.min = {-1.5, 0, -2}, .max = {-0.5, 3, 2}});
        run_for(testbed, 0.1);
        assert_that(testbed->walker.events & TREAD_EVENT_CRUSH);
        remove_last_box_body(testbed);
        tick(testbed);
        assert_that(!(testbed->walker.events & TREAD_EVENT_CRUSH));
    }
}
