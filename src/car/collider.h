/* Collision tests of the chassis' box against its local scene. Each test gathers if it must. */
#ifndef TREAD_CAR_COLLIDER_H
#define TREAD_CAR_COLLIDER_H

#include "car/tick.h"
#include "mover/planes.h"

/* A sweep may end this many times as far from its target as the chassis was to move. A longer
 * correction would be a wedge shooting the car out. */
#define MAX_CORRECTION_GAIN 3.0

static inline bool can_support(const CarTick *tick, Vec3 normal) {
    return normal.y >= tick->walkable_y ||
           (normal.y >= MIN_SUPPORT_Y && vec_dot(normal, tick->pose.axes.y) >= ALIGNED_COSINE);
}

/* A contact lies along the chassis if its normal has less than this much of the long axis. */
#define MAX_LENGTHWISE_SINE 0.01

/* The roof rule: returns whether a contact presses down on the roof, and not on its front or rear
 * edge. The chassis can slide lengthwise under such a contact, so the contact is a ceiling, however
 * the car is tilted. Flattened into a wall, it would bar the path out. */
static inline bool is_on_roof(const CarTick *tick, const Axes *axes, Vec3 normal) {
    return -normal.y >= tick->walkable_y && fabs(vec_dot(normal, axes->z)) < MAX_LENGTHWISE_SINE;
}

static inline Vec3 chassis_centre(const CarTick *tick, const ChassisPose *pose) {
    return vec_add_scaled(pose->position, pose->axes.y, tick->centre_height);
}

static inline TreadBox chassis_bounds(const CarTick *tick, const ChassisPose *pose) {
    return box_to_parent(box_around(vec_all(0), tick->half_extents), &pose->axes,
                         chassis_centre(tick, pose));
}

/* Returns how far below the wheels the probes search for the ground, in m. */
static inline double wheel_reach(const CarTick *tick) {
    return max_d(2 * tick->tuning->kerb_height, tick->tuning->length / 4);
}

/* Returns a region for visiting the bodies of some kinds in a local box. */
static inline Region car_region(const CarTick *tick, TreadBox box, uint32_t kinds) {
    return (Region){.origin = tick->scene.origin,
                    .axes = tick->scene.region.axes,
                    .box = box,
                    .filter = own_filter(&tick->car->filter, tick->car->id, TREAD_KIND_CAR, kinds)};
}

/* Sizes later gathers for `seconds` of motion at the car's present velocity. */
static inline void expect_move(CarTick *tick, double seconds) {
    tick->scene.ahead = vec_scale(vec_add(tick->velocity, tick->external_velocity), seconds);
}

/* Makes the triangle cache cover the box `needed`. If that takes a gather, the gather also covers
 * the path that the car is expected to take. */
void tr_car_gather(CarTick *tick, TreadBox needed);

/* Lists the cached triangles that are within the local `bounds` and near `box`, which is along
 * `axes` from `origin`. Returns how many of the cache's hits they fill. */
uint32_t tr_car_find_near(CarTick *tick, TreadBox bounds, Vec3 origin, const Axes *axes,
                          TreadBox box);

/* Returns the body with this id if it is within `reach` of the chassis, and otherwise a default
 * body with no id. */
TreadBody tr_car_find_body(CarTick *tick, TreadBodyId id, double reach);

/* Returns the solid convex shape that contains the chassis' centre, or NULL. This always gathers,
 * and covers the car's expected path, so that the tests that follow need no gather of their own. */
const ShapeInfo *tr_car_enclosing_shape(CarTick *tick);

/* Returns whether anything is inside the chassis itself, and not only in its skin. */
bool tr_car_overlaps(CarTick *tick);

typedef struct SweepOptions {
    double max_overlap;      /* How deeply the chassis may be overlapped at the start, in m. */
    double max_correction;   /* How far from its target the sweep may end, in m. */
    bool flattens_walls;     /* Walls count as vertical, so that none raises or lowers the car. */
    bool keeps_spacing;      /* The planes that other cars set apply too. */
    double retreat_fraction; /* The part of each such plane's retreat that this sweep must make. */
    bool may_fall_short; /* The sweep aims for that retreat, but takes as much as there is room for.
                          */
} SweepOptions;

/* Three planes leave no direction to move in, as two walls and a ceiling do. */
#define MAX_BLOCKING_PLANES 3

typedef struct BlockingPlanes {
    Vec3 normals[MAX_BLOCKING_PLANES];
    unsigned count;
} BlockingPlanes;

typedef struct SweepResult {
    BlockingPlanes walls;    /* The planes at the end, without ground and dynamic bodies. */
    TreadContact obstacle;   /* The first hit that was neither ground nor a dynamic body. */
    TreadContact dynamic;    /* The first hit on a dynamic body that was not ground. */
    bool has_touched;        /* The chassis hit something. If not, the next two are unset. */
    Vec3 support_normal;     /* The normal of the hit that faced most upward. */
    ShapeInfo support_shape; /* The shape of the hit that faced most upward. */
    double rise;             /* How far walkable ground raised the chassis, in m. */
} SweepResult;

/* Collide and slide for the chassis. Moves `tick->pose` to the clear position nearest `to`, with
 * the rotation of `to`, and crosses no surface. Returns false, with the pose unchanged, if it finds
 * no such position. */
bool tr_car_sweep(CarTick *tick, const ChassisPose *to, SweepOptions options, SweepResult *result);

/* Sweeps the chassis to a pose that is near its own, and lets what it meets push it aside. Returns
 * false, with the pose unchanged, if it does not fit. */
static inline bool shift_chassis(CarTick *tick, const ChassisPose *to) {
    const ChassisPose *from = &tick->pose;
    const double turn = vec_length(vec_sub(to->axes.y, from->axes.y)) +
                        vec_length(vec_sub(to->axes.z, from->axes.z));
    const double moved = vec_length(vec_sub(to->position, from->position)) +
                         turn * (vec_length(tick->half_extents) + tick->centre_height);
    SweepResult result;
    return tr_car_sweep(tick, to, (SweepOptions){.max_correction = moved + 2 * WALL_SKIN}, &result);
}

/* Moves the chassis out of any overlap, by at most `max_distance`. Returns whether it is clear. */
static inline bool depenetrate_chassis(CarTick *tick, double max_distance, SweepResult *result) {
    const ChassisPose here = tick->pose;
    return tr_car_sweep(tick, &here,
                        (SweepOptions){.max_overlap = DBL_MAX, .max_correction = max_distance},
                        result);
}

#endif
