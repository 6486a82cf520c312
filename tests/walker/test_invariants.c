/* Tests what must hold for the walker on any geometry: no tunnelling, exact rest, depenetration,
 * and the refusal of bad input. */
#include "support/scene/testbed.h"

SCENE_TEST(crosses_no_thin_wall_at_any_speed) {
    EACH(double, speed, 50, 500)
        EACH(double, hz, 1, 30, 60, 500) {
            testbed_reset(testbed, "%g m/s, %g Hz", *speed, *hz);
            testbed->hz = *hz;
            add_box(testbed, xyz(-6, -0.001, -6), xyz(6, 0, 6));
            add_box(testbed, xyz(-6, 4, -6), xyz(6, 4.001, 6));
            EACH(double, offset, -5, 5) {
                add_box(testbed, xyz(*offset, 0, -6), xyz(*offset + 0.001, 4, 6));
                add_box(testbed, xyz(-6, 0, *offset), xyz(6, 4, *offset + 0.001));
            }
            spawn(testbed, xyz(0, 0, 0));
            walk_at(testbed, *speed);
            testbed->tuning.air_acceleration = 1e9;
            testbed->tuning.jump_speed = *speed;
            testbed->tuning.gravity = *speed * *speed / 10;
            for (int i = 0; i < 200; i++) {
                testbed->yaw_degrees = random_between(&testbed->random, 0, 360);
                tread_button_set(&testbed->command.jump, random_chance(&testbed->random, 0.2));
                tick(testbed);
                assert_between(fmax(fabs(testbed->feet.x), fabs(testbed->feet.z)), 0, 4.602);
                assert_between(testbed->feet.y, 0, 2.2);
            }
        }
}

SCENE_TEST(lands_on_a_thin_floor_after_a_long_fall) {
    add_box(testbed, xyz(-1, -0.001, -1), xyz(1, 0, 1));
    spawn(testbed, xyz(0, 13000, 0));
    double fastest = 0;
    while (!testbed->grounded) {
        fastest = -testbed->velocity.y;
        assert_between(testbed->feet.y, 0, 13001);
        tick(testbed);
    }
    assert_between(fastest, 500, 510);
    assert_vec_near(testbed->feet, xyz(0, 0, 0), 0.002);
}

SCENE_TEST(stays_finite_however_tiny_the_input) {
    add_floor(testbed);
    add_wall(testbed, 9, -0.4, -9, -0.4);
    spawn(testbed, xyz(0, 0, 0));
    const TreadVec3 start = testbed->feet;
    EACH(double, tiny, 1e-8, 1e-20, 1e-160, 1e-300, 4.9e-324) {
        testbed->command = (TreadWalkerCommand){.forward = *tiny, .right = -*tiny};
        testbed->hz = 60;
        run_for(testbed, 0.5);
        testbed->command.forward = 1;
        testbed->hz = fmin(1 / *tiny, 1e308);
        tick(testbed);
        assert_vec_near(testbed->feet, start, 1e-6);
        assert_that(testbed->grounded);
    }
}

/* Comparing bytes, padding included, is right here, because the state must not have been written at
 * all. */
static void check_untouched(const TreadWalker *walker, const unsigned char *saved) {
    assert_memory_equal(walker, saved, sizeof *walker);
}

SCENE_TEST(refuses_bad_input_and_changes_nothing) {
    add_floor(testbed);
    spawn(testbed, xyz(0, 0, 0));
    testbed->command.forward = 1;
    run_for(testbed, 0.2);
    TreadWalker *walker = &testbed->walker;
    unsigned char saved[sizeof *walker];
    memcpy(saved, walker, sizeof saved);
    EACH(double, dt, 0, -0.01, 1.0001, NAN, INFINITY) {
        assert_fails(
            tread_walker_step(walker, &testbed->tuning, &testbed->command, testbed->query, *dt),
            TREAD_BAD_VALUE, "dt");
    }
    EACH(double, bad, NAN, INFINITY, -INFINITY) {
        EACH(TreadWalkerCommand, command, {.forward = *bad}, {.right = *bad}, {.yaw = *bad},
             {.pitch = *bad}) {
            assert_fails(tread_walker_step(walker, &testbed->tuning, command, testbed->query, 0.01),
                         TREAD_BAD_VALUE, "command");
        }
        assert_fails(
            tread_walker_teleport(walker, &testbed->tuning, xyz(0, *bad, 0), testbed->query),
            TREAD_BAD_VALUE, "feet");
        assert_fails(tread_walker_spawn(walker, &testbed->tuning, tread_spawn_at(xyz(*bad, 0, 0)),
                                        testbed->query),
                     TREAD_BAD_VALUE, "feet");
    }
    assert_fails(tread_walker_step(walker, NULL, &testbed->command, testbed->query, 0.01),
                 TREAD_NULL_ARGUMENT, "tuning");
    assert_fails(tread_walker_step(walker, &testbed->tuning, NULL, testbed->query, 0.01),
                 TREAD_NULL_ARGUMENT, "command");
    assert_fails(tread_walker_step(walker, &testbed->tuning, &testbed->command, NULL, 0.01),
                 TREAD_NULL_ARGUMENT, "query");
    check_untouched(walker, saved);
    assert_ok(tread_walker_step(walker, &testbed->tuning, &testbed->command, testbed->query, 1));
    assert_fails(tread_walker_step(&(TreadWalker){0}, &testbed->tuning, &testbed->command,
                                   testbed->query, 1),
                 TREAD_BAD_VALUE, "spawn");
    walker->mover.velocity.x = NAN;
    assert_fails(tread_walker_step(walker, &testbed->tuning, &testbed->command, testbed->query, 1),
                 TREAD_BAD_VALUE, "velocity");
}

TEST(names_the_field_of_a_bad_tuning) {
    size_t count = 0;
    const TreadField *fields = tread_walker_fields(&count);
    assert_int_equal(count * sizeof(double), sizeof(TreadWalkerTuning));
    for (const TreadField *field = fields; field < fields + count; field++) {
        EACH(double, bad, NAN, INFINITY, field->min - 0.01, field->max + 1) {
            TreadWalkerTuning tuning = tread_walker_default_tuning();
            memcpy((char *)&tuning + field->offset, bad, sizeof *bad);
            assert_fails(tread_walker_check_tuning(&tuning), TREAD_BAD_VALUE, field->name);
        }
    }
    TreadWalkerTuning tuning = tread_walker_default_tuning();
    tuning.radius = 0.6;
    assert_fails(tread_walker_check_tuning(&tuning), TREAD_BAD_VALUE,
                 "crouch_height must be at least twice");
    tuning.radius = 1;
    assert_fails(tread_walker_check_tuning(&tuning), TREAD_BAD_VALUE,
                 "walker.height must be at least twice");
    tuning.radius = tuning.height = 0.9;
    tuning.radius /= 2;
    assert_fails(tread_walker_check_tuning(&tuning), TREAD_BAD_VALUE, "must not be more than");
}

static void check_depenetrated(Testbed *testbed, TreadVec3 feet, TreadVec3 expected) {
    spawn(testbed, feet);
    assert_vec_near(testbed->feet, expected, 0.002);
    run_for(testbed, 0.5);
    assert_vec_near(testbed->feet, expected, 0.002);
    assert_near(tread_length(testbed->velocity), 0, 0);
    assert_int_equal(testbed->air_ticks, 0);
}

SCENE_TEST(depenetrates_from_a_wall_or_the_floor_by_the_shortest_path) {
    add_floor(testbed);
    for (int i = -3; i < 3; i++) {
        add_box(testbed, xyz(i, 0, -3), xyz(i + 1, 3, -2));
    }
    add_box(testbed, xyz(2, 0, -2), xyz(3, 3, 2));
    EACH(double, in_floor, 0, 0.01, 0.3, 0.6, 0.89)
        EACH(double, in_wall, -0.5, 0.01, 0.2, 0.39)
            EACH(double, x, -1, -0.97, 1.9) {
                describe_case("%s: %g m in the floor, %g m in the wall, x %g",
                              testbed->setting->name, *in_floor, *in_wall, *x);
                check_depenetrated(testbed, xyz(*x, -*in_floor, -1.6 - *in_wall),
                                   xyz(fmin(*x, 1.6), 0, -1.6 - fmin(*in_wall, 0)));
            }
}

SCENE_TEST(depenetrates_from_a_slope_along_its_normal) {
    add_slope(testbed, 5, 30, 10, 1);
    const TreadVec3 expected =
        xyz(0, 5 * tan(30 * TREAD_DEGREES) + 0.4 / cos(30 * TREAD_DEGREES) - 0.4, 0);
    EACH(double, depth, 0.05, 0.4, 0.8) {
        check_depenetrated(
            testbed, tread_sub(expected, tread_scale(xyz(0, cos(30 * TREAD_DEGREES), 0.5), *depth)),
            expected);
    }
}

SCENE_TEST(says_when_it_cannot_fit) {
    add_floor(testbed);
    add_box(testbed, xyz(-9, 1.7, -9), xyz(9, 2, 9));
    add_box(testbed, xyz(20, 0, -9), xyz(21, 9, 9));
    add_box(testbed, xyz(21.7, 0, -9), xyz(23, 9, 9));
    assert_fails(try_spawn(testbed, xyz(0, 0, 0)), TREAD_NO_ROOM, "does not fit");
    assert_fails(try_spawn(testbed, xyz(21.3, 0, 0)), TREAD_NO_ROOM, "does not fit");
}

SCENE_TEST(depenetrates_when_something_is_put_in_its_place) {
    EACH(double, forward, 0, 1, -1) {
        testbed_reset(testbed, "stick %g", *forward);
        add_floor(testbed);
        spawn(testbed, xyz(0, 0, 0));
        add_wall(testbed, 9, -0.1, -9, -0.1);
        testbed->command.forward = *forward;
        tick(testbed);
        assert_vec_near(testbed->feet, xyz(0, 0, 0.3), 0.01);
        assert_between(tread_length(testbed->velocity), 0, fabs(*forward) * 40 / 60 + 1e-9);
    }
}

SCENE_TEST(keeps_its_motion_record) {
    add_floor(testbed);
    spawn(testbed, xyz(0, 0, 0));
    testbed->yaw_degrees = 90;
    walk_at(testbed, 6);
    run_for(testbed, 1);
    const TreadMotion *motion = &testbed->walker.motion;
    const uint32_t teleports = motion->teleports;
    const TreadVec3 facing = tread_rotate(testbed->pose.rotation, xyz(-1, 0, 0));
    assert_vec_near(tread_rotate(motion->current.rotation, xyz(0, 0, -1)), facing, 1e-9);
    assert_vec_near(tread_sub(motion->current.position, motion->previous.position),
                    tread_scale(facing, 0.1), 1e-6);
    assert_ok(tread_walker_teleport(&testbed->walker, &testbed->tuning,
                                    point_to_world(testbed, xyz(9, 0, 9)), testbed->query));
    assert_int_equal(motion->teleports, teleports + 1);
    assert_that(same_bits(motion->previous.position, motion->current.position));
    assert_near(tread_length(testbed->walker.mover.velocity), 6, 1e-9);
}
