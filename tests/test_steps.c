/* Stairs, single steps, kerbs and gaps. */
#include "support/stage.h"

#define STAIR_COUNT 8

typedef struct Stairs {
    double rise, run;
    bool is_open;  /* treads with no risers */
    bool has_wall; /* to brush against */
} Stairs;

static void add_stairs(Stage *stage, Stairs stairs) {
    add_floor(stage);
    for (int i = 1; i <= STAIR_COUNT; i++) {
        const double near = -1 - stairs.run * (i - 1);
        const double top = stairs.rise * i;
        add_box(stage,
                xyz(-3, stairs.is_open ? top - 0.04 : 0, i < STAIR_COUNT ? near - stairs.run : -9),
                xyz(3, top, near));
    }
    if (stairs.has_wall) {
        add_box(stage, xyz(0.4, 0, -9), xyz(1, 6, 3));
    }
}

static void walk_stairs(Stage *stage, double speed, double aside, double end) {
    const double sign = end < stage->feet.z ? 1 : -1;
    stage->yaw_degrees = sign > 0 ? -aside : 180 + aside;
    walk_at(stage, speed);
    while ((stage->feet.z - end) * sign > 0) {
        tick(stage);
        assert_that(stage->grounded);
        assert_between(speed_of_last_tick(stage), 0.95 * speed, speed + 1e-6);
    }
}

static void walk_up_and_down(Stage *stage, Stairs stairs, double hz, double speed) {
    stage_reset(stage, "%g by %g m, open %d, wall %d, %g Hz, %g m/s", stairs.rise, stairs.run,
                stairs.is_open, stairs.has_wall, hz, speed);
    stage->hz = hz;
    add_stairs(stage, stairs);
    spawn(stage, xyz(0, 0, 0));
    walk_stairs(stage, speed, stairs.has_wall ? 10 : 0, -1.5 - STAIR_COUNT * stairs.run);
    assert_near(stage->feet.y, STAIR_COUNT * stairs.rise, 0.002);
    assert_near(stage->walker.motion.step_offset, STAIR_COUNT * stairs.rise, 0.002);
    walk_stairs(stage, speed, stairs.has_wall ? 10 : 0, 0);
    assert_near(stage->feet.y, 0, 0.002);
    assert_near(stage->walker.motion.step_offset, 0, 0.002);
}

SCENE(takes_stairs_both_ways_grounded_and_at_speed) {
    EACH_RATE(hz)
        EACH(double, speed, 0.5, 5, 8)
            EACH(int, has_wall, 0, 1) {
                walk_up_and_down(stage, (Stairs){0.18, 0.28, false, *has_wall}, *hz, *speed);
            }
}

SCENE(takes_other_stairs_alike) {
    EACH(Stairs, stairs, {0.18, 0.28, true, true}, {0.08, 0.2, false, true},
         {0.3, 0.25, false, true}, {0.34, 0.6, true, false}, {0.2, 0.2, false, false})
        EACH(double, hz, 30, 144)
            EACH(double, speed, 1, 8, 30) {
                walk_up_and_down(stage, *stairs, *hz, *speed);
            }
}

SCENE(reports_each_stair_once) {
    add_stairs(stage, (Stairs){0.18, 0.28, false, false});
    spawn(stage, xyz(0, 0, 0));
    walk_at(stage, 2);
    int steps = 0;
    while (stage->feet.z > -5) {
        tick(stage);
        steps += (stage->walker.events & TREAD_EVENT_STEP) != 0;
    }
    assert_int_equal(steps, STAIR_COUNT);
}

SCENE(stays_where_it_stops_on_stairs) {
    add_stairs(stage, (Stairs){0.18, 0.28, false, false});
    spawn(stage, xyz(0, 0, 0));
    while (stage->feet.z > -3.5) {
        walk_at(stage, 1.3);
        tick(stage);
        stage->command.forward = 0;
        tick(stage);
        const TreadVec3 stopped = stage->walker.mover.position;
        run_for(stage, 0.1);
        assert_that(stage->grounded && same_bits(stage->walker.mover.position, stopped));
    }
}

typedef struct Approach {
    double height, lean_degrees;
    double hz, speed, yaw_degrees;
} Approach;

/* The kerb's foot is on z = -1. */
static void approach_kerb(Stage *stage, Approach approach, double step_height) {
    stage_reset(stage, "%g m at %g degrees, limit %g, %g Hz, %g m/s, heading %g", approach.height,
                approach.lean_degrees, step_height, approach.hz, approach.speed,
                approach.yaw_degrees);
    stage->hz = approach.hz;
    stage->tuning.step_height = step_height;
    add_floor(stage);
    add_slope(stage, -1, approach.lean_degrees, approach.height, 30);
}

/* Walks at the kerb from touching it, far enough to get on top, and returns the greatest height. */
static double height_gained(Stage *stage, Approach approach) {
    const double step_height = stage->tuning.step_height;
    stage->tuning.step_height = 0;
    spawn(stage, xyz(0, 0, -0.55));
    walk_at(stage, 1);
    run_for(stage, 0.5);
    stage->tuning.step_height = step_height;
    stage->yaw_degrees = approach.yaw_degrees;
    walk_at(stage, approach.speed);
    run_for(stage, 0.8 / (approach.speed * cos(approach.yaw_degrees * TREAD_DEGREES)) + 0.1);
    assert_int_equal(stage->air_ticks, 0);
    return stage->highest;
}

static void check_step_limit(Stage *stage, Approach approach, double limit) {
    approach.height = limit - 0.01;
    approach_kerb(stage, approach, limit);
    assert_near(height_gained(stage, approach), approach.height, 0.002);
    approach.height = limit + 0.02;
    approach_kerb(stage, approach, limit);
    assert_between(height_gained(stage, approach), 0, 0.002);
}

SCENE(climbs_a_step_under_the_limit_and_none_over_it) {
    EACH_RATE(hz)
        EACH(double, speed, 0.1, 1, 8, 40)
            EACH(double, yaw, 0, 40, 70) {
                check_step_limit(stage, (Approach){0, 90, *hz, *speed, *yaw}, 0.35);
            }
}

SCENE(has_the_same_limit_on_a_leaning_kerb) {
    EACH(double, lean, 50, 60, 75, 85)
        EACH(double, hz, 30, 144)
            EACH(double, speed, 0.1, 8, 40)
                EACH(double, yaw, 0, 70) {
                    check_step_limit(stage, (Approach){0, *lean, *hz, *speed, *yaw}, 0.35);
                }
}

/* Ground that rises toward -Z and +X, with a step on z = -1 whose top only tilts sideways. Returns
 * how far past the riser the walker gets. */
static double walk_at_step_on_slope(Stage *stage, TreadVec3 gradient, Approach approach) {
    stage_reset(stage, "%g m on a gradient of %g ahead, %g across, %g Hz, %g m/s, heading %g",
                approach.height, gradient.z, gradient.x, approach.hz, approach.speed,
                approach.yaw_degrees);
    stage->hz = approach.hz;
    const TreadVec3 across = xyz(40, 40 * gradient.x, 0);
    const double left = -20 * gradient.x;
    const TreadVec3 ground[] = {
        {-20, left - 4 * gradient.z, 3}, {-20, left - 9, 3}, {-20, left - 9, -1}, {-20, left, -1}};
    const TreadVec3 step[] = {{-20, left + approach.height, -1},
                              {-20, left - 9, -1},
                              {-20, left - 9, -30},
                              {-20, left + approach.height, -30}};
    add_prism(stage, ground, 4, across);
    add_prism(stage, step, 4, across);
    spawn(stage, xyz(0, 0.5 - 1.2 * gradient.z, 0.2));
    run_until_grounded(stage, true);
    stage->yaw_degrees = approach.yaw_degrees;
    walk_at(stage, approach.speed);
    stage->air_ticks = 0;
    run_for(stage, 2.5 / approach.speed);
    assert_int_equal(stage->air_ticks, 0);
    return -1 - stage->feet.z;
}

SCENE(has_the_same_limit_on_sloping_ground) {
    EACH(TreadVec3, gradient, {0, 0, 0.05}, {0, 0, 0.58}, {0, 0, 0.84}, {0, 0, -0.09},
         {0, 0, -0.58}, {0.58, 0, 0}, {0.84, 0, 0}, {-0.36, 0, 0.2})
        EACH_RATE(hz)
            EACH(double, speed, 1, 3, 8, 30)
                EACH(double, yaw, 0, 40) {
                    assert_between(walk_at_step_on_slope(stage, *gradient,
                                                         (Approach){0.34, 90, *hz, *speed, *yaw}),
                                   0.3, 2);
                    assert_between(walk_at_step_on_slope(stage, *gradient,
                                                         (Approach){0.37, 90, *hz, *speed, *yaw}),
                                   -0.45, -0.1);
                }
}

SCENE(keeps_to_other_limits) {
    EACH(double, limit, 0.05, 0.12, 0.2, 0.46, 0.7)
        EACH(double, lean, 65, 90)
            EACH(double, speed, 0.5, 8, 40)
                EACH(double, yaw, 0, 60) {
                    check_step_limit(stage, (Approach){0, *lean, 60, *speed, *yaw}, *limit);
                }
}

SCENE(climbs_nothing_with_a_step_height_of_zero) {
    EACH(double, height, 0.005, 0.02, 0.1, 0.3)
        EACH_RATE(hz)
            EACH(double, speed, 1, 8, 40)
                EACH(double, yaw, 0, 60) {
                    const Approach approach = {*height, 90, *hz, *speed, *yaw};
                    approach_kerb(stage, approach, 0);
                    assert_between(height_gained(stage, approach), 0, 0.002);
                }
}

SCENE(never_gets_onto_a_step_without_headroom) {
    EACH(double, headroom, 1.5, 1.65, 1.79)
        EACH_RATE(hz)
            EACH(double, speed, 0.5, 8)
                EACH(double, yaw, 0, 50) {
                    const Approach approach = {0.34, 90, *hz, *speed, *yaw};
                    approach_kerb(stage, approach, 0.35);
                    add_box(stage, xyz(-60, 0.34 + *headroom, -30), xyz(60, 3, 5));
                    assert_between(height_gained(stage, approach), 0, 0.34 + *headroom - 1.8);
                    assert_between(stage->feet.z, -0.95, 0);
                    assert_between(fabs(stage->feet.x), 0.7 * tan(*yaw * TREAD_DEGREES),
                                   9); /* it slides along */
                }
}

SCENE(drops_off_a_ledge_higher_than_a_step_without_being_shoved) {
    EACH(double, height, 0.37, 0.6)
        EACH_RATE(hz)
            EACH(double, speed, 2, 8) {
                stage_reset(stage, "%g m, %g Hz, %g m/s", *height, *hz, *speed);
                stage->hz = *hz;
                add_floor(stage);
                add_box(stage, xyz(-3, 0, -1), xyz(3, *height, 3));
                spawn(stage, xyz(0, *height, 0));
                walk_at(stage, *speed);
                while (stage->feet.z > -6) {
                    tick(stage);
                    assert_near(speed_of_last_tick(stage), *speed, 0.01 * *speed);
                }
                assert_int_equal(stage->landings, 1);
            }
}

SCENE(rests_on_the_way_out_of_a_slot_when_a_wall_stops_it) {
    add_box(stage, xyz(-3, -3, -1), xyz(3, 0, 3));
    add_box(stage, xyz(-3, -3, -9), xyz(3, 0, -1.75));
    add_box(stage, xyz(-3, 0.3, -9), xyz(3, 3, -1.83));
    spawn(stage, xyz(0, 0, -1.375));
    run_until_grounded(stage, true);
    stage->command.forward = 1;
    run_for(stage, 1);
    assert_near(stage->feet.z, -1.43, 0.002);
    for (int i = 0; i < 60; i++) {
        tick(stage);
        assert_that(stage->grounded && tread_length(stage->moved) < 1e-4);
    }
}

SCENE(walks_across_a_slot_narrower_than_itself) {
    EACH(double, width, 0.3, 0.6, 0.75)
        EACH_RATE(hz)
            EACH(double, speed, 0.5, 5) {
                stage_reset(stage, "%g m, %g Hz, %g m/s", *width, *hz, *speed);
                stage->hz = *hz;
                add_box(stage, xyz(-3, -3, -1), xyz(3, 0, 3));
                add_box(stage, xyz(-3, -3, -9), xyz(3, 0, -1 - *width));
                spawn(stage, xyz(0, 0, 0));
                stage->tuning.walk_speed = *speed;
                stage->command.forward = 1;
                run_until_past(stage, -3);
                assert_between(stage->ticks / *hz, 0, 3 / *speed + 0.6);
            }
}
