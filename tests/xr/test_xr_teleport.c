/* Tests the XR rig's teleport: the arc, its verdict and the landing. */
#include "support/scene/xr_fixture.h"

/* The hand starts 1.2 m up at z = -0.1. If the hand points horizontally, the arc lands at this
 * Z. */
#define HORIZONTAL_THROW_Z (-0.1 - sqrt(2 * 8 * 1.2))

static XrFixture on_floor(Testbed *testbed) {
    const XrFixture player = xr_fixture(testbed, 60);
    add_floor(testbed);
    return player;
}

static void check_refusal(XrFixture *player, TreadXrVerdict verdict) {
    spawn_rig(player, xyz(0, 0, 0));
    assert_int_equal(arc_of(player).verdict, verdict);
    press_once(player, &player->command.teleport);
    assert_near(xz_length(player->feet), 0, 1e-6);
    assert_int_equal(player->events, 0);
}

SCENE_TEST(the_feet_and_not_the_origin_land_on_the_target) {
    EACH_XR_FIXTURE(player, testbed) {
        add_floor(testbed);
        spawn_rig(player, xyz(0, 0, 0));
        walk_in_room(player, xyz(1.5, EYE_HEIGHT, 0));
        tread_button_set(&player->command.teleport, true);
        xr_run(player, 0.2);
        const TreadXrArc arc = arc_of(player);
        assert_that(player->rig.is_aiming && player->events == 0);
        assert_int_equal(arc.verdict, TREAD_XR_CAN_LAND);
        assert_vec_near(arc.feet, xyz(1.5, 0, HORIZONTAL_THROW_Z), 0.015);
        assert_vec_near(arc.feet, arc.points[arc.point_count - 1], 2e-3);

        tread_button_set(&player->command.teleport, false);
        xr_tick(player);
        assert_int_equal(player->rig.events, TREAD_EVENT_TELEPORT);
        assert_vec_near(player->feet, arc.feet, 1e-6);
        assert_vec_near(player->origin, tread_sub(arc.feet, xyz(1.5, 0, 0)), 1e-6);
        assert_that(player->grounded && !player->rig.is_aiming);
    }
}

SCENE_TEST(the_arc_is_a_throw_that_carries_its_range) {
    EACH(double, range, 3, 8, 40) {
        XrFixture player = on_floor(testbed);
        player.tuning.teleport_range = *range;
        *right_hand_of(&player) = (TreadPose){xyz(0, 0.01, 0), pointing(90, 45)};
        spawn_rig(&player, xyz(0, 0, 0));
        const TreadXrArc arc = arc_of(&player);
        assert_vec_near(arc.feet, xyz(-*range, 0, 0), 0.01 * *range);
        assert_between(arc.point_count, 16, TREAD_XR_ARC_POINTS);
        for (const TreadVec3 *p = arc.points; p < arc.points + arc.point_count - 1; p++) {
            assert_near(p->y, 0.011 - p->x - p->x * p->x / *range, 1e-3);
        }
    }
}

SCENE_TEST(a_teleport_shows_at_once_and_fades_back_in) {
    XrFixture player = on_floor(testbed);
    spawn_rig(&player, xyz(0, 0, 0));
    xr_frame(&player, 0.02);
    assert_near(player.view.fade, 0, 0);
    tread_button_set(&player.command.teleport, true);
    /* The button is pressed and released between two ticks. */
    tread_button_set(&player.command.teleport, false);
    xr_frame(&player, 0.02);
    assert_vec_near(drawn_at(&player, xyz(0, 0, 0)), xyz(0, 0, HORIZONTAL_THROW_Z), 0.015);
    assert_near(player.view.fade, 1, 0);
    xr_frame(&player, 0.075);
    assert_near(player.view.fade, 0.5, 1e-9);
    xr_frame(&player, 0.08);
    assert_near(player.view.fade + player.max_vignette, 0, 0);
}

SCENE_TEST(is_refused_where_the_body_does_not_fit_until_the_player_ducks) {
    XrFixture player = on_floor(testbed);
    add_box(testbed, xyz(-9, 1.3, -9), xyz(9, 1.31, -2));
    check_refusal(&player, TREAD_XR_NO_ROOM);
    head_of(&player)->position.y = 1.2;
    press_once(&player, &player.command.teleport);
    assert_near(player.feet.z, HORIZONTAL_THROW_Z, 0.015);

    player = on_floor(testbed);
    add_box(testbed, xyz(0.15, 0, -9), xyz(0.16, 3, -2));
    add_box(testbed, xyz(-0.16, 0, -9), xyz(-0.15, 3, -2));
    check_refusal(&player, TREAD_XR_NO_ROOM);
}

SCENE_TEST(the_body_is_not_eased_through_a_low_shelf_over_the_target) {
    XrFixture player = on_floor(testbed);
    add_box(testbed, xyz(-9, 0.11, -9), xyz(9, 0.12, -0.5));
    right_hand_of(&player)->position.y = 0.08;
    check_refusal(&player, TREAD_XR_NO_ROOM);
}

SCENE_TEST(is_refused_on_steep_ground_on_a_wall_and_in_the_air) {
    XrFixture player = on_floor(testbed);
    add_slope(testbed, -2, 46, 9, 1);
    check_refusal(&player, TREAD_XR_TOO_STEEP);

    player = on_floor(testbed);
    add_box(testbed, xyz(-9, 0, -2.01), xyz(9, 3, -2));
    check_refusal(&player, TREAD_XR_TOO_STEEP);

    player = xr_fixture(testbed, 60);
    add_box(testbed, xyz(-1, -1, -1), xyz(1, 0, 1));
    check_refusal(&player, TREAD_XR_NO_GROUND);
    assert_int_equal(arc_of(&player).point_count, TREAD_XR_ARC_POINTS);
}

SCENE_TEST(is_refused_with_the_hand_through_a_wall_lost_or_turned_off) {
    EACH(double, thickness, 0.01, 1) {
        XrFixture player = on_floor(testbed);
        add_box(testbed, xyz(-9, 0, -0.3 - *thickness), xyz(9, 3, -0.3));
        right_hand_of(&player)->position.z = -0.6;
        check_refusal(&player, TREAD_XR_HAND_IN_WALL);
    }
    XrFixture player = on_floor(testbed);
    player.tuning.needs_right_hand = 0;
    player.command.parts[TREAD_XR_RIGHT_HAND].tracking = TREAD_XR_LOST;
    check_refusal(&player, TREAD_XR_NO_AIM);
    player.tuning.teleport_by = TREAD_XR_LEFT_HAND;
    assert_int_equal(arc_of(&player).verdict, TREAD_XR_CAN_LAND);
    player.tuning.teleport_range = 0;
    check_refusal(&player, TREAD_XR_NO_AIM);
}

SCENE_TEST(neither_the_arc_nor_the_hand_slips_through_a_crack) {
    EACH(double, z, -0.1, -0.6) {
        XrFixture player = on_floor(testbed);
        add_box(testbed, xyz(-9, 0, -0.31), xyz(-2e-4, 3, -0.3));
        add_box(testbed, xyz(2e-4, 0, -0.31), xyz(9, 3, -0.3));
        right_hand_of(&player)->position.z = *z;
        check_refusal(&player, *z > -0.3 ? TREAD_XR_TOO_STEEP : TREAD_XR_HAND_IN_WALL);
    }
}

SCENE_TEST(lands_on_a_slope_on_any_tread_of_stairs_and_beside_a_wall) {
    XrFixture player = on_floor(testbed);
    add_slope(testbed, -2, 44, 9, 1);
    add_box(testbed, xyz(-3, 0, -1), xyz(-2, 3, 1));
    for (int i = 0; i < 10; i++) {
        add_box(testbed, xyz(-2, 0.18 * i, 1 + 0.28 * i), xyz(2, 0.18 * (i + 1), 9));
    }
    EACH(double, yaw, 0, 90, 180) {
        int landings = 0;
        for (int pitch = -60; pitch < 20; pitch++) {
            right_hand_of(&player)->rotation = pointing(*yaw, pitch);
            spawn_rig(&player, xyz(0, 0, 0));
            const TreadXrArc arc = arc_of(&player);
            press_once(&player, &player.command.teleport);
            /* Only a wall may be refused, and only for being too steep. */
            if (arc.verdict != TREAD_XR_TOO_STEEP) {
                assert_int_equal(arc.verdict, TREAD_XR_CAN_LAND);
                assert_vec_near(player.feet, arc.feet, 1e-3);
                assert_vec_near(player.feet, arc.points[arc.point_count - 1], 0.202);
                landings++;
            }
        }
        assert_between(landings, 30, 80);
    }
    assert_int_equal(player.air_ticks, 0);
}

typedef struct Stairs {
    double rise, depth;
    double nosing, thickness; /* A tread's overhang, and its thickness, or 0 for solid stairs. */
} Stairs;

/* Adds stairs from z = -1 up to a landing about 3 m high, and returns how many steps they have. */
static int add_stairs(Testbed *testbed, Stairs stairs) {
    const int count = (int)(3 / stairs.rise);
    for (int i = 0; i < count; i++) {
        const double top = stairs.rise * (i + 1);
        const double front = -1 - stairs.depth * i;
        const double back = i + 1 < count ? front - stairs.depth : -30;
        const double bottom = stairs.thickness > 0 ? top - stairs.thickness : 0;
        add_box(testbed, xyz(-9, bottom, back), xyz(9, top, front + stairs.nosing));
    }
    return count;
}

/* Sweeps the aim over the stairs. Every arc that ends on them must land on a tread near its end. */
static void check_landings(XrFixture *player, Stairs stairs, int count, double yaw) {
    /* On a tread that is narrower than the radius, the round base sinks over the edge. */
    const double overhang = fmax(player->tuning.radius + 1e-3 - stairs.depth, 0);
    const double sink = 0.2 - sqrt(0.2 * 0.2 - overhang * overhang);
    int aims = 0;
    for (int i = 0; i < 100; i++) {
        describe_case("%g by %g m, %g m thick, yaw %g, aim %d", stairs.rise, stairs.depth,
                      stairs.thickness, yaw, i);
        right_hand_of(player)->rotation = pointing(yaw, -80 + 1.2 * i);
        const TreadXrArc arc = arc_of(player);
        const TreadVec3 end = arc.points[arc.point_count - 1];
        const bool is_under_tread = stairs.thickness > 0 && arc.verdict == TREAD_XR_TOO_STEEP &&
                                    fabs(remainder(end.y + stairs.thickness, stairs.rise)) < 1e-3;
        if (end.y > 0.01 && end.y < stairs.rise * count - 0.01 && !is_under_tread) {
            assert_int_equal(arc.verdict, TREAD_XR_CAN_LAND);
            assert_between(remainder(arc.feet.y, stairs.rise), -sink - 5e-3, 5e-3);
            assert_between(xz_length(tread_sub(arc.feet, end)), 0, 0.25);
            assert_near(arc.feet.y, end.y, stairs.rise + 5e-3);
            aims++;
        }
    }
    assert_that(aims >= 5);
}

SLOW_SCENE_TEST(lands_on_a_tread_of_any_stairs_from_below_and_above) {
    EACH(Stairs, stairs, {0.18, 0.28, 0, 0}, {0.1, 0.4, 0, 0}, {0.07, 0.22, 0, 0}, {0.2, 0.2, 0, 0},
         {0.35, 0.3, 0, 0}, {0.25, 0.15, 0, 0}, {0.2, 0.09, 0, 0}, {0.18, 0.28, 0.03, 0.17},
         {0.2, 0.25, 0.03, 0.05}) {
        XrFixture player = on_floor(testbed);
        const int count = add_stairs(testbed, *stairs);
        spawn_rig(&player, xyz(0, 0, 0));
        check_landings(&player, *stairs, count, 0);
        check_landings(&player, *stairs, count, 35);
        spawn_rig(&player, xyz(0, stairs->rise * count, -1 - stairs->depth * (count - 1)));
        check_landings(&player, *stairs, count, 180);
    }
}

SCENE_TEST(the_arc_does_not_pass_between_the_treads_of_open_stairs) {
    EACH(Stairs, stairs, {0.18, 0.28, 0, 0.04}, {0.2, 0.25, 0.03, 0.02}, {0.3, 0.3, 0, 0.05}) {
        XrFixture player = on_floor(testbed);
        add_stairs(testbed, *stairs);
        spawn_rig(&player, xyz(0, 0, 0));
        int refusals = 0;
        for (int pitch = -20; pitch < 30; pitch++) {
            describe_case("%g m rise, pitch %d", stairs->rise, pitch);
            right_hand_of(&player)->rotation = pointing(0, pitch);
            xr_tick(&player);
            const TreadXrArc arc = arc_of(&player);
            refusals += arc.verdict != TREAD_XR_CAN_LAND;
            assert_that(arc.verdict != TREAD_XR_CAN_LAND || arc.feet.y > stairs->rise / 2);
        }
        assert_between(refusals, 0, 5);
    }
}

SCENE_TEST(a_face_is_no_riser_if_it_is_too_high_or_has_no_tread_or_no_room) {
    EACH(int, scene, 0, 1, 2, 3, 4) {
        XrFixture player = on_floor(testbed);
        describe_case("scene %d", *scene);
        *right_hand_of(&player) = (TreadPose){xyz(0, 0.2, 0), pointing(0, 0)};
        if (*scene == 0) {
            add_box(testbed, xyz(-9, 0, -9), xyz(9, 0.37, -1));
        } else if (*scene == 1) {
            add_slope(testbed, -0.9, 50, 3, 1);
        } else if (*scene == 2) {
            add_box(testbed, xyz(-9, 0, -9), xyz(9, 0.2, -1));
            add_box(testbed, xyz(-9, 1.5, -9), xyz(9, 1.6, -0.5));
        } else {
            /* The wall is built of two blocks, which are flush or form a skirting board. */
            add_box(testbed, xyz(-9, 0, -9), xyz(9, 0.2, -1));
            add_box(testbed, xyz(-9, 0.2, -9), xyz(9, 3, *scene == 3 ? -1 : -1.04));
        }
        check_refusal(&player, *scene == 2 ? TREAD_XR_NO_ROOM : TREAD_XR_TOO_STEEP);
    }
}

SCENE_TEST(the_arc_goes_up_through_a_one_way_platform_and_lands_on_it) {
    XrFixture player = on_floor(testbed);
    add_box_body(testbed, (BoxBodyDef){{-9, 2.4, -9}, {9, 2.5, 9}, .kind = TREAD_KIND_ONE_WAY});
    right_hand_of(&player)->rotation = pointing(0, 60);
    spawn_rig(&player, xyz(0, 0, 0));
    press_once(&player, &player.command.teleport);
    assert_near(player.feet.y, 2.5, 2e-3);
}

SCENE_TEST(the_move_stick_chooses_the_facing_and_does_not_walk_until_it_is_let_go) {
    XrFixture player = on_floor(testbed);
    spawn_rig(&player, xyz(0, 0, 0));
    const TreadVec3 feet = player.feet;
    head_of(&player)->rotation = pointing(20, 0);
    right_hand_of(&player)->rotation = pointing(90, 0);
    tread_button_set(&player.command.teleport, true);
    xr_tick(&player);
    assert_vec_near(arc_of(&player).facing, gaze_of(&player), 1e-9);
    player.command.right = player.command.turn = -1;
    xr_run(&player, 0.2);
    /* The stick is now returning to its centre. */
    player.command.right = -0.4;
    player.command.forward = 0.3;
    xr_tick(&player);
    const TreadXrArc arc = arc_of(&player);
    assert_vec_near(arc.facing, xyz(0, 0, 1), 1e-9);
    assert_that(same_bits(player.feet, feet));

    tread_button_set(&player.command.teleport, false);
    xr_run(&player, 0.2);
    assert_vec_near(gaze_of(&player), arc.facing, 1e-9);
    assert_vec_near(player.feet, arc.feet, 1e-6);
    player.command.forward = player.command.right = 0;
    press_once(&player, &player.command.teleport);
    assert_vec_near(gaze_of(&player), arc.facing, 1e-9);
    player.command.forward = 1;
    xr_tick(&player);
    assert_vec_near(player.velocity, xyz(0, 0, 2), 1e-6);
}

SCENE_TEST(losing_focus_while_aiming_does_not_teleport) {
    XrFixture player = on_floor(testbed);
    spawn_rig(&player, xyz(0, 0, 0));
    tread_button_set(&player.command.teleport, true);
    xr_tick(&player);
    tread_button_set(&player.command.teleport, false);
    player.command.has_focus = false;
    xr_tick(&player);
    assert_int_equal(arc_of(&player).verdict, TREAD_XR_NO_AIM);
    player.command.has_focus = true;
    xr_tick(&player);
    assert_int_equal(player.events, 0);
}

SCENE_TEST(the_game_can_teleport_the_feet_and_set_the_yaw) {
    XrFixture player = on_floor(testbed);
    add_box(testbed, xyz(-9, 0, -9), xyz(9, 9, -1));
    spawn_rig(&player, xyz(0, 0, 0));
    walk_in_room(&player, xyz(1, EYE_HEIGHT, -1.5));
    const TreadVec3 solid = point_to_world(testbed, xyz(0, 8.9, -5));
    assert_ok(tread_xr_teleport(&player.rig, &player.tuning, solid, player.rig.yaw + TREAD_PI / 2,
                                testbed->query));
    xr_tick(&player);
    assert_vec_near(player.eyes, xyz(0, 9 + EYE_HEIGHT, -5), 2e-3);
    assert_near(player.yaw_degrees, 90, 1e-9);
    assert_that(!player.blocked && player.view.fade == 1);
}
