/* The arc of a jump or a fall, integrated exactly, so that the tick rate changes no height. */
#ifndef TREAD_MOVES_FALL_H
#define TREAD_MOVES_FALL_H

#include "base/vec.h"

typedef struct FallRules {
    double rising_gravity, falling_gravity; /* m/s² */
    double terminal_speed;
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
    /* One that has been thrown down faster than the terminal speed slows to it. */
    const double gap = -rules.terminal_speed - *speed;
    const double most = rules.falling_gravity * dt;
    const double change = clamp(gap, -most, most);
    const double changing = fabs(gap) < most ? fabs(gap) / rules.falling_gravity : dt;
    *speed += change;
    return height + *speed * dt - change * changing / 2;
}

#endif
