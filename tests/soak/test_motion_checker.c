/* The motion checker finds each kind of fault in motion that is made up to have it. */
#include "support/motion_checker.h"
#include "support/test.h"

#define DT (1.0 / 60)

/* Returns the body at a tick, over a floor at y = 0. */
typedef MotionSample Motion(int tick);

static MotionFault first_fault(Motion *motion) {
    const MotionLimits limits = {0.4, 0.35, 45, 9.8, 9.8, 8, 40, 10, 1, false, DT};
    Checker checker = {0};
    checker_add(&checker, (CheckerTriangle){{-99, 0, -99}, {99, 0, -99}, {0, 0, 99}, 0});
    MotionChecker state = motion_checker_start(&checker, limits, motion(0));
    MotionFault fault = NO_FAULT;
    for (int tick = 1; tick < 120 && fault == NO_FAULT; tick++) {
        MotionSample sample = motion(tick);
        sample.is_launched = tick == 1;
        fault = motion_check(&state, sample);
    }
    checker_release(&checker);
    return fault;
}

static MotionSample walks(int tick) {
    return (MotionSample){{5 * tick * DT, 0.001, 0}, {5, 0, 0}, 1.8, true, true, false};
}

static MotionSample falls(int tick) {
    const double time = tick * DT;
    return (MotionSample){{0, 50 - 4.9 * time * time, 0}, {0, -9.8 * time, 0}, .height = 1.8};
}

static MotionSample vibrates(int tick) {
    return (MotionSample){{0, 0.001 + 1e-6 * (tick % 2), 0}, .height = 1.8, .is_grounded = true};
}

static MotionSample hangs(int tick) {
    return (MotionSample){{0, 5 - 1e-5 * tick, 0}, .height = 1.8};
}

static MotionSample runs_on_the_spot(int tick) { return walks(tick < 30 ? tick : 30); }

static MotionSample falls_too_fast(int tick) {
    const double time = tick * DT;
    return (MotionSample){{0, 50 - 4.9 * time * time, 0}, {0, -12 * time, 0}, .height = 1.8};
}

static MotionSample stops(int tick) {
    MotionSample sample = runs_on_the_spot(tick);
    sample.velocity.x = tick < 30 ? 5 : 0;
    return sample;
}

static MotionSample climbs_a_cliff(int tick) {
    MotionSample sample = walks(tick);
    sample.feet.y = 2 * sample.feet.x;
    return sample;
}

TEST(good_motion_has_no_fault) {
    assert_int_equal(first_fault(walks), NO_FAULT);
    assert_int_equal(first_fault(falls), NO_FAULT);
}

TEST(each_kind_of_fault_is_found) {
    assert_int_equal(first_fault(vibrates), NOT_AT_REST);
    assert_int_equal(first_fault(hangs), HANGS_IN_AIR);
    assert_int_equal(first_fault(runs_on_the_spot), FALSE_VELOCITY);
    assert_int_equal(first_fault(falls_too_fast), GAINS_ENERGY);
    assert_int_equal(first_fault(stops), STOPS_DEAD);
    assert_int_equal(first_fault(climbs_a_cliff), CLIMBS_TOO_HIGH);
}

/* A small body rises by 0.66 m in one tick, with or without a tread half way up. */
TEST(two_steps_in_one_tick_need_a_tread_between_them) {
    const MotionLimits limits = {0.1, 0.35, 45, 9.8, 9.8, 8, 40, 10, 1, false, DT};
    const MotionSample below = {{0, 0.001, 0}, {6, 0, 0}, 0.5, true, true, false};
    const MotionSample above = {{0.1, 0.66, 0}, {6, 0, 0}, 0.5, true, true, false};
    EACH(double, tread, 0, 0.33, 0.45) {
        Checker checker = {0};
        checker_add(&checker,
                    (CheckerTriangle){{0.1, *tread, -9}, {0.1, *tread, 9}, {9, *tread, 0}, 0});
        MotionChecker motion = motion_checker_start(&checker, limits, below);
        assert_int_equal(motion_check(&motion, above), *tread == 0.33 ? NO_FAULT : CLIMBS_TOO_HIGH);
        checker_release(&checker);
    }
}
