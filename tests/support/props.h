/* Boxes that are bodies of their own: platforms, pushers, surfaces and volumes. */
#ifndef TREAD_TESTS_PROPS_H
#define TREAD_TESTS_PROPS_H

#include "checker.h"
#include "physics.h"
#include "test.h"

/* Only the box is needed. It starts as a solid at rest. */
typedef struct PropPlan {
    TreadVec3 min, max;
    TreadKind kind;
    TreadVec3 velocity;
    double leg;     /* s after which it turns back, again and again; 0 for never */
    bool is_smooth; /* it eases into each turn, as a sine does, and covers the same ground */
    uint32_t layers;
    TreadVec3 spin; /* rad/s, about its centre */
    TreadVec3 flow, gravity;
    double grip; /* 0 for the default */
    double drag;
} PropPlan;

typedef struct Prop {
    PropPlan plan;
    TreadBodyId id;
    TreadPose place; /* of the scene that it is planned in */
    TreadMesh *mesh;
    Physics *physics; /* if it is in an engine */
} Prop;

/* Volumes are always convex. Destroy the mesh afterwards. */
Prop prop_add(TreadWorld *world, PropPlan plan, TreadPose place, bool as_mesh, double time);

/* A solid, as a kinematic mesh. The engine's describe function must call prop_describe. */
Prop prop_add_to_engine(Physics *physics, PropPlan plan, TreadPose place, double time);
void prop_describe(const PropPlan *plan, TreadBody *body);

/* In the scene's own coordinates. */
TreadPose prop_pose(const Prop *prop, double time);
void prop_move(const Prop *prop, TreadWorld *world, double time);

/* Where a point of the scene is, from the prop's centre and along its axes. */
TreadVec3 prop_local(const Prop *prop, double time, TreadVec3 point);

/* Adds its faces, about its own centre. */
void prop_add_faces(const Prop *prop, Checker *checker);

/* How far a capsule standing along +Y is inside it, or 0. Only solids count. */
double prop_overlap(const Prop *prop, double time, TreadVec3 feet, double radius, double height);

#endif
