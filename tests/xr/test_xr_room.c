/* Tests the XR rig with a player who moves in the real room: walking, leaning, ducking and
 * sitting. */
#include "support/scene/xr_fixture.h"

static TreadVec3 standing_at(double x, double z) { return xyz(x, EYE_HEIGHT, z); }

/* The wall's face is at z = -1. */
static void spawn_before_wall(XrFixture *player, double thickness) {
    add_floor(player->testbed);
    add_box(player->testbed, xyz(-9, 0, -1 - thickness), xyz(9, 3, -1));
    spawn_rig(player, xyz(0, 0, 0));
}

/* The table is 0.8 m high, and the body just touches it. */
static void spawn_at_table(XrFixture *player) {
    add_floor(player->testbed);
    add_box(player->testbed, xyz(-9, 0, -3), xyz(9, 0.8, -0.2));
    spawn_rig(player, xyz(0, 0, 0.001));
}

/* The beam's underside is 1.3 m up, from z = -1 to z = -2. */
static void spawn_before_beam(XrFixture *player) {
    add_floor(player->testbed);
    add_box(player->testbed, xyz(-9, 1.3, -2), xyz(9, 2.5, -1));
    spawn_rig(player, xyz(0, 0, 0));
}

SCENE_TEST(the_body_follows_a_walk_in_the_room_and_the_origin_stays) {
    EACH_XR_FIXTURE(player, testbed) {
        spawn_before_wall(player, 1);
        const TreadVec3 origin = player->origin;
        walk_in_room(player, standing_at(0.6, 0.8));
        assert_vec_near(player->feet, xyz(0.6, origin.y, 0.8), 1e-4);
        assert_near(xz_length(tread_sub(player->origin, origin)), 0, 1e-8);
        assert_near(player->origin.y, origin.y, 1e-4);
        assert_near(tread_length(player->velocity), 0, 1e-9);
        assert_near(player->rig.motion.ground_distance, 1, 1e-4);
        assert_near(player->rig.motion.height, EYE_HEIGHT, 1e-9);
        assert_near(player->max_vignette + player->max_fade, 0, 0);
    }
}

SCENE_TEST(the_body_stays_behind_a_head_that_goes_through_a_wall) {
    EACH(double, thickness, 0.01, 2)
        EACH_XR_FIXTURE(player, testbed) {
            spawn_before_wall(player, *thickness);
            walk_in_room(player, standing_at(0, -0.89));
            assert_near(player->max_fade, 0, 0);
            walk_in_room(player, standing_at(0, -0.925));
            assert_near(player->view.fade, 0.5, 0.01);
            walk_in_room(player, standing_at(0, -0.955));
            assert_near(player->view.fade, 1, 0);
            EACH(double, z, -1.005, -1.3, -2.5, -1.3) {
                walk_in_room(player, standing_at(0, *z));
                assert_int_equal(player->rig.halts, TREAD_XR_BLOCKED);
                assert_near(player->view.fade, 1, 0);
                assert_near(player->feet.z, -0.8, 1e-3);
                assert_near(xz_length(player->origin), 0, 1e-6);
            }
        }
}

SCENE_TEST(blocked_sticks_do_nothing_and_stepping_back_clears_it_at_once) {
    EACH_XR_FIXTURE(player, testbed) {
        player->tuning.jump_speed = 4;
        spawn_before_wall(player, 0.01);
        walk_in_room(player, standing_at(0, -1.2));
        player->command.right = player->command.turn = 1;
        press_once(player, &player->command.jump);
        press_once(player, &player->command.teleport);
        assert_near(xz_length(player->origin), 0, 1e-6);
        assert_near(tread_length(player->velocity), 0, 1e-9);
        assert_int_equal(player->events, TREAD_EVENT_HIT);

        head_of(player)->position.z = -0.85;
        xr_tick(player);
        assert_that(!player->blocked);
        assert_near(player->view.fade, 0, 0);
        assert_near(player->velocity.x, 2, 1e-4);
        assert_int_equal(player->snaps, 0);
        player->command.turn = 0;
        xr_tick(player);
        player->command.turn = 1;
        xr_tick(player);
        assert_int_equal(player->snaps, 1);
    }
}

SCENE_TEST(the_fade_is_full_before_the_eyes_enter_in_frames_between_ticks) {
    XrFixture player = xr_fixture(testbed, 30);
    spawn_before_wall(&player, 0.01);
    for (int frame = 0; frame < 120; frame++) {
        head_of(&player)->position.z -= 2.0 / 144;
        xr_frame(&player, 1.0 / 144);
        const double z = drawn_at(&player, head_of(&player)->position).z;
        assert_between(player.view.fade, z < -0.951 ? 1 : 0, z > -0.899 ? 0 : 1);
    }
    assert_that(player.blocked);
}

SCENE_TEST(leans_over_a_table_freely_as_far_as_the_limit) {
    EACH(double, height, EYE_HEIGHT, 1.3, 0.95)
        EACH_XR_FIXTURE(player, testbed) {
            spawn_at_table(player);
            const TreadVec3 origin = player->origin;
            walk_in_room(player, xyz(0, *height, -0.5));
            xr_run(player, 0.2);
            assert_vec_near(player->origin, origin, 1e-4);
            assert_int_equal(player->halts, 0);
            assert_near(player->max_fade, 0, 0);
            walk_in_room(player, xyz(0, *height, -0.595));
            assert_that(!player->blocked && player->view.fade > 0.8);
            walk_in_room(player, xyz(0, *height, -0.605));
            assert_that(player->blocked && player->view.fade == 1);
        }
}

SCENE_TEST(the_stick_does_not_carry_a_leaning_head_into_a_pillar) {
    EACH_XR_FIXTURE(player, testbed) {
        add_box(testbed, xyz(1, 0.8, -2), xyz(2, 3, -0.3));
        spawn_at_table(player);
        walk_in_room(player, standing_at(0, -0.5));
        player->command.right = 1;
        xr_run(player, 1);
        assert_near(player->eyes.x, 0.9, 1e-3);
        assert_int_equal(player->halts, 0);
        assert_near(player->max_fade, 0, 0.01);
        player->command.right = -1;
        xr_run(player, 0.5);
        assert_near(player->eyes.x, -0.1, 1e-3);
    }
}

SCENE_TEST(ducks_for_real_under_a_beam) {
    EACH(double, height, 1.0, 1.19, 1.29)
        EACH_XR_FIXTURE(player, testbed) {
            spawn_before_beam(player);
            player->command.forward = 1;
            xr_run(player, 1);
            assert_near(player->feet.z, -0.8, 1e-3);
            head_of(player)->position.y = *height;
            xr_run(player, 1);
            assert_near(player->feet.z, -2.8, 2e-3);
            player->command.forward = 0;
            walk_in_room(player, xyz(0, *height, 2.5));
            assert_near(player->feet.z, -0.3, 2e-3);
            assert_int_equal(player->halts, 0);
            assert_that(*height > 1.2 || player->max_fade == 0);
        }
}

SCENE_TEST(standing_up_under_a_beam_blocks_and_lifts_nothing) {
    EACH_XR_FIXTURE(player, testbed) {
        spawn_before_beam(player);
        walk_in_room(player, xyz(0, 1, 0));
        walk_in_room(player, xyz(0, 1, -1.5));
        walk_in_room(player, standing_at(0, -1.5));
        assert_that(player->blocked && player->view.fade == 1);
        assert_between(player->rig.motion.height, 1.25, 1.3);
        assert_near(player->origin.y, 0, 2e-3);
        head_of(player)->position.z = -2.5;
        xr_tick(player);
        assert_that(!player->blocked);
        assert_near(player->rig.motion.height, EYE_HEIGHT, 1e-9);
    }
}

SCENE_TEST(a_capsule_that_does_not_follow_the_head_cannot_duck) {
    XrFixture player = xr_fixture(testbed, 60);
    player.tuning.follow_head = 0;
    spawn_before_beam(&player);
    head_of(&player)->position.y = 1;
    player.command.forward = 1;
    xr_run(&player, 2);
    assert_near(player.feet.z, -0.8, 1e-3);
    assert_near(player.rig.motion.height, 1.8, 0);
}

SCENE_TEST(a_head_below_the_floor_is_blocked_and_a_blocked_body_still_falls) {
    XrFixture player = xr_fixture(testbed, 60);
    add_floor(testbed);
    add_box(testbed, xyz(-9, 0, -2), xyz(9, 9, -0.21));
    spawn_rig(&player, xyz(0, 2, 0));
    head_of(&player)->position.z = -0.3;
    xr_run(&player, 1);
    assert_that(player.blocked && player.grounded);
    head_of(&player)->position = xyz(0, -0.3, 0);
    xr_tick(&player);
    assert_that(player.blocked && player.view.fade == 1);
}

SCENE_TEST(a_body_at_rest_stays_exactly_at_rest_however_the_player_leans) {
    EACH(double, lean, 0.3, -0.5, -2)
        EACH_XR_FIXTURE(player, testbed) {
            spawn_at_table(player);
            walk_in_room(player, standing_at(0.3, *lean));
            xr_run(player, 0.1);
            const TreadXr rested = player->rig;
            xr_run(player, 1);
            assert_that(same_bits(player->rig.mover.position, rested.mover.position));
            assert_that(same_bits(player->view.origin.position, rested.origin.position));
        }
}

SCENE_TEST(calibrates_only_from_a_tracked_head_with_focus) {
    XrFixture player = xr_fixture(testbed, 60);
    player.tuning.needs_head = 0;
    spawn_before_wall(&player, 1);
    head_of(&player)->position.y = 1.1;
    EACH(TreadXrTracking, tracking, TREAD_XR_LOST, TREAD_XR_INFERRED, TREAD_XR_TRACKED) {
        player.command.parts[TREAD_XR_HEAD].tracking = *tracking;
        player.command.has_focus = *tracking != TREAD_XR_TRACKED;
        press_once(&player, &player.command.calibrate);
    }
    player.command.has_focus = true;
    xr_tick(&player);
    assert_near(player.eyes.y - player.feet.y, 1.1, 1e-6);

    press_once(&player, &player.command.calibrate);
    assert_near(player.eyes.y - player.feet.y, 1.7, 1e-6);
    assert_near(player.rig.motion.height, 1.7, 1e-6);
    assert_near(player.max_fade, 1, 0);
    walk_in_room(&player, xyz(0, 0.9, 0));
    assert_near(player.eyes.y - player.feet.y, 1.5, 1e-6);
    player.rig.lift = 0.2;
    xr_tick(&player);
    assert_near(player.eyes.y - player.feet.y, 1.1, 1e-6);
}

SCENE_TEST(seated_play_calibrates_once_there_is_tracking_and_on_each_recentring) {
    XrFixture player = xr_fixture(testbed, 60);
    player.tuning.seated = 1;
    player.command.parts[TREAD_XR_HEAD] =
        (TreadXrPose){pose_at(xyz(0, -0.6, 0)), TREAD_XR_INFERRED};
    spawn_before_wall(&player, 1);
    xr_run(&player, 0.2);
    assert_near(player.rig.lift, 0, 0);
    head_of(&player)->position.y = 1;
    xr_tick(&player);
    /* Waiting for tracking must not darken the view. */
    assert_near(player.view.fade, 0, 0);
    player.command.parts[TREAD_XR_HEAD] = (TreadXrPose){pose_at(xyz(0, 0.1, 0)), TREAD_XR_TRACKED};
    xr_tick(&player);
    assert_near(player.eyes.y - player.feet.y, 1.7, 1e-6);
    walk_in_room(&player, xyz(0, -0.2, 0));
    assert_near(player.eyes.y - player.feet.y, 1.4, 1e-6);
    head_of(&player)->position.y = 1;
    press_once(&player, &player.command.recentre);
    assert_near(player.eyes.y - player.feet.y, 1.7, 1e-6);
    player.tuning.seated = 0;
    xr_tick(&player);
    assert_near(player.eyes.y - player.feet.y, 1, 1e-6);
}

SCENE_TEST(spawns_with_the_head_over_the_spawn_whenever_it_is_first_tracked) {
    EACH(TreadXrTracking, tracking, TREAD_XR_TRACKED, TREAD_XR_LOST) {
        XrFixture player = xr_fixture(testbed, 60);
        player.command.parts[TREAD_XR_HEAD] = (TreadXrPose){pose_at(standing_at(1, -2)), *tracking};
        spawn_before_wall(&player, 1);
        xr_run(&player, 0.1);
        player.command.parts[TREAD_XR_HEAD].tracking = TREAD_XR_TRACKED;
        xr_tick(&player);
        assert_near(xz_length(player.feet) + xz_length(player.eyes), 0, 1e-6);
        assert_vec_near(player.origin, xyz(-1, 0, 2), 2e-3);
        assert_int_equal(player.halts & TREAD_XR_BLOCKED, 0);
    }
}

SCENE_TEST(recentring_moves_the_room_in_the_dark_and_unblocks_the_head) {
    XrFixture player = xr_fixture(testbed, 30);
    spawn_before_wall(&player, 1);
    walk_in_room(&player, standing_at(0, -1.5));
    const TreadVec3 feet = player.feet;
    head_of(&player)->position = standing_at(0.2, -0.5);
    tread_button_set(&player.command.recentre, true);
    tread_button_set(&player.command.recentre, false);
    xr_frame(&player, 0.01); /* This frame is too short for a tick. */
    assert_near(player.view.fade, 1, 0);
    xr_run(&player, 0.3);
    assert_vec_near(player.feet, feet, 1e-9);
    assert_vec_near(player.eyes, tread_add(feet, standing_at(0, 0)), 1e-6);
    assert_that(!player.blocked && player.view.fade == 0);
}
