/* The vector arithmetic that the figure's files share. */
#ifndef TREAD_APP_PLAY_FIGURE_VECTORS_H
#define TREAD_APP_PLAY_FIGURE_VECTORS_H

#include "common/geometry.h"

/* Returns the point that is the fraction `t` of the way from `a` to `b`. */
static inline TreadVec3 point_between(TreadVec3 a, TreadVec3 b, double t) {
    return tread_add(a, tread_scale(tread_sub(b, a), t));
}

/* Returns a vector's direction, or up for a vector with no length. */
static inline TreadVec3 direction_of(TreadVec3 vector) {
    const double length = tread_length(vector);
    return length > 0 ? tread_scale(vector, 1 / length) : tread_vec3(0, 1, 0);
}

#endif
