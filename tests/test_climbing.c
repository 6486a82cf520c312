/* Ladders, water and ledges. */
#include "support/stage.h"

typedef struct LadderPlan {
    const char *name;
    double depth;       /* of the volume, in front of the wall at z = -2 */
    double top;         /* of the volume; the landing is at 5 */
    double wall_bottom; /* above 0, the landing is a balcony */
} LadderPlan;

#define EACH_LADDER(plan)                                                                          \
    EACH(LadderPlan, plan, {"thin", 0.1, 5, 0}, {"deep", 1, 5, 0}, {"a sheet", 0.001, 5, 0},       \
         {"with handrails", 0.2, 6, 0}, {"short of the top", 0.2, 4.7, 0},                         \
         {"to a balcony", 0.2, 5, 4.8})

static void add_ladder(Stage *stage, const LadderPlan *plan) {
    add_floor(stage);
    add_box(stage, xyz(-5, plan->wall_bottom, -30), xyz(5, 5, -2));
    add_prop(
        stage,
        (PropPlan){{-0.4, 0, -2}, {0.4, plan->top, -2 + plan->depth}, .kind = TREAD_KIND_LADDER});
}

static void run_until_above(Stage *stage, double height) {
    while (stage->feet.y < height) {
        assert_that(stage->ticks < 20 * stage->hz);
        tick(stage);
    }
}

SCENE(climbs_a_ladder_hangs_on_it_and_ends_standing_on_top) {
    EACH_LADDER(plan) EACH(double, hz, 30, 240) EACH(double, yaw, 0, 25) {
        stage_reset(stage, "%s, %g Hz, yaw %g", plan->name, *hz, *yaw);
        stage->hz = *hz;
        add_ladder(stage, plan);
        spawn(stage, xyz(0.7 * tan(*yaw * TREAD_DEGREES), 0, -0.3));
        stage->yaw_degrees = *yaw;
        stage->command.forward = 1;
        run_until_above(stage, 2);
        assert_near(stage->moved.y * *hz, 2.5, 1e-3);
        assert_int_equal(stage->walker.gait, TREAD_CLIMBING);
        stage->command.forward = 0;
        const TreadVec3 hold = stage->feet;
        run_for(stage, 1);
        assert_vec_near(stage->feet, hold, 1e-9);
        stage->command.forward = 1;
        run_for(stage, 1.8);
        assert_that(stage->grounded && stage->walker.gait == TREAD_WALKING);
        assert_near(stage->feet.y, 5, 2e-3);
        assert_near(stage->highest, 5, 0.02);
    }
}

SCENE(climbs_down_from_the_top_backing_off_it_or_walking_off_it) {
    EACH_LADDER(plan) EACH(double, forward, -1, 1) {
        stage_reset(stage, "%s, forward %g", plan->name, *forward);
        add_ladder(stage, plan);
        spawn(stage, xyz(0, 5, -4));
        stage->yaw_degrees = *forward > 0 ? 180 : 0;
        stage->command.forward = *forward;
        run_until_grounded(stage, false);
        for (run_for(stage, 0.2); !stage->grounded; tick(stage)) {
            assert_near(stage->moved.y * stage->hz, -2.5, 1e-3);
        }
        run_for(stage, 1);
        assert_between(stage->feet.z, 1, 9);
    }
}

static void climb_halfway(Stage *stage) {
    add_ladder(stage, &(LadderPlan){"thin", 0.1, 5, 0});
    spawn(stage, xyz(0, 0, 0));
    stage->command.forward = 1;
    run_until_above(stage, 2.5);
    stage->command.forward = 0;
}

SCENE(goes_down_a_ladder_by_backing_or_by_looking_down) {
    EACH(TreadWalkerCommand, command, {.forward = -1}, {.forward = 1, .pitch = -1}) {
        stage_reset(stage, "forward %g", command->forward);
        climb_halfway(stage);
        stage->command = *command;
        run_for(stage, 0.5);
        assert_near(stage->moved.y * stage->hz, -2.5, 1e-3);
        run_for(stage, 1);
        assert_that(stage->grounded && stage->walker.gait == TREAD_WALKING);
    }
}

SCENE(leaves_a_ladder_by_a_jump_by_its_side_or_by_a_push) {
    for (int way = 0; way < 3; way++) {
        stage_reset(stage, "way %d", way);
        climb_halfway(stage);
        stage->command.right = way == 1;
        stage->command.jump.held = way == 0;
        if (way == 2) {
            push(stage, xyz(0, 0, 3));
        }
        run_for(stage, 0.5);
        assert_int_equal(stage->walker.gait, TREAD_WALKING);
        assert_int_equal(stage->jumps, way == 0);
        assert_between(way == 1 ? stage->feet.x : stage->feet.z + 1.6, 0.4, 2);
        run_until_grounded(stage, true);
    }
}

SCENE(a_ladder_on_a_ship_takes_its_climber_along) {
    const TreadVec3 velocity = {5, 1, 3};
    const Prop *hull = add_prop(stage, (PropPlan){{-5, -1, -9}, {5, 0, 5}, .velocity = velocity});
    add_prop(stage, (PropPlan){{-5, 0, -9}, {5, 5, -2}, .velocity = velocity});
    add_prop(stage,
             (PropPlan){{-0.4, 0, -2}, {0.4, 5, -1.9}, TREAD_KIND_LADDER, .velocity = velocity});
    spawn(stage, xyz(0, 0, 0));
    stage->command.forward = 1;
    run_for(stage, 2.8);
    assert_that(stage->grounded);
    assert_near(feet_on(stage, hull).y, 5.5, 2e-3);
    assert_near(feet_on(stage, hull).x, 0, 0.01);
}

SCENE(walks_along_a_wall_past_a_ladder) {
    EACH(double, gap, 0.01, 0.1)
        EACH(double, yaw, 0, -90) {
            stage_reset(stage, "%g m from the wall, yaw %g", *gap, *yaw);
            add_ladder(stage, &(LadderPlan){"thin", 0.2, 5, 0});
            spawn(stage, xyz(-3, 0, -1.6 + *gap));
            stage->yaw_degrees = *yaw;
            stage->command = (TreadWalkerCommand){.forward = *yaw != 0, .right = *yaw == 0};
            run_for(stage, 1);
            assert_int_equal(stage->air_ticks, 0);
            assert_between(stage->feet.x, 1, 2);
        }
}

SCENE(catches_a_thin_ladder_at_a_run_on_flat_feet) {
    for (int start = 0; start < 10; start++) {
        stage_reset(stage, "start %d", start);
        stage->hz = 30;
        stage->tuning.flat_foot = 1;
        add_ladder(stage, &(LadderPlan){"thin", 0.01, 5, 0});
        spawn(stage, xyz(0, 5, -4 - 0.033 * start));
        stage->yaw_degrees = 180;
        walk_at(stage, 10);
        run_until_grounded(stage, false);
        run_for(stage, 1);
        assert_near(stage->moved.y * stage->hz, -2.5, 1e-3);
    }
}

SCENE(steps_off_at_a_hatch_and_climbs_down_through_a_one_way_deck) {
    add_floor(stage);
    add_box(stage, xyz(-5, 0, -3), xyz(5, 9, -2));
    add_box(stage, xyz(-5, 4.8, -0.9), xyz(5, 5, 9));
    add_prop(stage, (PropPlan){{-0.4, 0, -2}, {0.4, 6, -1.9}, .kind = TREAD_KIND_LADDER});
    spawn(stage, xyz(0, 0, 0));
    stage->command.forward = 1;
    run_for(stage, 4);
    stage->yaw_degrees = 180;
    run_for(stage, 1.5);
    assert_that(stage->grounded);
    assert_near(stage->feet.y, 5, 2e-3);

    add_prop(stage, (PropPlan){{-5, 4.9, -2}, {5, 5, -0.9}, .kind = TREAD_KIND_ONE_WAY});
    stage->yaw_degrees = 0;
    stage->command.pitch = -1;
    run_until_grounded(stage, false);
    run_for(stage, 1);
    assert_near(stage->moved.y * stage->hz, -2.5, 1e-3);
}

SCENE(hangs_at_the_top_of_a_ladder_that_leads_nowhere) {
    add_floor(stage);
    add_prop(stage, (PropPlan){{-0.4, 0, -2}, {0.4, 5, -1.9}, .kind = TREAD_KIND_LADDER});
    spawn(stage, xyz(0, 0, 0));
    stage->command.forward = 1;
    run_for(stage, 4);
    assert_near(stage->feet.y, 4.9, 0.01);
    assert_near(tread_length(stage->moved), 0, 1e-6);
}

/* The surface is at y = 0, and the bank is at z = -10. */
static void add_pool(Stage *stage, double depth, double bank) {
    add_box(stage, xyz(-40, -depth - 1, -40), xyz(40, -depth, 40));
    add_box(stage, xyz(-40, -depth, -40), xyz(40, bank, -10));
    add_prop(stage, (PropPlan){{-40, -depth, -10}, {40, 0, 40}, .kind = TREAD_KIND_WATER});
}

static double eye_height(const Stage *stage) {
    return stage->feet.y + stage->walker.height - tread_camera_default_tuning().eye_drop;
}

SCENE(falls_into_deep_water_floats_with_its_eyes_out_and_climbs_a_bank) {
    EACH_RATE(hz) {
        stage_reset(stage, "%g Hz", *hz);
        stage->hz = *hz;
        add_pool(stage, 10, 0.5);
        spawn(stage, xyz(0, 8, -5));
        run_for(stage, 6);
        assert_between(stage->lowest, -5, -2);
        assert_between(eye_height(stage), 0.1, 0.5);
        assert_near(tread_length(stage->velocity), 0, 0.01);
        stage->command.forward = 1;
        run_for(stage, 1);
        assert_near(speed_of_last_tick(stage), 2.5, 1e-3);
        run_for(stage, 2.5);
        assert_that(stage->grounded && stage->walker.gait == TREAD_WALKING);
        assert_near(stage->feet.y, 0.5, 2e-3);
    }
}

SCENE(climbs_out_at_a_low_bank_of_any_slope) {
    EACH(double, degrees, 40, 46, 50, 65, 72, 85) {
        stage_reset(stage, "%g degrees", *degrees);
        add_slope(stage, 0, *degrees, 4.5, 30);
        add_prop(stage, (PropPlan){{-50, 0, -20}, {50, 4, 20}, .kind = TREAD_KIND_WATER});
        spawn(stage, xyz(0, 2.65, 1));
        stage->command.forward = 1;
        run_for(stage, 5);
        assert_near(stage->feet.y, 4.5, 2e-3);
    }
}

SCENE(does_not_climb_a_high_bank) {
    add_pool(stage, 10, 0.7);
    spawn(stage, xyz(0, -1, -8));
    stage->command.forward = 1;
    run_for(stage, 5);
    assert_int_equal(stage->walker.gait, TREAD_SWIMMING);
    assert_near(tread_length(stage->moved), 0, 1e-4);
}

SCENE(swims_where_it_looks_but_not_out_of_the_water) {
    add_pool(stage, 20, 0.5);
    spawn(stage, xyz(0, -1.35, 30));
    stage->command.forward = 1;
    EACH(double, pitch, -60, 0, 30) {
        stage->command.pitch = *pitch * TREAD_DEGREES;
        run_for(stage, *pitch < 0 ? 3 : 1);
        const TreadVec3 look = {0, sin(stage->command.pitch), -cos(stage->command.pitch)};
        assert_vec_near(stage->velocity, tread_scale(look, 2.5), 1e-6);
    }
    run_for(stage, 8);
    assert_between(stage->highest, -1.36, -1.3);
    assert_near(speed_of_last_tick(stage), 2.5, 1e-3);
    stage->command = (TreadWalkerCommand){.crouch.held = true};
    run_for(stage, 1);
    assert_vec_near(stage->velocity, xyz(0, -2.5, 0), 1e-6);
}

SCENE(walks_and_jumps_in_knee_deep_water) {
    add_pool(stage, 0.5, 0.5);
    spawn(stage, xyz(0, -0.5, 10));
    stage->command.forward = 1;
    run_for(stage, 1);
    assert_near(speed_of_last_tick(stage), 5, 1e-3);
    assert_int_equal(stage->air_ticks, 0);
    tap_jump(stage);
    run_until_grounded(stage, true);
    assert_near(stage->highest + 0.5, 1.034, 0.005);
}

SCENE(wades_in_from_a_beach_and_out_again_and_drifts_with_a_current) {
    add_slope(stage, 10, 15, 6, 20);
    add_prop(stage, (PropPlan){{-50, 0, -20}, {50, 4, 20}, TREAD_KIND_WATER, .flow = {0.5, 0, 0}});
    spawn(stage, xyz(0, 6, -14));
    stage->command.forward = -1;
    run_until_past(stage, 5);
    stage->command.forward = 0;
    run_for(stage, 3);
    assert_near(stage->feet.y, 4 - 1.35, 0.01);
    assert_near(stage->moved.x * stage->hz, 0.5, 1e-3);
    stage->command.forward = 1;
    run_until_past(stage, -14);
    assert_that(stage->grounded && !(stage->events & TREAD_EVENT_MANTLE));
}

/* Runs at a ledge and jumps. Returns whether it ends on top. */
static bool gains_ledge(Stage *stage, double height, double reach) {
    stage->tuning.mantle_reach = reach;
    add_floor(stage);
    add_box(stage, xyz(-30, 0, -30), xyz(30, height, -1));
    spawn(stage, xyz(0, 0, 0));
    stage->command.forward = 1;
    run_for(stage, 0.5);
    tap_jump(stage);
    run_for(stage, 2);
    assert_that(stage->grounded);
    return stage->feet.y > height;
}

SCENE(mantles_a_ledge_within_reach_and_none_higher) {
    EACH_RATE(hz)
        EACH(double, yaw, 0, 40)
            EACH(double, height, 1.3, 2.1, 2.2, 2.27, 2.4) {
                stage_reset(stage, "%g Hz, yaw %g, %g m", *hz, *yaw, *height);
                stage->hz = *hz;
                stage->yaw_degrees = *yaw;
                assert_int_equal(gains_ledge(stage, *height, 1.2), *height < 2.233);
                assert_int_equal((stage->events & TREAD_EVENT_MANTLE) != 0, *height < 2.233);
            }
    stage_reset(stage, "off");
    assert_that(!gains_ledge(stage, 1.3, 0));
}

SCENE(mantles_only_where_there_is_room) {
    EACH(double, room, 1.7, 1.85) {
        stage_reset(stage, "an opening %g m high", *room);
        add_box(stage, xyz(-30, 2.1 + *room, -30), xyz(30, 9, -1));
        assert_int_equal(gains_ledge(stage, 2.1, 1.2), *room > 1.8);
        assert_int_equal((stage->events & TREAD_EVENT_MANTLE) != 0, *room > 1.8);
    }
    stage_reset(stage, "a ledge 0.2 m deep");
    add_box(stage, xyz(-30, 0, -30), xyz(30, 9, -1.2));
    assert_that(!gains_ledge(stage, 2.1, 1.2) && !(stage->events & TREAD_EVENT_MANTLE));
}

SCENE(does_not_mantle_up_a_steep_face) {
    stage->tuning.mantle_reach = 1.2;
    add_floor(stage);
    add_slope(stage, -1, 60, 9, 5);
    spawn(stage, xyz(0, 0, 0));
    stage->command.forward = 1;
    for (int i = 0; i < 5; i++) {
        tap_jump(stage);
        run_for(stage, 1);
    }
    assert_between(stage->highest, 1, 1.04);
}
