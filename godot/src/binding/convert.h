/* Converts between Godot's floats and matrices and Tread's doubles and quaternions. */
#ifndef TREAD_GODOT_CONVERT_H
#define TREAD_GODOT_CONVERT_H

#include "binding/types.h"

#include <tread/vector.h>

#define NO_ROTATION ((TreadQuat){0, 0, 0, 1})
#define ZERO_VECTOR ((TreadVec3){0, 0, 0})

static inline TreadVec3 from_vector3(Vector3 v) { return tread_vec3(v.x, v.y, v.z); }

static inline Vector3 to_vector3(TreadVec3 v) {
    return (Vector3){(float)v.x, (float)v.y, (float)v.z};
}

/* NaN equals itself here, so that a bad value does not count as a change in every tick. */
static inline bool float_equals(float a, float b) { return a == b || (isnan(a) && isnan(b)); }

static inline bool vector3_equals(Vector3 a, Vector3 b) {
    return float_equals(a.x, b.x) && float_equals(a.y, b.y) && float_equals(a.z, b.z);
}

static inline bool basis_equals(const Basis *a, const Basis *b) {
    return vector3_equals(a->rows[0], b->rows[0]) && vector3_equals(a->rows[1], b->rows[1]) &&
           vector3_equals(a->rows[2], b->rows[2]);
}

static inline bool transform_equals(const Transform3D *a, const Transform3D *b) {
    return vector3_equals(a->origin, b->origin) && basis_equals(&a->basis, &b->basis);
}

static inline TreadQuat inverse_of(TreadQuat q) { return (TreadQuat){-q.x, -q.y, -q.z, q.w}; }

static inline TreadVec3 up_of(TreadQuat q) { return tread_rotate(q, tread_vec3(0, 1, 0)); }

static inline TreadVec3 along(TreadVec3 start, TreadVec3 direction, double distance) {
    return tread_add(start, tread_scale(direction, distance));
}

/* Returns the part of a vector that is at right angles to a unit direction. */
static inline TreadVec3 across(TreadVec3 v, TreadVec3 direction) {
    return along(v, direction, -tread_dot(v, direction));
}

/* Returns zero for zero. */
static inline TreadVec3 unit(TreadVec3 v) {
    const double length = tread_length(v);
    return length > 0 ? tread_scale(v, 1 / length) : v;
}

static inline double angle_between(TreadVec3 a, TreadVec3 b) {
    return atan2(tread_length(tread_cross(a, b)), tread_dot(a, b));
}

/* A transform in doubles, which may scale, mirror and shear. */
typedef struct Affine {
    TreadVec3 x, y, z; /* Where it takes the three axes. */
    TreadVec3 origin;
} Affine;

Affine affine_of(const Transform3D *transform);
Affine affine_from_pose(TreadPose pose);
Transform3D transform_of(const Affine *affine);
TreadVec3 affine_vector(const Affine *affine, TreadVec3 vector);
TreadVec3 affine_point(const Affine *affine, TreadVec3 point);
Affine affine_mul(const Affine *parent, const Affine *child);

/* Splits a transform into a rigid pose, which it returns, and the `stretch` that comes before that
 * pose. A mirroring is left in the stretch's Z axis. */
TreadPose affine_split(const Affine *affine, Affine *stretch);

TreadPose pose_of(const Transform3D *transform);
Transform3D to_transform(TreadPose pose);
TreadPose pose_inverse(TreadPose pose);

/* Returns the yaw about a frame's up at which a rotation faces. */
double yaw_in(TreadQuat frame, TreadQuat rotation);

/* Returns the shortest rotation that takes +Y to a unit direction. */
TreadQuat rotation_to(TreadVec3 up);

/* An empty box is inside every box, and adds nothing to a union. */
TreadBox empty_box(void);
TreadBox box_around(TreadVec3 centre, double margin);
TreadBox box_grown(TreadBox box, double margin);
TreadBox box_union(TreadBox a, TreadBox b);
TreadBox box_transformed(TreadBox box, const Affine *affine);
bool box_contains(const TreadBox *outer, const TreadBox *inner);
bool box_overlaps(const TreadBox *a, const TreadBox *b);

#endif
