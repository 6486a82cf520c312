/* Boxes that are bodies of their own: platforms, pushers, surfaces and volumes. */
#ifndef TREAD_TESTS_BOX_BODY_H
#define TREAD_TESTS_BOX_BODY_H

#include "checker.h"
#include "physics.h"
#include "test.h"

/* Only the box is needed. It starts as a solid at rest. */
typedef struct BoxBodyDef {
    TreadVec3 min, max;
    TreadKind kind;
    TreadVec3 velocity;
    double reverse_after; /* s after which it turns back, again and again; 0 for never */
    bool is_smooth;       /* it eases into each turn, as a sine does, and covers the same ground */
    uint32_t layers;
    TreadVec3 angular_velocity; /* rad/s, about its centre */
    TreadVec3 surface_velocity, gravity;
    double grip; /* 0 for the default */
    double drag;
} BoxBodyDef;

typedef struct BoxBody {
    BoxBodyDef def;
    TreadBodyId id;
    TreadPose place; /* of the scene that it is planned in */
    TreadMesh *mesh;
    Physics *physics; /* if it is in an engine */
} BoxBody;

/* Volumes are always convex. Destroy the mesh afterwards. */
BoxBody box_body_add(TreadWorld *world, BoxBodyDef def, TreadPose place, bool as_mesh, double time);

/* A solid, as a kinematic mesh. The engine's describe function must call box_body_describe. */
BoxBody box_body_add_to_engine(Physics *physics, BoxBodyDef def, TreadPose place, double time);
void box_body_describe(const BoxBodyDef *def, TreadBody *body);

/* In the scene's own coordinates. */
TreadPose box_body_pose(const BoxBody *box_body, double time);
void box_body_move(const BoxBody *box_body, TreadWorld *world, double time);

/* Where a point of the scene is, from the prop's centre and along its axes. */
TreadVec3 box_body_local_point(const BoxBody *box_body, double time, TreadVec3 point);

/* Adds its faces, about its own centre. */
void box_body_add_faces(const BoxBody *box_body, Checker *checker);

/* How far a capsule standing along +Y is inside it, or 0. Only solids count. */
double box_body_overlap(const BoxBody *box_body, double time, TreadVec3 feet, double radius,
                        double height);

#endif
