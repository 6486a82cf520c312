/* Spawns, steps and checks a testbed's walker. */
#include "testbed.h"

#define MAX_OVERLAP 1e-3

TreadVec3 feet_on(const Testbed *testbed, const BoxBody *box_body) {
    return box_body_local_point(box_body, testbed->time, testbed->feet);
}

static void check_overlaps(Testbed *testbed) {
    const double radius = testbed->tuning.radius;
    const double height = testbed->walker.height;
    const TreadVec3 up =
        vector_from_world(testbed, tread_rotate(testbed->walker.mover.frame, xyz(0, 1, 0)));
    const double distance =
        checker_distance(&testbed->checker, tread_add(testbed->feet, tread_scale(up, radius)),
                         tread_add(testbed->feet, tread_scale(up, height - radius)), radius);
    assert_between(radius - distance, 0, MAX_OVERLAP);
    assert_that(testbed->may_be_crushed || !testbed->walker.mover.is_crushed);
    for (size_t i = 0; i < testbed->body_count && !testbed->walker.mover.is_crushed; i++) {
        assert_between(
            box_body_overlap(&testbed->bodies[i], testbed->time, testbed->feet, radius, height), 0,
            MAX_OVERLAP);
    }
}

static TreadVec3 base_centre(const Testbed *testbed) {
    const TreadMover *mover = &testbed->walker.mover;
    return point_from_world(
        testbed,
        tread_add(mover->position, tread_rotate(mover->frame, xyz(0, testbed->tuning.radius, 0))));
}

static void observe(Testbed *testbed) {
    const TreadMover *mover = &testbed->walker.mover;
    const TreadVec3 feet = point_from_world(testbed, mover->position);
    testbed->displacement = tread_sub(feet, testbed->feet);
    testbed->feet = feet;
    testbed->velocity = vector_from_world(testbed, mover->velocity);
    testbed->grounded = mover->ground.touching;
    testbed->highest = fmax(testbed->highest, feet.y);
    testbed->lowest = fmin(testbed->lowest, feet.y);
    assert_that(isfinite(tread_length(feet) + tread_length(testbed->velocity)));
    check_overlaps(testbed);
}

TreadStatus try_spawn(Testbed *testbed, TreadVec3 feet) {
    testbed_commit_triangles(testbed);
    TreadSpawn start = tread_spawn_at(point_to_world(testbed, feet));
    start.up = testbed->setting->up;
    const TreadStatus status =
        tread_walker_spawn(&testbed->walker, &testbed->tuning, start, testbed->query);
    if (status.code == TREAD_OK) {
        testbed->ticks = testbed->air_ticks = testbed->jumps = testbed->landings = 0;
        testbed->events = 0;
        testbed->highest = -HUGE_VAL;
        testbed->lowest = HUGE_VAL;
        observe(testbed);
    }
    return status;
}

void spawn(Testbed *testbed, TreadVec3 feet) { assert_ok(try_spawn(testbed, feet)); }

void tick(Testbed *testbed) {
    testbed_advance(testbed);
    const TreadVec3 from = base_centre(testbed);
    const double speed = fmax(tread_length(testbed->velocity), testbed->tuning.walk_speed);
    testbed->command.yaw = (testbed->yaw_degrees + testbed->setting->turn_degrees) * TREAD_DEGREES;
    assert_ok(tread_walker_step(&testbed->walker, &testbed->tuning, &testbed->command,
                                testbed->query, 1 / testbed->hz));
    observe(testbed);
    assert_that(!checker_is_crossed(&testbed->checker, from, base_centre(testbed),
                                    testbed->tuning.radius,
                                    1.5 * speed / testbed->hz + testbed->tuning.step_height));
    testbed->ticks++;
    testbed->events |= testbed->walker.events;
    testbed->air_ticks += !testbed->grounded;
    testbed->jumps += (testbed->walker.events & TREAD_EVENT_JUMP) != 0;
    testbed->landings += (testbed->walker.events & TREAD_EVENT_LAND) != 0;
}

void run_for(Testbed *testbed, double seconds) {
    for (long left = lround(seconds * testbed->hz); left > 0; left--) {
        tick(testbed);
    }
}

void run_until_grounded(Testbed *testbed, bool grounded) {
    for (int ticks = 0; testbed->grounded != grounded; ticks++) {
        assert_that(ticks < 60 * testbed->hz);
        tick(testbed);
    }
}

void run_until_past(Testbed *testbed, double z) {
    const double side = testbed->feet.z - z;
    for (int ticks = 0; (testbed->feet.z - z) * side > 0; ticks++) {
        assert_that(ticks < 60 * testbed->hz);
        tick(testbed);
    }
}

void push(Testbed *testbed, TreadVec3 velocity) {
    assert_ok(tread_walker_push(&testbed->walker, tread_rotate(testbed->pose.rotation, velocity)));
    observe(testbed);
}

void tap_jump(Testbed *testbed) {
    tread_button_set(&testbed->command.jump, true);
    tick(testbed);
    tread_button_set(&testbed->command.jump, false);
}

void walk_at(Testbed *testbed, double speed) {
    testbed->tuning.walk_speed = speed;
    testbed->tuning.acceleration = 1e9;
    testbed->command.forward = 1;
}

double speed_of_last_tick(const Testbed *testbed) {
    return xz_length(testbed->displacement) * testbed->hz;
}
