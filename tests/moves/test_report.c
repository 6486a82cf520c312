/* Tests the report of a step. */
#include "scenes.h"

static TreadReport run_to_landing(Testbed *testbed) {
    TreadReport report;
    do {
        assert_that(testbed->ticks < 10 * testbed->hz);
        report = tick_and_report(testbed);
        assert_that(testbed->grounded || report.land_speed == 0);
    } while (!testbed->grounded);
    return report;
}

SCENE_TEST(a_drop_of_5_m_lands_at_9_9_m_s_at_any_rate) {
    EACH(double, hz, 30, 47, 60, 144, 500) {
        start_on_floor(testbed, *hz);
        spawn(testbed, xyz(0, 5, 0));
        const TreadReport report = run_to_landing(testbed);
        assert_near(report.land_speed, sqrt(98), 0.01);
        assert_int_equal(report.count, 1);
        assert_that(report.collisions[0].is_ground);
        assert_near(report.collisions[0].speed, report.land_speed, 1e-4);
        assert_vec_near(report.collisions[0].point, xyz(0, 0, 0), 1e-4);
        assert_near(tick_and_report(testbed).land_speed, 0, 0);
    }
}

SCENE_TEST(a_landing_on_an_elevator_is_at_the_closing_speed) {
    EACH_RATE(hz)
        EACH(double, speed, 3, -3) {
            testbed_reset(testbed, "%g Hz, %g m/s", *hz, *speed);
            testbed->hz = *hz;
            add_box_body(testbed,
                         (BoxBodyDef){{-2, -1, -2}, {2, 0, 2}, .velocity = {0, *speed, 0}});
            spawn(testbed, xyz(0, 5, 0));
            assert_near(run_to_landing(testbed).land_speed, sqrt(98 + 9), 0.03);
        }
}

SCENE_TEST(the_real_velocity_follows_a_slope_and_a_jump_leaves_the_ground_once) {
    start_on_floor(testbed, 60);
    add_slope(testbed, -1, 30, 9, 5);
    spawn(testbed, xyz(0, 0, 0));
    walk_at(testbed, 5);
    run_for(testbed, 1);
    assert_vec_near(tick_and_report(testbed).velocity, xyz(0, 5 * tan(30 * TREAD_DEGREES), -5),
                    2e-3);
    tread_button_set(&testbed->command.jump, true);
    assert_that(tick_and_report(testbed).has_left_ground);
    assert_that(!tick_and_report(testbed).has_left_ground);
}

SCENE_TEST(a_corner_gives_the_ground_and_each_wall_once_with_its_point_and_speed) {
    EACH_RATE(hz) {
        start_on_floor(testbed, *hz);
        for (int i = -3; i < 3; i++) {
            add_box(testbed, xyz(i, 0, -3), xyz(i + 1, 3, -2));
        }
        add_box(testbed, xyz(3, 0, -3), xyz(4, 3, 3));
        spawn(testbed, xyz(0, 0, 0));
        testbed->yaw_degrees = -30;
        walk_at(testbed, 5);
        TreadReport report;
        do {
            report = tick_and_report(testbed);
        } while (report.count < 2);
        const TreadCollision *wall = &report.collisions[1];
        assert_vec_near(wall->normal, xyz(0, 0, 1), 1e-3);
        assert_near(wall->speed, 5 * cos(30 * TREAD_DEGREES), 5e-3);
        assert_near(wall->point.z, -2, 1e-4);
        assert_near(wall->point.x, testbed->feet.x, 5 / *hz);
        assert_between(wall->point.y, 0.4, 1.41);
        run_for(testbed, 2);
        report = tick_and_report(testbed);
        assert_int_equal(report.count, 3);
        assert_vec_near(tread_add(report.collisions[1].normal, report.collisions[2].normal),
                        xyz(-1, 0, 1), 2e-3);
    }
}

SCENE_TEST(a_glance_in_the_middle_of_a_fast_tick_is_reported) {
    start_on_floor(testbed, 30);
    add_box(testbed, xyz(0.35, 0, -1.6), xyz(1, 3, -1.5));
    spawn(testbed, xyz(0, 0, 0));
    walk_at(testbed, 120);
    const TreadReport report = tick_and_report(testbed);
    assert_between(testbed->feet.z, -4, -3);
    assert_int_equal(report.count, 2);
    assert_vec_near(xyz(report.collisions[1].point.x, 0, report.collisions[1].point.z),
                    xyz(0.35, 0, -1.5), 0.11);
    assert_between(report.collisions[1].speed, 5, 120);
}

SCENE_TEST(a_ceiling_and_a_wall_that_pushes_are_reported) {
    start_on_floor(testbed, 60);
    add_box(testbed, xyz(-9, 2.3, -9), xyz(9, 3, 9));
    const BoxBody *pusher =
        add_box_body(testbed, (BoxBodyDef){{-5, 0, -1}, {-4, 2, 1}, .velocity = {2, 0, 0}});
    spawn(testbed, xyz(0, 0, 0));
    tread_button_set(&testbed->command.jump, true);
    TreadReport report;
    do {
        report = tick_and_report(testbed);
    } while (report.count == 0);
    assert_vec_near(report.collisions[0].point, xyz(0, 2.3, 0), 1e-4);
    assert_near(report.collisions[0].speed, sqrt(4.5 * 4.5 - 9.8), 9.8 / 60);
    run_for(testbed, 2);
    report = tick_and_report(testbed);
    assert_int_equal(report.count, 2);
    assert_int_equal(report.collisions[1].body, pusher->id);
    assert_near(report.collisions[1].speed, 2, 1e-3);
    assert_vec_near(report.velocity, xyz(2, 0, 0), 1e-3);
}

TEST(a_ball_that_is_centred_on_the_capsules_axis_gives_no_normal_of_zero) {
    const TreadWalkerTuning tuning = tread_walker_default_tuning();
    const TreadConvex sphere = tread_sphere(3);
    TreadBody ball = tread_default_body();
    ball.pose.position = xyz(0, 1, 0);
    TreadWorld *world = NULL;
    TreadQuery *query = NULL;
    TreadWalker walker;
    assert_ok(tread_world_create(NULL, &world));
    assert_ok(tread_query_create(tread_world_scene(world), NULL, &query));
    assert_ok(tread_walker_spawn(&walker, &tuning, tread_spawn_at(xyz(0, 0, 0)), query));
    assert_ok(tread_world_add_convex(world, &ball, &sphere, NULL));

    const TreadMoverTuning capsule = tread_walker_capsule(&walker, &tuning);
    TreadHit wall;
    assert_ok(tread_probe_wall(&walker.mover, &capsule, xyz(0, 0, 0), 1, query, &wall));
    assert_that(!wall.found);
    TreadReport report;
    assert_ok(tread_walker_step_and_report(&walker, &tuning, &(TreadWalkerCommand){0}, query,
                                           1.0 / 60, &report));
    assert_int_equal(report.count, 1);
    assert_near(tread_length(report.collisions[0].normal), 1, 1e-6);
    tread_query_destroy(query);
    tread_world_destroy(world);
}
