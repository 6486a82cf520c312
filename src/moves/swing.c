/* The integrator is RATTLE, which neither gains nor loses energy over time. Projecting the position
 * back onto the rope would damp the swing, by more at a lower tick rate. */
#include "moves/swing.h"

/* The swing is integrated in slices of at most this many seconds, whatever the tick. */
#define SLICE 0.004

/* Pulls the weight back to the rope's length along `outward`, the rope's direction at the start of
 * the slice. Returns the displacement that this takes. */
static Vec3 pull_back(Vec3 offset, Vec3 outward, double length) {
    const double along = vec_dot(offset, outward);
    const double discriminant = along * along - vec_length2(offset) + length * length;
    return discriminant >= 0 && along > 0
               ? vec_scale(outward, sqrt(discriminant) - along)
               : vec_sub(vec_scale(vec_normalize(offset), length), offset);
}

void tr_swing(Pendulum *pendulum, Vec3 acceleration, double first_length, double last_length,
              double dt) {
    const int count = (int)(dt / SLICE) + 1;
    const double slice = dt / count;
    const double reel_speed = (last_length - first_length) / dt;
    for (int i = 1; i <= count; i++) {
        const double length = first_length + reel_speed * slice * i;
        Vec3 velocity = vec_add_scaled(pendulum->velocity, acceleration, slice / 2);
        Vec3 offset = vec_add_scaled(pendulum->offset, velocity, slice);
        const bool is_taut = reel_speed < 0 || vec_length2(offset) > length * length;
        if (is_taut) {
            const Vec3 pull = pull_back(offset, vec_normalize(pendulum->offset), length);
            offset = vec_add(offset, pull);
            velocity = vec_add_scaled(velocity, pull, 1 / slice);
        }
        velocity = vec_add_scaled(velocity, acceleration, slice / 2);
        if (is_taut) {
            const Vec3 outward = vec_normalize(offset);
            const double ratio = min_d(length / (length - reel_speed * slice), 1);
            const double radial =
                reel_speed < 0 ? reel_speed : min_d(vec_dot(velocity, outward), reel_speed);
            velocity = vec_add_scaled(vec_scale(vec_reject(velocity, outward), ratio * ratio),
                                      outward, radial);
        }
        *pendulum = (Pendulum){offset, velocity};
    }
}
