/* Gravity volumes, and turning the body to stand in them. */
#ifndef TREAD_MOVES_GRAVITY_H
#define TREAD_MOVES_GRAVITY_H

#include "base/vec.h"
#include "mover/mover.h"

typedef struct Gravity {
    Vec3 up;         /* length 1, in the world */
    double strength; /* as a share of the controller's own */
    bool is_curved;  /* it pulls toward a point */
} Gravity;

/* Directions that differ by less than this, as vectors, are the same. */
#define SAME_UP 1e-9

/* `up` may have any length. */
static inline bool stands_along(const TreadMover *mover, Vec3 up) {
    const Vec3 own = axes_of(mover->frame).y;
    return vec_dot(own, up) > 0 &&
           vec_length2(vec_cross(own, up)) <= SAME_UP * SAME_UP * vec_length2(up);
}

/* From the last gravity volume that holds the centre of the capsule's base. Without any, `up`. */
TreadStatus tr_find_gravity(const MoverContext *context, Vec3 up, Gravity *gravity);

/* Turns the capsule toward it, at up to `rate` rad/s. */
TreadStatus tr_turn_to_gravity(const MoverContext *context, const Gravity *gravity, double rate);

#endif
