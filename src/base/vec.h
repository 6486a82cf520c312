/* Vectors, rotations and boxes, in doubles. */
#ifndef TREAD_BASE_VEC_H
#define TREAD_BASE_VEC_H

#include "base/exact.h"

#include <tread/vector.h>

typedef TreadVec3 Vec3;

/* Unlike fmin and fmax, min_d and max_d compile to one instruction. */
static inline double min_d(double a, double b) { return a < b ? a : b; }
static inline double max_d(double a, double b) { return a > b ? a : b; }
static inline double clamp(double x, double low, double high) { return min_d(max_d(x, low), high); }

/* Includes both limits, and is false for NaN. */
static inline bool within(double x, double low, double high) { return x >= low && x <= high; }

/* Short names for the public vector arithmetic, which match the other names in this file. */
#define vec tread_vec3
#define vec_add tread_add
#define vec_sub tread_sub
#define vec_scale tread_scale
#define vec_dot tread_dot
#define vec_cross tread_cross
#define vec_length tread_length
#define quat_mul tread_quat_mul

static inline Vec3 vec_all(double x) { return vec(x, x, x); }
static inline Vec3 vec_load(const float *p) { return vec(p[0], p[1], p[2]); }
static inline Vec3 vec_mul(Vec3 a, Vec3 b) { return vec(a.x * b.x, a.y * b.y, a.z * b.z); }
static inline Vec3 vec_add_scaled(Vec3 a, Vec3 b, double s) { return vec_add(a, vec_scale(b, s)); }
static inline Vec3 vec_abs(Vec3 a) { return vec(fabs(a.x), fabs(a.y), fabs(a.z)); }
static inline double vec_length2(Vec3 a) { return vec_dot(a, a); }

/* Returns what is left of `a` without its part along a unit axis. */
static inline Vec3 vec_reject(Vec3 a, Vec3 axis) {
    return vec_add_scaled(a, axis, -vec_dot(a, axis));
}

/* Also true for a vector so short that its squared length is 0. One comparison is quicker than
 * three. */
static inline bool vec_is_zero(Vec3 a) { return vec_length2(a) <= 0; }

/* These three functions drop the Y component, so they need a frame whose Y is up. */
static inline Vec3 horizontal(Vec3 a) { return vec(a.x, 0, a.z); }
static inline double horizontal_dot(Vec3 a, Vec3 b) { return a.x * b.x + a.z * b.z; }
static inline double horizontal_length(Vec3 a) { return sqrt(horizontal_dot(a, a)); }

static inline double vec_axis(Vec3 a, int axis) {
    const double parts[3] = {a.x, a.y, a.z};
    return parts[axis];
}

static inline void vec_store(float *p, Vec3 a) {
    p[0] = (float)a.x;
    p[1] = (float)a.y;
    p[2] = (float)a.z;
}

static inline Vec3 vec_min(Vec3 a, Vec3 b) {
    return vec(min_d(a.x, b.x), min_d(a.y, b.y), min_d(a.z, b.z));
}

static inline Vec3 vec_max(Vec3 a, Vec3 b) {
    return vec(max_d(a.x, b.x), max_d(a.y, b.y), max_d(a.z, b.z));
}

/* The zero vector stays zero. */
static inline Vec3 vec_normalize(Vec3 a) {
    const double length = vec_length(a);
    return length > 0 ? vec_scale(a, 1 / length) : vec_all(0);
}

/* Shortens `a` to `max_length` if it is longer. */
static inline Vec3 vec_clamp_length(Vec3 a, double max_length) {
    const double length2 = vec_length2(a);
    return length2 > max_length * max_length ? vec_scale(a, max_length / sqrt(length2)) : a;
}

/* Returns an arbitrary vector at a right angle to `a`, not normalised. */
static inline Vec3 vec_perpendicular(Vec3 a) {
    return fabs(a.x) > fabs(a.z) ? vec(-a.y, a.x, 0) : vec(0, -a.z, a.y);
}

/* A valid vector is finite, and has no component larger than TREAD_MAX_COORDINATE. */
static inline bool vec_is_valid(Vec3 a) {
    return fabs(a.x) <= TREAD_MAX_COORDINATE && fabs(a.y) <= TREAD_MAX_COORDINATE &&
           fabs(a.z) <= TREAD_MAX_COORDINATE;
}

static inline TreadQuat quat_identity(void) { return (TreadQuat){0, 0, 0, 1}; }
static inline bool quat_is_identity(TreadQuat q) { return vec_is_zero(vec(q.x, q.y, q.z)); }
static inline double quat_length2(TreadQuat q) {
    return q.x * q.x + q.y * q.y + q.z * q.z + q.w * q.w;
}

/* The tolerance admits a quaternion typed with three decimals. Code that uses a quaternion divides
 * its length out. */
#define QUAT_LENGTH2_TOLERANCE 0.01

static inline bool quat_is_valid(TreadQuat q) {
    return fabs(quat_length2(q) - 1) <= QUAT_LENGTH2_TOLERANCE;
}
static inline bool pose_is_valid(TreadPose p) {
    return vec_is_valid(p.position) && quat_is_valid(p.rotation);
}

static inline TreadQuat quat_normalize(TreadQuat q) {
    const double s = 1 / sqrt(quat_length2(q));
    return (TreadQuat){q.x * s, q.y * s, q.z * s, q.w * s};
}

/* A 3x3 matrix (a basis), stored as its three columns. */
typedef struct Axes {
    Vec3 x, y, z;
    bool is_identity; /* Set if the matrix is known to be the identity, to skip the arithmetic. */
} Axes;

static inline Axes axes_identity(void) { return (Axes){{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, true}; }

static inline Axes axes_of(TreadQuat q) {
    if (quat_is_identity(q)) {
        return axes_identity();
    }
    const double s = 2 / quat_length2(q);
    return (Axes){
        {1 - s * (q.y * q.y + q.z * q.z), s * (q.x * q.y + q.z * q.w), s * (q.x * q.z - q.y * q.w)},
        {s * (q.x * q.y - q.z * q.w), 1 - s * (q.x * q.x + q.z * q.z), s * (q.y * q.z + q.x * q.w)},
        {s * (q.x * q.z + q.y * q.w), s * (q.y * q.z - q.x * q.w), 1 - s * (q.x * q.x + q.y * q.y)},
        false};
}

/* Transforms a vector from the local coordinates of `m` to its parent's. */
static inline Vec3 axes_to_parent(const Axes *m, Vec3 v) {
    return m->is_identity
               ? v
               : vec_add_scaled(vec_add_scaled(vec_scale(m->x, v.x), m->y, v.y), m->z, v.z);
}

/* Transforms a vector by the transpose of `m`. For a rotation, this undoes axes_to_parent. */
static inline Vec3 axes_to_local(const Axes *m, Vec3 v) {
    return m->is_identity ? v : vec(vec_dot(m->x, v), vec_dot(m->y, v), vec_dot(m->z, v));
}

/* Expresses the axes `inner` in the local coordinates of the rotation `m`. */
static inline Axes axes_relative(const Axes *m, Axes inner) {
    return m->is_identity ? inner
                          : (Axes){axes_to_local(m, inner.x), axes_to_local(m, inner.y),
                                   axes_to_local(m, inner.z), false};
}

static inline Axes axes_scaled(Axes m, Vec3 scale) {
    return (Axes){vec_scale(m.x, scale.x), vec_scale(m.y, scale.y), vec_scale(m.z, scale.z),
                  m.is_identity && scale.x == 1 && scale.y == 1 && scale.z == 1};
}

static inline Axes axes_abs(const Axes *m) {
    return (Axes){vec_abs(m->x), vec_abs(m->y), vec_abs(m->z), m->is_identity};
}

static inline TreadBox box_empty(void) { return (TreadBox){vec_all(DBL_MAX), vec_all(-DBL_MAX)}; }
static inline TreadBox box_around(Vec3 centre, Vec3 half) {
    return (TreadBox){vec_sub(centre, half), vec_add(centre, half)};
}
static inline TreadBox box_between(Vec3 a, Vec3 b) {
    return (TreadBox){vec_min(a, b), vec_max(a, b)};
}
static inline TreadBox box_with(TreadBox b, Vec3 p) {
    return (TreadBox){vec_min(b.min, p), vec_max(b.max, p)};
}
static inline TreadBox box_union(TreadBox a, TreadBox b) {
    return (TreadBox){vec_min(a.min, b.min), vec_max(a.max, b.max)};
}
static inline TreadBox box_moved(TreadBox b, Vec3 by) {
    return (TreadBox){vec_add(b.min, by), vec_add(b.max, by)};
}
static inline Vec3 box_centre(TreadBox b) { return vec_scale(vec_add(b.min, b.max), 0.5); }
static inline Vec3 box_half(TreadBox b) { return vec_scale(vec_sub(b.max, b.min), 0.5); }

static inline TreadBox box_expanded(TreadBox b, double by) {
    return (TreadBox){vec_sub(b.min, vec_all(by)), vec_add(b.max, vec_all(by))};
}

/* Returns whether every component of `a` is at most that of `b`. */
static inline bool vec_less_equal(Vec3 a, Vec3 b) { return a.x <= b.x && a.y <= b.y && a.z <= b.z; }

static inline bool box_overlaps(const TreadBox *a, const TreadBox *b) {
    return vec_less_equal(a->min, b->max) && vec_less_equal(b->min, a->max);
}

static inline bool box_contains(const TreadBox *outer, const TreadBox *inner) {
    return vec_less_equal(outer->min, inner->min) && vec_less_equal(inner->max, outer->max);
}

/* Returns the bounds of a box whose local coordinates have these axes and this origin. */
static inline TreadBox box_to_parent(TreadBox b, const Axes *axes, Vec3 origin) {
    if (axes->is_identity) {
        return box_moved(b, origin);
    }
    const Axes absolute = axes_abs(axes);
    return box_around(vec_add(origin, axes_to_parent(axes, box_centre(b))),
                      axes_to_parent(&absolute, box_half(b)));
}

#endif
