/* The state of one move of the capsule. Vectors are local. */
#ifndef TREAD_MOVER_MOVE_STATE_H
#define TREAD_MOVER_MOVE_STATE_H

#include "mover/collider.h"
#include "mover/planes.h"

typedef struct Move {
    Collider collider;
    CapsulePose pose;
    Vec3 velocity;        /* In m/s. Contacts take away the part that runs into them. */
    double dt;            /* The length of the tick, in s. */
    double platform_rise; /* The upward speed that `velocity` is on top of, in m/s. */
    const Planes
        *bounds; /* Vertical planes that keep the capsule out of other characters, or NULL. */
    TreadContact obstacle; /* The last wall or ceiling that the capsule ran into. */
    Walls last_walls; /* The walls that deflected the last move. The first substep tries them and
                         clears this. */
    Walls walls;      /* The walls that have deflected this move. */
    double step_rise; /* How far steps have raised the capsule in this move, in m. */
    bool has_stepped;
    bool is_sliding;  /* The capsule is sliding down a steep face. */
    bool is_buried;   /* The feet began inside a solid convex shape, so no move was made. */
    bool is_verified; /* Some pose of this move has been found clear. Until then, the start may
                         overlap something. */
} Move;

static inline bool is_grounded(const Move *move) { return move->pose.ground.touching; }

/* Makes a pose that was found clear the capsule's own, and records any step up or down to it. */
void tr_accept_pose(Move *move, const CapsulePose *end);

#endif
