/* Tests the drive, by which a game moves the walker itself. */
#include "scenes.h"

static void drive(Testbed *testbed, uint32_t flags, TreadVec3 velocity) {
    testbed->command.drive = (TreadDrive){flags, vector_to_world(testbed, velocity), 0};
}

SCENE_TEST(a_drive_of_3_m_s_goes_3_m_in_a_second_under_any_preset_and_on_stairs) {
    EACH(const char *, preset, "default", "platformer", "arena", "action")
        EACH(double, hz, 30, 60, 500)
            EACH(int, steps, 0, 8) {
                start_on_floor(testbed, *hz);
                describe_case("%s, %g Hz, %d steps", *preset, *hz, *steps);
                use_preset(testbed, *preset);
                add_stairs(testbed, *steps);
                spawn(testbed, xyz(0, 0, -0.5));
                testbed->command.right = 1;
                drive(testbed, TREAD_DRIVE_HORIZONTAL, xyz(0, 0, -3));
                run_for(testbed, 1);
                assert_int_equal(testbed->walker.gait, TREAD_DRIVEN);
                assert_vec_near(xyz(testbed->feet.x, 0, testbed->feet.z), xyz(0, 0, -3.5), 5e-4);
                assert_near(testbed->feet.y, 0.18 * *steps, 0.01);
                assert_int_equal(testbed->air_ticks, 0);
            }
}

SCENE_TEST(a_driven_walker_is_stopped_by_a_wall_and_still_falls) {
    start_on_floor(testbed, 60);
    add_box(testbed, xyz(-5, 0, -3), xyz(5, 9, -2));
    spawn(testbed, xyz(0, 5, 0));
    drive(testbed, TREAD_DRIVE_HORIZONTAL, xyz(0, 0, -3));
    run_for(testbed, 0.9);
    assert_vec_near(testbed->feet, xyz(0, 5 - 4.9 * 0.81, -1.6), 2e-3);
    run_until_grounded(testbed, true);
}

SCENE_TEST(a_drive_ends_at_speed_or_at_rest) {
    EACH(int, stops, 0, 1) {
        start_on_floor(testbed, 60);
        spawn(testbed, xyz(0, 0, 0));
        drive(testbed, TREAD_DRIVE_HORIZONTAL, xyz(4, 0, 0));
        run_for(testbed, 1);
        drive(testbed, *stops ? TREAD_DRIVE_HORIZONTAL : 0, xyz(0, 0, 0));
        tick(testbed);
        testbed->command.drive = (TreadDrive){0};
        run_for(testbed, 1);
        assert_near(testbed->feet.x, *stops ? 4 : 4.2, 1e-4);
        assert_int_equal(testbed->walker.gait, TREAD_WALKING);
    }
}

SCENE_TEST(a_drive_is_relative_to_a_platform_and_can_lift_and_turn_the_body) {
    testbed_reset(testbed, "a deck");
    const BoxBody *deck =
        add_box_body(testbed, (BoxBodyDef){{-9, -1, -9}, {9, 0, 9}, .velocity = {4, 1, 0}});
    spawn(testbed, xyz(0, 0, 0));
    run_for(testbed, 0.5);
    const TreadVec3 start = feet_on(testbed, deck);
    drive(testbed, TREAD_DRIVE_HORIZONTAL | TREAD_DRIVE_VERTICAL | TREAD_DRIVE_FACING,
          xyz(0, 2, -1));
    testbed->command.drive.yaw = (testbed->setting->turn_degrees + 70) * TREAD_DEGREES;
    run_for(testbed, 1);
    assert_vec_near(tread_sub(feet_on(testbed, deck), start), xyz(0, 2, -1), 2e-3);
    assert_near(body_yaw(testbed), 70, 1e-6);
}

SCENE_TEST(a_driven_jump_spends_the_press_raises_the_event_and_can_be_cut) {
    EACH(int, holds, 1, 0) {
        start_on_floor(testbed, 60);
        testbed->tuning.jump_cut = 0.5;
        testbed->tuning.air_jumps = 1;
        spawn(testbed, xyz(0, 10, 0));
        tick(testbed);
        const double start = testbed->feet.y;
        assert_that(!tread_walker_wants_jump(&testbed->walker, &testbed->command));
        tread_button_set(&testbed->command.jump, true);
        assert_that(tread_walker_wants_jump(&testbed->walker, &testbed->command));
        drive(testbed, TREAD_DRIVE_JUMP, xyz(3, 7, 0));
        tick(testbed);
        assert_that(!tread_walker_wants_jump(&testbed->walker, &testbed->command));
        testbed->command.drive = (TreadDrive){0};
        tread_button_set(&testbed->command.jump, *holds);
        run_for(testbed, 1 - 1.0 / 60);
        assert_int_equal(testbed->jumps, 1);
        assert_int_equal(testbed->walker.air_jumps, 0);
        assert_near(testbed->highest - start, *holds ? 2.5 : 0.711, 0.005);
        assert_near(testbed->feet.x, 3, 1e-4);
    }
}

SCENE_TEST(a_drive_holds_back_a_press_and_refills_air_jumps) {
    start_on_floor(testbed, 60);
    testbed->tuning.air_jumps = 1;
    spawn(testbed, xyz(0, 50, 0));
    tick(testbed);
    drive(testbed, TREAD_DRIVE_NO_JUMP, xyz(0, 0, 0));
    tap_jump(testbed);
    assert_int_equal(testbed->jumps, 0);
    assert_that(tread_walker_wants_jump(&testbed->walker, &testbed->command));
    testbed->command.drive.flags = 0;
    tick(testbed);
    assert_int_equal(testbed->walker.air_jumps, 1);
    testbed->command.drive.flags = TREAD_DRIVE_REFILL;
    tick(testbed);
    testbed->command.drive.flags = 0;
    tap_jump(testbed);
    assert_int_equal(testbed->jumps, 2);
}

SCENE_TEST(a_drive_ends_a_climb_and_no_moves_passes_a_ladder) {
    start_on_floor(testbed, 60);
    add_box(testbed, xyz(-2, 0, -3), xyz(2, 9, -2));
    add_box_body(testbed, (BoxBodyDef){{-0.5, 0, -2}, {0.5, 9, -1.8}, .kind = TREAD_KIND_LADDER});
    spawn(testbed, xyz(0, 0, 0));
    testbed->command.forward = 1;
    drive(testbed, TREAD_DRIVE_NO_MOVES, xyz(0, 0, 0));
    run_for(testbed, 1);
    assert_near(testbed->highest, 0, 0.002);
    testbed->command.drive.flags = 0;
    run_for(testbed, 1);
    assert_int_equal(testbed->walker.gait, TREAD_CLIMBING);
    drive(testbed, TREAD_DRIVE_HORIZONTAL, xyz(0, 0, 2));
    tick(testbed);
    assert_int_equal(testbed->walker.gait, TREAD_DRIVEN);
    assert_vec_near(testbed->velocity, xyz(0, -9.8 / 60, 2), 1e-6);
}

SCENE_TEST(a_driven_jump_with_no_press_is_not_cut) {
    start_on_floor(testbed, 60);
    testbed->tuning.jump_cut = 0.5;
    spawn(testbed, xyz(0, 0, 0));
    drive(testbed, TREAD_DRIVE_JUMP, xyz(0, 7, 0));
    tick(testbed);
    testbed->command.drive = (TreadDrive){0};
    run_for(testbed, 1);
    assert_near(testbed->highest, 2.5, 0.005);
}

SCENE_TEST(a_swimmer_that_is_driven_stays_afloat) {
    start_on_floor(testbed, 60);
    add_box_body(testbed, (BoxBodyDef){{-20, 0, -20}, {20, 5, 20}, .kind = TREAD_KIND_WATER});
    spawn(testbed, xyz(0, 3.65, 0));
    run_for(testbed, 1);
    drive(testbed, TREAD_DRIVE_HORIZONTAL | TREAD_DRIVE_NO_MOVES, xyz(4, 0, 0));
    run_for(testbed, 2);
    assert_vec_near(testbed->feet, xyz(8, 3.65, 0), 0.01);
    assert_int_equal(testbed->walker.gait, TREAD_SWIMMING);
}

static void assert_refused(Testbed *testbed, TreadWalkerCommand command, const char *words) {
    const uint64_t before = tread_walker_hash(&testbed->walker);
    TreadReport report = {.count = 99};
    assert_fails(tread_walker_step_and_report(&testbed->walker, &testbed->tuning, &command,
                                              testbed->query, 0.01, &report),
                 TREAD_BAD_VALUE, words);
    assert_int_equal(tread_walker_hash(&testbed->walker), before);
    assert_int_equal(report.count, 99);
}

SCENE_TEST(a_bad_drive_or_rope_is_named_and_changes_nothing) {
    start_on_floor(testbed, 60);
    spawn(testbed, xyz(0, 1, 0));
    assert_refused(testbed, (TreadWalkerCommand){.drive.flags = 1U << 20U}, "drive's flags");
    EACH(double, bad, NAN, INFINITY, -1001) {
        assert_refused(testbed, (TreadWalkerCommand){.drive = {1, {0, *bad, 0}, 0}},
                       "drive's velocity");
        assert_refused(testbed, (TreadWalkerCommand){.rope.length = *bad}, "rope's length");
        assert_refused(testbed, (TreadWalkerCommand){.rope.velocity.x = *bad}, "rope's velocity");
    }
    assert_refused(testbed, (TreadWalkerCommand){.drive.yaw = NAN}, "drive's yaw");
    assert_refused(testbed, (TreadWalkerCommand){.rope = {.length = 1, .anchor.z = NAN}},
                   "rope's anchor");
}
