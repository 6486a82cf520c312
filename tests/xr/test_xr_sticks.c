/* Tests the XR rig's sticks: walking, turning and jumping, and the conditions that halt them. */
#include "support/scene/xr_fixture.h"

static void spawn_on_floor(XrFixture *player) {
    add_floor(player->testbed);
    spawn_rig(player, xyz(0, 0, 0));
}

/* The body and the room must both go at this velocity in the very next tick. */
static void check_velocity(XrFixture *player, TreadVec3 velocity) {
    const TreadVec3 origin = player->origin;
    const double hz = player->testbed->hz;
    xr_tick(player);
    assert_vec_near(player->velocity, velocity, 1e-6);
    assert_near(xz_length(tread_sub(tread_scale(player->displacement, hz), velocity)), 0, 1e-6);
    assert_vec_near(tread_sub(player->origin, origin), player->displacement, 1e-9);
}

SCENE_TEST(reaches_and_loses_the_sticks_speed_at_once) {
    typedef struct {
        double forward, right;
        TreadVec3 velocity;
    } Push;
    EACH_XR_FIXTURE(player, testbed) {
        spawn_on_floor(player);
        EACH(Push, push, {1, 0, {0, 0, -2}}, {0, 0, {0, 0, 0}}, {1, 1, {M_SQRT2, 0, -M_SQRT2}},
             {0.2, 0, {0, 0, 0}}, {0.5, 0, {0, 0, -1}}, {0.2F, 0, {0, 0, 0}},
             {0.21, 0, {0, 0, -0.42}}, {0.12, -0.16, {0, 0, 0}}, {0, -9, {-2, 0, 0}},
             {1e-300, 0, {0, 0, 0}}) {
            player->command.forward = push->forward;
            player->command.right = push->right;
            check_velocity(player, push->velocity);
        }
    }
}

SCENE_TEST(goes_along_the_horizontal_gaze_or_as_the_rig_faces_if_that_is_vertical) {
    EACH_XR_FIXTURE(player, testbed) {
        spawn_on_floor(player);
        player->command.forward = 1;
        EACH(double, pitch, 0, 60, -89) {
            head_of(player)->rotation =
                then_rotate(rotation_about(xyz(0, 0, 1), 25), pointing(90, *pitch));
            check_velocity(player, xyz(-2, 0, 0));
        }
        player->command.turn = 1;
        xr_tick(player);
        EACH(double, pitch, 90, -90) {
            head_of(player)->rotation = pointing(90, *pitch);
            check_velocity(player, xyz(1, 0, -sqrt(3)));
        }
    }
}

SCENE_TEST(can_go_where_a_hand_points_and_by_the_head_once_that_hand_is_lost) {
    EACH(TreadXrPart, hand, TREAD_XR_LEFT_HAND, TREAD_XR_RIGHT_HAND) {
        XrFixture player = xr_fixture(testbed, 60);
        player.tuning.move_by = *hand;
        player.tuning.needs_left_hand = player.tuning.needs_right_hand = 0;
        spawn_on_floor(&player);
        player.command.forward = 1;
        player.command.parts[*hand].pose.rotation = pointing(-90, 40);
        check_velocity(&player, xyz(2, 0, 0));
        player.command.parts[*hand].tracking = TREAD_XR_LOST;
        check_velocity(&player, xyz(0, 0, -2));
    }
}

static double yaw_after(XrFixture *player, double turn) {
    player->command.turn = turn;
    xr_run(player, 0.5);
    return player->yaw_degrees;
}

SCENE_TEST(snaps_once_and_is_armed_again_near_the_middle) {
    EACH_XR_FIXTURE(player, testbed) {
        spawn_on_floor(player);
        assert_near(yaw_after(player, 0.74), 0, 1e-9);
        assert_near(yaw_after(player, 0.75), -30, 1e-9);
        assert_near(yaw_after(player, 0.26), -30, 1e-9);
        assert_near(yaw_after(player, 1), -30, 1e-9);
        assert_near(yaw_after(player, 0.25), -30, 1e-9);
        assert_near(yaw_after(player, 1), -60, 1e-9);
        assert_near(yaw_after(player, 0), -60, 1e-9);
        assert_near(yaw_after(player, -0.75), -30, 1e-9);
        assert_int_equal(player->snaps, 3);
    }
}

SCENE_TEST(repeats_a_snap_at_the_same_rate_at_any_tick_rate) {
    EACH_XR_FIXTURE(player, testbed) {
        player->tuning.snap_repeat_time = 0.31;
        spawn_on_floor(player);
        player->command.turn = -1;
        xr_run(player, 3.05);
        assert_int_equal(player->snaps, 10);
        xr_run(player, 0.1);
        assert_int_equal(player->snaps, 11);
        assert_near(player->yaw_degrees, -30, 1e-9);
    }
}

SCENE_TEST(turns_smoothly_in_proportion_to_the_stick) {
    EACH_XR_FIXTURE(player, testbed) {
        player->tuning.smooth_turn_degrees = 120;
        spawn_on_floor(player);
        assert_near(yaw_after(player, 0.2), 0, 1e-9);
        assert_near(yaw_after(player, 1), -60, 1e-9);
        assert_near(yaw_after(player, -0.5), -30, 1e-9);
        assert_near(yaw_after(player, 7), -90, 1e-9);
        assert_int_equal(player->snaps, 0);
    }
}

SCENE_TEST(turns_about_the_head_and_not_the_origin) {
    EACH(double, smooth, 0, 60)
        EACH_XR_FIXTURE(player, testbed) {
            player->tuning.smooth_turn_degrees = *smooth;
            spawn_on_floor(player);
            walk_in_room(player, xyz(0.9, EYE_HEIGHT, 1.2));
            const TreadVec3 eyes = player->eyes;
            player->command.turn = 1;
            for (int frame = 0; frame < 45; frame++) {
                xr_frame(player, 1.0 / 90);
                assert_vec_near(drawn_at(player, head_of(player)->position), eyes, 1e-6);
            }
            assert_near(player->yaw_degrees, -30, 1e-9);
            assert_near(xz_length(player->origin), 3 * sin(15 * TREAD_DEGREES), 1e-6);
        }
}

static void set_halt(XrFixture *player, TreadXrHalt halt, TreadXrTracking tracking) {
    const TreadXrHalt untracked[] = {TREAD_XR_HEAD_UNTRACKED, TREAD_XR_LEFT_HAND_UNTRACKED,
                                     TREAD_XR_RIGHT_HAND_UNTRACKED};
    player->command.has_focus = halt != TREAD_XR_NO_FOCUS;
    for (int part = 0; part < TREAD_XR_PARTS; part++) {
        player->command.parts[part].tracking =
            halt == untracked[part] ? tracking : TREAD_XR_TRACKED;
    }
}

#define EACH_HALT(halt)                                                                            \
    EACH(TreadXrHalt, halt, TREAD_XR_NO_FOCUS, TREAD_XR_HEAD_UNTRACKED,                            \
         TREAD_XR_LEFT_HAND_UNTRACKED, TREAD_XR_RIGHT_HAND_UNTRACKED)

SCENE_TEST(hangs_still_without_focus_or_tracking_and_says_why) {
    EACH_HALT(halt)
        EACH_XR_FIXTURE(player, testbed) {
            player->tuning.jump_speed = 4;
            spawn_rig(player, xyz(0, 50, 0));
            player->command.forward = 1;
            xr_run(player, 0.5);
            const TreadVec3 origin = player->origin;
            player->command.turn = 1;
            EACH(TreadXrTracking, tracking, TREAD_XR_INFERRED, TREAD_XR_LOST) {
                /* Of the inferred poses, only the head's halts the rig. */
                set_halt(player, *halt,
                         *halt == TREAD_XR_HEAD_UNTRACKED ? *tracking : TREAD_XR_LOST);
                press_once(player, &player->command.jump);
                assert_int_equal(player->rig.halts, *halt);
                assert_that(same_bits(player->origin, origin));
                assert_near(tread_length(player->velocity), 0, 0);
            }
            set_halt(player, 0, TREAD_XR_TRACKED);
            xr_run(player, 0.5);
            assert_vec_near(player->velocity, xyz(0, -4.9, -2), 1e-6);
            assert_int_equal(player->rig.halts, 0);
            assert_int_equal(player->events, 0);
        }
}

SCENE_TEST(the_turn_stick_must_be_seen_at_rest_after_a_halt) {
    EACH_HALT(halt)
        EACH(TreadVec3, mode, {0, 0, 0}, {60, 0, 0}, {0, 0.6, 0}) {
            XrFixture player = xr_fixture(testbed, 60);
            player.tuning.smooth_turn_degrees = mode->x;
            player.tuning.snap_repeat_time = mode->y;
            spawn_on_floor(&player);
            assert_near(yaw_after(&player, 1), -30, 1e-9);
            set_halt(&player, *halt, TREAD_XR_LOST);
            yaw_after(&player, 0); /* A stick reads zero during a halt. */
            set_halt(&player, 0, TREAD_XR_TRACKED);
            assert_near(yaw_after(&player, 1), -30, 1e-9);
            yaw_after(&player, 0);
            assert_near(yaw_after(&player, 1), -60, 1e-9);
        }
}

SCENE_TEST(a_part_that_is_not_needed_halts_nothing) {
    for (int part = 0; part < TREAD_XR_PARTS; part++) {
        XrFixture player = xr_fixture(testbed, 60);
        double *needs[] = {&player.tuning.needs_head, &player.tuning.needs_left_hand,
                           &player.tuning.needs_right_hand};
        *needs[part] = 0;
        spawn_on_floor(&player);
        player.command.parts[part] = (TreadXrPose){pose_at(xyz(NAN, 0, 0)), TREAD_XR_LOST};
        player.command.forward = 1;
        check_velocity(&player, xyz(0, 0, -2));
    }
}

SCENE_TEST(moves_turns_and_aims_as_usual_with_inferred_hands) {
    XrFixture player = xr_fixture(testbed, 60);
    player.tuning.move_by = TREAD_XR_LEFT_HAND;
    spawn_on_floor(&player);
    player.command.parts[TREAD_XR_LEFT_HAND].tracking = TREAD_XR_INFERRED;
    player.command.parts[TREAD_XR_RIGHT_HAND].tracking = TREAD_XR_INFERRED;
    player.command.parts[TREAD_XR_LEFT_HAND].pose.rotation = pointing(90, 0);
    player.command.forward = 1;
    check_velocity(&player, xyz(-2, 0, 0));
    assert_near(yaw_after(&player, 1), -30, 1e-9);
    assert_int_equal(arc_of(&player).verdict, TREAD_XR_CAN_LAND);
    assert_int_equal(player.halts, 0);
}

SCENE_TEST(follows_an_inferred_head_only_if_it_need_not_be_tracked) {
    EACH(double, needs, 0, 1) {
        XrFixture player = xr_fixture(testbed, 60);
        player.tuning.needs_head = *needs;
        spawn_on_floor(&player);
        player.command.parts[TREAD_XR_HEAD].tracking = TREAD_XR_INFERRED;
        walk_in_room(&player, xyz(0.3, EYE_HEIGHT, 0));
        assert_near(player.feet.x, 0.3 * (1 - *needs), 1e-6);
    }
}

SCENE_TEST(body_and_view_stop_together_at_a_wall_at_any_speed) {
    EACH(double, speed, 2, 500)
        EACH_XR_FIXTURE(player, testbed) {
            add_box(testbed, xyz(-9, 0, -1.01), xyz(9, 3, -1));
            player->tuning.walk_speed = *speed;
            spawn_on_floor(player);
            player->command.forward = 1;
            xr_run(player, 1);
            assert_near(player->feet.z, -0.8, 1e-3);
            assert_vec_near(player->origin, player->feet, 1e-9);
            assert_near(tread_length(player->velocity), 0, 0.01 * *speed);
            assert_int_equal(player->halts, 0);
            assert_int_equal(player->events, TREAD_EVENT_HIT);
            assert_near(player->max_fade, 0, 0);
        }
}

SCENE_TEST(jumps_to_the_same_height_at_any_rate_and_only_if_that_is_on) {
    EACH_XR_FIXTURE(player, testbed) {
        spawn_on_floor(player);
        press_once(player, &player->command.jump);
        xr_run(player, 0.2);
        assert_int_equal(player->air_ticks, 0);

        player->tuning.jump_speed = 4.5;
        tread_button_set(&player->command.jump, true);
        double apex = 0;
        for (int i = 0; i < 2 * *hz; i++) {
            head_of(player)->position.x += 0.2 / *hz;
            xr_tick(player);
            apex = fmax(apex, player->origin.y);
        }
        assert_near(apex, 1.033, 0.005);
        assert_near(player->air_ticks / *hz, 9 / 9.8, 1 / *hz);
        assert_int_equal(player->events, TREAD_EVENT_JUMP | TREAD_EVENT_LAND);
    }
}

SCENE_TEST(jumps_just_after_leaving_a_ledge_and_falls_no_faster_than_the_limit) {
    EACH(double, late, 0.05, 0.2) {
        XrFixture player = xr_fixture(testbed, 60);
        player.tuning.jump_speed = 4.5;
        add_box(testbed, xyz(-1, -1, -1), xyz(1, 0, 1));
        spawn_rig(&player, xyz(0, 0, 0));
        player.command.forward = 1;
        for (int ticks = 0; player.grounded && ticks < 60; ticks++) {
            xr_tick(&player);
        }
        xr_run(&player, *late);
        press_once(&player, &player.command.jump);
        assert_int_equal(player.events, *late < 0.12 ? TREAD_EVENT_JUMP : 0);
        xr_run(&player, 7);
        assert_vec_near(player.velocity, xyz(0, -50, -2), 1e-6);
    }
}

SCENE_TEST(walking_into_a_slope_for_real_does_not_end_a_jump) {
    XrFixture player = xr_fixture(testbed, 60);
    player.tuning.jump_speed = 1;
    add_slope(testbed, 2, 30, 9, 1);
    spawn_rig(&player, xyz(0, 1.19, 0));
    press_once(&player, &player.command.jump);
    head_of(&player)->position.z = -0.1;
    xr_tick(&player);
    assert_near(player.velocity.y, 1 - 3 * 9.8 / 60, 1e-6);
}

SCENE_TEST(a_jump_pressed_during_a_halt_is_not_kept) {
    XrFixture player = xr_fixture(testbed, 60);
    player.tuning.jump_speed = 4.5;
    spawn_on_floor(&player);
    player.command.has_focus = false;
    press_once(&player, &player.command.jump);
    player.command.has_focus = true;
    xr_run(&player, 0.3);
    assert_int_equal(player.air_ticks, 0);
}
