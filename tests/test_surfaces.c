/* Pushes, belts, ice, one-way decks and flat feet. */
#include "support/stage.h"

SCENE(a_knockback_fades_no_faster_than_the_acceleration_allows) {
    EACH_RATE(hz) {
        stage_reset(stage, "%g Hz", *hz);
        stage->hz = *hz;
        add_floor(stage);
        spawn(stage, xyz(0, 0, 0));
        push(stage, xyz(6, 0, 8));
        run_for(stage, 1);
        assert_near(level_length(stage->feet), 1.25, 1e-3);
        assert_int_equal(stage->air_ticks, 0);
    }
}

SCENE(a_jump_pad_is_not_snapped_back_cut_short_or_undone_by_a_jump) {
    EACH_RATE(hz) {
        stage_reset(stage, "%g Hz", *hz);
        stage->hz = *hz;
        stage->tuning.jump_cut = 0.5;
        add_floor(stage);
        spawn(stage, xyz(0, 0, 0));
        tick(stage);
        push(stage, xyz(0, 12, 0));
        tap_jump(stage);
        run_until_grounded(stage, true);
        assert_near(stage->highest, 7.35, 0.005);
        assert_int_equal(stage->jumps, 0);
    }
}

SCENE(a_conveyor_carries_at_2_and_it_walks_at_7) {
    EACH_RATE(hz) {
        stage_reset(stage, "%g Hz", *hz);
        stage->hz = *hz;
        add_prop(stage, (PropPlan){{-2, -1, -40}, {2, 0, 2}, .flow = {0, 0, -2}});
        spawn(stage, xyz(0, 0, 0));
        run_for(stage, 1);
        assert_vec_near(stage->feet, xyz(0, 0.001, -2), 1e-3);
        tap_jump(stage);
        run_for(stage, 0.5);
        assert_near(speed_of_last_tick(stage), 2, 1e-3);
        stage->command.forward = 1;
        run_for(stage, 1.5);
        assert_near(speed_of_last_tick(stage), 7, 1e-3);
    }
}

SCENE(a_conveyor_holds_it_against_a_wall_and_delivers_it_over_its_end) {
    add_wall(stage, -3, -2, 0, -2);
    add_box(stage, xyz(-9, -2, -9), xyz(9, -1, 9));
    add_prop(stage, (PropPlan){{-2, -1, -4}, {2, 0, 2}, .flow = {0, 0, -2}});
    spawn(stage, xyz(-1, 0, 0));
    run_for(stage, 2);
    assert_near(tread_length(stage->moved), 0, 1e-4);
    spawn(stage, xyz(1, 0, 0));
    run_for(stage, 4);
    assert_near(stage->feet.y, -1, 2e-3);
    assert_near(tread_length(stage->moved), 0, 0);
}

SCENE(a_conveyor_with_an_upright_side_lifts_nothing_that_steps_onto_it) {
    add_floor(stage);
    add_prop(stage, (PropPlan){{-2, 0, -2}, {2, 0.3, -1}, .spin = {1e-9, 0, 0}, .flow = {0, 0, 2}});
    spawn(stage, xyz(0, 0, 0));
    stage->command.forward = 1;
    run_for(stage, 1);
    assert_near(stage->highest, 0.3, 2e-3);
}

SCENE(stops_from_5_in_3_1_m_on_ice) {
    EACH_RATE(hz) {
        stage_reset(stage, "%g Hz", *hz);
        stage->hz = *hz;
        add_prop(stage, (PropPlan){{-2, -1, -40}, {2, 0, 2}, .grip = 0.1});
        spawn(stage, xyz(0, 0, 0));
        push(stage, xyz(0, 0, -5));
        run_for(stage, 2);
        assert_near(stage->feet.z, -3.125, 1e-3);
    }
}

static PropPlan one_way(double top, double thickness) {
    return (PropPlan){{-2, top - thickness, -2}, {2, top, 2}, .kind = TREAD_KIND_ONE_WAY};
}

static void drop_through(Stage *stage) {
    stage->command.crouch.held = true;
    tap_jump(stage);
    stage->command.crouch.held = false;
}

SCENE(jumps_through_a_one_way_deck_lands_on_it_and_drops_through) {
    EACH_RATE(hz)
        EACH(double, thickness, 0, 0.1, 0.6) {
            stage_reset(stage, "%g Hz, %g m thick", *hz, *thickness);
            stage->hz = *hz;
            add_floor(stage);
            add_prop(stage, one_way(0.8, fmax(*thickness, 1e-5)));
            spawn(stage, xyz(0, 0, 3));
            stage->command.forward = 1;
            run_until_past(stage, 1);
            assert_near(stage->highest, 0, 2e-3);
            stage->command.forward = 0;
            tap_jump(stage);
            run_for(stage, 1.5);
            assert_near(stage->highest, 1.034, 0.005);
            assert_near(stage->feet.y, 0.8, 2e-3);
            assert_that(stage->grounded && stage->walker.mover.memory.on_one_way);
            drop_through(stage);
            run_for(stage, 1);
            assert_near(stage->feet.y, 0, 2e-3);
            assert_int_equal(stage->jumps, 1);
            assert_that(!(stage->events & TREAD_EVENT_HIT));
        }
}

SCENE(spawns_on_a_one_way_deck_and_drops_through_one_that_sinks) {
    EACH_RATE(hz)
        EACH(double, speed, 0, -4, -30) {
            stage_reset(stage, "%g Hz, %g m/s", *hz, *speed);
            stage->hz = *hz;
            PropPlan lift = one_way(3, 0.1);
            lift.velocity = xyz(0, *speed, 0);
            const Prop *prop = add_prop(stage, lift);
            spawn(stage, xyz(0, 3, 0));
            run_for(stage, 0.2);
            tap_jump(stage);
            run_until_grounded(stage, true);
            tick(stage);
            drop_through(stage);
            run_for(stage, 0.5);
            assert_between(feet_on(stage, prop).y, -2, -1);
        }
}

SCENE(a_jump_that_ends_inside_a_one_way_deck_falls_back) {
    add_floor(stage);
    add_prop(stage, one_way(1.2, 0.5));
    spawn(stage, xyz(0, 0, 0));
    tap_jump(stage);
    run_until_grounded(stage, true);
    assert_near(stage->feet.y, 0, 2e-3);
}

SCENE(climbs_a_stack_of_one_way_decks_and_no_fall_passes_one) {
    add_floor(stage);
    for (int i = 1; i <= 4; i++) {
        add_prop(stage, one_way(0.9 * i, 0.1));
    }
    spawn(stage, xyz(0, 0, 0));
    for (int i = 1; i <= 4; i++) {
        tap_jump(stage);
        run_until_grounded(stage, true);
        assert_near(stage->feet.y, 0.9 * i, 2e-3);
    }
    spawn(stage, xyz(0, 30, 0));
    push(stage, xyz(0, -500, 0));
    run_until_grounded(stage, true);
    assert_near(stage->feet.y, 3.6, 2e-3);
}

SCENE(walks_between_solid_ground_and_one_way_decks_as_on_steps) {
    EACH(double, top, -0.3, 0, 0.3) {
        stage_reset(stage, "a deck at %g", *top);
        add_box(stage, xyz(-2, -1, 2), xyz(2, 0, 5));
        add_box(stage, xyz(-2, -1, -9), xyz(2, 0, -2));
        add_prop(stage, one_way(*top, 0.1));
        spawn(stage, xyz(0, 0, 4));
        walk_at(stage, 5);
        while (stage->feet.z > -4) {
            tick(stage);
            assert_near(speed_of_last_tick(stage), 5, 0.05);
            assert_that(fabs(stage->feet.z) > 1 || fabs(stage->feet.y - *top) < 2e-3);
        }
        assert_int_equal(stage->air_ticks, 0);
    }
}

SCENE(a_one_way_lift_catches_it_from_below_and_can_be_dropped_through) {
    EACH_RATE(hz)
        EACH(double, speed, 2, 40) {
            stage_reset(stage, "%g Hz, %g m/s", *hz, *speed);
            stage->hz = *hz;
            PropPlan lift = one_way(0, 0.1);
            lift.velocity = xyz(0, *speed, 0);
            const Prop *prop = add_prop(stage, lift);
            spawn(stage, xyz(0, 2, 0));
            push(stage, xyz(0, 1, 0));
            run_for(stage, 1);
            assert_that(stage->grounded);
            assert_near(feet_on(stage, prop).y, 0.05, 2e-3);
            drop_through(stage);
            run_for(stage, 0.5);
            assert_between(feet_on(stage, prop).y, -2, -1);
        }
}

/* A ledge at z = 0, whose top edge is cut back by `bevel`. */
static void add_ledge(Stage *stage, double height, double bevel) {
    const TreadVec3 outline[] = {
        {-3, 0, 5}, {-3, 0, 0}, {-3, height - bevel, 0}, {-3, height, bevel}, {-3, height, 5}};
    add_floor(stage);
    add_prism(stage, outline, 5, xyz(6, 0, 0));
}

SCENE(a_flat_foot_keeps_its_height_past_a_ledge) {
    EACH(double, height, 0.3, 2)
        EACH(double, bevel, 1e-4, 0.03) {
            stage_reset(stage, "%g m high, a bevel of %g", *height, *bevel);
            stage->tuning.flat_foot = 1;
            add_ledge(stage, *height, *bevel);
            spawn(stage, xyz(0, *height, 1));
            walk_at(stage, 0.5);
            run_until_past(stage, -0.3);
            stage->command.forward = 0;
            run_for(stage, 2);
            assert_near(stage->lowest, *height, 0.01);
            assert_near(stage->highest, *height, 0.01);
            assert_int_equal(stage->air_ticks, 0);
            stage->command.forward = 1;
            run_for(stage, 2);
            assert_near(stage->feet.y, 0, 2e-3);
        }
}

SCENE(a_flat_foot_has_the_same_limits) {
    EACH(double, height, 0.34, 0.37) {
        stage_reset(stage, "a step of %g", *height);
        stage->tuning.flat_foot = 1;
        add_floor(stage);
        add_box(stage, xyz(-3, 0, -30), xyz(3, *height, -1));
        spawn(stage, xyz(0, 0, 0));
        walk_at(stage, 3);
        run_for(stage, 1);
        assert_near(stage->feet.y, *height < 0.35 ? *height : 0, 2e-3);
    }
    stage_reset(stage, "a wall of stacked boxes, and a crest");
    stage->tuning.flat_foot = 1;
    add_floor(stage);
    add_box(stage, xyz(1, 0, -1), xyz(2, 0.3, 1));
    add_box(stage, xyz(1, 0.3, -1), xyz(2, 3, 1));
    add_slope(stage, -3, 30, 1, 20);
    spawn(stage, xyz(0, 0, 0));
    stage->command.right = 1;
    run_for(stage, 1);
    assert_near(stage->highest, 0, 2e-3);
    stage->command = (TreadWalkerCommand){.forward = 1};
    run_for(stage, 2);
    assert_near(stage->highest, 1, 2e-3);
    assert_that(!(stage->events & TREAD_EVENT_STEP));
}
