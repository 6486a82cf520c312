/* An enemy that steers a testbed's walker along a path, which is given in level coordinates. */
#ifndef TREAD_TESTS_ENEMY_H
#define TREAD_TESTS_ENEMY_H

#include "support/scene/testbed.h"

#define MAX_CORNERS 40

typedef struct Enemy {
    TreadPilot pilot;
    TreadWaypoint corners[MAX_CORNERS];
    uint32_t count;
} Enemy;

static inline void set_path(Enemy *enemy, const Testbed *testbed, const TreadWaypoint *corners,
                            uint32_t count) {
    enemy->count = count;
    for (uint32_t i = 0; i < count; i++) {
        enemy->corners[i] = corners[i];
        enemy->corners[i].position = point_to_world(testbed, corners[i].position);
    }
    assert_ok(tread_pilot_reroute(&enemy->pilot));
}

/* Runs a tick with the yaw that the pilot has put in the command. */
static inline void obey(Testbed *testbed) {
    testbed->yaw_degrees = testbed->command.yaw / TREAD_DEGREES - testbed->setting->turn_degrees;
    tick(testbed);
}

static inline void steer_tick(Enemy *enemy, Testbed *testbed) {
    if (testbed->ticks > 40 * testbed->hz) {
        FAIL_TEST("stuck at %g, %g, %g", testbed->feet.x, testbed->feet.y, testbed->feet.z);
    }
    const TreadRoute path = {.points = enemy->corners, .count = enemy->count};
    assert_ok(tread_pilot_steer(&enemy->pilot, &path, &testbed->walker.mover, &testbed->command,
                                1 / testbed->hz));
    obey(testbed);
}

#endif
