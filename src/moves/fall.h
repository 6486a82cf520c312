/* The arc of a jump or a fall, integrated exactly, so that the tick rate changes no height. */
#ifndef TREAD_MOVES_FALL_H
#define TREAD_MOVES_FALL_H

#include "base/vec.h"

typedef struct FallRules {
    double rising_gravity, falling_gravity; /* In m/s². */
    double terminal_speed;                  /* In m/s. */
} FallRules;

/* Changes the upward speed for `dt`, and returns the height gained. */
static inline double fall(double *speed, FallRules rules, double dt) {
    double height = 0;
    if (*speed > 0) {
        const bool turns = *speed < rules.rising_gravity * dt;
        const double time = turns ? *speed / rules.rising_gravity : dt;
        const double end = turns ? 0 : *speed - rules.rising_gravity * dt;
        height = (*speed + end) / 2 * time;
        *speed = end;
        dt -= time;
    }
    /* A body that has been thrown down faster than the terminal speed slows to that speed. */
    const double gap = -rules.terminal_speed - *speed;
    const double max_change = rules.falling_gravity * dt;
    const double change = clamp(gap, -max_change, max_change);
    const double change_time = fabs(gap) < max_change ? fabs(gap) / rules.falling_gravity : dt;
    *speed += change;
    return height + *speed * dt - change * change_time / 2;
}

#endif
