/* Gravity volumes, and turning the body to stand in them. */
#ifndef TREAD_MOVES_GRAVITY_H
#define TREAD_MOVES_GRAVITY_H

#include "base/vec.h"
#include "mover/context.h"

typedef struct Gravity {
    Vec3 up;         /* A unit vector, in the world. */
    double strength; /* A multiple of the controller's own gravity. */
    bool is_curved;  /* The gravity pulls toward a point. */
} Gravity;

/* Two up directions whose difference is shorter than this are the same. */
#define SAME_UP 1e-9

/* Returns whether the mover's up is the direction `up`, which may have any length. */
static inline bool stands_along(const TreadMover *mover, Vec3 up) {
    if (quat_is_identity(mover->frame) && horizontal_dot(up, up) <= 0) {
        return up.y > 0;
    }
    const Vec3 present = axes_of(mover->frame).y;
    return vec_dot(present, up) > 0 &&
           vec_length2(vec_cross(present, up)) <= SAME_UP * SAME_UP * vec_length2(up);
}

/* Finds the gravity of the last volume that contains the centre of the capsule's base. Outside all
 * volumes, gravity acts against `up`. */
TreadStatus tr_find_gravity(const MoverContext *context, Vec3 up, Gravity *gravity);

/* Turns the capsule toward standing in that gravity, at up to `rate` rad/s. */
TreadStatus tr_turn_to_gravity(const MoverContext *context, const Gravity *gravity, double rate);

#endif
