/* Reading a host's kinematic and dynamic bodies with their moves, and applying forces to them. */
#ifndef TREAD_ENGINE_MOVABLE_BODIES_H
#define TREAD_ENGINE_MOVABLE_BODIES_H

#include "engine/engine.h"

/* Returns a body's first record, which is of a solid shape if the body has one, or NULL. */
MovableBody *tr_find_movable(const TreadEngine *engine, TreadBodyId id);

/* Reads a body from the host, adds its last pose, and lets the game's TreadDescribe amend it. */
void tr_read_body(const TreadEngine *engine, TreadBodyId id, uint64_t handle, TreadBody *body);

#endif
