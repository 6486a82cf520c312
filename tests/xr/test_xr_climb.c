/* Tests climbing by hand. */
#include "support/scene/xr_fixture.h"

enum { LEFT, RIGHT };

#define ON_HOLD 1e-3

/* The wall's face is this far ahead of the spawn, in m. */
#define WALL_GAP 0.4

static BoxBodyDef wall_of(double height) {
    return (BoxBodyDef){.min = {-5, 0, -3}, .max = {5, height, -WALL_GAP}};
}

static TreadVec3 hand_in_level(XrFixture *player, int hand) {
    const TreadPose origin = tread_pose_mul(player->rig.origin, pose_at(*hand_of(player, hand)));
    return point_from_world(player->testbed, origin.position);
}

/* Closes a hand at a point of the room, and returns whether it took hold. */
static bool grip_at(XrFixture *player, int hand, TreadVec3 in_room) {
    *hand_of(player, hand) = in_room;
    tread_button_set(&player->command.grips[hand], true);
    xr_tick(player);
    return player->rig.holds[hand].is_held;
}

static void let_go(XrFixture *player, int hand) {
    tread_button_set(&player->command.grips[hand], false);
    xr_tick(player);
}

/* Moves a hand evenly in the room. If `body` is not NULL, the hand must stay on one point of it. */
static void move_hand(XrFixture *player, int hand, TreadVec3 by, double seconds,
                      const BoxBody *body) {
    const Testbed *testbed = player->testbed;
    const TreadVec3 start = hand_in_level(player, hand);
    const double start_time = testbed->time;
    const long ticks = lround(seconds * testbed->hz);
    for (long i = 0; i < ticks; i++) {
        *hand_of(player, hand) =
            tread_add(*hand_of(player, hand), tread_scale(by, 1 / (double)ticks));
        xr_tick(player);
        if (body != NULL) {
            assert_vec_near(box_body_local_point(body, testbed->time, hand_in_level(player, hand)),
                            box_body_local_point(body, start_time, start), ON_HOLD);
        }
    }
}

/* Spawns before a wall, grips it overhead with the right hand, and pulls the feet up by 0.5 m. */
static const BoxBody *hang_on(XrFixture *player, BoxBodyDef def) {
    add_floor(player->testbed);
    const BoxBody *wall = add_climbable(player->testbed, def);
    spawn_rig(player, xyz(0, 0, 0));
    assert_that(grip_at(player, RIGHT, xyz(0.2, 2, -WALL_GAP + 0.03)));
    move_hand(player, RIGHT, xyz(0, -0.5, 0), 0.5, wall);
    return wall;
}

SCENE_TEST(a_pull_keeps_the_hand_on_its_hold_and_a_still_hand_hangs_still) {
    EACH_XR_FIXTURE(player, testbed) {
        const BoxBody *wall = hang_on(player, wall_of(9));
        assert_near(player->feet.y, 0.5, 2e-3);
        assert_int_equal(player->rig.gait, TREAD_CLIMBING);
        assert_int_equal(player->rig.holds[RIGHT].body, wall->id);
        assert_int_equal(player->events, TREAD_EVENT_GRAB);
        move_hand(player, RIGHT, xyz(-0.4, -0.3, -0.2), 0.3, wall);
        player->command.forward = player->command.turn = 1;
        const TreadVec3 origin = player->origin;
        xr_run(player, 0.5);
        assert_that(same_bits(player->origin, origin));
        assert_near(tread_length(player->velocity), 0, 0);
        assert_near(player->max_vignette + player->max_fade, 0, 0);
    }
}

SCENE_TEST(the_hand_stays_on_a_moving_body_while_the_head_moves_too) {
    EACH(BoxBodyDef, motion, {.velocity = {3, 1, 0}, .reverse_after = 0.7},
         {.velocity = {0, 0, 0.5}}, {.velocity = {0, 1, 0}, .angular_velocity = {0, 0.6, 0}})
        EACH_XR_FIXTURE(player, testbed) {
            motion->min = xyz(-1, 1, -1);
            motion->max = xyz(1, 4, -WALL_GAP);
            const BoxBody *wall = hang_on(player, *motion);
            for (int i = 0; i < 5; i++) {
                head_of(player)->position = xyz(0.03 * i, EYE_HEIGHT - 0.05 * i, 0.02 * i);
                move_hand(player, RIGHT, xyz(0, -0.05, 0), 0.2, wall);
            }
        }
}

SCENE_TEST(a_small_handle_carries_the_rig_at_arms_length_and_leaves_it_its_speed) {
    EACH_XR_FIXTURE(player, testbed) {
        player->tuning.gravity = 0;
        const BoxBody *handle = add_climbable(
            testbed, (BoxBodyDef){{-0.3, 12.3, -0.5}, {0.3, 12.4, -0.4}, .velocity = {8, 0, 0}});
        spawn_rig(player, xyz(0, 10, 0));
        assert_that(grip_at(player, LEFT, xyz(0, 2.28, -0.45)));
        move_hand(player, LEFT, xyz(0, 0, 0), 0.5, handle);
        tread_button_set(&player->command.grips[LEFT], false);
        for (int i = 0; i < 5; i++) {
            xr_tick(player);
            assert_vec_near(tread_scale(player->displacement, *hz), xyz(8, 0, 0), 0.01);
        }
    }
}

/* The old hand opens before the new one closes, in the same tick, or after it. */
SCENE_TEST(hands_alternate_without_a_jump_and_gain_the_top) {
    EACH(int, overlap, 0, 3)
        EACH_XR_FIXTURE(player, testbed) {
            const BoxBody *wall = hang_on(player, wall_of(4));
            for (int stroke = 0, hand = LEFT; stroke < 4; stroke++, hand = 1 - hand) {
                const TreadVec3 feet = player->feet;
                tread_button_set(&player->command.grips[1 - hand], *overlap > 0);
                assert_that(grip_at(player, hand, xyz(0.4 * hand - 0.2, 1.85, -WALL_GAP)));
                for (int i = 0; i < *overlap; i++) {
                    hand_of(player, 1 - hand)->y -= 0.05;
                    xr_tick(player);
                }
                let_go(player, 1 - hand);
                assert_vec_near(player->feet, feet, 1e-6);
                move_hand(player, hand, xyz(0, -0.5, 0), 0.2, wall);
            }
            assert_near(player->feet.y, 2.5, 2e-3);
            let_go(player, RIGHT);
            assert_int_equal(player->rig.gait, TREAD_MANTLING);
            xr_run(player, 1.6);
            assert_that(player->grounded && (player->events & TREAD_EVENT_MANTLE));
            assert_near(player->feet.y, 4, 2e-3);
            assert_between(player->feet.z, -1, -WALL_GAP - player->tuning.radius);
            assert_near(player->max_vignette, player->tuning.vignette_strength, 1e-3);
        }
}

SCENE_TEST(a_head_that_leans_over_the_top_is_not_carried_on_into_a_wall) {
    EACH_XR_FIXTURE(player, testbed) {
        add_box(testbed, xyz(-5, 0, -3), xyz(5, 9, -1.1));
        hang_on(player, wall_of(2));
        head_of(player)->position.z = -0.7;
        xr_run(player, 0.2);
        let_go(player, RIGHT);
        xr_run(player, 2);
        assert_that(player->grounded && player->halts == 0);
        assert_near(player->feet.y, 2, 2e-3);
        assert_between(player->eyes.z, -0.9, -0.699);
        assert_near(player->max_fade, 0, 0);
    }
}

SCENE_TEST(the_first_hand_takes_over_again_from_where_it_is) {
    XrFixture player = xr_fixture(testbed, 60);
    const BoxBody *wall = hang_on(&player, wall_of(9));
    assert_that(grip_at(&player, LEFT, xyz(-0.2, 2, -WALL_GAP)));
    move_hand(&player, LEFT, xyz(0, -0.3, 0), 0.2, wall);
    let_go(&player, LEFT);
    assert_near(player.feet.y, 0.8, 2e-3);
    move_hand(&player, RIGHT, xyz(0, -0.3, 0), 0.2, wall);
    assert_near(player.feet.y, 1.1, 2e-3);
}

SCENE_TEST(letting_go_below_the_top_or_under_a_low_roof_falls) {
    EACH(TreadVec3, heights, {2.4, 9, 0}, {2, 3, 0}) {
        XrFixture player = xr_fixture(testbed, 60);
        add_box(testbed, xyz(-5, heights->y, -3), xyz(5, 10, 3));
        hang_on(&player, wall_of(heights->x));
        xr_run(&player, 0.5);
        let_go(&player, RIGHT);
        xr_run(&player, 0.5);
        assert_near(player.feet.y, 0, 2e-3);
        assert_int_equal(player.events, TREAD_EVENT_GRAB | TREAD_EVENT_DROP | TREAD_EVENT_LAND);
    }
}

SCENE_TEST(letting_go_keeps_the_hands_speed_up_to_the_cap) {
    EACH(double, cap, 5, 1)
        EACH_XR_FIXTURE(player, testbed) {
            player->tuning.fling_speed = *cap;
            const BoxBody *wall = hang_on(player, wall_of(9));
            const double seconds = round(0.3 * *hz) / *hz;
            const TreadVec3 velocity = {1.2, 1.6, 0};
            move_hand(player, RIGHT, tread_scale(velocity, -seconds), seconds, wall);
            tread_button_set(&player->command.grips[RIGHT], false);
            xr_run(player, 0.5);
            const TreadVec3 kept = tread_scale(velocity, fmin(*cap / 2, 1));
            assert_vec_near(player->velocity, tread_sub(kept, xyz(0, 4.9, 0)), 0.01);
            xr_run(player, 1);
            assert_near(tread_length(player->velocity), 0, 0);
        }
}

SCENE_TEST(the_drawn_hand_stays_on_its_hold_and_flings_alike_at_any_frame_rate) {
    EACH_XR_FIXTURE(player, testbed) {
        hang_on(player, wall_of(9));
        const TreadVec3 hold = hand_in_level(player, RIGHT);
        for (int frame = 0; frame < 36; frame++) {
            hand_of(player, RIGHT)->y -= 2.0 / 90;
            xr_frame(player, 1.0 / 90);
            assert_vec_near(drawn_at(player, *hand_of(player, RIGHT)), hold, ON_HOLD);
        }
        assert_near(player->velocity.y, 2, 0.3);
    }
}

SCENE_TEST(a_pull_into_a_wall_or_a_ceiling_stops_there_and_comes_to_rest) {
    EACH(double, seconds, 0.04, 0.5)
        EACH_XR_FIXTURE(player, testbed) {
            add_box(testbed, xyz(0.5, 0, -1), xyz(0.51, 9, 3));
            add_box(testbed, xyz(-5, 2.4, -1), xyz(5, 2.41, 3));
            hang_on(player, wall_of(9));
            move_hand(player, RIGHT, xyz(-0.7, -0.6, 0.5), *seconds, NULL);
            xr_run(player, 0.1);
            assert_vec_near(player->feet, xyz(0.3, 0.7, -0.2), 3e-3);
            const TreadVec3 origin = player->origin;
            xr_run(player, 0.2);
            assert_that(same_bits(player->origin, origin) && player->rig.holds[RIGHT].is_held);
            assert_vec_near(drawn_at(player, xyz(0, 0, 0)), origin, 1e-6);
            move_hand(player, RIGHT, xyz(-0.6, 0, 0), *seconds, NULL);
            assert_that(!player->rig.holds[RIGHT].is_held);
        }
}

SCENE_TEST(a_pull_goes_round_a_hold_that_juts_out_overhead) {
    EACH(double, depth, 0.05, 0.1, 0.15)
        EACH_XR_FIXTURE(player, testbed) {
            add_box(testbed, xyz(-0.3, 2.3, -1), xyz(0.3, 2.4, -WALL_GAP + *depth));
            hang_on(player, wall_of(9));
            move_hand(player, RIGHT, xyz(0, 0, 0.2), 0.1, NULL);
            move_hand(player, RIGHT, xyz(0, -0.8, 0), 0.5, NULL);
            assert_near(player->feet.y, 1.3, 2e-3);
        }
}

SCENE_TEST(a_hand_grips_only_what_is_climbable_within_reach_and_not_behind_a_wall) {
    typedef struct {
        TreadVec3 hand;
        bool holds;
    } Case;
    EACH(Case, test, {{0, 1.5, -0.31}, true}, {{0, 1.5, -0.29}, false}, {{0, 1.5, -0.7}, true},
         {{0, 1.5, -1}, false}, {{0, 2.05, -0.6}, true}, {{0.4, 1.5, 0}, false},
         {{0.62, 1.5, 0}, false}, {{-0.45, 1.5, 0}, true}, {{0, 1.5, 0.45}, true}) {
        XrFixture player = xr_fixture(testbed, 60);
        describe_case("a hand at %g, %g, %g", test->hand.x, test->hand.y, test->hand.z);
        add_floor(testbed);
        add_climbable(testbed, wall_of(2));
        add_box(testbed, xyz(0.4, 0, -0.3), xyz(0.55, 3, 1));
        add_climbable(testbed, (BoxBodyDef){.min = {0.6, 0, -0.3}, .max = {1, 3, 1}});
        add_box_body(testbed,
                     (BoxBodyDef){{-0.6, 0, -0.1}, {-0.5, 3, 0.1}, .kind = TREAD_KIND_LADDER});
        add_climbable(testbed,
                      (BoxBodyDef){{-0.1, 0, 0.5}, {0.1, 3, 0.6}, .kind = TREAD_KIND_SENSOR});
        spawn_rig(&player, xyz(0, 0, 0));
        assert_int_equal(grip_at(&player, LEFT, test->hand), test->holds);
    }
}

SCENE_TEST(a_hand_that_closes_a_moment_early_takes_hold_and_a_fist_does_not) {
    EACH(double, early, 0.15, 0.35)
        EACH_XR_FIXTURE(player, testbed) {
            add_climbable(testbed, wall_of(90));
            spawn_rig(player, xyz(0, 50, 0));
            assert_that(!grip_at(player, LEFT, xyz(0, 1.5, 0)));
            xr_run(player, *early);
            assert_int_equal(grip_at(player, LEFT, xyz(0, 1.5, -WALL_GAP)), *early < 0.25);
            xr_tick(player);
            assert_int_equal(tread_length(player->displacement) == 0, *early < 0.25);
        }
}

SCENE_TEST(an_inferred_hand_climbs_and_a_halt_keeps_the_hold) {
    XrFixture player = xr_fixture(testbed, 60);
    BoxBodyDef lift = wall_of(9);
    lift.velocity.y = 1;
    const BoxBody *wall = hang_on(&player, lift);
    player.command.parts[TREAD_XR_RIGHT_HAND].tracking = TREAD_XR_INFERRED;
    move_hand(&player, RIGHT, xyz(0, -0.2, 0), 0.2, wall);
    /* OpenXR reports no hands and no buttons without focus. */
    player.command.parts[TREAD_XR_RIGHT_HAND].tracking = TREAD_XR_LOST;
    player.command.has_focus = false;
    let_go(&player, RIGHT);
    move_hand(&player, RIGHT, xyz(0, 0, 0), 0.5, wall);
    player.command.parts[TREAD_XR_RIGHT_HAND].tracking = TREAD_XR_TRACKED;
    player.command.has_focus = true;
    tread_button_set(&player.command.grips[RIGHT], true);
    move_hand(&player, RIGHT, xyz(0, -0.2, 0), 0.2, wall);
    assert_that(!(player.events & TREAD_EVENT_DROP));
}

SCENE_TEST(a_teleport_a_glitch_or_the_bodys_removal_ends_the_hold) {
    for (int cause = 0; cause < 4; cause++) {
        XrFixture player = xr_fixture(testbed, 60);
        hang_on(&player, wall_of(9));
        xr_run(&player, 0.5);
        if (cause == 0) {
            assert_ok(tread_xr_teleport(&player.rig, &player.tuning, player.rig.mover.position,
                                        player.rig.yaw, testbed->query));
        } else if (cause == 1) {
            right_hand_of(&player)->rotation = pointing(180, 0);
            press_once(&player, &player.command.teleport);
        } else if (cause == 2) {
            hand_of(&player, RIGHT)->y -= 30;
        } else {
            remove_last_box_body(testbed);
        }
        xr_run(&player, 0.5);
        assert_that(player.grounded && !player.rig.holds[RIGHT].is_held);
        assert_int_equal(player.rig.gait, TREAD_WALKING);
    }
}

/* Draws frames at 90 Hz while both hands move at one velocity in the room. The drawn head's
 * velocity in each frame must be within `tolerance` of `expected`. */
static void watch(XrFixture *player, TreadVec3 hands, int frames, TreadVec3 expected,
                  double tolerance) {
    for (int frame = 0; frame < frames; frame++) {
        const TreadVec3 last = drawn_at(player, head_of(player)->position);
        for (int hand = LEFT; hand <= RIGHT; hand++) {
            *hand_of(player, hand) =
                tread_add(*hand_of(player, hand), tread_scale(hands, 1.0 / 90));
        }
        xr_frame(player, 1.0 / 90);
        const TreadVec3 moved = tread_sub(drawn_at(player, head_of(player)->position), last);
        assert_between(tread_length(tread_sub(tread_scale(moved, 90), expected)), 0, tolerance);
    }
}

#define STILL xyz(0, 0, 0)

/* A change of hands may cost the view up to a frame of its speed, but never sends it back. */
SCENE_TEST(the_view_goes_on_through_a_change_of_hands_and_a_fling) {
    EACH_XR_FIXTURE(player, testbed) {
        const TreadVec3 down = {0, -2, 0};
        const TreadVec3 up = {0, 2, 0};
        hang_on(player, wall_of(9));
        watch(player, down, 20, up, 0.01);
        *hand_of(player, LEFT) = xyz(-0.2, 2, -WALL_GAP);
        tread_button_set(&player->command.grips[LEFT], true);
        tread_button_set(&player->command.grips[RIGHT], false);
        watch(player, down, 20, up, 2);
        assert_that(player->rig.holds[LEFT].is_held && !player->rig.holds[RIGHT].is_held);
        tread_button_set(&player->command.grips[LEFT], false);
        watch(player, down, 10, up, 2);
    }
}

SCENE_TEST(a_hand_that_is_found_elsewhere_does_not_move_the_view) {
    for (int cause = 0; cause < 3; cause++) {
        EACH_XR_FIXTURE(player, testbed) {
            const BoxBody *wall = hang_on(player, wall_of(9));
            const TreadVec3 hold = player->rig.holds[RIGHT].point;
            TreadXrPose *hand = &player->command.parts[TREAD_XR_RIGHT_HAND];
            hand->tracking = (TreadXrTracking)cause;
            player->command.has_focus = hand->tracking != TREAD_XR_TRACKED;
            xr_run(player, 0.2);
            hand->pose.position = xyz(0.3, 1, -0.1);
            hand->tracking = TREAD_XR_TRACKED;
            player->command.has_focus = true;
            watch(player, STILL, 10, STILL, 0.01);
            assert_vec_near(player->rig.holds[RIGHT].point, hold, 1e-6);
            move_hand(player, RIGHT, xyz(0, -0.2, 0), 0.2, wall);
            assert_near(player->feet.y, 0.7, 2e-3);
        }
    }
}

SCENE_TEST(a_calibration_or_a_recentring_is_no_pull) {
    EACH(bool, recentres, false, true) {
        XrFixture player = xr_fixture(testbed, 60);
        player.tuning.eye_height = 1.3;
        hang_on(&player, wall_of(9));
        xr_run(&player, 0.5);
        const TreadVec3 feet = player.feet;
        if (*recentres) {
            head_of(&player)->position = xyz(1, EYE_HEIGHT, 1);
            *hand_of(&player, RIGHT) = xyz(1.37, 1.5, 1.2);
        }
        press_once(&player, *recentres ? &player.command.recentre : &player.command.calibrate);
        assert_that(player.rig.holds[RIGHT].is_held);
        assert_vec_near(player.feet, feet, 1e-4);
        assert_near(tread_length(player.velocity), 0, 0);
    }
}

SCENE_TEST(the_trailing_hands_hold_stays_on_the_wall_until_the_hand_is_too_far) {
    XrFixture player = xr_fixture(testbed, 60);
    hang_on(&player, wall_of(9));
    const TreadVec3 hold = player.rig.holds[RIGHT].point;
    assert_that(grip_at(&player, LEFT, xyz(-0.2, 2, -WALL_GAP)));
    move_hand(&player, RIGHT, xyz(0, 0, 1), 0.5, NULL);
    assert_vec_near(player.rig.holds[RIGHT].point, hold, 1e-6);
    move_hand(&player, RIGHT, xyz(0, 0, 0.6), 0.5, NULL);
    assert_that(player.rig.holds[LEFT].is_held && !player.rig.holds[RIGHT].is_held);
}

/* The hand pulls at the wall all the way up, and has passed under the body by the end. The view
 * may have the hand's 1.1 m/s, 1.5 m/s to catch up, and at 30 Hz two more frames of the hand. */
SCENE_TEST(a_pull_over_the_top_makes_no_jump_and_needs_no_mantle) {
    EACH_XR_FIXTURE(player, testbed) {
        hang_on(player, wall_of(2));
        watch(player, xyz(0, -1, 0.5), 144, STILL, 5);
        watch(player, STILL, 60, STILL, 5);
        assert_vec_near(player->feet, xyz(0, 2.1, -0.8), 2e-3);
        let_go(player, RIGHT);
        xr_run(player, 0.5);
        assert_that(player->grounded && !(player->events & TREAD_EVENT_MANTLE));
        assert_vec_near(player->feet, xyz(0, 2, -0.8), 2e-3);
    }
}

SCENE_TEST(a_body_that_is_teleported_does_not_snatch_the_rig) {
    EACH(double, distance, 0.5, 1.3) {
        XrFixture player = xr_fixture(testbed, 90);
        add_floor(testbed);
        const TreadConvex bar = tread_sphere(0.1);
        TreadBody body = tread_default_body();
        body.pose.position = point_to_world(testbed, xyz(0, 2, -0.5));
        body.is_climbable = true;
        assert_ok(tread_world_add_convex(testbed->world, &body, &bar, &body.id));
        spawn_rig(&player, xyz(0, 0, 0));
        assert_that(grip_at(&player, RIGHT, xyz(0, 2, -0.4)));
        body.pose.position = point_to_world(testbed, xyz(*distance, 2, -0.5));
        assert_ok(tread_world_set(testbed->world, &body));
        watch(&player, STILL, 60, STILL, 3);
        assert_int_equal(player.rig.holds[RIGHT].is_held, *distance < 1);
        assert_near(player.feet.x, *distance < 1 ? *distance : 0, 0.03);
    }
}

SCENE_TEST(the_view_is_smooth_while_the_hand_pulls_at_a_moving_wall) {
    EACH_XR_FIXTURE(player, testbed) {
        add_climbable(testbed,
                      (BoxBodyDef){{-5, 0, -3}, {5, 9, -WALL_GAP}, .velocity = {0, 0, -2}});
        spawn_rig(player, xyz(0, 3, 0));
        assert_that(grip_at(player, RIGHT, xyz(0, 2, -WALL_GAP - 0.05)));
        move_hand(player, RIGHT, xyz(0, 0, 0.5), 0.3, NULL);
        xr_frame(player, 0.1);
        watch(player, STILL, 20, xyz(0, 0, -2), 0.05);
    }
}

SCENE_TEST(a_change_of_gravity_turns_the_view_about_the_hand) {
    EACH_XR_FIXTURE(player, testbed) {
        hang_on(player, wall_of(9));
        const TreadVec3 hold = hand_in_level(player, RIGHT);
        add_box_body(testbed, (BoxBodyDef){{-9, -9, -9},
                                           {9, 9, 9},
                                           .kind = TREAD_KIND_GRAVITY,
                                           .gravity = {1, 0, 0}});
        for (int frame = 0; frame < 70; frame++) {
            xr_frame(player, 1.0 / 90);
            assert_vec_near(drawn_at(player, *hand_of(player, RIGHT)), hold, ON_HOLD);
        }
        assert_vec_near(player->up, xyz(-1, 0, 0), 1e-6);
    }
}

SCENE_TEST(a_head_that_leans_back_in_a_mantle_does_not_take_the_rig_off_the_top) {
    EACH_XR_FIXTURE(player, testbed) {
        hang_on(player, wall_of(2));
        xr_run(player, 0.3);
        let_go(player, RIGHT);
        walk_in_room(player, xyz(0, EYE_HEIGHT, 0.5));
        xr_run(player, 1.5);
        assert_that(player->grounded);
        assert_near(player->feet.y, 2, 2e-3);
    }
}

SCENE_TEST(a_weightless_rig_flies_on_past_a_ledge) {
    XrFixture player = xr_fixture(testbed, 60);
    player.tuning.gravity = 0;
    hang_on(&player, wall_of(2));
    let_go(&player, RIGHT);
    xr_run(&player, 2);
    assert_vec_near(player.velocity, xyz(0, 1, 0), 0.01);
}

SCENE_TEST(a_rig_hangs_its_weight_on_a_dynamic_body) {
    XrFixture player = xr_fixture(testbed, 60);
    const BoxBody *crate =
        hang_on(&player, (BoxBodyDef){{-1, 1.9, -1}, {1, 3, -WALL_GAP}, .kind = TREAD_KIND_LOOSE});
    TreadBody body;
    assert_ok(tread_world_get(testbed->world, crate->id, &body));
    body.rigid.inverse_mass = 0.01;
    assert_ok(tread_world_set(testbed->world, &body));
    xr_tick(&player);
    assert_int_equal(player.rig.forces.count, 1);
    assert_int_equal(player.rig.forces.items[0].body, crate->id);
    assert_vec_near(scene_direction(&player, player.rig.forces.items[0].force), xyz(0, -686, 0),
                    1e-6);
}
