/* Tests the walker on ladders, in water and mantling onto ledges. */
#include "support/scene/testbed.h"

typedef struct LadderDef {
    const char *name;
    double depth;       /* Depth of the ladder's volume in front of the wall at z = -2, in m. */
    double top;         /* Height of the volume's top, in m. The landing is at 5 m. */
    double wall_bottom; /* Height of the wall's bottom, in m. Above 0, the landing is a balcony. */
} LadderDef;

#define EACH_LADDER(def)                                                                           \
    EACH(LadderDef, def, {"thin", 0.1, 5, 0}, {"deep", 1, 5, 0}, {"a sheet", 0.001, 5, 0},         \
         {"with handrails", 0.2, 6, 0}, {"short of the top", 0.2, 4.7, 0},                         \
         {"to a balcony", 0.2, 5, 4.8})

static void add_ladder(Testbed *testbed, const LadderDef *def) {
    add_floor(testbed);
    add_box(testbed, xyz(-5, def->wall_bottom, -30), xyz(5, 5, -2));
    add_box_body(
        testbed,
        (BoxBodyDef){{-0.4, 0, -2}, {0.4, def->top, -2 + def->depth}, .kind = TREAD_KIND_LADDER});
}

static void run_until_above(Testbed *testbed, double height) {
    while (testbed->feet.y < height) {
        assert_that(testbed->ticks < 20 * testbed->hz);
        tick(testbed);
    }
}

SCENE_TEST(climbs_a_ladder_hangs_on_it_and_ends_standing_on_top) {
    EACH_LADDER(def)
        EACH(double, hz, 30, 240)
            EACH(double, yaw, 0, 25) {
                testbed_reset(testbed, "%s, %g Hz, yaw %g", def->name, *hz, *yaw);
                testbed->hz = *hz;
                add_ladder(testbed, def);
                spawn(testbed, xyz(0.7 * tan(*yaw * TREAD_DEGREES), 0, -0.3));
                testbed->yaw_degrees = *yaw;
                testbed->command.forward = 1;
                run_until_above(testbed, 2);
                assert_near(testbed->displacement.y * *hz, 2.5, 1e-3);
                assert_int_equal(testbed->walker.gait, TREAD_CLIMBING);
                testbed->command.forward = 0;
                const TreadVec3 hang_position = testbed->feet;
                run_for(testbed, 1);
                assert_vec_near(testbed->feet, hang_position, 1e-9);
                testbed->command.forward = 1;
                run_for(testbed, 1.8);
                assert_that(testbed->grounded && testbed->walker.gait == TREAD_WALKING);
                assert_near(testbed->feet.y, 5, 2e-3);
                assert_near(testbed->highest, 5, 0.02);
            }
}

SCENE_TEST(climbs_down_from_the_top_backing_off_it_or_walking_off_it) {
    EACH_LADDER(def)
        EACH(double, forward, -1, 1) {
            testbed_reset(testbed, "%s, forward %g", def->name, *forward);
            add_ladder(testbed, def);
            spawn(testbed, xyz(0, 5, -4));
            testbed->yaw_degrees = *forward > 0 ? 180 : 0;
            testbed->command.forward = *forward;
            run_until_grounded(testbed, false);
            for (run_for(testbed, 0.2); !testbed->grounded; tick(testbed)) {
                assert_near(testbed->displacement.y * testbed->hz, -2.5, 1e-3);
            }
            run_for(testbed, 1);
            assert_between(testbed->feet.z, 1, 9);
        }
}

static void climb_halfway(Testbed *testbed) {
    add_ladder(testbed, &(LadderDef){"thin", 0.1, 5, 0});
    spawn(testbed, xyz(0, 0, 0));
    testbed->command.forward = 1;
    run_until_above(testbed, 2.5);
    testbed->command.forward = 0;
}

SCENE_TEST(goes_down_a_ladder_by_backing_or_by_looking_down) {
    EACH(TreadWalkerCommand, command, {.forward = -1}, {.forward = 1, .pitch = -1}) {
        testbed_reset(testbed, "forward %g", command->forward);
        climb_halfway(testbed);
        testbed->command = *command;
        run_for(testbed, 0.5);
        assert_near(testbed->displacement.y * testbed->hz, -2.5, 1e-3);
        run_for(testbed, 1);
        assert_that(testbed->grounded && testbed->walker.gait == TREAD_WALKING);
    }
}

SCENE_TEST(leaves_a_ladder_by_a_jump_by_its_side_or_by_a_push) {
    enum { BY_JUMP, BY_SIDE, BY_PUSH };
    EACH(int, method, BY_JUMP, BY_SIDE, BY_PUSH) {
        testbed_reset(testbed, "method %d", *method);
        climb_halfway(testbed);
        testbed->command.right = *method == BY_SIDE;
        testbed->command.jump.held = *method == BY_JUMP;
        if (*method == BY_PUSH) {
            push(testbed, xyz(0, 0, 3));
        }
        run_for(testbed, 0.5);
        assert_int_equal(testbed->walker.gait, TREAD_WALKING);
        assert_int_equal(testbed->jumps, *method == BY_JUMP);
        assert_between(*method == BY_SIDE ? testbed->feet.x : testbed->feet.z + 1.6, 0.4, 2);
        run_until_grounded(testbed, true);
    }
}

SCENE_TEST(a_ladder_on_a_ship_takes_its_climber_along) {
    const TreadVec3 velocity = {5, 1, 3};
    const BoxBody *hull =
        add_box_body(testbed, (BoxBodyDef){{-5, -1, -9}, {5, 0, 5}, .velocity = velocity});
    add_box_body(testbed, (BoxBodyDef){{-5, 0, -9}, {5, 5, -2}, .velocity = velocity});
    add_box_body(
        testbed,
        (BoxBodyDef){{-0.4, 0, -2}, {0.4, 5, -1.9}, TREAD_KIND_LADDER, .velocity = velocity});
    spawn(testbed, xyz(0, 0, 0));
    testbed->command.forward = 1;
    run_for(testbed, 2.8);
    assert_that(testbed->grounded);
    assert_near(feet_on(testbed, hull).y, 5.5, 2e-3);
    assert_near(feet_on(testbed, hull).x, 0, 0.01);
}

SCENE_TEST(walks_along_a_wall_past_a_ladder) {
    EACH(double, gap, 0.01, 0.1)
        EACH(double, yaw, 0, -90) {
            testbed_reset(testbed, "%g m from the wall, yaw %g", *gap, *yaw);
            add_ladder(testbed, &(LadderDef){"thin", 0.2, 5, 0});
            spawn(testbed, xyz(-3, 0, -1.6 + *gap));
            testbed->yaw_degrees = *yaw;
            testbed->command = (TreadWalkerCommand){.forward = *yaw != 0, .right = *yaw == 0};
            run_for(testbed, 1);
            assert_int_equal(testbed->air_ticks, 0);
            assert_between(testbed->feet.x, 1, 2);
        }
}

SCENE_TEST(runs_past_a_ladder_while_heading_a_little_toward_its_wall) {
    EACH(double, depth, 0.001, 0.15, 0.45, 1)
        EACH(double, degrees, -3, 0, 10, 25)
            EACH(double, hand, -1, 1) {
                testbed_reset(testbed, "%g m deep, %g degrees, hand %g", *depth, *degrees, *hand);
                testbed->hz = *hand > 0 ? 30 : 144;
                add_ladder(testbed, &(LadderDef){"", *depth, 5, 0});
                spawn(testbed,
                      xyz(1.8 * *hand, 0, -1.6 + fmax(sin(*degrees * TREAD_DEGREES), 0.01)));
                testbed->yaw_degrees = (90 - *degrees) * *hand;
                testbed->command.forward = 1;
                run_for(testbed, 0.8);
                assert_int_equal(testbed->air_ticks, 0);
                assert_between(-testbed->feet.x * *hand, 1.2, 2.2);
            }
}

SCENE_TEST(climbs_a_ladder_that_has_a_wall_beside_it) {
    EACH_LADDER(def) {
        testbed_reset(testbed, "%s", def->name);
        add_ladder(testbed, def);
        add_box(testbed, xyz(0.45, 0, -9), xyz(3, 9, 9));
        spawn(testbed, xyz(0, 0, 0));
        testbed->command.forward = 1;
        run_for(testbed, 3.2);
        assert_near(testbed->feet.y, 5, 2e-3);
    }
}

/* Brings the walker into the middle of a dash, a climb or a mantle. */
static void begin_move(Testbed *testbed, TreadGait gait) {
    testbed->tuning.dash_distance = 4;
    testbed->tuning.mantle_reach = 1.2;
    add_ladder(testbed, &(LadderDef){"thin", 0.1, 5, 0});
    add_box(testbed, xyz(10, 0, -9), xyz(20, 2, -1));
    spawn(testbed, xyz(gait == TREAD_MANTLING ? 15 : 0, 0, gait == TREAD_DASHING ? 20 : 0));
    testbed->command = (TreadWalkerCommand){
        .forward = 1, .jump.held = gait == TREAD_MANTLING, .dash.held = gait == TREAD_DASHING};
    while (testbed->walker.gait != gait) {
        assert_that(testbed->ticks < 5 * testbed->hz);
        tick(testbed);
    }
    run_for(testbed, 0.05);
    assert_int_equal(testbed->walker.gait, gait);
    testbed->command.forward = 0;
}

SCENE_TEST(a_push_or_a_teleport_ends_a_move_and_leaves_none_of_its_speed) {
    EACH(TreadGait, gait, TREAD_DASHING, TREAD_CLIMBING, TREAD_MANTLING)
        EACH(bool, is_push, true, false) {
            testbed_reset(testbed, "%s, push %d", tread_gait_name(*gait), *is_push);
            begin_move(testbed, *gait);
            const TreadVec3 kick = xyz(0, 0, *is_push ? 2 : 0);
            if (*is_push) {
                push(testbed, kick);
            } else {
                assert_ok(tread_walker_teleport(&testbed->walker, &testbed->tuning,
                                                point_to_world(testbed, xyz(0, 0, 40)),
                                                testbed->query));
            }
            assert_vec_near(vector_from_world(testbed, testbed->walker.mover.velocity), kick, 1e-9);
            assert_ok(tread_walker_step(&testbed->walker, &testbed->tuning, &testbed->command,
                                        testbed->query, 1e-3));
            assert_int_equal(testbed->walker.gait, TREAD_WALKING);
            assert_vec_near(vector_from_world(testbed, testbed->walker.mover.velocity), kick, 0.05);
        }
}

SCENE_TEST(a_mantle_does_not_swallow_a_push_off_its_wall) {
    testbed->tuning.mantle_reach = 1.2;
    add_box(testbed, xyz(-9, -9, -9), xyz(9, 1, -0.402));
    spawn(testbed, xyz(0, 0, 0));
    testbed->command.forward = 1;
    while (!testbed->walker.mover.obstacle.touching) {
        assert_that(testbed->ticks < 9);
        tick(testbed);
    }
    push(testbed, xyz(0, 0, 5));
    tick(testbed);
    assert_between(testbed->velocity.z, 4.5, 5);
}

SCENE_TEST(catches_a_thin_ladder_at_a_run_on_flat_feet) {
    for (int start = 0; start < 10; start++) {
        testbed_reset(testbed, "start %d", start);
        testbed->hz = 30;
        testbed->tuning.flat_foot = 1;
        add_ladder(testbed, &(LadderDef){"thin", 0.01, 5, 0});
        spawn(testbed, xyz(0, 5, -4 - 0.033 * start));
        testbed->yaw_degrees = 180;
        walk_at(testbed, 10);
        run_until_grounded(testbed, false);
        run_for(testbed, 1);
        assert_near(testbed->displacement.y * testbed->hz, -2.5, 1e-3);
    }
}

SCENE_TEST(steps_off_at_a_hatch_and_climbs_down_through_a_one_way_platform) {
    add_floor(testbed);
    add_box(testbed, xyz(-5, 0, -3), xyz(5, 9, -2));
    add_box(testbed, xyz(-5, 4.8, -0.9), xyz(5, 5, 9));
    add_box_body(testbed, (BoxBodyDef){{-0.4, 0, -2}, {0.4, 6, -1.9}, .kind = TREAD_KIND_LADDER});
    spawn(testbed, xyz(0, 0, 0));
    testbed->command.forward = 1;
    run_for(testbed, 4);
    testbed->yaw_degrees = 180;
    run_for(testbed, 1.5);
    assert_that(testbed->grounded);
    assert_near(testbed->feet.y, 5, 2e-3);

    add_box_body(testbed, (BoxBodyDef){{-5, 4.9, -2}, {5, 5, -0.9}, .kind = TREAD_KIND_ONE_WAY});
    testbed->yaw_degrees = 0;
    testbed->command.pitch = -1;
    run_until_grounded(testbed, false);
    run_for(testbed, 1);
    assert_near(testbed->displacement.y * testbed->hz, -2.5, 1e-3);
}

SCENE_TEST(hangs_at_the_top_of_a_ladder_that_leads_nowhere) {
    add_floor(testbed);
    add_box_body(testbed, (BoxBodyDef){{-0.4, 0, -2}, {0.4, 5, -1.9}, .kind = TREAD_KIND_LADDER});
    spawn(testbed, xyz(0, 0, 0));
    testbed->command.forward = 1;
    run_for(testbed, 4);
    assert_near(testbed->feet.y, 4.9, 0.01);
    assert_near(tread_length(testbed->displacement), 0, 1e-6);
}

/* Adds a pool with its surface at y = 0 and its bank at z = -10. */
static void add_pool(Testbed *testbed, double depth, double bank) {
    add_box(testbed, xyz(-40, -depth - 1, -40), xyz(40, -depth, 40));
    add_box(testbed, xyz(-40, -depth, -40), xyz(40, bank, -10));
    add_box_body(testbed, (BoxBodyDef){{-40, -depth, -10}, {40, 0, 40}, .kind = TREAD_KIND_WATER});
}

static double eye_height(const Testbed *testbed) {
    return testbed->feet.y + testbed->walker.height - tread_camera_default_tuning().eye_drop;
}

SCENE_TEST(falls_into_deep_water_floats_with_its_eyes_out_and_climbs_a_bank) {
    EACH_RATE(hz) {
        testbed_reset(testbed, "%g Hz", *hz);
        testbed->hz = *hz;
        add_pool(testbed, 10, 0.5);
        spawn(testbed, xyz(0, 8, -5));
        run_for(testbed, 6);
        assert_between(testbed->lowest, -5, -2);
        assert_between(eye_height(testbed), 0.1, 0.5);
        assert_near(tread_length(testbed->velocity), 0, 0.01);
        testbed->command.forward = 1;
        run_for(testbed, 1);
        assert_near(speed_of_last_tick(testbed), 2.5, 1e-3);
        run_for(testbed, 2.5);
        assert_that(testbed->grounded && testbed->walker.gait == TREAD_WALKING);
        assert_near(testbed->feet.y, 0.5, 2e-3);
    }
}

SCENE_TEST(climbs_out_at_a_low_bank_of_any_slope) {
    EACH(double, degrees, 40, 46, 50, 65, 72, 85) {
        testbed_reset(testbed, "%g degrees", *degrees);
        add_slope(testbed, 0, *degrees, 4.5, 30);
        add_box_body(testbed, (BoxBodyDef){{-50, 0, -20}, {50, 4, 20}, .kind = TREAD_KIND_WATER});
        spawn(testbed, xyz(0, 2.65, 1));
        testbed->command.forward = 1;
        run_for(testbed, 5);
        assert_near(testbed->feet.y, 4.5, 2e-3);
    }
}

SCENE_TEST(does_not_climb_a_high_bank) {
    add_pool(testbed, 10, 0.7);
    spawn(testbed, xyz(0, -1, -8));
    testbed->command.forward = 1;
    run_for(testbed, 5);
    assert_int_equal(testbed->walker.gait, TREAD_SWIMMING);
    assert_near(tread_length(testbed->displacement), 0, 1e-4);
}

SCENE_TEST(swims_where_it_looks_but_not_out_of_the_water) {
    add_pool(testbed, 20, 0.5);
    spawn(testbed, xyz(0, -1.35, 30));
    testbed->command.forward = 1;
    EACH(double, pitch, -60, 0, 30) {
        testbed->command.pitch = *pitch * TREAD_DEGREES;
        run_for(testbed, *pitch < 0 ? 3 : 1);
        const TreadVec3 look = {0, sin(testbed->command.pitch), -cos(testbed->command.pitch)};
        assert_vec_near(testbed->velocity, tread_scale(look, 2.5), 1e-6);
    }
    run_for(testbed, 8);
    assert_between(testbed->highest, -1.36, -1.3);
    assert_near(speed_of_last_tick(testbed), 2.5, 1e-3);
    testbed->command = (TreadWalkerCommand){.crouch.held = true};
    run_for(testbed, 1);
    assert_vec_near(testbed->velocity, xyz(0, -2.5, 0), 1e-6);
}

SCENE_TEST(walks_and_jumps_in_knee_deep_water) {
    add_pool(testbed, 0.5, 0.5);
    spawn(testbed, xyz(0, -0.5, 10));
    testbed->command.forward = 1;
    run_for(testbed, 1);
    assert_near(speed_of_last_tick(testbed), 5, 1e-3);
    assert_int_equal(testbed->air_ticks, 0);
    tap_jump(testbed);
    run_until_grounded(testbed, true);
    assert_near(testbed->highest + 0.5, 1.034, 0.005);
}

SCENE_TEST(wades_in_from_a_beach_and_out_again_and_is_carried_by_a_current) {
    add_slope(testbed, 10, 15, 6, 20);
    add_box_body(testbed, (BoxBodyDef){{-50, 0, -20},
                                       {50, 4, 20},
                                       TREAD_KIND_WATER,
                                       .surface_velocity = {0.5, 0, 0}});
    spawn(testbed, xyz(0, 6, -14));
    testbed->command.forward = -1;
    run_until_past(testbed, 5);
    testbed->command.forward = 0;
    run_for(testbed, 3);
    assert_near(testbed->feet.y, 4 - 1.35, 0.01);
    assert_near(testbed->displacement.x * testbed->hz, 0.5, 1e-3);
    testbed->command.forward = 1;
    run_until_past(testbed, -14);
    assert_that(testbed->grounded && !(testbed->events & TREAD_EVENT_MANTLE));
}

/* Runs at a ledge and jumps. Returns whether the walker ends on top of the ledge. */
static bool ends_on_ledge(Testbed *testbed, double height, double reach) {
    testbed->tuning.mantle_reach = reach;
    add_floor(testbed);
    add_box(testbed, xyz(-30, 0, -30), xyz(30, height, -1));
    spawn(testbed, xyz(0, 0, 0));
    testbed->command.forward = 1;
    run_for(testbed, 0.5);
    tap_jump(testbed);
    run_for(testbed, 2);
    assert_that(testbed->grounded);
    return testbed->feet.y > height;
}

SCENE_TEST(mantles_a_ledge_within_reach_and_none_higher) {
    EACH_RATE(hz)
        EACH(double, yaw, 0, 40)
            EACH(double, height, 1.3, 2.1, 2.2, 2.27, 2.4) {
                testbed_reset(testbed, "%g Hz, yaw %g, %g m", *hz, *yaw, *height);
                testbed->hz = *hz;
                testbed->yaw_degrees = *yaw;
                assert_int_equal(ends_on_ledge(testbed, *height, 1.2), *height < 2.233);
                assert_int_equal((testbed->events & TREAD_EVENT_MANTLE) != 0, *height < 2.233);
            }
    testbed_reset(testbed, "off");
    assert_that(!ends_on_ledge(testbed, 1.3, 0));
}

SCENE_TEST(mantles_only_where_there_is_room) {
    EACH(double, room, 1.7, 1.85) {
        testbed_reset(testbed, "an opening %g m high", *room);
        add_box(testbed, xyz(-30, 2.1 + *room, -30), xyz(30, 9, -1));
        assert_int_equal(ends_on_ledge(testbed, 2.1, 1.2), *room > 1.8);
        assert_int_equal((testbed->events & TREAD_EVENT_MANTLE) != 0, *room > 1.8);
    }
    testbed_reset(testbed, "a ledge 0.2 m deep");
    add_box(testbed, xyz(-30, 0, -30), xyz(30, 9, -1.2));
    assert_that(!ends_on_ledge(testbed, 2.1, 1.2) && !(testbed->events & TREAD_EVENT_MANTLE));
}

SCENE_TEST(does_not_mantle_up_a_steep_face) {
    testbed->tuning.mantle_reach = 1.2;
    add_floor(testbed);
    add_slope(testbed, -1, 60, 9, 5);
    spawn(testbed, xyz(0, 0, 0));
    testbed->command.forward = 1;
    for (int i = 0; i < 5; i++) {
        tap_jump(testbed);
        run_for(testbed, 1);
    }
    assert_between(testbed->highest, 1, 1.04);
}
