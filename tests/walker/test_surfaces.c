/* Tests knockback, jump pads, conveyors, ice, one-way platforms and the flat foot. */
#include "support/scene/testbed.h"

SCENE_TEST(a_knockback_fades_no_faster_than_the_acceleration_allows) {
    EACH_RATE(hz) {
        testbed_reset(testbed, "%g Hz", *hz);
        testbed->hz = *hz;
        add_floor(testbed);
        spawn(testbed, xyz(0, 0, 0));
        push(testbed, xyz(6, 0, 8));
        run_for(testbed, 1);
        assert_near(xz_length(testbed->feet), 1.25, 1e-3);
        assert_int_equal(testbed->air_ticks, 0);
    }
}

SCENE_TEST(a_jump_pad_is_not_snapped_back_cut_short_or_undone_by_a_jump) {
    EACH_RATE(hz) {
        testbed_reset(testbed, "%g Hz", *hz);
        testbed->hz = *hz;
        testbed->tuning.jump_cut = 0.5;
        add_floor(testbed);
        spawn(testbed, xyz(0, 0, 0));
        tick(testbed);
        push(testbed, xyz(0, 12, 0));
        tap_jump(testbed);
        run_until_grounded(testbed, true);
        assert_near(testbed->highest, 7.35, 0.005);
        assert_int_equal(testbed->jumps, 0);
    }
}

SCENE_TEST(a_conveyor_adds_its_speed_to_standing_jumping_and_walking) {
    EACH_RATE(hz) {
        testbed_reset(testbed, "%g Hz", *hz);
        testbed->hz = *hz;
        add_box_body(testbed,
                     (BoxBodyDef){{-2, -1, -40}, {2, 0, 2}, .surface_velocity = {0, 0, -2}});
        spawn(testbed, xyz(0, 0, 0));
        run_for(testbed, 1);
        assert_vec_near(testbed->feet, xyz(0, 0.001, -2), 1e-3);
        tap_jump(testbed);
        run_for(testbed, 0.5);
        assert_near(speed_of_last_tick(testbed), 2, 1e-3);
        testbed->command.forward = 1;
        run_for(testbed, 1.5);
        assert_near(speed_of_last_tick(testbed), 7, 1e-3);
    }
}

SCENE_TEST(a_conveyor_holds_it_against_a_wall_and_delivers_it_over_its_end) {
    add_wall(testbed, -3, -2, 0, -2);
    add_box(testbed, xyz(-9, -2, -9), xyz(9, -1, 9));
    add_box_body(testbed, (BoxBodyDef){{-2, -1, -4}, {2, 0, 2}, .surface_velocity = {0, 0, -2}});
    spawn(testbed, xyz(-1, 0, 0));
    run_for(testbed, 2);
    assert_near(tread_length(testbed->displacement), 0, 1e-4);
    spawn(testbed, xyz(1, 0, 0));
    run_for(testbed, 4);
    assert_near(testbed->feet.y, -1, 2e-3);
    assert_near(tread_length(testbed->displacement), 0, 0);
}

SCENE_TEST(a_conveyor_with_a_vertical_side_lifts_nothing_that_steps_onto_it) {
    add_floor(testbed);
    add_box_body(testbed, (BoxBodyDef){{-2, 0, -2},
                                       {2, 0.3, -1},
                                       .angular_velocity = {1e-9, 0, 0},
                                       .surface_velocity = {0, 0, 2}});
    spawn(testbed, xyz(0, 0, 0));
    testbed->command.forward = 1;
    run_for(testbed, 1);
    assert_near(testbed->highest, 0.3, 2e-3);
}

SCENE_TEST(stops_from_5_metres_a_second_in_about_3_metres_on_ice) {
    EACH_RATE(hz) {
        testbed_reset(testbed, "%g Hz", *hz);
        testbed->hz = *hz;
        add_box_body(testbed, (BoxBodyDef){{-2, -1, -40}, {2, 0, 2}, .grip = 0.1});
        spawn(testbed, xyz(0, 0, 0));
        push(testbed, xyz(0, 0, -5));
        run_for(testbed, 2);
        assert_near(testbed->feet.z, -3.125, 1e-3);
    }
}

static BoxBodyDef one_way(double top, double thickness) {
    return (BoxBodyDef){{-2, top - thickness, -2}, {2, top, 2}, .kind = TREAD_KIND_ONE_WAY};
}

static void drop_through(Testbed *testbed) {
    testbed->command.crouch.held = true;
    tap_jump(testbed);
    testbed->command.crouch.held = false;
}

SCENE_TEST(jumps_through_a_one_way_platform_lands_on_it_and_drops_through) {
    EACH_RATE(hz)
        EACH(double, thickness, 0, 0.1, 0.6) {
            testbed_reset(testbed, "%g Hz, %g m thick", *hz, *thickness);
            testbed->hz = *hz;
            add_floor(testbed);
            add_box_body(testbed, one_way(0.8, fmax(*thickness, 1e-5)));
            spawn(testbed, xyz(0, 0, 3));
            testbed->command.forward = 1;
            run_until_past(testbed, 1);
            assert_near(testbed->highest, 0, 2e-3);
            testbed->command.forward = 0;
            tap_jump(testbed);
            run_for(testbed, 1.5);
            assert_near(testbed->highest, 1.034, 0.005);
            assert_near(testbed->feet.y, 0.8, 2e-3);
            assert_that(testbed->grounded && testbed->walker.mover.memory.on_one_way);
            drop_through(testbed);
            run_for(testbed, 1);
            assert_near(testbed->feet.y, 0, 2e-3);
            assert_int_equal(testbed->jumps, 1);
            assert_that(!(testbed->events & TREAD_EVENT_HIT));
        }
}

SCENE_TEST(spawns_on_a_one_way_platform_and_drops_through_one_that_sinks) {
    EACH_RATE(hz)
        EACH(double, speed, 0, -4, -30) {
            testbed_reset(testbed, "%g Hz, %g m/s", *hz, *speed);
            testbed->hz = *hz;
            BoxBodyDef elevator = one_way(3, 0.1);
            elevator.velocity = xyz(0, *speed, 0);
            const BoxBody *box_body = add_box_body(testbed, elevator);
            spawn(testbed, xyz(0, 3, 0));
            run_for(testbed, 0.2);
            tap_jump(testbed);
            run_until_grounded(testbed, true);
            tick(testbed);
            drop_through(testbed);
            run_for(testbed, 0.5);
            assert_between(feet_on(testbed, box_body).y, -2, -1);
        }
}

SCENE_TEST(spawns_under_a_one_way_platform_whatever_the_slope_limit) {
    EACH(double, limit, 45, 70, 85) {
        testbed_reset(testbed, "%g degrees", *limit);
        testbed->tuning.max_slope_degrees = *limit;
        add_floor(testbed);
        add_box_body(testbed, one_way(0.9, 0.1));
        spawn(testbed, xyz(0, 0, 0));
        assert_near(testbed->feet.y, 0, 2e-3);
    }
}

SCENE_TEST(a_jump_that_ends_inside_a_one_way_platform_falls_back) {
    add_floor(testbed);
    add_box_body(testbed, one_way(1.2, 0.5));
    spawn(testbed, xyz(0, 0, 0));
    tap_jump(testbed);
    run_until_grounded(testbed, true);
    assert_near(testbed->feet.y, 0, 2e-3);
}

SCENE_TEST(climbs_a_stack_of_one_way_platforms_and_no_fall_passes_one) {
    add_floor(testbed);
    for (int i = 1; i <= 4; i++) {
        add_box_body(testbed, one_way(0.9 * i, 0.1));
    }
    spawn(testbed, xyz(0, 0, 0));
    for (int i = 1; i <= 4; i++) {
        tap_jump(testbed);
        run_until_grounded(testbed, true);
        assert_near(testbed->feet.y, 0.9 * i, 2e-3);
    }
    spawn(testbed, xyz(0, 30, 0));
    push(testbed, xyz(0, -500, 0));
    run_until_grounded(testbed, true);
    assert_near(testbed->feet.y, 3.6, 2e-3);
}

SCENE_TEST(walks_between_solid_ground_and_one_way_platforms_as_on_steps) {
    EACH(double, top, -0.3, 0, 0.3) {
        testbed_reset(testbed, "a platform at %g", *top);
        add_box(testbed, xyz(-2, -1, 2), xyz(2, 0, 5));
        add_box(testbed, xyz(-2, -1, -9), xyz(2, 0, -2));
        add_box_body(testbed, one_way(*top, 0.1));
        spawn(testbed, xyz(0, 0, 4));
        walk_at(testbed, 5);
        while (testbed->feet.z > -4) {
            tick(testbed);
            assert_near(speed_of_last_tick(testbed), 5, 0.05);
            assert_that(fabs(testbed->feet.z) > 1 || fabs(testbed->feet.y - *top) < 2e-3);
        }
        assert_int_equal(testbed->air_ticks, 0);
    }
}

SCENE_TEST(a_one_way_elevator_catches_it_from_below_and_can_be_dropped_through) {
    EACH_RATE(hz)
        EACH(double, speed, 2, 40) {
            testbed_reset(testbed, "%g Hz, %g m/s", *hz, *speed);
            testbed->hz = *hz;
            BoxBodyDef elevator = one_way(0, 0.1);
            elevator.velocity = xyz(0, *speed, 0);
            const BoxBody *box_body = add_box_body(testbed, elevator);
            spawn(testbed, xyz(0, 2, 0));
            push(testbed, xyz(0, 1, 0));
            run_for(testbed, 1);
            assert_that(testbed->grounded);
            assert_near(feet_on(testbed, box_body).y, 0.05, 2e-3);
            drop_through(testbed);
            run_for(testbed, 0.5);
            assert_between(feet_on(testbed, box_body).y, -2, -1);
        }
}

/* Adds a ledge at z = 0, whose top edge is cut back by `bevel`. */
static void add_ledge(Testbed *testbed, double height, double bevel) {
    const TreadVec3 outline[] = {
        {-3, 0, 5}, {-3, 0, 0}, {-3, height - bevel, 0}, {-3, height, bevel}, {-3, height, 5}};
    add_floor(testbed);
    add_prism(testbed, outline, 5, xyz(6, 0, 0));
}

SCENE_TEST(a_flat_foot_keeps_its_height_past_a_ledge) {
    EACH(double, height, 0.3, 2)
        EACH(double, bevel, 1e-4, 0.03) {
            testbed_reset(testbed, "%g m high, a bevel of %g", *height, *bevel);
            testbed->tuning.flat_foot = 1;
            add_ledge(testbed, *height, *bevel);
            spawn(testbed, xyz(0, *height, 1));
            walk_at(testbed, 0.5);
            run_until_past(testbed, -0.3);
            testbed->command.forward = 0;
            run_for(testbed, 2);
            assert_near(testbed->lowest, *height, 0.01);
            assert_near(testbed->highest, *height, 0.01);
            assert_int_equal(testbed->air_ticks, 0);
            testbed->command.forward = 1;
            run_for(testbed, 2);
            assert_near(testbed->feet.y, 0, 2e-3);
        }
}

SCENE_TEST(a_flat_foot_has_the_same_limits) {
    EACH(double, height, 0.34, 0.37) {
        testbed_reset(testbed, "a step of %g", *height);
        testbed->tuning.flat_foot = 1;
        add_floor(testbed);
        add_box(testbed, xyz(-3, 0, -30), xyz(3, *height, -1));
        spawn(testbed, xyz(0, 0, 0));
        walk_at(testbed, 3);
        run_for(testbed, 1);
        assert_near(testbed->feet.y, *height < 0.35 ? *height : 0, 2e-3);
    }
    testbed_reset(testbed, "a wall of stacked boxes, and a crest");
    testbed->tuning.flat_foot = 1;
    add_floor(testbed);
    add_box(testbed, xyz(1, 0, -1), xyz(2, 0.3, 1));
    add_box(testbed, xyz(1, 0.3, -1), xyz(2, 3, 1));
    add_slope(testbed, -3, 30, 1, 20);
    spawn(testbed, xyz(0, 0, 0));
    testbed->command.right = 1;
    run_for(testbed, 1);
    assert_near(testbed->highest, 0, 2e-3);
    testbed->command = (TreadWalkerCommand){.forward = 1};
    run_for(testbed, 2);
    assert_near(testbed->highest, 1, 2e-3);
    assert_that(!(testbed->events & TREAD_EVENT_STEP));
}

/* Adds three one-way platforms as one mesh, a metre above each other. Each is a sheet or a closed
 * slab. */
static TreadMesh *add_stacked_platforms(TreadWorld *world, float thickness) {
    static const int QUADS[6][4] = {{2, 3, 7, 6}, {0, 1, 5, 4}, {0, 1, 3, 2},
                                    {4, 5, 7, 6}, {0, 2, 6, 4}, {1, 3, 7, 5}};
    float vertices[3][8][3];
    uint16_t indices[3 * 6 * 6];
    uint32_t count = 0;
    for (unsigned level = 0; level < 3; level++) {
        for (unsigned i = 0; i < 8; i++) {
            vertices[level][i][0] = i & 1U ? 2 : -2;
            vertices[level][i][1] = (float)level - (i & 2U ? 0 : thickness);
            vertices[level][i][2] = i & 4U ? 2 : -2;
        }
        for (int corner = 0; corner < (thickness > 0 ? 36 : 6); corner++) {
            indices[count++] = (uint16_t)(8 * (int)level +
                                          QUADS[corner / 6][(int[]){0, 1, 2, 0, 2, 3}[corner % 6]]);
        }
    }
    const TreadTriangles triangles = {
        .vertices = vertices[0][0], .vertex_count = 24, .indices16 = indices, .index_count = count};
    TreadBody body = tread_default_body();
    TreadMesh *mesh = NULL;
    body.kind = TREAD_KIND_ONE_WAY;
    assert_ok(tread_mesh_create(&triangles, NULL, &mesh));
    assert_ok(tread_world_add_mesh(world, &body, mesh, xyz(1, 1, 1), NULL));
    return mesh;
}

TEST(jumps_up_one_way_platforms_that_are_stacked_in_one_mesh) {
    EACH(float, thickness, 0, 0.1F, 0.6F) {
        describe_case("%g m thick", (double)*thickness);
        TreadWorld *world = NULL;
        TreadQuery *query = NULL;
        assert_ok(tread_world_create(NULL, &world));
        TreadMesh *mesh = add_stacked_platforms(world, *thickness);
        assert_ok(tread_query_create(tread_world_scene(world), NULL, &query));
        TreadWalkerTuning tuning = tread_walker_default_tuning();
        TreadWalker walker;
        assert_ok(tread_walker_spawn(&walker, &tuning, tread_spawn_at(xyz(0, 0.2, 0)), query));
        /* The first jump ends inside the thickest slab, and must not land on its underside. */
        const double speeds[] = {3.4, 4.6, 4.6};
        for (int jump = 0; jump < 3; jump++) {
            tuning.jump_speed = speeds[jump];
            for (int i = 0; i < 90; i++) {
                assert_ok(tread_walker_step(&walker, &tuning,
                                            &(TreadWalkerCommand){.jump.held = i == 20}, query,
                                            1.0 / 60));
            }
            assert_near(walker.mover.position.y, jump + 0.001, 1e-4);
        }
        tread_query_destroy(query);
        tread_world_destroy(world);
        tread_mesh_destroy(mesh);
    }
}
