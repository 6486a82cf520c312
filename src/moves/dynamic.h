/* Forces on dynamic bodies. */
#ifndef TREAD_MOVES_DYNAMIC_H
#define TREAD_MOVES_DYNAMIC_H

#include "base/vec.h"

#include <tread/controller.h>

/* No weight or push accelerates a point of a body by more than this, in m/s². A full weight would
 * shoot a light crate away. */
#define MAX_PUSH_ACCELERATION 120.0

static inline Vec3 rigid_angular_acceleration(const TreadRigid *rigid, Vec3 torque) {
    const Vec3 *rows = rigid->inverse_inertia;
    return vec(vec_dot(rows[0], torque), vec_dot(rows[1], torque), vec_dot(rows[2], torque));
}

/* Returns the torque that gives an angular acceleration, or zero if the engine has locked an axis.
 */
static inline Vec3 rigid_torque_for(const TreadRigid *rigid, Vec3 angular_acceleration) {
    const Vec3 *rows = rigid->inverse_inertia;
    const Axes columns = {vec_cross(rows[1], rows[2]), vec_cross(rows[2], rows[0]),
                          vec_cross(rows[0], rows[1]), false};
    const double determinant = vec_dot(rows[0], columns.x);
    const double size = vec_length(rows[0]) * vec_length(rows[1]) * vec_length(rows[2]);
    const double singular = 1e-6; /* The rounding of an engine's floats, as a fraction of `size`. */
    const double immovable = 1e-60; /* Dividing by less could overflow. */
    return determinant > max_d(singular * size, immovable)
               ? vec_scale(axes_to_parent(&columns, angular_acceleration), 1 / determinant)
               : vec_all(0);
}

static inline Vec3 rigid_velocity_at(const TreadRigid *rigid, Vec3 point) {
    return vec_add(rigid->velocity, vec_cross(rigid->spin, vec_sub(point, rigid->centre)));
}

/* Returns the effective mass for a push at a point, along a unit direction. */
static inline double rigid_mass_at(const TreadRigid *rigid, Vec3 point, Vec3 direction) {
    const Vec3 arm = vec_cross(vec_sub(point, rigid->centre), direction);
    return 1 /
           (rigid->inverse_mass + max_d(vec_dot(arm, rigid_angular_acceleration(rigid, arm)), 0));
}

static inline void add_force(TreadForces *forces, TreadForce force) {
    forces->items[forces->count++] = force;
}

/* Presses on a dynamic body at a point, with up to `strength` newtons. Returns how many. */
static inline double press(TreadForces *forces, const TreadBody *body, Vec3 point, Vec3 direction,
                           double strength) {
    const double max_force = MAX_PUSH_ACCELERATION * rigid_mass_at(&body->rigid, point, direction);
    const double size = clamp(strength, 0, max_force);
    const Vec3 force = vec_scale(direction, size);
    if (strength > 0) {
        add_force(forces, (TreadForce){body->id, force,
                                       vec_cross(vec_sub(point, body->rigid.centre), force)});
    }
    return size;
}

#endif
