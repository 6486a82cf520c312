/* The sphere that keeps a third-person camera out of walls. */
#ifndef TREAD_VIEW_CAMERA_SPHERE_H
#define TREAD_VIEW_CAMERA_SPHERE_H

#include "base/status.h"
#include "base/vec.h"

#include <tread/query.h>

/* The sphere is this much larger than its radius when it finds the pivot, in m, and half as much
 * larger along the boom, so that the second cast starts clear of whatever stopped the first. */
#define SPHERE_MARGIN 0.004

/* Finds the fraction of `displacement` that the sphere can move. */
static inline TreadStatus cast_camera_sphere(TreadQuery *query, TreadFilter filter, double radius,
                                             Vec3 start, Vec3 displacement, double *fraction) {
    const TreadConvex sphere = tread_sphere(radius);
    TreadHit hit;
    TRY(tread_cast_convex(query, &sphere, (TreadPose){start, quat_identity()}, displacement, filter,
                          &hit));
    *fraction = hit.fraction;
    return success();
}

/* Moves `pivot` toward the middle of the body, to where the sphere can reach from there. A sphere
 * that is larger than the body may start in a wall or the floor, and `radius` then shrinks to fit.
 */
TreadStatus tr_fit_pivot(TreadQuery *query, TreadFilter filter, Vec3 middle, Vec3 *pivot,
                         double *radius);

#endif
