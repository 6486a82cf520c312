/* A box body is a box with a body of its own and a scripted motion: a moving platform, a pusher, a
 * special surface or a volume. Level coordinates are those that a test is written in, before the
 * level is placed in the world. */
#ifndef TREAD_TESTS_BOX_BODY_H
#define TREAD_TESTS_BOX_BODY_H

#include "checker.h"
#include "physics.h"
#include "test.h"

/* Only `min` and `max` are needed, in level coordinates. The other fields default to a solid at
 * rest. */
typedef struct BoxBodyDef {
    TreadVec3 min, max;
    TreadKind kind;
    TreadVec3 velocity;
    double reverse_after; /* Time between reversals of the velocity, in s, or 0 for never. */
    bool is_smooth;       /* Whether the motion is a sine wave over the same distance. */
    uint32_t layers;
    TreadVec3 angular_velocity; /* Angular velocity about the box's centre, in rad/s. */
    TreadVec3 surface_velocity, gravity;
    double grip; /* The surface's grip, or 0 for the default grip. */
    double drag;
} BoxBodyDef;

typedef struct BoxBody {
    BoxBodyDef def;
    TreadBodyId id;
    TreadPose level_pose; /* The level's pose in the world. */
    TreadMesh *mesh;
    Physics *physics; /* The engine that holds the body, or NULL for the built-in world. */
} BoxBody;

/* Adds the box as a mesh or a convex shape; a volume is always convex. The caller destroys
 * `mesh`. */
BoxBody box_body_add(TreadWorld *world, BoxBodyDef def, TreadPose level_pose, bool as_mesh,
                     double time);

/* Adds a solid box as a kinematic mesh. The engine's describe function must call
 * box_body_describe. */
BoxBody box_body_add_to_engine(Physics *physics, BoxBodyDef def, TreadPose level_pose, double time);
void box_body_describe(const BoxBodyDef *def, TreadBody *body);

/* Returns the box's pose at a time, in level coordinates. */
TreadPose box_body_pose(const BoxBody *box_body, double time);
void box_body_move(const BoxBody *box_body, TreadWorld *world, double time);

/* Converts a point from level coordinates to the box's own, which have their origin at its
 * centre. */
TreadVec3 box_body_local_point(const BoxBody *box_body, double time, TreadVec3 point);

/* Adds the box's faces to a checker, in the box's own coordinates. */
void box_body_add_faces(const BoxBody *box_body, Checker *checker);

/* Returns how deeply a capsule along +Y overlaps the box, or 0. Only a solid box counts. */
double box_body_overlap(const BoxBody *box_body, double time, TreadVec3 feet, double radius,
                        double height);

#endif
