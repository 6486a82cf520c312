/* Constant acceleration, integrated exactly, so that the tick rate changes no distance. */
#ifndef TREAD_MOVES_ACCELERATE_H
#define TREAD_MOVES_ACCELERATE_H

#include "base/vec.h"

/* Moves `velocity` toward `target` at `rate` for `dt`, and returns the distance covered. */
static inline Vec3 accelerate(Vec3 *velocity, Vec3 target, double rate, double dt) {
    const Vec3 start = *velocity;
    const Vec3 change = vec_sub(target, start);
    const double gap = vec_length(change);
    const double most = rate * dt;
    *velocity = gap > most ? vec_add_scaled(start, change, most / gap) : target;
    const double changing = gap < most ? gap / rate : dt;
    return vec_add_scaled(vec_scale(*velocity, dt), vec_sub(start, *velocity), changing / 2);
}

#endif
