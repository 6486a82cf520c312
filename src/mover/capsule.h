/* The capsule's shape and limits, and its pose. Positions are local, with +Y up. */
#ifndef TREAD_MOVER_CAPSULE_H
#define TREAD_MOVER_CAPSULE_H

#include "base/trig.h"
#include "base/vec.h"
#include "mover/tolerances.h"

#include <tread/mover.h>

/* The capsule's *base* is its lower hemisphere, and its *feet* are its lowest point. A surface that
 * faces up is *walkable* within the slope limit, and *steep* beyond that limit. */
typedef struct Capsule {
    double radius, height; /* The radius and the total height, in m. */
    double max_step;       /* The step limit plus STEP_ALLOWANCE, in m. */
    double walkable_y;     /* A surface is walkable if its normal has at least this much Y. */
    double max_gradient;   /* Rise over run of the steepest walkable slope. */
    double max_substep;    /* The longest substep, in m. */
    bool flat_foot;        /* The flat foot rule applies. */
} Capsule;

/* Where the capsule is, and what supports it there. */
typedef struct CapsulePose {
    Vec3 feet;
    /* The supporting contact, which is not touching while the capsule is in the air. */
    TreadContact ground;
    /* The normal of the contact's triangle. On an edge, the contact's own normal differs. */
    Vec3 face;
    /* Steep faces support the capsule together, by the crease rule or the wedge rule. */
    bool is_wedged;
    /* The search for the ground has shown that the pose is clear. False means not known. */
    bool is_clear;
    double ridge_rise; /* How far the contact has climbed a ridge since the last tread, in m. */
} CapsulePose;

/* Returns Capsule.walkable_y for a slope limit. */
static inline double walkable_y_at(SinCos limit) { return limit.cos - SLOPE_ALLOWANCE; }

static inline double walkable_y_of(const TreadMoverTuning *tuning) {
    return walkable_y_at(tr_sin_cos(tuning->max_slope_degrees * TREAD_DEGREES));
}

static inline bool is_walkable(const Capsule *capsule, Vec3 normal) {
    return normal.y >= capsule->walkable_y;
}

/* A surface that faces down at a walkable angle is a ceiling. A steeper surface that faces down is
 * an overhang. */
static inline bool is_ceiling(const Capsule *capsule, Vec3 normal) {
    return -normal.y >= capsule->walkable_y;
}

/* Returns the rise over run of a surface. */
static inline double steepness(Vec3 normal) { return horizontal_length(normal) / normal.y; }

static inline Vec3 at_height(Vec3 point, double y) { return vec(point.x, y, point.z); }

/* Returns how far the base sinks while it rolls over an edge, up to the last walkable contact. */
static inline double roll_depth(const Capsule *capsule) {
    return capsule->radius * (1 - capsule->walkable_y);
}

/* Returns how far below the feet an edge may be for a flat foot to catch it. */
static inline double catch_depth(const Capsule *capsule) {
    return BEVEL_PER_RADIUS * capsule->radius + FLOOR_SKIN;
}

/* Returns how far the base would have to sink to touch all that a flat foot looks at. In the air,
 * that includes edges at the rim of the foot. */
static inline double flat_foot_depth(const Capsule *capsule, const CapsulePose *from) {
    if (!capsule->flat_foot) {
        return 0;
    }
    return catch_depth(capsule) + (from->ground.touching ? 0 : capsule->radius);
}

static inline bool is_same_normal(Vec3 a, Vec3 b) {
    return vec_length2(vec_sub(a, b)) < SAME_NORMAL * SAME_NORMAL;
}

/* Returns whether a grounded pose stands on an edge or a corner, and not inside a face. */
static inline bool is_on_edge(const CapsulePose *pose) {
    return !is_same_normal(pose->ground.normal, pose->face);
}

/* Returns whether a pose is on firm ground, which is any ground but a wedge. A wedge must be
 * confirmed by a trial fall instead. */
static inline bool is_on_firm_ground(const CapsulePose *pose) {
    return pose->ground.touching && !pose->is_wedged;
}

/* A substep from any other pose, such as a wedge or a steep edge, needs the rules for gaps. */
static inline bool is_in_air_or_on_walkable(const Capsule *capsule, const CapsulePose *pose) {
    return !pose->is_wedged &&
           (!pose->ground.touching || is_walkable(capsule, pose->ground.normal));
}

static inline CapsulePose pose_in_air(Vec3 feet) { return (CapsulePose){.feet = feet}; }

static inline Vec3 base_centre(const Capsule *capsule, Vec3 feet) {
    return at_height(feet, feet.y + capsule->radius);
}

/* Returns the distance between the centres of the capsule's two caps. */
static inline double axis_length(const Capsule *capsule) {
    return capsule->height - 2 * capsule->radius;
}

static inline Vec3 capsule_centre(const Capsule *capsule, Vec3 feet) {
    return at_height(feet, feet.y + capsule->height / 2);
}

/* Returns the point of the ground that supports the capsule. */
static inline Vec3 ground_point(const Capsule *capsule, const CapsulePose *pose) {
    return vec_add_scaled(base_centre(capsule, pose->feet), pose->ground.normal,
                          -(capsule->radius + FLOOR_SKIN));
}

/* Returns a quick upper bound on how far walkable ground can rise or fall between two points. */
static inline double max_climb(const Capsule *capsule, Vec3 from, Vec3 to) {
    return (fabs(to.x - from.x) + fabs(to.z - from.z)) * capsule->max_gradient;
}

/* Returns the lowest place where a substep to `target` is likely to end. On the ground, the base
 * goes no lower than a roll over its last contact would take it. */
static inline Vec3 lowest_end(const Capsule *capsule, const CapsulePose *from, Vec3 target) {
    if (!from->ground.touching) {
        return at_height(target, target.y - SLOP);
    }
    const Vec3 contact = ground_point(capsule, from);
    const Vec3 offset = vec_sub(target, contact);
    const double rise2 = capsule->radius * capsule->radius - horizontal_dot(offset, offset);
    return at_height(target, contact.y + sqrt(max_d(rise2, 0)) - capsule->radius);
}

static inline TreadBox upright_bounds(double radius, double height, Vec3 feet) {
    return (TreadBox){vec(feet.x - radius, feet.y, feet.z - radius),
                      vec(feet.x + radius, feet.y + height, feet.z + radius)};
}

static inline TreadBox capsule_bounds(const Capsule *capsule, Vec3 feet) {
    return upright_bounds(capsule->radius, capsule->height, feet);
}

#endif
