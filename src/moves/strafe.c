#include "moves/strafe.h"

/* It has no closed form, so it goes in slices of at most this many seconds, whatever the tick. */
#define SLICE 0.002

static Vec3 slowed(Vec3 velocity, const StrafeRules *rules, double dt) {
    const double speed = vec_length(velocity);
    const double loss = max_d(speed, rules->stop_speed) * rules->friction * dt;
    return loss < speed ? vec_scale(velocity, 1 - loss / speed) : vec_all(0);
}

Vec3 tr_strafe(Vec3 *velocity, Vec3 first_way, Vec3 stick, StrafeRules rules, double dt) {
    const int count = (int)(dt / SLICE) + 1;
    const double slice = dt / count;
    const Vec3 swing = vec_sub(vec_normalize(stick), first_way);
    const double wanted = rules.speed * vec_length(stick);
    Vec3 distance = vec_all(0);
    for (int i = 0; i < count; i++) {
        const Vec3 way = vec_normalize(vec_add_scaled(first_way, swing, (i + 1.0) / count));
        const Vec3 start = *velocity;
        const Vec3 slow = slowed(start, &rules, slice);
        const double gain = clamp(wanted - vec_dot(slow, way), 0, rules.acceleration * slice);
        *velocity = vec_add_scaled(slow, way, gain);
        distance = vec_add_scaled(distance, vec_add(start, *velocity), slice / 2);
    }
    return distance;
}
