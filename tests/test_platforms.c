/* Bodies that move: riding them, being pushed by them, and being crushed. */
#include "support/stage.h"

/* 12 m across, with its top at y = 0. */
static PropPlan deck(void) { return (PropPlan){.min = {-6, -0.2, -6}, .max = {6, 0, 6}}; }

static double heading_degrees(const Stage *stage) {
    const TreadVec3 facing =
        tread_rotate(turned_back(stage->pose.rotation),
                     tread_rotate(stage->walker.motion.current.rotation, xyz(0, 0, -1)));
    return atan2(-facing.x, -facing.z) / TREAD_DEGREES;
}

/* The walker must stay on its spot of the prop, and on the ground. */
static void ride_for(Stage *stage, const Prop *prop, double seconds) {
    const TreadVec3 spot = feet_on(stage, prop);
    for (const double end = stage->time + seconds; stage->time < end - 1e-9;) {
        tick(stage);
        assert_that(stage->grounded);
        assert_vec_near(feet_on(stage, prop), spot, 1e-3);
    }
}

SCENE(stays_on_its_spot_of_a_turntable_and_can_turn_with_it) {
    EACH(double, turns, 0, 1) {
        stage_reset(stage, "turn_with_ground %g", *turns);
        PropPlan table = deck();
        table.spin = xyz(0, 1, 0);
        const Prop *prop = add_prop(stage, table);
        stage->tuning.turn_with_ground = *turns;
        spawn(stage, xyz(3, 0, 0));
        ride_for(stage, prop, 60);
        assert_near(level_length(stage->feet), 3, 1e-3);
        assert_near(remainder(heading_degrees(stage) - *turns * 60 / TREAD_DEGREES, 360), 0, 1e-3);
        assert_near(stage->walker.motion.ground_distance, 0, 1e-3);
    }
}

SCENE(never_lags_on_a_deck_that_reverses_or_a_thin_lift_that_bobs) {
    EACH_RATE(hz)
        EACH(TreadVec3, velocity, {6, 0, 0}, {0, 2, 0}, {0, -30, 0}, {50, 20, -70}) {
            stage_reset(stage, "%g Hz, %g m/s", *hz, tread_length(*velocity));
            stage->hz = *hz;
            const Prop *prop = add_prop(
                stage, (PropPlan){{-1, -0.02, -1}, {1, 0, 1}, .velocity = *velocity, .leg = 1});
            spawn(stage, xyz(0.5, 0, 0));
            ride_for(stage, prop, 3);
            assert_int_equal(stage->events, 0);
        }
}

SCENE(rides_a_deck_that_tilts_and_slides_off_once_it_is_steep) {
    PropPlan seesaw = deck();
    seesaw.spin = xyz(0, 0, 10 * TREAD_DEGREES);
    add_prop(stage, seesaw);
    spawn(stage, xyz(3, 0, 0));
    run_for(stage, 4.4);
    assert_int_equal(stage->air_ticks, 0);
    run_for(stage, 0.3);
    assert_that(!stage->grounded);
}

SCENE(walks_crouches_and_stands_on_a_lift_as_on_the_ground) {
    PropPlan lift = deck();
    lift.velocity = xyz(3, 4, 0);
    const Prop *prop = add_prop(stage, lift);
    spawn(stage, xyz(0, 0, 4));
    stage->command.crouch.held = true;
    run_for(stage, 0.2);
    stage->command.crouch.held = false;
    stage->command.forward = 1;
    run_for(stage, 1);
    assert_near(stage->walker.height, 1.8, 0);
    assert_vec_near(feet_on(stage, prop), xyz(0, 0.101, 4 - 5 + 25.0 / 80), 1e-3);
    assert_int_equal(stage->air_ticks, 0);
}

SCENE(lands_where_it_took_off_on_a_moving_deck) {
    EACH_RATE(hz)
        EACH(TreadVec3, velocity, {4, 0, 0}, {0, 3, 4}, {-20, -2, 0}) {
            stage_reset(stage, "%g Hz, %g m/s", *hz, tread_length(*velocity));
            stage->hz = *hz;
            PropPlan plan = deck();
            plan.velocity = *velocity;
            const Prop *prop = add_prop(stage, plan);
            spawn(stage, xyz(0, 0, 0));
            run_for(stage, 0.5);
            const TreadVec3 spot = feet_on(stage, prop);
            tap_jump(stage);
            double apex = 0;
            while (!stage->grounded) {
                apex = fmax(apex, feet_on(stage, prop).y - spot.y);
                tick(stage);
            }
            run_for(stage, 0.5);
            assert_vec_near(feet_on(stage, prop), spot, 1e-3);
            assert_near(apex, 1.033, 0.005);
        }
}

SCENE(jumps_in_a_fast_cabin_with_its_back_to_the_wall) {
    const TreadVec3 velocity = {0, 0, -30};
    const Prop *floor =
        add_prop(stage, (PropPlan){{-2, -0.1, -2}, {2, 0, 2}, .velocity = velocity});
    add_prop(stage, (PropPlan){{-2, 0, 0.401}, {2, 3, 0.45}, .velocity = velocity});
    spawn(stage, xyz(0, 0, 0));
    run_for(stage, 0.2);
    tap_jump(stage);
    run_for(stage, 1.5);
    assert_near(level_length(feet_on(stage, floor)), 0, 1e-3);
}

SCENE(keeps_a_decks_speed_when_it_leaves_and_loses_it_to_a_wall) {
    add_box(stage, xyz(-50, -9, -50), xyz(50, -8, 50));
    add_box(stage, xyz(8, -8, -50), xyz(9, 9, -1.3));
    add_prop(stage, (PropPlan){{-1, -0.1, -1}, {1, 0, 1}, .velocity = {8, 0, 0}});
    spawn(stage, xyz(0, 0, 0));
    stage->command.forward = 1;
    run_until_grounded(stage, false);
    run_for(stage, 0.2);
    assert_near(stage->moved.x * stage->hz, 8, 1e-3);
    run_until_grounded(stage, true);
    assert_near(stage->feet.x, 7.6, 0.01);
    assert_near(tread_length(stage->walker.mover.ride.drift), 0, 0.05);
}

SCENE(is_thrown_by_a_reversing_lift_only_if_asked) {
    EACH_RATE(hz)
        EACH(double, share, 0, 1) {
            stage_reset(stage, "%g Hz, lift_throw %g", *hz, *share);
            stage->hz = *hz;
            stage->tuning.lift_throw = *share;
            add_prop(stage, (PropPlan){{-1, -0.1, -1}, {1, 0, 1}, .velocity = {0, 4, 0}, .leg = 1});
            spawn(stage, xyz(0, 0, 0));
            run_for(stage, 1.9);
            assert_near(stage->highest, 4 + *share * 16 / (2 * 9.8), 0.005);
        }
}

SCENE(a_platform_that_is_no_longer_moved_carries_no_more) {
    add_prop(stage, (PropPlan){{-1, -0.1, -1}, {1, 0, 1}, .velocity = {2, 0, 0}});
    spawn(stage, xyz(0, 0, 0));
    run_for(stage, 1);
    for (int i = 0; i < 60; i++) {
        assert_ok(stage->physics != NULL ? tread_engine_sync(physics_engine(stage->physics))
                                         : tread_world_begin_tick(stage->world));
        assert_ok(tread_walker_step(&stage->walker, &stage->tuning, &stage->command, stage->query,
                                    1.0 / 60));
    }
    assert_vec_near(stage_from_world(stage, stage->walker.mover.position), xyz(2, 0.001, 0), 1e-3);
}

SCENE(a_still_wall_sweeps_it_off_a_deck) {
    add_box(stage, xyz(2, 0.5, -9), xyz(2.02, 3, 9));
    add_prop(stage, (PropPlan){{-1, -0.1, -1}, {1, 0, 1}, .velocity = {40, 0, 0}});
    spawn(stage, xyz(0, 0, 0));
    run_for(stage, 0.3);
    assert_that(!stage->grounded);
    assert_near(stage->feet.x, 1.6, 0.01);
}

SCENE(a_moving_wall_pushes_at_any_speed_and_gives_no_velocity) {
    EACH_RATE(hz)
        EACH(double, speed, 0.05, 2, 60, 500) {
            stage_reset(stage, "%g Hz, %g m/s", *hz, *speed);
            stage->hz = *hz;
            add_floor(stage);
            const Prop *wall = add_prop(
                stage, (PropPlan){{-0.44, 0, -3}, {-0.42, 3, 3}, .velocity = {*speed, 0, 0}});
            spawn(stage, xyz(0, 0, 0));
            run_for(stage, fmin(1, 80 / *speed));
            assert_near(feet_on(stage, wall).x, 0.41, 1e-3);
            assert_near(stage->feet.z, 0, 1e-3);
            assert_near(tread_length(stage->velocity), 0, 0);
            assert_int_equal(stage->air_ticks, 0);
        }
}

SCENE(a_fast_door_swings_it_aside_and_a_lift_catches_its_fall) {
    add_floor(stage);
    const Prop *door =
        add_prop(stage, (PropPlan){{-9, 0, -0.01}, {9, 3, 0.01}, .spin = {0, 12, 0}});
    spawn(stage, xyz(1, 0, -1));
    for (int i = 0; i < 10; i++) {
        tick(stage);
        assert_between(feet_on(stage, door).z, -2, -0.4);
    }
    stage_reset(stage, "lift");
    const Prop *lift =
        add_prop(stage, (PropPlan){{-1, -0.01, -1}, {1, 0, 1}, .velocity = {0, 100, 0}});
    spawn(stage, xyz(0, 20, 0));
    run_for(stage, 0.5);
    assert_that(stage->grounded);
    assert_near(feet_on(stage, lift).y, 0.005, 2e-3);
}

SCENE(follows_a_wall_that_draws_back_without_stopping_and_starting) {
    add_floor(stage);
    add_prop(stage, (PropPlan){{-3, 0, -1.1}, {3, 3, -1}, .velocity = {0, 0, -2}});
    spawn(stage, xyz(0, 0, 0));
    stage->command.forward = 1;
    run_for(stage, 1);
    for (int i = 0; i < 60; i++) {
        tick(stage);
        assert_near(speed_of_last_tick(stage), 2, 0.02);
    }
}

/* The crusher goes `travel` metres and comes back. The walker tries to leave by its far side. */
static void crush_and_release(Stage *stage, PropPlan crusher, double travel) {
    crusher.leg = travel / tread_length(crusher.velocity);
    const Prop *prop = add_prop(stage, crusher);
    stage->may_be_crushed = true;
    spawn(stage, xyz(0, 0, 0));
    while (!(stage->events & TREAD_EVENT_CRUSH)) {
        assert_that(stage->time < crusher.leg);
        tick(stage);
    }
    const TreadVec3 held = stage->feet;
    assert_int_equal(stage->walker.mover.crusher, prop->id);
    stage->command.forward = -1;
    while (stage->walker.events & TREAD_EVENT_CRUSH) {
        assert_vec_near(stage->feet, held, 0);
        assert_that(stage->time < 2 * crusher.leg + 0.1);
        tick(stage);
    }
    assert_that(stage->time > crusher.leg);
}

SCENE(a_wall_that_closes_on_another_crushes_and_never_squeezes_it_through) {
    EACH(double, hz, 30, 240)
        EACH(double, speed, 0.5, 8)
            EACH(double, thickness, 0.02, 5) {
                stage_reset(stage, "%g Hz, %g m/s, %g m thick", *hz, *speed, *thickness);
                stage->hz = *hz;
                add_floor(stage);
                add_box(stage, xyz(-9, 0, -1.02), xyz(9, 3, -1));
                crush_and_release(
                    stage,
                    (PropPlan){{-9, -1, 1}, {9, 3, 1 + *thickness}, .velocity = {0, 0, -*speed}},
                    2.5);
                assert_between(stage->feet.z, -0.6, -0.45);
                assert_between(feet_on(stage, &stage->props[0]).z, -9, -*thickness / 2);
            }
}

SCENE(a_falling_block_crushes_and_so_does_a_lift_under_a_ceiling) {
    add_floor(stage);
    crush_and_release(stage, (PropPlan){{-2, 2.5, -2}, {2, 6, 2}, .velocity = {0, -2, 0}}, 2.6);
    assert_near(stage->feet.y, 0, 2e-3);
    stage_reset(stage, "lift");
    add_box(stage, xyz(-9, 3, -9), xyz(9, 3.01, 9));
    crush_and_release(stage, (PropPlan){{-2, -0.05, -2}, {2, 0, 2}, .velocity = {0, 2, 0}}, 2.9);
    assert_between(stage->feet.y, 1.1, 1.2);
}

SCENE(crouching_ends_a_crush_and_a_glancing_squeeze_is_none) {
    add_floor(stage);
    add_prop(stage, (PropPlan){{-2, 2, -2}, {2, 3, 2}, .velocity = {0, -0.1, 0}});
    stage->may_be_crushed = true;
    spawn(stage, xyz(0, 0, 0));
    run_for(stage, 3);
    assert_that(stage->walker.events & TREAD_EVENT_CRUSH);
    stage->command.crouch.held = true;
    tick(stage);
    assert_that(!(stage->walker.events & TREAD_EVENT_CRUSH));

    stage_reset(stage, "a wedge of 30 degrees");
    add_floor(stage);
    add_wall(stage, -3, -3, 17, -3 - 20 * tan(30 * TREAD_DEGREES));
    add_wall(stage, 17, -3 - 20 * tan(30 * TREAD_DEGREES), -3, -3);
    add_prop(stage, (PropPlan){{-20, 0, 1}, {20, 3, 2}, .velocity = {0, 0, -2}});
    spawn(stage, xyz(0, 0, 0));
    run_for(stage, 4);
    assert_between(stage->feet.x, 4, 8);
}

SCENE(a_body_put_in_its_place_frees_it_or_crushes_it) {
    EACH(double, others, 0, 1) {
        stage_reset(stage, "%g moving bodies nearby", *others);
        add_floor(stage);
        add_prop(stage,
                 (PropPlan){{-0.1, 1.9, -0.1}, {0.1, 1.95, 0.1}, .spin = {0, *others * 0.01, 0}});
        spawn(stage, xyz(0, 0, 0));
        add_prop(stage, (PropPlan){.min = {0.1, 0, -2}, .max = {1, 3, 2}});
        tick(stage);
        assert_near(stage->feet.x, -0.3, 2e-3);
        stage->may_be_crushed = true;
        add_prop(stage, (PropPlan){.min = {-1.5, 0, -2}, .max = {-0.5, 3, 2}});
        run_for(stage, 0.1);
        assert_that(stage->walker.events & TREAD_EVENT_CRUSH);
        remove_last_prop(stage);
        tick(stage);
        assert_that(!(stage->walker.events & TREAD_EVENT_CRUSH));
    }
}
