/* The walker on level ground: speed, heading, crouching, walls and seams. */
#include "support/stage.h"

static void start_on_floor(Stage *stage) {
    add_floor(stage);
    spawn(stage, xyz(0, 0, 0));
}

SCENE(reaches_full_speed_on_the_eighth_tick) {
    start_on_floor(stage);
    stage->command.forward = 1;
    run_for(stage, 7.0 / 60);
    assert_near(stage->velocity.z, -7 * 40.0 / 60, 1e-9);
    tick(stage);
    assert_vec_near(stage->velocity, xyz(0, 0, -5), 1e-9);
    assert_between(stage->lowest, 0, 0.005);
    assert_between(stage->highest, 0, 0.005);
}

SCENE(is_no_faster_on_the_diagonal_and_half_a_stick_gives_half) {
    start_on_floor(stage);
    stage->command = (TreadWalkerCommand){.forward = 1, .right = 1};
    run_for(stage, 1);
    assert_vec_near(stage->velocity, xyz(5 / sqrt(2), 0, -5 / sqrt(2)), 1e-9);
    assert_near(speed_of_last_tick(stage), 5, 1e-6);
    stage->command = (TreadWalkerCommand){.forward = 0.5};
    run_for(stage, 1);
    assert_near(speed_of_last_tick(stage), 2.5, 1e-6);
}

SCENE(follows_the_yaw_and_ignores_the_pitch) {
    start_on_floor(stage);
    stage->yaw_degrees = 90;
    stage->command.forward = 1;
    EACH(double, pitch, 0, 1.5, -1.5, 40) {
        stage->command.pitch = *pitch;
        run_for(stage, 0.5);
        assert_vec_near(stage->velocity, xyz(-5, 0, 0), 1e-9);
    }
}

SCENE(covers_the_same_distance_at_every_tick_rate) {
    EACH_RATE(hz) {
        stage_reset(stage, "%g Hz", *hz);
        stage->hz = *hz;
        start_on_floor(stage);
        stage->command = (TreadWalkerCommand){.forward = 1, .sprint.held = true};
        run_for(stage, 1);
        assert_near(stage->feet.z, -(8 - 8.0 * 8 / (2 * 40)), 1e-6);
        stage->command.forward = 0;
        run_for(stage, 1);
        assert_near(stage->feet.z, -8, 1e-6);
        assert_near(stage->walker.motion.ground_distance, 8, 1e-6);
    }
}

SCENE(crouches_with_its_feet_in_place) {
    start_on_floor(stage);
    const TreadVec3 feet = stage->walker.mover.position;
    stage->command.crouch.held = true;
    tick(stage);
    assert_near(stage->walker.height, 1.0, 0);
    assert_that(same_bits(stage->walker.mover.position, feet));
    stage->command.forward = 1;
    stage->command.sprint.held = true;
    run_for(stage, 1);
    assert_near(speed_of_last_tick(stage), 2.5, 1e-6);
}

static void start_before_beam(Stage *stage) {
    add_box(stage, xyz(-3, 1.3, -3.5), xyz(3, 2, -2));
    start_on_floor(stage);
    stage->command.forward = 1;
}

SCENE(stands_up_only_once_clear_of_the_beam) {
    EACH_RATE(hz) {
        stage_reset(stage, "%g Hz", *hz);
        stage->hz = *hz;
        start_before_beam(stage);
        stage->command.crouch.held = true;
        run_until_past(stage, -2.5);
        stage->command.crouch.held = false;
        while (stage->walker.height < 1.8) {
            assert_near(speed_of_last_tick(stage), 2.5, 1e-6);
            tick(stage);
        }
        assert_between(stage->feet.z - stage->moved.z, -4.0, -3.85);
    }
}

SCENE(stops_at_the_beam_when_standing) {
    start_before_beam(stage);
    run_for(stage, 2);
    assert_vec_near(stage->feet, xyz(0, 0, -1.6), 0.002);
    assert_near(stage->walker.height, 1.8, 0);
}

SCENE(stands_up_flush_against_a_wall) {
    EACH_RATE(hz) {
        stage_reset(stage, "%g Hz", *hz);
        stage->hz = *hz;
        add_wall(stage, 9, -1, -9, -1);
        start_on_floor(stage);
        stage->command = (TreadWalkerCommand){.forward = 1, .right = 0.2};
        for (int i = 0; i < 10; i++) {
            stage->command.crouch.held = true;
            run_for(stage, 0.5);
            stage->command.crouch.held = false;
            tick(stage);
            assert_near(stage->feet.z, -0.6, 0.001);
            assert_near(stage->walker.height, 1.8, 0);
        }
    }
}

/* Boxes `size` across, stacked to head height, with their faces on x = 0.4. */
static void add_wall_of_boxes(Stage *stage, double size, double length) {
    for (int along = -2; along * size < length; along++) {
        for (int up = 0; up * size < 2; up++) {
            add_box(stage, xyz(0.4, up * size, -(along + 1) * size),
                    xyz(0.4 + size, (up + 1) * size, -along * size));
        }
    }
}

static void slide_along_boxes(Stage *stage, double size, double speed, double degrees) {
    const double length = 20 * size;
    add_wall_of_boxes(stage, size, length + 3);
    start_on_floor(stage);
    walk_at(stage, speed);
    stage->yaw_degrees = -degrees;
    tick(stage);
    const double expected = speed * cos(degrees * TREAD_DEGREES);
    while (stage->feet.z > -length) {
        tick(stage);
        assert_near(speed_of_last_tick(stage), expected, 0.01 * expected);
        assert_near(level_length(stage->velocity), expected, 0.01 * expected);
    }
    assert_int_equal(stage->air_ticks, 0);
    assert_between(stage->highest, 0, 0.002);
}

SCENE(slides_along_flush_boxes_without_a_snag) {
    EACH_RATE(hz)
        EACH(double, speed, 5, 50)
            EACH(double, degrees, 20, 70)
                EACH(double, size, 1, 0.3) {
                    stage_reset(stage, "%g Hz, %g m/s, %g degrees, %g m boxes", *hz, *speed,
                                *degrees, *size);
                    stage->hz = *hz;
                    slide_along_boxes(stage, *size, *speed, *degrees);
                }
}

SCENE(keeps_the_same_speed_along_a_wall_with_the_default_acceleration) {
    add_wall_of_boxes(stage, 1, 30);
    add_floor(stage);
    spawn(stage, xyz(-1, 0, 0));
    stage->command.forward = 1;
    stage->yaw_degrees = -20;
    run_for(stage, 1);
    while (stage->feet.z > -28) {
        tick(stage);
        assert_near(speed_of_last_tick(stage), 4.70, 0.047);
    }
}

SCENE(crosses_flush_tiles_without_a_snag) {
    EACH(double, speed, 5, 50)
        EACH(double, degrees, 0, 5) {
            stage_reset(stage, "%g m/s, %g degrees", *speed, *degrees);
            for (int i = 0; i < 6 * 32; i++) {
                const TreadVec3 corner = xyz(i % 6 - 4, -1, -floor(i / 6.0));
                add_box(stage, corner, tread_add(corner, xyz(1, 1, 1)));
            }
            spawn(stage, xyz(0, 0, 0));
            walk_at(stage, *speed);
            stage->yaw_degrees = *degrees;
            while (stage->feet.z > -29) {
                tick(stage);
                assert_near(speed_of_last_tick(stage), *speed, 0.01 * *speed);
                assert_int_equal(stage->walker.events, 0);
            }
            assert_near(stage->highest, stage->lowest, 1e-4);
        }
}

SCENE(gains_no_speed_from_any_wall) {
    EACH(double, speed, 5, 12, 50) {
        stage_reset(stage, "%g m/s", *speed);
        for (int i = 0; i < 150; i++) {
            const TreadVec3 at = random_point(&stage->random, 12);
            const double size = random_between(&stage->random, 0.01, 0.6);
            add_box(stage, xyz(at.x + 1, 0, at.z), xyz(at.x + 1 + size, 2, at.z + size));
        }
        add_floor(stage);
        walk_at(stage, *speed);
        for (int run = 0; run < 40; run++) {
            spawn(stage, xyz(-13, 0, random_between(&stage->random, -9, 9)));
            stage->yaw_degrees = random_between(&stage->random, -120, -60);
            for (int i = 0; i < 1200 / *speed; i++) {
                tick(stage);
                assert_between(speed_of_last_tick(stage), 0, *speed + 1e-6);
                assert_between(level_length(stage->velocity), 0, *speed + 1e-6);
            }
        }
    }
}

static double walk_at_door(Stage *stage, double spare_width, double spare_height, double x) {
    const double half = 0.4 + spare_width / 2;
    add_box(stage, xyz(-5, 0, -2.5), xyz(-half, 3, -2));
    add_box(stage, xyz(half, 0, -2.5), xyz(5, 3, -2));
    add_box(stage, xyz(-half, 1.8 + spare_height, -2.5), xyz(half, 3, -2));
    add_floor(stage);
    spawn(stage, xyz(x, 0, 0));
    stage->command.forward = 1;
    run_for(stage, 2);
    return stage->feet.z;
}

SCENE(passes_a_door_5_mm_larger_than_itself_and_none_smaller) {
    EACH_RATE(hz)
        EACH(double, x, 0, 0.1) {
            stage_reset(stage, "%g Hz, %g m off centre", *hz, *x);
            stage->hz = *hz;
            assert_between(walk_at_door(stage, 0.005, 0.005, *x), -10, -8);
            stage_reset(stage, "%g Hz, %g m off centre, too narrow", *hz, *x);
            stage->hz = *hz;
            assert_between(walk_at_door(stage, -0.005, 0.005, *x), -2, -1.9);
            stage_reset(stage, "%g Hz, %g m off centre, too low", *hz, *x);
            stage->hz = *hz;
            assert_between(walk_at_door(stage, 0.005, -0.005, *x), -2, -1.9);
        }
}

SCENE(reports_a_hit_once_with_the_wall_that_it_met) {
    add_wall(stage, 9, -2, -9, -2);
    start_on_floor(stage);
    stage->command.forward = 1;
    int hits = 0;
    while (stage->ticks < 120) {
        tick(stage);
        hits += (stage->walker.events & TREAD_EVENT_HIT) != 0;
    }
    assert_int_equal(hits, 1);
    assert_vec_near(stage->walker.mover.obstacle.normal,
                    tread_rotate(stage->pose.rotation, xyz(0, 0, 1)), 1e-4);
    assert_near(level_length(stage->velocity), 0, 1e-4);
}
