#include "moves/strafe.h"

/* This movement has no closed form, so it is integrated in slices of at most this many seconds,
 * whatever the tick. */
#define SLICE 0.002

static Vec3 slowed(Vec3 velocity, const StrafeRules *rules, double dt) {
    const double speed = vec_length(velocity);
    const double loss = max_d(speed, rules->stop_speed) * rules->friction * dt;
    return loss < speed ? vec_scale(velocity, 1 - loss / speed) : vec_all(0);
}

Vec3 tr_strafe(Vec3 *velocity, Vec3 first_direction, Vec3 stick, StrafeRules rules, double dt) {
    const int count = (int)(dt / SLICE) + 1;
    const double slice = dt / count;
    const Vec3 swing = vec_sub(vec_normalize(stick), first_direction);
    const double wanted = rules.speed * vec_length(stick);
    Vec3 displacement = vec_all(0);
    for (int i = 0; i < count; i++) {
        const Vec3 direction =
            vec_normalize(vec_add_scaled(first_direction, swing, (i + 1.0) / count));
        const Vec3 start = *velocity;
        const Vec3 slow = slowed(start, &rules, slice);
        const double gain = clamp(wanted - vec_dot(slow, direction), 0, rules.acceleration * slice);
        *velocity = vec_add_scaled(slow, direction, gain);
        displacement = vec_add_scaled(displacement, vec_add(start, *velocity), slice / 2);
    }
    return displacement;
}
