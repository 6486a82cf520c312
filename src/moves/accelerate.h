/* Constant acceleration, integrated exactly, so that the tick rate changes no distance. */
#ifndef TREAD_MOVES_ACCELERATE_H
#define TREAD_MOVES_ACCELERATE_H

#include "base/vec.h"

/* Moves `velocity` toward `target` at `rate` for `dt`, and returns the displacement. */
static inline Vec3 accelerate(Vec3 *velocity, Vec3 target, double rate, double dt) {
    const Vec3 start = *velocity;
    const Vec3 change = vec_sub(target, start);
    if (vec_is_zero(change)) {
        return vec_scale(start, dt);
    }
    const double gap = vec_length(change);
    const double max_change = rate * dt;
    *velocity = gap > max_change ? vec_add_scaled(start, change, max_change / gap) : target;
    const double change_time = gap < max_change ? gap / rate : dt;
    return vec_add_scaled(vec_scale(*velocity, dt), vec_sub(start, *velocity), change_time / 2);
}

/* Adds an acceleration to `velocity` for `dt`, and returns the displacement. The speed rises no
 * higher than `top_speed`, but a speed that is above it already is kept. */
static inline Vec3 steer_without_braking(Vec3 *velocity, Vec3 acceleration, double top_speed,
                                         double dt) {
    const Vec3 start = *velocity;
    *velocity = vec_clamp_length(vec_add_scaled(start, acceleration, dt),
                                 max_d(vec_length(start), top_speed));
    return vec_scale(vec_add(start, *velocity), dt / 2);
}

#endif
