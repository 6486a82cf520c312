/* Tests the XR rig in the air and at rest: ceilings, jumps uphill, slides, gullies, gaps and
 * elevators. */
#include "support/scene/xr_fixture.h"

#define GRAVITY 9.8
#define JUMP_SPEED 4.5
#define JUMP_HEIGHT (JUMP_SPEED * JUMP_SPEED / (2 * GRAVITY))

static double gradient(double degrees) { return tan(degrees * TREAD_DEGREES); }

static double speed_of(const XrFixture *player) {
    return xz_length(player->displacement) * player->testbed->hz;
}

static void spawn_jumper(XrFixture *player, TreadVec3 feet) {
    player->tuning.jump_speed = JUMP_SPEED;
    spawn_rig(player, feet);
}

static void start_jump(XrFixture *player) {
    tread_button_set(&player->command.jump, true);
    xr_tick(player);
    tread_button_set(&player->command.jump, false);
    assert_that(player->rig.events & TREAD_EVENT_JUMP);
}

/* Runs one tick, and returns whether the rig is still in the air. A flight has ten seconds. */
static bool flies_on(XrFixture *player) {
    assert_that(player->air_ticks < 10 * player->testbed->hz);
    xr_tick(player);
    return !player->grounded;
}

/* A real head never stands quite still, so each tick has a room-scale move too. */
static void tremble(XrFixture *player, double distance) {
    head_of(player)->position =
        tread_add(xyz(0, EYE_HEIGHT, 0), random_point(&player->testbed->random, distance));
}

static void assert_comes_to_rest(XrFixture *player) {
    player->command.forward = player->command.right = 0;
    xr_run(player, 0.6);
    const TreadXr rested = player->rig;
    for (int i = 0; i < 5; i++) {
        xr_tick(player);
        assert_that(player->grounded && same_bits(player->rig.eyes, rested.eyes));
        assert_that(same_bits(player->rig.mover.position, rested.mover.position));
    }
}

/* Adds steps from z = -1 toward -Z. */
static void add_steps(Testbed *testbed, int count, double rise, double depth) {
    for (int i = 0; i < count; i++) {
        add_box(testbed, xyz(-9, rise * i, -30), xyz(9, rise * (i + 1), -1 - depth * i));
    }
}

SLOW_SCENE_TEST(a_jump_glides_down_a_sloping_ceiling) {
    EACH(double, degrees, 1, 10, 30)
        EACH(double, stick, 0, 1)
            EACH_XR_FIXTURE(player, testbed) {
                describe_case("%g degrees, stick %g, %g Hz", *degrees, *stick, *hz);
                const double min_speed = *degrees < 20 ? 1.9 : 1;
                const double fall = gradient(*degrees);
                const TreadVec3 roof[] = {
                    {-9, 2.7 + fall, 1}, {-9, 2.7 - 1.5 * fall, -1.5}, {-9, 5, -1.5}, {-9, 5, 1}};
                add_floor(testbed);
                add_prism(testbed, roof, 4, xyz(18, 0, 0));
                spawn_jumper(player, xyz(0, 0, 0));
                player->command.forward = *stick;
                start_jump(player);
                while (flies_on(player)) {
                    assert_between(-player->velocity.z, *stick > 0 ? min_speed : -1, 2.01);
                }
                assert_that(*stick == 0 || -player->feet.z > min_speed * player->air_ticks / *hz);
                assert_that(player->events & TREAD_EVENT_HIT);
                assert_that(*stick > 0 || xz_length(player->feet) < 0.25);
            }
}

/* Jumps while walking up ground that rises at a gradient from z = -1. */
static void check_jump_uphill(XrFixture *player, double rise_per_run, double speed) {
    player->tuning.walk_speed = speed;
    spawn_jumper(player, xyz(0, 0, 0));
    player->command.forward = 1;
    xr_run(player, 2 / speed);
    const TreadVec3 start = player->feet;
    double clearance = 0;
    start_jump(player);
    while (flies_on(player)) {
        const TreadVec3 flown = tread_sub(player->feet, start);
        clearance = fmax(clearance, flown.y + flown.z * rise_per_run);
    }
    assert_between(clearance, 0.25, JUMP_HEIGHT);
    const double seconds = (player->air_ticks + 1) / player->testbed->hz;
    assert_between((start.z - player->feet.z) / seconds, 0.9 * speed, 1.01 * speed);
    xr_tick(player);
    assert_that(speed_of(player) > speed / 2);
}

SLOW_SCENE_TEST(a_jump_clears_a_slope_or_stairs_and_keeps_its_speed) {
    EACH(double, speed, 2, 5)
        EACH(double, degrees, 15, 30, 40, 0)
            EACH_XR_FIXTURE(player, testbed) {
                describe_case("%g m/s, %g degrees, %g Hz", *speed, *degrees, *hz);
                add_floor(testbed);
                if (*degrees > 0) {
                    add_slope(testbed, -1, *degrees, 9, 5);
                } else {
                    add_steps(testbed, 25, 0.18, 0.28);
                }
                check_jump_uphill(player, *degrees > 0 ? gradient(*degrees) : 0.18 / 0.28, *speed);
            }
}

SLOW_SCENE_TEST(a_jump_over_a_crest_rises_no_more_above_the_top_than_any_jump) {
    EACH(double, top, 0.9, 1.5, 2.5)
        EACH_XR_FIXTURE(player, testbed) {
            describe_case("top %g m, %g Hz", *top, *hz);
            add_floor(testbed);
            add_slope(testbed, -1, 40, *top, 20);
            player->tuning.walk_speed = 8;
            spawn_jumper(player, xyz(0, 0, 0));
            player->command.forward = 1;
            xr_run(player, 0.2);
            start_jump(player);
            while (flies_on(player)) {
                assert_between(player->feet.y, 0, *top + JUMP_HEIGHT + 0.01);
            }
            assert_near(player->feet.y, *top, 2e-3);
        }
}

/* Adds a steep face that comes down toward +Z to z = 0 at the height `foot`, and spawns the rig
 * just over the face, `height` above that. */
static void spawn_on_face(XrFixture *player, double degrees, double foot, double height) {
    const double run = 1 / gradient(degrees);
    const double back = -(height + 3) * run;
    const TreadVec3 face[] = {{-60, foot, 0}, {-60, foot, back}, {-60, foot + height + 3, back}};
    add_floor(player->testbed);
    add_prism(player->testbed, face, 3, xyz(120, 0, 0));
    spawn_jumper(player, xyz(0, foot + height, 0.21 - height * run));
}

static void check_slide(XrFixture *player, double tremor) {
    const double top = player->feet.y;
    const double hz = player->testbed->hz;
    double fastest = 0;
    TreadVec3 velocity = player->velocity;
    TreadVec3 origin = player->origin;
    for (tremble(player, tremor); flies_on(player); tremble(player, tremor)) {
        const TreadVec3 real = tread_scale(tread_sub(player->origin, origin), hz);
        const double allowed = sqrt(2 * GRAVITY * (top - player->feet.y));
        assert_between(tread_length(player->velocity), 0, 1.02 * allowed + 0.1);
        if (top - player->feet.y > 1) {
            assert_vec_near(player->velocity, real, GRAVITY / hz + 4 * tremor * hz + 0.05);
            assert_that(player->velocity.z > velocity.z - 0.05);
            fastest = fmax(fastest, tread_length(player->velocity) / allowed);
        }
        velocity = player->velocity;
        origin = player->origin;
    }
    assert_that(fastest > 0.9);
}

SLOW_SCENE_TEST(a_slide_has_its_real_velocity_and_keeps_it_off_the_end) {
    EACH(double, degrees, 50, 70)
        EACH(double, foot, 0, 6)
            EACH(double, tremor, 0, 3e-4)
                EACH_XR_FIXTURE(player, testbed) {
                    describe_case("%g degrees, foot %g, tremor %g, %g Hz", *degrees, *foot, *tremor,
                                  *hz);
                    spawn_on_face(player, *degrees, *foot, 15);
                    check_slide(player, *tremor);
                    assert_comes_to_rest(player);
                    assert_between(player->feet.z, *foot > 0 ? 1.5 : 0, *foot > 0 ? 9 : 0.5);
                }
}

SCENE_TEST(a_pause_a_wall_or_a_teleport_ends_a_slides_momentum) {
    EACH(int, cause, 0, 1, 2)
        EACH(double, below, 22, 19) {
            XrFixture player = xr_fixture(testbed, 60);
            describe_case("cause %d, below %g m", *cause, *below);
            add_box(testbed, xyz(-9, *cause == 1 ? 15 : 0, 2), xyz(9, *cause == 1 ? 25 : 0.1, 3));
            spawn_on_face(&player, 50, 20, 8);
            while (player.feet.y > *below) {
                xr_tick(&player);
            }
            assert_that(player.velocity.z > 5);
            if (*cause == 0) {
                const TreadVec3 origin = player.origin;
                player.command.has_focus = false;
                xr_run(&player, 0.2);
                assert_that(same_bits(player.origin, origin) && tread_length(player.velocity) == 0);
                player.command.has_focus = true;
            } else if (*cause == 1) {
                xr_run(&player, 1);
            } else {
                assert_ok(tread_xr_teleport(&player.rig, &player.tuning,
                                            point_to_world(testbed, xyz(0, 9, 9)), 0,
                                            testbed->query));
            }
            xr_tick(&player);
            assert_between(xz_length(player.velocity), 0, GRAVITY / 60);
            assert_that(player.velocity.y < 0);
        }
}

SLOW_SCENE_TEST(pushing_at_a_steep_face_comes_down_by_the_stick_or_for_real) {
    EACH(double, degrees, 47, 60, 80)
        EACH(double, stick, 1, 0)
            EACH_XR_FIXTURE(player, testbed) {
                describe_case("%g degrees, stick %g, %g Hz", *degrees, *stick, *hz);
                spawn_on_face(player, *degrees, 0, 5);
                player->command.forward = *stick;
                while (flies_on(player)) {
                    head_of(player)->position.z -= (1 - *stick) * 0.3 / *hz;
                    assert_between(player->displacement.y, -1, 1e-9);
                }
                assert_between(player->air_ticks / *hz, 1, 2);
                assert_near(player->feet.y, 0, 2e-3);
            }
}

SLOW_SCENE_TEST(a_jump_at_a_steep_face_rises_no_more_than_any_jump) {
    EACH(double, speed, 2, 8)
        EACH_XR_FIXTURE(player, testbed) {
            add_floor(testbed);
            add_slope(testbed, -0.5, 47, 9, 1);
            player->tuning.walk_speed = *speed;
            spawn_jumper(player, xyz(0, 0, 0));
            player->command.forward = 1;
            start_jump(player);
            while (flies_on(player)) {
                assert_between(player->feet.y, 0, JUMP_HEIGHT + 0.01);
            }
        }
}

SLOW_SCENE_TEST(brushing_a_ledge_in_a_long_fall_does_not_fling_the_rig) {
    EACH(double, overlap, 0.005, 0.03, 0.04, 0.055)
        EACH_XR_FIXTURE(player, testbed) {
            add_floor(testbed);
            add_box(testbed, xyz(-9, 4.5, -9), xyz(9, 5, *overlap - 0.2));
            spawn_rig(player, xyz(0, 10, 0));
            xr_run(player, 2);
            assert_vec_near(player->feet, xyz(0, 0, 0), 0.25);
        }
}

/* Adds one side of a gully along Z, which bends up by `rise` over 9 m from z = -1. The side leans
 * out by `run` over its 3 m of height. */
static void add_gully_side(Testbed *testbed, double run, double side, double rise) {
    const TreadVec3 outline[] = {{0, 0, -1}, {side * run, 3, -1}, {side * 5, 0, -1}};
    add_prism(testbed, outline, 3, xyz(0, 0, 9));
    add_prism(testbed, outline, 3, xyz(0, rise, -9));
}

SLOW_SCENE_TEST(walks_on_at_full_speed_where_a_gully_bends_up) {
    EACH(double, degrees, 0.5, 2, 15, 35)
        EACH(double, left_run, 2, 0)
            EACH_XR_FIXTURE(player, testbed) {
                describe_case("%g degrees, left run %g, %g Hz", *degrees, *left_run, *hz);
                add_gully_side(testbed, 2, 1, 9 * gradient(*degrees));
                add_gully_side(testbed, *left_run, -1, 9 * gradient(*degrees));
                spawn_jumper(player, xyz(*left_run > 0 ? 0 : 0.21, 0.6, 0));
                assert_comes_to_rest(player);
                player->command.forward = 1;
                xr_run(player, 1.5);
                assert_between(player->feet.z, -3.01, -3 * 0.95);
                assert_comes_to_rest(player);
                walk_in_room(player, xyz(0, EYE_HEIGHT, 2.5));
                assert_near(player->feet.z, player->eyes.z, 0.01);
                start_jump(player);
            }
}

SLOW_SCENE_TEST(letting_go_at_a_slit_or_on_stairs_leaves_the_rig_exactly_still) {
    EACH(double, hz, 30, 60, 240)
        EACH(double, slit, 0.1, 0.05, 0) {
            XrFixture player = xr_fixture(testbed, *hz);
            add_floor(testbed);
            if (*slit > 0) {
                add_box(testbed, xyz(-3, 0, -1.2), xyz(3, 0.3, -1));
                add_box(testbed, xyz(-3, 0.3 + *slit, -1.2), xyz(3, 2.5, -1));
            } else {
                add_steps(testbed, 6, 0.3, 0.2);
            }
            for (int i = 0; i < 8; i++) {
                describe_case("slit %g, %g Hz, stop %d", *slit, *hz, i);
                player.command = standing_command();
                spawn_rig(&player, xyz(0, 0, -0.7 + 0.01 * i));
                player.command.forward = 1;
                xr_run(&player, 0.07 * (i + 1));
                assert_comes_to_rest(&player);
                walk_in_room(&player, xyz(0.05, EYE_HEIGHT, -0.1));
                assert_comes_to_rest(&player);
            }
        }
}

static bool crosses_gap(Testbed *testbed, double hz, double gap) {
    XrFixture player = xr_fixture(testbed, hz);
    add_box(testbed, xyz(-9, -9, -0.3), xyz(9, 0, 9));
    add_box(testbed, xyz(-9, -9, -9), xyz(9, 0, -0.3 - gap));
    spawn_rig(&player, xyz(0, 0, 0));
    player.command.forward = 1;
    xr_run(&player, 0.8);
    return player.grounded && player.feet.z < -0.3 - gap;
}

SLOW_SCENE_TEST(the_widest_gap_that_is_crossed_does_not_depend_on_the_tick_rate) {
    double narrowest = INFINITY;
    double widest = 0;
    EACH_RATE(hz) {
        double gap = 0.2;
        while (crosses_gap(testbed, *hz, gap + 0.02)) {
            gap += 0.02;
        }
        narrowest = fmin(narrowest, gap);
        widest = fmax(widest, gap);
    }
    assert_between(narrowest, 0.28, 0.8);
    assert_between(widest - narrowest, 0, 0.09);
}

SLOW_SCENE_TEST(climbs_steep_stairs_and_no_wall_of_courses_at_every_tick_rate) {
    EACH(double, depth, 0.08, 0.15, 0.06, 0.05, 0.03)
        EACH(double, rise, 0.2, 0.3)
            EACH(double, stick, 1, 0)
                EACH_XR_FIXTURE(player, testbed) {
                    describe_case("%g by %g m, stick %g, %g Hz", *rise, *depth, *stick, *hz);
                    add_floor(testbed);
                    add_steps(testbed, 8, *rise, *depth);
                    spawn_rig(player, xyz(0, 0, -0.7));
                    player->command.forward = *stick;
                    walk_in_room(player, xyz(1.6 * *stick, EYE_HEIGHT, -1.6 * (1 - *stick)));
                    assert_between(player->feet.y, *depth > 0.07 ? 8 * *rise : 0,
                                   (*depth > 0.07 ? 8 : 1) * *rise + 2e-3);
                }
}

/* Jumps in an elevator with a ceiling. Returns the jump's height in x, and its time in y. */
static TreadVec3 jump_in_elevator(XrFixture *player, double speed, double ceiling) {
    Testbed *testbed = player->testbed;
    const TreadVec3 velocity = xyz(0, speed, 0);
    add_box_body(testbed, (BoxBodyDef){{-2, -0.2, -2}, {2, 0, 2}, .velocity = velocity});
    add_box_body(testbed, (BoxBodyDef){{-2, ceiling, -2}, {2, 4, 2}, .velocity = velocity});
    spawn_jumper(player, xyz(0, 0, 0));
    xr_run(player, 0.1);
    double height = 0;
    start_jump(player);
    for (tremble(player, 3e-4); flies_on(player); tremble(player, 3e-4)) {
        height = fmax(height, player->feet.y - speed * testbed->time);
    }
    const int air_ticks = player->air_ticks;
    xr_run(player, 0.2);
    assert_int_equal(player->air_ticks, air_ticks);
    return xyz(height, air_ticks / testbed->hz, 0);
}

SLOW_SCENE_TEST(a_jump_in_a_moving_elevator_is_as_in_one_at_rest) {
    EACH(double, ceiling, 2.2, 3.5)
        EACH_RATE(hz) {
            XrFixture player = xr_fixture(testbed, *hz);
            const TreadVec3 at_rest = jump_in_elevator(&player, 0, *ceiling);
            EACH(double, speed, 2, 8, -2, -8) {
                player = xr_fixture(testbed, *hz);
                describe_case("ceiling %g, %g m/s, %g Hz", *ceiling, *speed, *hz);
                const TreadVec3 moving = jump_in_elevator(&player, *speed, *ceiling);
                assert_near(moving.x, at_rest.x, 0.02);
                assert_near(moving.y, at_rest.y, 0.01 + 1.01 / *hz);
            }
        }
}

SCENE_TEST(a_late_jump_off_an_elevator_keeps_the_elevators_speed) {
    EACH(double, speed, 5, -3) {
        XrFixture player = xr_fixture(testbed, 60);
        add_box_body(testbed,
                     (BoxBodyDef){{-2, -0.2, -0.3}, {2, 0, 2}, .velocity = {0, *speed, 0}});
        spawn_jumper(&player, xyz(0, 0, 0));
        player.command.forward = 1;
        while (player.air_ticks < 4) {
            xr_tick(&player);
        }
        start_jump(&player);
        assert_near(player.velocity.y, *speed + JUMP_SPEED - GRAVITY / 60, 0.01);
    }
}

SLOW_SCENE_TEST(an_elevator_that_brushes_past_leaves_the_rig_on_its_ledge) {
    EACH(double, speed, 1, 4, -2)
        EACH(double, lean, 0, 0.3)
            EACH_XR_FIXTURE(player, testbed) {
                describe_case("%g m/s, lean %g, %g Hz", *speed, *lean, *hz);
                const double y = *speed > 0 ? -*speed : 3.5;
                add_box(testbed, xyz(-9, -9, -0.15), xyz(9, 0, 9));
                add_box_body(
                    testbed,
                    (BoxBodyDef){{-2, y - 0.2, -3}, {2, y, -0.17}, .velocity = {0, *speed, 0}});
                spawn_rig(player, xyz(0, 0, 0));
                walk_in_room(player, xyz(*lean, EYE_HEIGHT, 0));
                for (int i = 0; i < 3 * *hz; i++) {
                    head_of(player)->position.x = *lean * random_between(&testbed->random, 0.99, 1);
                    xr_tick(player);
                }
                assert_near(player->feet.y, 0, 2e-3);
                assert_between(player->feet.z, 0, 0.04);
                assert_int_equal(player->air_ticks, 0);
            }
}

SCENE_TEST(a_box_that_is_added_round_the_rig_moves_the_room_out_or_crushes) {
    EACH(double, side, -0.1, 0.1, 5)
        EACH(double, tremor, 0, 3e-4) {
            XrFixture player = xr_fixture(testbed, 60);
            describe_case("side %g, tremor %g", *side, *tremor);
            add_floor(testbed);
            spawn_rig(&player, xyz(0, 0, 0));
            xr_run(&player, 0.1);
            const BoxBodyDef solid = {.min = {-*side, -5, -5}, .max = {5, 5, 5}};
            const BoxBody box = box_body_add(testbed->world, solid, testbed->pose, false, 0);
            testbed->may_be_crushed = true;
            tremble(&player, *tremor);
            xr_tick(&player);
            assert_int_equal(player.rig.mover.is_crushed, *side > 0);
            assert_near(player.eyes.x, *side > 0 ? 0 : -0.1, 2e-3);
            assert_that(*side > 0 || player.halts == 0);
            assert_ok(tread_world_remove(testbed->world, box.id));
            assert_comes_to_rest(&player);
            assert_that(!player.rig.mover.is_crushed);
        }
}
