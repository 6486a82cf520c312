/* Reading a host's kinematic and dynamic bodies with their moves, and applying forces to them. */
#ifndef TREAD_ENGINE_MOVABLE_BODIES_H
#define TREAD_ENGINE_MOVABLE_BODIES_H

#include "base/pose.h"
#include "engine/engine.h"

/* Returns a body's first record, which is of a solid shape if the body has one, or NULL. */
MovableBody *tr_find_movable(const TreadEngine *engine, TreadBodyId id);

/* Returns the pose from which a body has moved. A teleport is no move. */
static inline TreadPose start_of_move(const TreadEngine *engine, TreadPose from, TreadPose to) {
    return vec_length(vec_sub(to.position, from.position)) > engine->teleport_distance ? to : from;
}

/* Reads a body from the host, adds its last pose, and lets the game's TreadDescribe amend it. */
void tr_read_body(const TreadEngine *engine, TreadBodyId id, uint64_t handle, TreadBody *body);

#endif
