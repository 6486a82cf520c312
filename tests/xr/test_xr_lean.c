/* Tests a player who leans over a drop, or walks off one, in the real room. */
#include "support/scene/xr_fixture.h"

#define TOP 10.0

typedef enum Ledge {
    STRAIGHT,
    CORNER,
    PLANK,
    THIN_SHEET,
    CHAMFERED,
    ROUNDED,
    ROOF,
    ABOVE_STEEP_FACE,
    SIDE_OF_STAIRS,
    ONE_WAY,
    MOVING,
    LEDGE_COUNT
} Ledge;

/* Adds a cliff whose top ends at z = -0.15, and then falls away through these points. */
static void add_profile(Testbed *testbed, const TreadVec3 *points, int count) {
    TreadVec3 outline[8] = {{-5, 0, 5}, {-5, TOP, 5}, {-5, TOP, -0.15}};
    for (int i = 0; i < count; i++) {
        outline[3 + i] = xyz(-5, TOP + points[i].y, points[i].z - 0.15);
    }
    add_prism(testbed, outline, 3 + count, xyz(10, 0, 0));
}

static void add_ledge(Testbed *testbed, Ledge ledge) {
    const TreadVec3 min = xyz(-5, TOP - 0.2, -0.15);
    const TreadVec3 max = xyz(5, TOP, 5);
    if (ledge == STRAIGHT || ledge == CORNER) {
        add_box(testbed, xyz(-5, 0, -0.15), xyz(ledge == CORNER ? 0.05 : 5, TOP, 5));
    } else if (ledge == PLANK || ledge == THIN_SHEET) {
        add_box(testbed, xyz(-0.04, TOP - (ledge == PLANK ? 0.1 : 1e-3), -0.3), xyz(0.04, TOP, 5));
    } else if (ledge == CHAMFERED) {
        add_profile(testbed, (TreadVec3[]){{0, -0.06, -0.05}, {0, -TOP, -0.05}}, 2);
    } else if (ledge == ROUNDED) {
        const TreadVec3 arc[] = {
            {0, -0.01, -0.05}, {0, -0.04, -0.1}, {0, -0.1, -0.14}, {0, -TOP, -0.16}};
        add_profile(testbed, arc, 4);
    } else if (ledge == ROOF) {
        add_profile(testbed, (TreadVec3[]){{0, -0.07, -0.1}, {0, -TOP, -0.1}}, 2);
    } else if (ledge == ABOVE_STEEP_FACE) {
        add_profile(testbed, (TreadVec3[]){{0, -TOP, -8}}, 1);
    } else if (ledge == SIDE_OF_STAIRS) {
        for (int i = -4; i <= 4; i++) {
            add_box(testbed, xyz(0.28 * i - 0.1, 0, -0.05),
                    xyz(0.28 * i + 0.18, TOP + 0.18 * i, 5));
        }
    } else {
        add_box_body(testbed, ledge == MOVING ? (BoxBodyDef){min, max, .velocity = {1, 0, -1}}
                                              : (BoxBodyDef){min, max, .kind = TREAD_KIND_ONE_WAY});
    }
}

static void spawn_on_ledge(XrFixture *player, Ledge ledge) {
    add_floor(player->testbed);
    add_ledge(player->testbed, ledge);
    spawn_rig(player, xyz(0, TOP, 0));
}

static TreadVec3 leaning(double yaw_degrees, double distance) {
    return tread_rotate(pointing(yaw_degrees, 0), xyz(0, EYE_HEIGHT, -distance));
}

/* Moves the head to a point of the room in so many seconds, or in one tick. */
static void move_head(XrFixture *player, TreadVec3 to, double seconds) {
    for (long left = lround(fmax(seconds * player->testbed->hz, 1)); left > 0; left--) {
        TreadVec3 *head = &head_of(player)->position;
        *head = tread_add(*head, tread_scale(tread_sub(to, *head), 1 / (double)left));
        xr_tick(player);
    }
}

static void check_lean(XrFixture *player, Ledge ledge, double yaw, double seconds) {
    spawn_on_ledge(player, ledge);
    describe_case("ledge %d, %g Hz, yaw %g, %g s", ledge, player->testbed->hz, yaw, seconds);
    move_head(player, leaning(yaw, 0.59), seconds);
    xr_run(player, 0.2);
    const TreadVec3 origin = player->origin;
    xr_run(player, 0.1);
    assert_that(ledge == MOVING || same_bits(player->origin, origin));
    /* The capsule follows two steps or a sloping top down, and its round base sinks 6 cm more. */
    const double walkable = (ledge == SIDE_OF_STAIRS ? 0.36 : 0.07) + 0.06;
    const bool slopes = ledge == ROUNDED || ledge == ROOF || ledge == SIDE_OF_STAIRS;
    assert_near(origin.y, TOP, slopes ? walkable : 3e-3);
    move_head(player, leaning(0, 0), seconds);
    assert_int_equal(player->air_ticks, 0);
    assert_int_equal(player->halts, 0);
    assert_near(xz_length(tread_sub(player->eyes, player->feet)), 0, 1e-3);
}

SLOW_SCENE_TEST(a_lean_over_any_drop_neither_falls_nor_vibrates) {
    for (Ledge ledge = 0; ledge < LEDGE_COUNT; ledge++) {
        EACH(double, yaw, 0, -45, 65)
            EACH(double, seconds, 0, 0.15, 1)
                EACH_XR_FIXTURE(player, testbed) {
                    check_lean(player, ledge, *yaw, *seconds);
                }
    }
}

SLOW_SCENE_TEST(a_leaning_player_walks_along_the_edge_and_round_a_corner) {
    EACH(double, radius, 0.1, 0.2, 0.4)
        EACH_XR_FIXTURE(player, testbed) {
            player->tuning.radius = *radius;
            spawn_on_ledge(player, CORNER);
            EACH(TreadVec3, head, {-1, EYE_HEIGHT, -0.6}, {0.35, EYE_HEIGHT, -0.55},
                 {0.55, EYE_HEIGHT, 1}) {
                move_head(player, *head, 0.6);
            }
            assert_vec_near(player->feet, xyz(0.05, TOP, 1), 0.01);
            player->command.forward = -1;
            xr_run(player, 0.5);
            assert_vec_near(player->feet, xyz(0.05, TOP, 2), 0.01);
            assert_int_equal(player->air_ticks, 0);
            assert_near(player->max_fade, 0, 0);
        }
}

SLOW_SCENE_TEST(a_restless_head_within_the_limit_never_falls) {
    for (Ledge ledge = 0; ledge < LEDGE_COUNT; ledge++) {
        XrFixture player = xr_fixture(testbed, 60);
        spawn_on_ledge(&player, ledge);
        for (int i = 0; i < 150; i++) {
            describe_case("ledge %d, move %d", ledge, i);
            move_head(&player,
                      leaning(random_between(&testbed->random, -180, 180),
                              random_between(&testbed->random, 0, 0.45)),
                      random_between(&testbed->random, 0, 0.2));
            assert_int_equal(player.air_ticks, 0);
        }
    }
}

SLOW_SCENE_TEST(walking_past_the_limit_or_using_the_stick_goes_over) {
    for (Ledge ledge = 0; ledge < LEDGE_COUNT; ledge++) {
        EACH(double, stick, 0, 0.3)
            EACH(double, hz, 30, 240) {
                XrFixture player = xr_fixture(testbed, *hz);
                spawn_on_ledge(&player, ledge);
                describe_case("ledge %d, %g Hz, stick %g", ledge, *hz, *stick);
                move_head(&player, leaning(0, *stick > 0 ? 0.4 : 1.05), 0.5);
                player.command.forward = *stick;
                xr_run(&player, 1.5);
                assert_between(player.feet.y, 0, TOP - 1);
                assert_int_equal(player.halts, 0);
                assert_that(*stick == 0 || player.max_fade == 0);
            }
    }
}

SLOW_SCENE_TEST(steps_and_steep_stairs_are_walked_down_with_the_capsule_under_the_head) {
    EACH(TreadVec3, step, {0, 0.05, 0.5}, {0, 0.34, 0.6}, {0, 0.18, 0.28}, {0, 0.3, 0.2},
         {0, 0.2, 0.1})
        EACH_XR_FIXTURE(player, testbed) {
            describe_case("%g by %g m, %g Hz", step->y, step->z, *hz);
            add_floor(testbed);
            for (int i = 0; i < 4; i++) {
                add_box(testbed, xyz(-5, 0, -0.2 - step->z * i), xyz(5, step->y * (4 - i), 5));
            }
            spawn_rig(player, xyz(0, 4 * step->y, 0));
            for (int i = 1; i <= 25; i++) {
                move_head(player, leaning(0, 0.1 * i), 0.1);
                assert_near(player->feet.z, player->eyes.z, 0.05);
            }
            assert_near(player->feet.y, 0, 2e-3);
            assert_int_equal(player->air_ticks, 0);
        }
}

SCENE_TEST(a_gap_that_is_narrower_than_the_lean_limit_is_stepped_across) {
    EACH(double, gap, 0.1, 0.3, 0.38, 0.5)
        EACH_XR_FIXTURE(player, testbed) {
            describe_case("gap %g, %g Hz", *gap, *hz);
            add_box(testbed, xyz(-5, 0, -5), xyz(5, TOP, -0.15 - *gap));
            spawn_on_ledge(player, STRAIGHT);
            move_head(player, leaning(0, 1), 0.7);
            assert_vec_near(player->feet, xyz(0, TOP, -1), 2e-3);
            assert_int_equal(player->air_ticks, 0);
        }
}

SLOW_SCENE_TEST(a_head_that_sways_at_a_step_does_not_bob_the_view) {
    EACH(double, height, 0.1, 0.2, 0.3)
        EACH_XR_FIXTURE(player, testbed) {
            add_floor(testbed);
            add_box(testbed, xyz(-5, 0, -5), xyz(5, *height, -0.5));
            spawn_rig(player, xyz(0, 0, 0));
            for (int cm = 25; cm < 40; cm++) {
                describe_case("step %g m, %g Hz, at %d cm", *height, *hz, cm);
                move_head(player, leaning(0, 0.01 * cm + 0.003), 0);
                for (int i = 0; i < 10; i++) {
                    move_head(player, leaning(0, 0.01 * cm + (i % 2 ? 0.003 : 0)), 0);
                    assert_near(player->displacement.y, 0, 0.01);
                }
            }
            assert_that(player->feet.y > 0.02);
        }
}
