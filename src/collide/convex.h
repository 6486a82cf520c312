/* Validation of the shapes that callers and scenes pass in. */
#ifndef TREAD_COLLIDE_CONVEX_H
#define TREAD_COLLIDE_CONVEX_H

#include "base/status.h"
#include "base/vec.h"

#include <tread/scene.h>

TreadStatus tr_check_points(const float *points, size_t count);
TreadStatus tr_check_convex(const TreadConvex *convex);

static inline TreadStatus tr_check_mesh_scale(Vec3 scale) {
    const Vec3 size = vec_abs(scale);
    return vec_less_equal(vec_all(1e-6), size) && vec_less_equal(size, vec_all(1e6))
               ? success()
               : bad_value("a mesh's scale must be from 1e-6 to 1e6 on each axis, of either sign");
}

#endif
