/* Tests the pilots that give a command straight from a path or a target. */
#include "enemy.h"
#include "support/scene/any_controller.h"

#define DT (1.0 / 60)
#define AT(x, y, z)                                                                                \
    {                                                                                              \
        .position = { x, y, z }                                                                    \
    }

static void walk_to_end(Enemy *enemy, Testbed *testbed) {
    while (!enemy->pilot.has_arrived) {
        steer_tick(enemy, testbed);
    }
}

static void chase_for(TreadPilot *pilot, Testbed *testbed, TreadVec3 target, double seconds) {
    for (int i = 0; i < seconds * testbed->hz; i++) {
        assert_ok(tread_pilot_chase(pilot, point_to_world(testbed, target), &testbed->walker.mover,
                                    &testbed->command, 1 / testbed->hz));
        obey(testbed);
    }
}

SCENE_TEST(a_chaser_stops_at_its_distance_faces_its_target_and_sets_off_again) {
    EACH(double, hz, 30, 240) {
        testbed_reset(testbed, "%g Hz", *hz);
        testbed->hz = *hz;
        add_floor(testbed);
        spawn(testbed, xyz(0, 0, 0));
        TreadPilot pilot = {.stop_distance = 2};
        tread_button_set(&testbed->command.sprint, true);
        chase_for(&pilot, testbed, xyz(8, 0, 0), 3);
        assert_vec_near(testbed->feet, xyz(6, 0, 0), 0.1);
        assert_near(remainder(testbed->yaw_degrees + 90, 360), 0, 0.1);
        assert_that(pilot.has_arrived && !pilot.is_blocked && testbed->command.sprint.held);
        chase_for(&pilot, testbed, xyz(6, 0, 9), 0.1);
        assert_that(!pilot.has_arrived);
        chase_for(&pilot, testbed, xyz(6, 0, 9), 3);
        assert_vec_near(testbed->feet, xyz(6, 0, 7), 0.1);
        assert_int_equal(testbed->jumps, 0);
    }
}

SCENE_TEST(a_chaser_jumps_a_fence_and_is_blocked_by_a_wall_or_under_its_target) {
    add_floor(testbed);
    add_box(testbed, xyz(2, 0, -5), xyz(2.2, 0.7, 5));
    add_box(testbed, xyz(9, 0, -5), xyz(10, 3, 5));
    testbed->tuning.jump_cut = 0.8;
    spawn(testbed, xyz(0, 0, 0));
    TreadPilot pilot = {0};
    chase_for(&pilot, testbed, xyz(6, 1.9, 0), 1.5);
    chase_for(&pilot, testbed, xyz(6, 1.9, 0), 4);
    assert_vec_near(testbed->feet, xyz(6, 0, 0), 0.03);
    assert_that(pilot.is_blocked && !pilot.has_arrived && testbed->jumps == 1);
    chase_for(&pilot, testbed, xyz(9, 0, 0), 4);
    assert_that(!pilot.is_blocked && pilot.has_arrived && testbed->jumps == 1);
    chase_for(&pilot, testbed, xyz(15, 0, 0), 3);
    assert_that(pilot.is_blocked && !pilot.has_arrived);
}

SCENE_TEST(the_stop_distance_is_measured_along_the_path) {
    static const TreadWaypoint corners[] = {AT(0, 0, 0), AT(8, 0, 0), AT(8, 0, 1), AT(7, 0, 1)};
    add_floor(testbed);
    spawn(testbed, xyz(0, 0, 0));
    Enemy enemy = {.pilot = {.keeps_look = true, .stop_distance = 5}};
    testbed->command.yaw = 1;
    set_path(&enemy, testbed, corners, COUNT_OF(corners));
    walk_to_end(&enemy, testbed);
    assert_vec_near(testbed->feet, xyz(5, 0, 0), 0.1);
    assert_near(testbed->command.yaw, 1, 1e-9);
}

SCENE_TEST(corners_that_repeat_or_lie_against_a_wall_ahead_are_passed) {
    static const TreadWaypoint corners[] = {AT(0, 0, 0), AT(0, 0, 0), AT(4, 0, 0), AT(4, 0, 0),
                                            AT(4, 0, 4)};
    add_floor(testbed);
    add_box(testbed, xyz(4, 0, -9), xyz(5, 3, 9));
    spawn(testbed, xyz(0, 0, 0));
    Enemy enemy = {0};
    set_path(&enemy, testbed, corners, COUNT_OF(corners));
    walk_to_end(&enemy, testbed);
    assert_vec_near(testbed->feet, xyz(3.6, 0, 4), 0.5);
    assert_int_equal(testbed->jumps, 0);
}

SCENE_TEST(a_fence_is_jumped_beside_a_wall_that_the_path_touches) {
    static const TreadWaypoint corners[] = {AT(0, 0, 0), AT(4, 0, 0), AT(4, 0, 9)};
    add_floor(testbed);
    add_box(testbed, xyz(4, 0, -9), xyz(5, 3, 12));
    add_box(testbed, xyz(-5, 0, 3), xyz(4, 0.6, 3.2));
    spawn(testbed, xyz(0, 0, 0));
    Enemy enemy = {0};
    set_path(&enemy, testbed, corners, COUNT_OF(corners));
    walk_to_end(&enemy, testbed);
    assert_vec_near(testbed->feet, xyz(3.6, 0, 9), 0.5);
    assert_int_equal(testbed->jumps, 1);
}

SCENE_TEST(a_walker_that_meets_characters_still_jumps_a_fence_at_any_angle) {
    static const TreadWaypoint corners[] = {AT(0, 0, 0), AT(16, 0, 0)};
    EACH(double, slant, 0, 4, 8) {
        testbed_reset(testbed, "slant %g", *slant);
        const TreadVec3 outline[] = {
            {8 - *slant, 0, -5}, {8.2 - *slant, 0, -5}, {8.2 + *slant, 0, 5}, {8 + *slant, 0, 5}};
        add_floor(testbed);
        add_prism(testbed, outline, 4, xyz(0, 0.6, 0));
        spawn(testbed, xyz(0, 0, 0));
        testbed->walker.mover.id = 900;
        Enemy enemy = {0};
        set_path(&enemy, testbed, corners, COUNT_OF(corners));
        walk_to_end(&enemy, testbed);
        assert_int_equal(testbed->jumps, 1);
    }
}

SCENE_TEST(a_switchback_is_climbed_to_an_end_above_the_start) {
    static const TreadWaypoint corners[] = {AT(0, 0, 0), AT(2, 0, -2), AT(2, 3, -8), AT(0, 3, -8),
                                            AT(0, 3, 0)};
    add_floor(testbed);
    for (int i = 0; i < 12; i++) {
        add_box(testbed, xyz(1, 0, -10), xyz(3, 0.25 * (i + 1), -2 - 0.5 * i));
    }
    add_box(testbed, xyz(-1, 2.8, -10), xyz(1, 3, 1));
    spawn(testbed, xyz(0, 0, 0));
    Enemy enemy = {0};
    while (!enemy.pilot.has_arrived) {
        if (testbed->feet.y < 0.1) {
            set_path(&enemy, testbed, corners, COUNT_OF(corners));
        }
        steer_tick(&enemy, testbed);
    }
    assert_vec_near(testbed->feet, xyz(0, 3, 0), 0.1);
    assert_int_equal(testbed->jumps, 0);
}

SCENE_TEST(a_jump_outlasts_new_paths_and_a_drop_needs_no_flag) {
    static const TreadWaypoint corners[] = {AT(0, 0, 0),   {{4, 0, 0}, .jump = true},
                                            AT(7.5, 0, 0), AT(9, 0, 0),
                                            AT(10, -3, 0), AT(10, -3, 4)};
    EACH(double, hz, 30, 240) {
        testbed_reset(testbed, "%g Hz", *hz);
        testbed->hz = *hz;
        testbed->tuning.jump_cut = 0.8;
        add_box(testbed, xyz(-1, -1, -1), xyz(4, 0, 1));
        add_box(testbed, xyz(7.2, -1, -1), xyz(9, 0, 1));
        add_box(testbed, xyz(9, -4, -1), xyz(14, -3, 5));
        spawn(testbed, xyz(0, 0, 0));
        Enemy enemy = {0};
        while (!enemy.pilot.has_arrived) {
            set_path(&enemy, testbed, corners, COUNT_OF(corners));
            steer_tick(&enemy, testbed);
        }
        assert_vec_near(testbed->feet, xyz(10, -3, 4), 0.1);
        assert_int_equal(testbed->jumps, 1);
    }
}

SCENE_TEST(an_enemy_that_is_thrown_back_behind_a_corner_goes_round_it_again) {
    static const TreadWaypoint corners[] = {AT(0, 0, 0), AT(5, 0, 0), AT(5, 0, 8)};
    add_floor(testbed);
    add_box(testbed, xyz(-5, 0, 0.5), xyz(4.5, 3, 9));
    add_box(testbed, xyz(3, 0, 0), xyz(4.5, 3, 1));
    spawn(testbed, xyz(0, 0, -1));
    Enemy enemy = {0};
    set_path(&enemy, testbed, corners, COUNT_OF(corners));
    while (enemy.pilot.next < 2) {
        steer_tick(&enemy, testbed);
    }
    spawn(testbed, xyz(3.5, 0, -0.5));
    walk_to_end(&enemy, testbed);
    assert_vec_near(testbed->feet, xyz(5, 0, 8), 0.1);
}

TEST(a_hover_character_follows_a_path) {
    static const TreadWaypoint corners[] = {AT(0, 0, 0), AT(5, 0, 0), AT(5, 0, 5), AT(0, 0, 2)};
    const TreadRoute path = {.points = corners, .count = COUNT_OF(corners)};
    AnyController any = any_open(A_HOVER);
    any_add_box(&any, 1, TREAD_KIND_SOLID, xyz(0, -0.5, 0), xyz(40, 1, 40));
    assert_ok(any_spawn(&any, 2, xyz(0, 0, 0)));
    TreadPilot pilot = {0};
    assert_ok(tread_pilot_reroute(&pilot));
    double farthest = 0;
    for (int i = 0; i < 420; i++) {
        const TreadMover mover = tread_hover_mover(&any.state.hover, &any.state.hover_body);
        assert_ok(tread_pilot_steer(&pilot, &path, &mover, &any.command, DT));
        assert_int_equal(any_run(&any, 1) & TREAD_EVENT_JUMP, 0);
        farthest = fmax(farthest, any.feet.z);
    }
    assert_that(pilot.has_arrived);
    assert_near(farthest, 5, 0.5);
    assert_vec_near(any.feet, xyz(0, 0, 2), 0.1);
    any_close(&any);
}

#define CROWD 100

typedef struct Member {
    TreadWalker walker;
    TreadPilot pilot;
    TreadWalkerCommand command;
    TreadVec3 start;
} Member;

/* Steers each member through a doorway at the origin and on, and counts the jumps.
 */
static int step_crowd(Member *crowd, int count, const AnyController *any) {
    const TreadWalkerTuning tuning = tread_walker_default_tuning();
    int jumps = 0;
    for (int i = 0; i < count; i++) {
        Member *member = &crowd[i];
        const TreadWaypoint corners[] = {
            {.position = member->start}, AT(0, 0, 0), AT(0, 0, -1), AT(0, 0, -30)};
        const TreadRoute path = {.points = corners, .count = COUNT_OF(corners)};
        assert_ok(
            tread_pilot_steer(&member->pilot, &path, &member->walker.mover, &member->command, DT));
        assert_ok(tread_walker_step(&member->walker, &tuning, &member->command, any->query, DT));
        jumps += (member->walker.events & TREAD_EVENT_JUMP) != 0;
    }
    for (int i = 0; i < count; i++) {
        const TreadCharacter character = tread_walker_character(&crowd[i].walker, &tuning);
        assert_ok(tread_world_publish(any->world, &character));
    }
    return jumps;
}

static AnyController open_doorway(Member *crowd, int count) {
    AnyController any = any_open(A_WALKER);
    any_add_box(&any, 1, TREAD_KIND_SOLID, xyz(0, -0.5, 0), xyz(99, 1, 99));
    any_add_box(&any, 2, TREAD_KIND_SOLID, xyz(-21, 1.5, -0.5), xyz(40, 3, 0.4));
    any_add_box(&any, 3, TREAD_KIND_SOLID, xyz(21, 1.5, -0.5), xyz(40, 3, 0.4));
    for (int i = 0; i < count; i++) {
        const int row = i / 10;
        assert_ok(any_spawn(&any, 10 + (TreadBodyId)i, xyz(i % 10 - 4.5, 0, 3 + row)));
        crowd[i] = (Member){.walker = any.state.walker, .start = any.state.walker.mover.position};
        assert_ok(tread_pilot_reroute(&crowd[i].pilot));
    }
    return any;
}

TEST(a_crowd_jostles_through_a_doorway_and_hardly_jumps) {
    static Member crowd[CROWD];
    AnyController any = open_doorway(crowd, CROWD);
    int jumps = 0;
    for (int i = 0; i < 2400; i++) {
        jumps += step_crowd(crowd, CROWD, &any);
    }
    for (int i = 0; i < CROWD; i++) {
        describe_case("member %d", i);
        assert_between(crowd[i].walker.mover.position.z, -40, -2);
        assert_int_equal(crowd[i].pilot.next, 3);
    }
    assert_between(jumps, 0, CROWD / 4.0); /* Only those pressed against the wall may try. */
    any_close(&any);
}

TEST(an_enemy_steps_round_one_that_stands_squarely_in_its_way) {
    Member member;
    AnyController any = open_doorway(&member, 1);
    assert_ok(any_spawn(&any, 10, xyz(0, 0, 3)));
    member.walker = any.state.walker;
    member.start = xyz(0, 0, 3);
    assert_ok(any_spawn(&any, 11, xyz(0, 0, -8)));
    assert_ok(any_publish(&any));
    for (int i = 0; i < 600; i++) {
        assert_int_equal(step_crowd(&member, 1, &any), 0);
    }
    assert_that(member.pilot.has_arrived);
    any_close(&any);
}

SCENE_TEST(a_decoded_pilot_steers_to_the_same_bits) {
    static const TreadWaypoint corners[] = {
        AT(0, 0, 0), {{3, 0, 0}, .jump = true}, AT(7, 0, 0), AT(20, 0, 0)};
    add_floor(testbed);
    add_box(testbed, xyz(9, 0, -5), xyz(10, 3, 5));
    spawn(testbed, xyz(0, 0, 0));
    Enemy enemy = {.pilot.stop_distance = 1};
    while (testbed->ticks < 300) {
        if (testbed->ticks % 7 == 0) {
            set_path(&enemy, testbed, corners, COUNT_OF(corners));
        }
        uint8_t bytes[256];
        size_t size = 0;
        TreadPilot decoded;
        TreadWalkerCommand command = testbed->command;
        const TreadRoute path = {.points = enemy.corners, .count = enemy.count};
        assert_ok(tread_pilot_encode(&enemy.pilot, bytes, sizeof bytes, &size));
        assert_ok(tread_pilot_decode(&decoded, bytes, size, &size));
        assert_ok(tread_pilot_steer(&decoded, &path, &testbed->walker.mover, &command, DT));
        steer_tick(&enemy, testbed);
        assert_int_equal(tread_pilot_hash(&decoded), tread_pilot_hash(&enemy.pilot));
        assert_that(command.forward == testbed->command.forward &&
                    command.jump.held == testbed->command.jump.held);
    }
    assert_that(enemy.pilot.is_blocked);
}

TEST(bad_arguments_are_named_and_change_nothing) {
    const TreadMover mover = tread_default_mover();
    const TreadMover no_hover = tread_hover_mover(NULL, NULL);
    const TreadWaypoint point = AT(1, 0, 0);
    const TreadRoute empty = {.points = &point};
    TreadPilot pilot = {.next = 3};
    TreadWalkerCommand command = {.forward = 0.5};
    const uint64_t hash = tread_pilot_hash(&pilot);
    assert_fails(tread_pilot_steer(&pilot, &empty, &mover, &command, DT), TREAD_BAD_VALUE, "route");
    assert_fails(tread_pilot_chase(&pilot, xyz(NAN, 0, 0), &mover, &command, DT), TREAD_BAD_VALUE,
                 "target");
    assert_fails(tread_pilot_chase(&pilot, point.position, &mover, &command, 0), TREAD_BAD_VALUE,
                 "dt");
    assert_fails(tread_pilot_chase(&pilot, point.position, &no_hover, &command, DT),
                 TREAD_BAD_VALUE, "mover");
    EACH(double, distance, -1, NAN, HUGE_VAL) {
        pilot.stop_distance = *distance;
        assert_fails(tread_pilot_chase(&pilot, point.position, &mover, &command, DT),
                     TREAD_BAD_VALUE, "stop_distance");
    }
    pilot.stop_distance = 0;
    command.yaw = NAN;
    assert_fails(tread_pilot_chase(&pilot, point.position, &mover, &command, DT), TREAD_BAD_VALUE,
                 "look");
    assert_that(tread_pilot_hash(&pilot) == hash && command.forward == 0.5);
}

SCENE_TEST(a_chaser_that_catches_a_ledge_climbs_it) {
    EACH_RATE(hz)
        EACH(TreadBodyId, id, TREAD_NO_BODY, 1000) {
            testbed_reset(testbed, "%g Hz, id %d", *hz, (int)*id);
            testbed->hz = *hz;
            testbed->tuning.hang_reach = 2;
            add_floor(testbed);
            add_box(testbed, xyz(2, 0, -5), xyz(9, 2.7, 5));
            spawn(testbed, xyz(0, 0, 0));
            testbed->walker.mover.id = *id;
            TreadPilot pilot = {0};
            chase_for(&pilot, testbed, xyz(4, 2.7, 0), 4.5);
            assert_vec_near(testbed->feet, xyz(4, 2.7, 0), 0.1);
            assert_that(pilot.has_arrived && testbed->jumps == 1);
        }
}

SCENE_TEST(a_route_leads_up_a_ladder_without_a_jump) {
    add_floor(testbed);
    add_box(testbed, xyz(-3, 0, -9), xyz(3, 5, -3));
    add_box_body(testbed, (BoxBodyDef){{-0.4, 0, -3}, {0.4, 5, -2.9}, .kind = TREAD_KIND_LADDER});
    spawn(testbed, xyz(0, 0, 0));
    Enemy enemy = {.corners = {{.position = point_to_world(testbed, xyz(0, 5, -6))}}, .count = 1};
    walk_to_end(&enemy, testbed);
    assert_vec_near(testbed->feet, xyz(0, 5, -6), 0.11);
    assert_int_equal(testbed->jumps, 0);
}
