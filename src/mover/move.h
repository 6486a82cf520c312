/* Collide and slide: one whole move of the capsule, as a run of substeps. Vectors are local. */
#ifndef TREAD_MOVER_MOVE_H
#define TREAD_MOVER_MOVE_H

#include "mover/collider.h"
#include "mover/planes.h"

typedef struct Move {
    Collider collider;
    CapsulePose pose;
    Vec3 velocity; /* In m/s. Contacts take away the part that runs into them. */
    const Planes
        *bounds; /* Vertical planes that keep the capsule out of other characters, or NULL. */
    TreadContact obstacle; /* The last wall or ceiling that the capsule ran into. */
    Walls last_walls; /* The walls that deflected the last move. The first substep tries them and
                         clears this. */
    Walls walls;      /* The walls that have deflected this move. */
    double step_rise; /* How far steps have raised the capsule in this move, in m. */
    bool has_stepped;
    bool is_verified; /* Some pose of this move has been found clear. Until then, the start may
                         overlap something. */
} Move;

/* Moves the capsule by `displacement`, or as near to that as the scene allows. */
void tr_collide_and_slide(Move *move, Vec3 displacement);

/* Finds afresh what supports the capsule, by a trial fall. */
void tr_settle(Move *move);

#endif
