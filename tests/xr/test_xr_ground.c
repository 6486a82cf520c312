/* Tests the XR rig on stairs, slopes and moving platforms, and its view there. */
#include "support/scene/xr_fixture.h"

/* Adds ten steps of 0.18 by 0.28 m from z = -1 up to a landing, and spawns the rig below them. */
static void spawn_below_stairs(XrFixture *player) {
    add_floor(player->testbed);
    for (int i = 0; i < 10; i++) {
        add_box(player->testbed, xyz(-2, 0.18 * i, -9), xyz(2, 0.18 * (i + 1), -1 - 0.28 * i));
    }
    spawn_rig(player, xyz(0, 0, 0));
}

static const BoxBody *spawn_on_platform(XrFixture *player, BoxBodyDef def, double x) {
    def.min = xyz(-6, -0.2, -6);
    def.max = xyz(6, 0, 6);
    const BoxBody *platform = add_box_body(player->testbed, def);
    spawn_rig(player, xyz(x, 0, 0));
    return platform;
}

SCENE_TEST(takes_stairs_by_the_stick_and_by_walking_in_the_room) {
    EACH_XR_FIXTURE(player, testbed) {
        spawn_below_stairs(player);
        player->command.forward = 1;
        xr_run(player, 2.5);
        assert_near(player->origin.y, 1.8, 2e-3);
        assert_between(player->feet.z, -5.001, -5 * 0.95);
        player->command.forward = 0;
        walk_in_room(player, xyz(0, EYE_HEIGHT, 5));
        assert_near(player->origin.y, 0, 2e-3);
        walk_in_room(player, xyz(0, EYE_HEIGHT, 0));
        assert_near(player->origin.y, 1.8, 2e-3);
        assert_int_equal(player->air_ticks, 0);
        assert_int_equal(player->halts, 0);
        assert_int_equal(player->events & ~(uint32_t)TREAD_EVENT_HIT, TREAD_EVENT_STEP);
        assert_near(player->max_fade, 0, 0);
    }
}

SCENE_TEST(climbs_a_step_up_to_the_limit_by_either_means) {
    EACH(double, height, 0.34, 0.37)
        EACH(double, stick, 0, 1)
            EACH_XR_FIXTURE(player, testbed) {
                add_floor(testbed);
                add_box(testbed, xyz(-9, 0, -9), xyz(9, *height, -0.3));
                spawn_rig(player, xyz(0, 0, 0));
                player->command.forward = *stick;
                walk_in_room(player, xyz(0.5 * *stick, EYE_HEIGHT, -0.6 * (1 - *stick)));
                assert_near(player->origin.y, *height < 0.35 ? *height : 0, 2e-3);
            }
}

/* Returns the drawn origin's largest vertical move in one frame, up the stairs and down again. */
static double worst_jolt(Testbed *testbed, double hz, double step_rate) {
    XrFixture player = xr_fixture(testbed, hz);
    player.tuning.step_rate = step_rate;
    spawn_below_stairs(&player);
    double worst = 0;
    double height = player.origin.y;
    for (int frame = 0; frame < 90 * 7; frame++) {
        player.command.forward = frame < 225 ? 1 : -1;
        xr_frame(&player, 1.0 / 90);
        worst = fmax(worst, fabs(drawn_at(&player, xyz(0, 0, 0)).y - height));
        height = drawn_at(&player, xyz(0, 0, 0)).y;
    }
    assert_near(height, player.origin.y, 1e-4);
    return worst;
}

SCENE_TEST(the_view_glides_over_steps) {
    EACH_RATE(hz) {
        /* A ramp as steep as the stairs would give 0.0143 m. */
        assert_between(worst_jolt(testbed, *hz, 10), 0.0143, 0.025);
        assert_that(worst_jolt(testbed, *hz, 1000) > 0.03);
    }
}

SCENE_TEST(walks_a_slope_rests_on_it_and_is_stopped_by_a_steep_one) {
    EACH(double, degrees, 44, 60)
        EACH_XR_FIXTURE(player, testbed) {
            add_floor(testbed);
            add_slope(testbed, -1, *degrees, 9, 5);
            spawn_rig(player, xyz(0, 0, 0));
            player->command.forward = 1;
            xr_run(player, 1.5);
            player->command.forward = 0;
            const TreadVec3 origin = player->origin;
            xr_run(player, 1);
            assert_that(same_bits(player->origin, origin));
            assert_near(origin.y, *degrees < 45 ? 2.01 : 0, *degrees < 45 ? 0.01 : 2e-3);
            assert_int_equal(player->air_ticks, 0);
        }
}

SCENE_TEST(falls_from_a_ledge_that_the_player_walks_off_for_real) {
    EACH_XR_FIXTURE(player, testbed) {
        add_floor(testbed);
        add_box(testbed, xyz(-9, 0, -0.5), xyz(9, 2, 9));
        spawn_rig(player, xyz(0, 2, 0));
        walk_in_room(player, xyz(0, EYE_HEIGHT, -1.15));
        xr_run(player, 1);
        assert_vec_near(player->origin, xyz(0, 0, 0), 0.03);
        assert_that(player->events & TREAD_EVENT_LAND);
        assert_near(player->max_vignette, 0, 0);
    }
}

SCENE_TEST(a_platform_carries_the_room_with_or_without_focus) {
    EACH(bool, has_focus, true, false)
        EACH_XR_FIXTURE(player, testbed) {
            const BoxBody *platform = spawn_on_platform(
                player, (BoxBodyDef){.velocity = {6, 2, 0}, .reverse_after = 1}, 0);
            const TreadVec3 spot = box_body_local_point(platform, 0, player->origin);
            player->command.has_focus = *has_focus;
            for (int i = 0; i < 2.5 * *hz; i++) {
                xr_tick(player);
                assert_vec_near(box_body_local_point(platform, testbed->time, player->origin), spot,
                                1e-3);
            }
            assert_near(player->origin.x, 3, 0.01);
            assert_int_equal(player->air_ticks, 0);
            assert_near(player->max_vignette, 0, 0);
        }
}

SCENE_TEST(a_jump_keeps_a_platforms_speed_until_focus_is_lost) {
    EACH_XR_FIXTURE(player, testbed) {
        player->tuning.jump_speed = 4.5;
        const BoxBody *platform = spawn_on_platform(player, (BoxBodyDef){.velocity = {4, 0, 0}}, 0);
        press_once(player, &player->command.jump);
        xr_run(player, 1.2);
        assert_near(xz_length(box_body_local_point(platform, testbed->time, player->feet)), 0,
                    0.05);
        press_once(player, &player->command.jump);
        xr_run(player, 0.3);
        const TreadVec3 origin = player->origin;
        player->command.has_focus = false;
        xr_run(player, 0.3);
        assert_that(same_bits(player->origin, origin));
    }
}

SCENE_TEST(keeps_its_spot_on_a_turntable_and_can_turn_with_it) {
    EACH(double, turns, 0, 1) {
        XrFixture player = xr_fixture(testbed, 50);
        player.tuning.turn_with_ground = *turns;
        head_of(&player)->position.x = 1.5;
        const BoxBody *table =
            spawn_on_platform(&player, (BoxBodyDef){.angular_velocity = {0, 1, 0}}, 3);
        xr_run(&player, 10);
        const TreadVec3 eyes = box_body_local_point(table, testbed->time, player.eyes);
        assert_near(xz_length(tread_sub(eyes, xyz(3, 0, 0))), 0, 1e-3);
        assert_near(remainder(player.yaw_degrees - *turns * 10 / TREAD_DEGREES, 360), 0, 1e-3);
    }
}

SCENE_TEST(teleports_onto_a_moving_platform_and_rides_it) {
    EACH_XR_FIXTURE(player, testbed) {
        add_floor(testbed);
        const BoxBody *platform =
            add_box_body(testbed, (BoxBodyDef){{-6, 0.4, -9}, {6, 0.5, -2}, .velocity = {3, 0, 0}});
        spawn_rig(player, xyz(0, 0, 0));
        press_once(player, &player->command.teleport);
        const TreadVec3 spot = box_body_local_point(platform, testbed->time, player->origin);
        xr_run(player, 1);
        assert_vec_near(box_body_local_point(platform, testbed->time, player->origin), spot, 1e-3);
        assert_near(player->origin.y, 0.5, 2e-3);
        assert_int_equal(player->events, TREAD_EVENT_TELEPORT);
    }
}

SCENE_TEST(a_moving_wall_pushes_the_room_with_the_body_and_then_crushes) {
    EACH_XR_FIXTURE(player, testbed) {
        add_floor(testbed);
        add_box(testbed, xyz(2, 0, -9), xyz(3, 3, 9));
        add_box_body(testbed, (BoxBodyDef){{-2, 0.01, -9}, {-1, 3, 9}, .velocity = {1, 0, 0}});
        spawn_rig(player, xyz(0, 0, 0));
        xr_run(player, 2);
        assert_vec_near(player->origin, xyz(1.2, 0, 0), 2e-3);
        assert_near(player->max_fade, 0, 0);
        testbed->may_be_crushed = true;
        xr_run(player, 0.7);
        assert_that(player->rig.events & TREAD_EVENT_CRUSH);
        assert_near(player->feet.x, 1.8, 0.01);
    }
}

SCENE_TEST(senses_a_volume_that_it_walks_through_and_not_one_that_it_teleports_past) {
    XrFixture player = xr_fixture(testbed, 60);
    add_floor(testbed);
    add_box_body(testbed, (BoxBodyDef){{-9, 0, -2}, {9, 9, -1}, .kind = TREAD_KIND_SENSOR});
    spawn_rig(&player, xyz(0, 0, 0));
    press_once(&player, &player.command.teleport);
    assert_int_equal(player.events, TREAD_EVENT_TELEPORT);
    walk_in_room(&player, xyz(0, EYE_HEIGHT, 5));
    assert_int_equal(player.events, TREAD_EVENT_TELEPORT | TREAD_EVENT_ENTER | TREAD_EVENT_LEAVE);
}

SCENE_TEST(the_origin_moves_evenly_on_a_faster_display_and_through_a_snap) {
    EACH(double, hz, 50, 30, 144)
        EACH(double, unevenness, 0, 0.5) {
            XrFixture player = xr_fixture(testbed, *hz);
            spawn_on_platform(&player, (BoxBodyDef){.velocity = {1, 0, 0}}, 0);
            player.command.forward = 1;
            xr_frame(&player, 0.1);
            for (int frame = 0; frame < 180; frame++) {
                const double seconds =
                    (1 + random_between(&testbed->random, -1, 1) * *unevenness) / 90;
                const TreadVec3 from = drawn_at(&player, xyz(0, 0, 0));
                /* The head turns back as the room snaps, so the direction of walking stays the
                 * same. */
                player.command.turn = frame >= 90;
                head_of(&player)->rotation = pointing(frame >= 90 ? 30 : 0, 0);
                xr_frame(&player, seconds);
                const TreadVec3 displacement = tread_sub(drawn_at(&player, xyz(0, 0, 0)), from);
                assert_vec_near(tread_scale(displacement, 1 / seconds), xyz(1, 0, -2), 0.02);
                const TreadVec3 right =
                    tread_sub(drawn_at(&player, xyz(1, 0, 0)), tread_add(from, displacement));
                assert_near(right.z, 0.5 * player.snaps, 1e-6);
            }
            assert_int_equal(player.snaps, 1);
        }
}

SCENE_TEST(a_smooth_turn_is_even_on_a_faster_display) {
    XrFixture player = xr_fixture(testbed, 50);
    player.tuning.smooth_turn_degrees = 180;
    spawn_on_platform(&player, (BoxBodyDef){0}, 0);
    player.command.turn = 1;
    xr_frame(&player, 0.1);
    for (int frame = 0; frame < 270; frame++) {
        const TreadVec3 from = drawn_at(&player, xyz(1, 0, 0));
        xr_frame(&player, 1.0 / 90);
        const double sine = tread_cross(from, drawn_at(&player, xyz(1, 0, 0))).y;
        assert_near(asin(sine) / TREAD_DEGREES, -2, 0.02);
    }
}

SCENE_TEST(the_vignette_follows_the_sticks_and_ends_exactly) {
    EACH_XR_FIXTURE(player, testbed) {
        player->tuning.vignette_strength = 0.8;
        add_floor(testbed);
        add_box(testbed, xyz(-9, 0, -3), xyz(9, 3, -2));
        spawn_rig(player, xyz(0, 0, 0));
        player->command.forward = 0.5;
        xr_run(player, 0.5);
        assert_near(player->view.vignette, 0.4, 1e-6);
        player->command.forward = 1;
        xr_tick(player);
        assert_near(player->view.vignette, 0.4 + 0.8 / 0.2 / *hz, 1e-6);
        xr_run(player, 1);
        assert_near(player->max_vignette, 0.8, 1e-6);
        /* The wall holds the rig still, so the vignette has gone. */
        assert_near(player->view.vignette, 0, 1e-3);

        player->command.forward = 0;
        player->command.turn = 1;
        xr_tick(player);
        assert_near(player->view.vignette, 0.8, 0);
        xr_run(player, 0.25);
        assert_near(player->view.vignette, 0, 0);
        player->tuning.smooth_turn_degrees = 90;
        player->command.turn = 0;
        xr_tick(player);
        player->command.turn = -0.5;
        xr_run(player, 0.5);
        assert_near(player->view.vignette, 0.4, 1e-6);
    }
}
