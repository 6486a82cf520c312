/* The chassis' shape and pose. Positions are local, with +Y up. */
#ifndef TREAD_CAR_CHASSIS_H
#define TREAD_CAR_CHASSIS_H

#include "base/trig.h"
#include "base/vec.h"
#include "mover/tolerances.h"

#include <tread/car.h>

/* The cosine of 75 degrees. No steeper face supports the car, and the chassis tilts no farther. */
#define MIN_SUPPORT_Y 0.2588

/* The underside is this far above the kerb height, in m, so that the car clears a kerb that is
 * built exactly to that height. */
#define UNDERSIDE_ALLOWANCE (WALL_SKIN + STEP_ALLOWANCE)

typedef struct ChassisPose {
    Vec3 position; /* The point under the chassis' centre, at the bottom of the wheels. */
    double yaw;    /* The heading's angle about +Y, in rad. */
    Vec3 heading;  /* The horizontal unit vector that the car faces along. */
    Axes axes;     /* The chassis' right, up and back, with pitch and roll. */
} ChassisPose;

/* Projects a vector vertically onto the plane with this normal, which keeps its X and Z. */
static inline Vec3 along_plane(Vec3 vector, Vec3 normal) {
    return vec(vector.x, -(vector.x * normal.x + vector.z * normal.z) / normal.y, vector.z);
}

/* Returns right, up and back for a heading and an up. Seen from above, the heading is unchanged, so
 * that uneven ground never steers the car. */
static inline Axes heading_axes(Vec3 heading, Vec3 up) {
    const Vec3 back = vec_scale(vec_normalize(along_plane(heading, up)), -1);
    return (Axes){vec_cross(up, back), up, back, false};
}

static inline ChassisPose chassis_pose(Vec3 position, double yaw, Vec3 up) {
    const SinCos turn = tr_sin_cos(yaw);
    const Vec3 heading = vec(-turn.sin, 0, -turn.cos);
    return (ChassisPose){position, yaw, heading, heading_axes(heading, up)};
}

/* Returns the pose that has these axes. Their up must have a positive Y. */
static inline ChassisPose chassis_pose_along(Vec3 position, Vec3 up, Vec3 back) {
    return chassis_pose(position, tr_atan2(back.x, back.z), vec_normalize(up));
}

/* Returns how far a box reaches from its centre along a unit direction. */
static inline double extent_along(const Axes *axes, Vec3 half_extents, Vec3 direction) {
    return vec_dot(vec_abs(axes_to_local(axes, direction)), half_extents);
}

/* The chassis is a box that reaches from just above the kerb height to the roof. */
static inline Vec3 chassis_half_extents(const TreadCarTuning *tuning) {
    const double underside = tuning->kerb_height + UNDERSIDE_ALLOWANCE;
    return vec_scale(vec(tuning->width, tuning->height - underside, tuning->length), 0.5);
}

#endif
