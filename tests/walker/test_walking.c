/* Tests the walker on horizontal ground: speed, heading, crouching, walls and seams. */
#include "support/scene/testbed.h"

static void start_on_floor(Testbed *testbed) {
    add_floor(testbed);
    spawn(testbed, xyz(0, 0, 0));
}

SCENE_TEST(reaches_full_speed_on_the_eighth_tick) {
    start_on_floor(testbed);
    testbed->command.forward = 1;
    run_for(testbed, 7.0 / 60);
    assert_near(testbed->velocity.z, -7 * 40.0 / 60, 1e-9);
    tick(testbed);
    assert_vec_near(testbed->velocity, xyz(0, 0, -5), 1e-9);
    assert_between(testbed->lowest, 0, 0.005);
    assert_between(testbed->highest, 0, 0.005);
}

SCENE_TEST(is_no_faster_on_the_diagonal_and_half_a_stick_gives_half) {
    start_on_floor(testbed);
    testbed->command = (TreadWalkerCommand){.forward = 1, .right = 1};
    run_for(testbed, 1);
    assert_vec_near(testbed->velocity, xyz(5 / sqrt(2), 0, -5 / sqrt(2)), 1e-9);
    assert_near(speed_of_last_tick(testbed), 5, 1e-6);
    testbed->command = (TreadWalkerCommand){.forward = 0.5};
    run_for(testbed, 1);
    assert_near(speed_of_last_tick(testbed), 2.5, 1e-6);
}

SCENE_TEST(follows_the_yaw_and_ignores_the_pitch) {
    start_on_floor(testbed);
    testbed->yaw_degrees = 90;
    testbed->command.forward = 1;
    EACH(double, pitch, 0, 1.5, -1.5, 40) {
        testbed->command.pitch = *pitch;
        run_for(testbed, 0.5);
        assert_vec_near(testbed->velocity, xyz(-5, 0, 0), 1e-9);
    }
}

SCENE_TEST(covers_the_same_distance_at_every_tick_rate) {
    EACH_RATE(hz) {
        testbed_reset(testbed, "%g Hz", *hz);
        testbed->hz = *hz;
        start_on_floor(testbed);
        testbed->command = (TreadWalkerCommand){.forward = 1, .sprint.held = true};
        run_for(testbed, 1);
        assert_near(testbed->feet.z, -(8 - 8.0 * 8 / (2 * 40)), 1e-6);
        testbed->command.forward = 0;
        run_for(testbed, 1);
        assert_near(testbed->feet.z, -8, 1e-6);
        assert_near(testbed->walker.motion.ground_distance, 8, 1e-6);
    }
}

SCENE_TEST(crouches_with_its_feet_in_place) {
    start_on_floor(testbed);
    const TreadVec3 feet = testbed->walker.mover.position;
    testbed->command.crouch.held = true;
    tick(testbed);
    assert_near(testbed->walker.height, 1.0, 0);
    assert_that(same_bits(testbed->walker.mover.position, feet));
    testbed->command.forward = 1;
    testbed->command.sprint.held = true;
    run_for(testbed, 1);
    assert_near(speed_of_last_tick(testbed), 2.5, 1e-6);
}

static void start_before_beam(Testbed *testbed) {
    add_box(testbed, xyz(-3, 1.3, -3.5), xyz(3, 2, -2));
    start_on_floor(testbed);
    testbed->command.forward = 1;
}

SCENE_TEST(stands_up_only_once_clear_of_the_beam) {
    EACH_RATE(hz) {
        testbed_reset(testbed, "%g Hz", *hz);
        testbed->hz = *hz;
        start_before_beam(testbed);
        testbed->command.crouch.held = true;
        run_until_past(testbed, -2.5);
        testbed->command.crouch.held = false;
        while (testbed->walker.height < 1.8) {
            assert_near(speed_of_last_tick(testbed), 2.5, 1e-6);
            tick(testbed);
        }
        assert_between(testbed->feet.z - testbed->displacement.z, -4.0, -3.85);
    }
}

SCENE_TEST(stops_at_the_beam_when_standing) {
    start_before_beam(testbed);
    run_for(testbed, 2);
    assert_vec_near(testbed->feet, xyz(0, 0, -1.6), 0.002);
    assert_near(testbed->walker.height, 1.8, 0);
}

SCENE_TEST(stands_up_flush_against_a_wall) {
    EACH_RATE(hz) {
        testbed_reset(testbed, "%g Hz", *hz);
        testbed->hz = *hz;
        add_wall(testbed, 9, -1, -9, -1);
        start_on_floor(testbed);
        testbed->command = (TreadWalkerCommand){.forward = 1, .right = 0.2};
        for (int i = 0; i < 10; i++) {
            testbed->command.crouch.held = true;
            run_for(testbed, 0.5);
            testbed->command.crouch.held = false;
            tick(testbed);
            assert_near(testbed->feet.z, -0.6, 0.001);
            assert_near(testbed->walker.height, 1.8, 0);
        }
    }
}

/* Adds a wall of cubes `size` across, stacked to head height, with their faces at x = 0.4. */
static void add_wall_of_boxes(Testbed *testbed, double size, double length) {
    for (int along = -2; along * size < length; along++) {
        for (int up = 0; up * size < 2; up++) {
            add_box(testbed, xyz(0.4, up * size, -(along + 1) * size),
                    xyz(0.4 + size, (up + 1) * size, -along * size));
        }
    }
}

static void slide_along_boxes(Testbed *testbed, double size, double speed, double degrees) {
    const double length = 20 * size;
    add_wall_of_boxes(testbed, size, length + 3);
    start_on_floor(testbed);
    walk_at(testbed, speed);
    testbed->yaw_degrees = -degrees;
    tick(testbed);
    const double expected = speed * cos(degrees * TREAD_DEGREES);
    while (testbed->feet.z > -length) {
        tick(testbed);
        assert_near(speed_of_last_tick(testbed), expected, 0.01 * expected);
        assert_near(xz_length(testbed->velocity), expected, 0.01 * expected);
    }
    assert_int_equal(testbed->air_ticks, 0);
    assert_between(testbed->highest, 0, 0.002);
}

SLOW_SCENE_TEST(slides_along_flush_boxes_without_a_snag) {
    EACH_RATE(hz)
        EACH(double, speed, 5, 50)
            EACH(double, degrees, 20, 70)
                EACH(double, size, 1, 0.3) {
                    testbed_reset(testbed, "%g Hz, %g m/s, %g degrees, %g m boxes", *hz, *speed,
                                  *degrees, *size);
                    testbed->hz = *hz;
                    slide_along_boxes(testbed, *size, *speed, *degrees);
                }
}

SCENE_TEST(keeps_the_same_speed_along_a_wall_with_the_default_acceleration) {
    add_wall_of_boxes(testbed, 1, 30);
    add_floor(testbed);
    spawn(testbed, xyz(-1, 0, 0));
    testbed->command.forward = 1;
    testbed->yaw_degrees = -20;
    run_for(testbed, 1);
    while (testbed->feet.z > -28) {
        tick(testbed);
        assert_near(speed_of_last_tick(testbed), 4.70, 0.047);
    }
}

SCENE_TEST(crosses_flush_tiles_without_a_snag) {
    EACH(double, speed, 5, 50)
        EACH(double, degrees, 0, 5) {
            testbed_reset(testbed, "%g m/s, %g degrees", *speed, *degrees);
            for (int i = 0; i < 6 * 32; i++) {
                const TreadVec3 corner = xyz(i % 6 - 4, -1, -floor(i / 6.0));
                add_box(testbed, corner, tread_add(corner, xyz(1, 1, 1)));
            }
            spawn(testbed, xyz(0, 0, 0));
            walk_at(testbed, *speed);
            testbed->yaw_degrees = *degrees;
            while (testbed->feet.z > -29) {
                tick(testbed);
                assert_near(speed_of_last_tick(testbed), *speed, 0.01 * *speed);
                assert_int_equal(testbed->walker.events, 0);
            }
            assert_near(testbed->highest, testbed->lowest, 1e-4);
        }
}

SLOW_SCENE_TEST(gains_no_speed_from_any_wall) {
    EACH(double, speed, 5, 12, 50) {
        testbed_reset(testbed, "%g m/s", *speed);
        for (int i = 0; i < 150; i++) {
            const TreadVec3 position = random_point(&testbed->random, 12);
            const double size = random_between(&testbed->random, 0.01, 0.6);
            add_box(testbed, xyz(position.x + 1, 0, position.z),
                    xyz(position.x + 1 + size, 2, position.z + size));
        }
        add_floor(testbed);
        walk_at(testbed, *speed);
        for (int run = 0; run < 40; run++) {
            spawn(testbed, xyz(-13, 0, random_between(&testbed->random, -9, 9)));
            testbed->yaw_degrees = random_between(&testbed->random, -120, -60);
            for (int i = 0; i < 1200 / *speed; i++) {
                tick(testbed);
                assert_between(speed_of_last_tick(testbed), 0, *speed + 1e-6);
                assert_between(xz_length(testbed->velocity), 0, *speed + 1e-6);
            }
        }
    }
}

static double walk_at_door(Testbed *testbed, double spare_width, double spare_height, double x) {
    const double half = 0.4 + spare_width / 2;
    add_box(testbed, xyz(-5, 0, -2.5), xyz(-half, 3, -2));
    add_box(testbed, xyz(half, 0, -2.5), xyz(5, 3, -2));
    add_box(testbed, xyz(-half, 1.8 + spare_height, -2.5), xyz(half, 3, -2));
    add_floor(testbed);
    spawn(testbed, xyz(x, 0, 0));
    testbed->command.forward = 1;
    run_for(testbed, 2);
    return testbed->feet.z;
}

SCENE_TEST(passes_a_door_5_mm_larger_than_itself_and_none_smaller) {
    EACH_RATE(hz)
        EACH(double, x, 0, 0.1) {
            testbed_reset(testbed, "%g Hz, %g m off centre", *hz, *x);
            testbed->hz = *hz;
            assert_between(walk_at_door(testbed, 0.005, 0.005, *x), -10, -8);
            testbed_reset(testbed, "%g Hz, %g m off centre, too narrow", *hz, *x);
            testbed->hz = *hz;
            assert_between(walk_at_door(testbed, -0.005, 0.005, *x), -2, -1.9);
            testbed_reset(testbed, "%g Hz, %g m off centre, too low", *hz, *x);
            testbed->hz = *hz;
            assert_between(walk_at_door(testbed, 0.005, -0.005, *x), -2, -1.9);
        }
}

SCENE_TEST(reports_a_hit_once_with_the_wall_that_it_touched) {
    add_wall(testbed, 9, -2, -9, -2);
    start_on_floor(testbed);
    testbed->command.forward = 1;
    int hits = 0;
    while (testbed->ticks < 120) {
        tick(testbed);
        hits += (testbed->walker.events & TREAD_EVENT_HIT) != 0;
    }
    assert_int_equal(hits, 1);
    assert_vec_near(testbed->walker.mover.obstacle.normal,
                    tread_rotate(testbed->pose.rotation, xyz(0, 0, 1)), 1e-4);
    assert_near(xz_length(testbed->velocity), 0, 1e-4);
}
