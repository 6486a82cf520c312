/* What the tests of the walker's moves share. */
#ifndef TREAD_TESTS_MOVES_SCENES_H
#define TREAD_TESTS_MOVES_SCENES_H

#include "support/scene/testbed.h"

#include <tread/tunings.h>

static inline void start_on_floor(Testbed *testbed, double hz) {
    testbed_reset(testbed, "%g Hz", hz);
    testbed->hz = hz;
    add_floor(testbed);
}

static inline void use_preset(Testbed *testbed, const char *name) {
    TreadTunings tunings;
    assert_that(tread_tunings_preset(&tunings, name, NULL));
    testbed->tuning = tunings.walker;
}

/* Adds stairs of 0.18 by 0.28 m that rise toward -Z from z = -1, and a landing. */
static inline void add_stairs(Testbed *testbed, int count) {
    for (int i = 1; i <= count; i++) {
        const double near = -1 - 0.28 * (i - 1);
        add_box(testbed, xyz(-3, 0, i < count ? near - 0.28 : near - 5), xyz(3, 0.18 * i, near));
    }
}

static inline TreadVec3 vector_to_world(const Testbed *testbed, TreadVec3 vector) {
    return tread_rotate(testbed->pose.rotation, vector);
}

/* Returns the body's yaw in level coordinates, in degrees. */
static inline double body_yaw(const Testbed *testbed) {
    const TreadVec3 back = vector_from_world(
        testbed, tread_rotate(testbed->walker.motion.current.rotation, xyz(0, 0, 1)));
    return atan2(back.x, back.z) / TREAD_DEGREES;
}

/* Plays a tick, and then the same tick again with a report, which must change no result. The
 * report's vectors are converted to level coordinates. */
static inline TreadReport tick_and_report(Testbed *testbed) {
    TreadWalker again = testbed->walker;
    TreadReport report;
    tick(testbed);
    assert_ok(tread_walker_step_and_report(&again, &testbed->tuning, &testbed->command,
                                           testbed->query, 1 / testbed->hz, &report));
    assert_int_equal(tread_walker_hash(&again), tread_walker_hash(&testbed->walker));
    report.velocity = vector_from_world(testbed, report.velocity);
    for (TreadCollision *hit = report.collisions; hit < report.collisions + report.count; hit++) {
        hit->point = point_from_world(testbed, hit->point);
        hit->normal = vector_from_world(testbed, hit->normal);
    }
    return report;
}

/* Fails the test unless the walker has the gait within some seconds. */
static inline void run_until_gait(Testbed *testbed, TreadGait gait, double seconds) {
    for (int ticks = 0; testbed->walker.gait != gait; ticks++) {
        assert_between(ticks / testbed->hz, 0, seconds);
        tick(testbed);
    }
}

/* Runs for as long as the walker keeps its gait, and returns that time. */
static inline double run_out_gait(Testbed *testbed) {
    const TreadGait gait = testbed->walker.gait;
    int ticks = 0;
    for (; testbed->walker.gait == gait; ticks++) {
        assert_that(ticks < 60 * testbed->hz);
        tick(testbed);
    }
    return ticks / testbed->hz;
}

static inline void assert_stays_still(Testbed *testbed, double seconds) {
    const TreadVec3 feet = testbed->feet;
    for (long left = lround(seconds * testbed->hz); left > 0; left--) {
        tick(testbed);
        assert_vec_near(testbed->feet, feet, 0);
    }
}

#endif
