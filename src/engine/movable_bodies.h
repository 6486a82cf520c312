/* Following a host's kinematic and dynamic bodies from tick to tick, and applying forces. */
#ifndef TREAD_ENGINE_MOVABLE_BODIES_H
#define TREAD_ENGINE_MOVABLE_BODIES_H

#include "engine/engine.h"

/* Reads a body from the host, adds its last pose, and lets the game's TreadDescribe amend it. */
void tr_read_body(const TreadEngine *engine, TreadBodyId id, uint64_t handle, TreadBody *body);

#endif
