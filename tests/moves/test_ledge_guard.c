/* Tests the ledge guard. */
#include "scenes.h"
#include "support/random/crowd.h"

static void start_on_block(Testbed *testbed, double hz, double height) {
    start_on_floor(testbed, hz);
    describe_case("%g Hz, %g m high", hz, height);
    testbed->tuning.ledge_guard = 0.5;
    add_box(testbed, xyz(-2, 0, -2), xyz(20, height, 2));
    spawn(testbed, xyz(0, height, 0));
    testbed->command.forward = 1;
}

SCENE_TEST(a_drop_over_the_limit_is_not_walked_off_and_a_lower_one_is) {
    EACH_RATE(hz)
        EACH(double, height, 0.48, 0.52, 9)
            EACH(double, speed, 0.7, 20) {
                start_on_block(testbed, *hz, *height);
                walk_at(testbed, *speed);
                run_for(testbed, 2.6 / *speed + 0.5);
                assert_near(testbed->feet.y, *height < 0.5 ? 0 : *height, 0.03);
                if (*height > 0.5) {
                    assert_int_equal(testbed->air_ticks, 0);
                    assert_between(testbed->feet.z, -2.15, -2.1);
                    assert_between(tread_length(testbed->displacement), 0, 1e-4);
                }
            }
}

SCENE_TEST(the_walker_slides_along_the_edge_into_a_corner_and_may_jump_off) {
    EACH_RATE(hz)
        EACH(int, flat_foot, 0, 1) {
            start_on_block(testbed, *hz, 3);
            testbed->tuning.flat_foot = *flat_foot;
            testbed->yaw_degrees = -60;
            run_for(testbed, 1.5);
            while (testbed->feet.x < 19) {
                tick(testbed);
                assert_near(speed_of_last_tick(testbed), 5 * sin(60 * TREAD_DEGREES), 0.05);
            }
            run_for(testbed, 1);
            assert_vec_near(testbed->feet, xyz(20.1, 3, -2.1), 0.1);
            assert_int_equal(testbed->air_ticks, 0);
            tap_jump(testbed);
            run_for(testbed, 2);
            assert_near(testbed->feet.y, 0, 0.002);
        }
}

SCENE_TEST(stairs_a_ramp_and_a_crack_are_walked_at_full_speed) {
    EACH(double, hz, 30, 144) {
        start_on_floor(testbed, *hz);
        testbed->tuning.ledge_guard = 0.5;
        add_stairs(testbed, 10);
        add_box(testbed, xyz(-3, 0, -10), xyz(3, 1.8, -8.72));
        add_slope(testbed, -10, 44, 5, 3);
        spawn(testbed, xyz(0, 0, 0));
        add_prism(testbed, (TreadVec3[]){{-3, 0, -10}, {-3, 1.8, -10}, {-3, 1.8, -11.87}}, 3,
                  xyz(6, 0, 0));
        EACH(double, end, -16, 0) {
            testbed->yaw_degrees = *end < 0 ? 0 : 180;
            walk_at(testbed, 8);
            const int start = testbed->ticks;
            run_until_past(testbed, *end);
            assert_near((testbed->ticks - start) / *hz, 2, 0.1);
        }
    }
}

SCENE_TEST(a_narrow_lower_ledge_is_not_overshot_and_knockback_is_not_guarded) {
    EACH_RATE(hz) {
        start_on_block(testbed, *hz, 3);
        add_box(testbed, xyz(-2, 0, -2.7), xyz(2, 2.55, -2));
        walk_at(testbed, 8);
        run_for(testbed, 1.5);
        assert_vec_near(testbed->feet, xyz(0, 2.55, -2.83), 0.04);
        testbed->tuning.acceleration = 40;
        testbed->command.forward = 0;
        push(testbed, xyz(0, 0, -8));
        run_for(testbed, 1.5);
        assert_near(testbed->feet.y, 0, 0.002);
    }
}

SCENE_TEST(the_edge_of_a_turning_one_way_platform_is_guarded) {
    EACH(TreadKind, kind, TREAD_KIND_SOLID, TREAD_KIND_ONE_WAY) {
        testbed_reset(testbed, "kind %d", *kind);
        testbed->tuning.ledge_guard = 0.5;
        add_box_body(
            testbed,
            (BoxBodyDef){
                {-2, -0.2, -2}, {2, 0, 2}, *kind, {3, 0, 0}, .angular_velocity = {0, 1, 0}});
        spawn(testbed, xyz(0, 0, 0));
        testbed->command.forward = 1;
        run_for(testbed, 7);
        assert_int_equal(testbed->air_ticks, 0);
    }
}

TEST(none_of_20_walkers_is_jostled_off_a_bridge) {
    EACH(double, hz, 30, 60, 144) {
        static Crowd crowd;
        crowd = (Crowd){0};
        assert_ok(tread_world_create(NULL, &crowd.world));
        assert_ok(tread_query_create(tread_world_scene(crowd.world), NULL, &crowd.query));
        const TreadConvex bridge = tread_box(xyz(2, 1, 12));
        TreadBody body = tread_default_body();
        body.pose.position.y = -0.5;
        assert_ok(tread_world_add_convex(crowd.world, &body, &bridge, NULL));
        Random random = {(uint64_t)environment_number("TREAD_SEED", 1)};
        for (int i = 0; i < 20; i++) {
            RandomWalker *member = crowd_add(&crowd, xyz(i % 2 - 0.5, 0, 0.45 * (i - 10)));
            member->tuning.ledge_guard = 0.5;
            member->tuning.mass = i % 7 == 0 ? 900 : 70;
            member->command.forward = 1;
        }
        for (int ticks = 0; ticks < 20 * *hz; ticks++) {
            crowd_tick(&crowd, 1 / *hz);
            for (RandomWalker *member = crowd.members; member < crowd.members + 20; member++) {
                describe_case("%g Hz, tick %d, walker %d", *hz, ticks,
                              (int)(member - crowd.members));
                assert_that(member->walker.mover.ground.touching);
                if (random_chance(&random, 1 / *hz)) {
                    member->command.yaw = random_between(&random, -TREAD_PI, TREAD_PI);
                }
            }
        }
        tread_query_destroy(crowd.query);
        tread_world_destroy(crowd.world);
    }
}
