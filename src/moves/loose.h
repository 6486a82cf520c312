/* Forces on loose bodies. */
#ifndef TREAD_MOVES_LOOSE_H
#define TREAD_MOVES_LOOSE_H

#include "base/vec.h"

#include <tread/controller.h>

/* No weight or push speeds a point of a body up by more than this, in m/s². A full weight would
 * shoot a light crate away. */
#define MOST_SHOVING 120.0

static inline Vec3 rigid_turning(const TreadRigid *rigid, Vec3 torque) {
    const Vec3 *rows = rigid->inverse_inertia;
    return vec(vec_dot(rows[0], torque), vec_dot(rows[1], torque), vec_dot(rows[2], torque));
}

/* The torque that gives an angular acceleration. Zero if the engine has locked an axis. */
static inline Vec3 rigid_torque_for(const TreadRigid *rigid, Vec3 turning) {
    const Vec3 *rows = rigid->inverse_inertia;
    const Axes columns = {vec_cross(rows[1], rows[2]), vec_cross(rows[2], rows[0]),
                          vec_cross(rows[0], rows[1]), false};
    const double determinant = vec_dot(rows[0], columns.x);
    const double size = vec_length(rows[0]) * vec_length(rows[1]) * vec_length(rows[2]);
    const double singular = 1e-6;   /* of the size: the rounding of an engine's floats */
    const double immovable = 1e-60; /* dividing by less could overflow */
    return determinant > max_d(singular * size, immovable)
               ? vec_scale(axes_to_parent(&columns, turning), 1 / determinant)
               : vec_all(0);
}

static inline Vec3 rigid_velocity_at(const TreadRigid *rigid, Vec3 point) {
    return vec_add(rigid->velocity, vec_cross(rigid->spin, vec_sub(point, rigid->centre)));
}

/* The mass that a push at a point, along a direction of length 1, would feel. */
static inline double rigid_mass_at(const TreadRigid *rigid, Vec3 point, Vec3 way) {
    const Vec3 arm = vec_cross(vec_sub(point, rigid->centre), way);
    return 1 / (rigid->inverse_mass + max_d(vec_dot(arm, rigid_turning(rigid, arm)), 0));
}

static inline void add_force(TreadForces *forces, TreadForce force) {
    forces->items[forces->count++] = force;
}

/* Presses on a loose body at a point, with up to `strength` newtons. */
static inline void press(TreadForces *forces, const TreadBody *body, Vec3 point, Vec3 way,
                         double strength) {
    const double most = MOST_SHOVING * rigid_mass_at(&body->rigid, point, way);
    const Vec3 force = vec_scale(way, min_d(strength, most));
    if (strength > 0) {
        add_force(forces, (TreadForce){body->id, force,
                                       vec_cross(vec_sub(point, body->rigid.centre), force)});
    }
}

#endif
