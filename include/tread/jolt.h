/* The adapter that makes a Jolt physics system a scene. This header is C++, and belongs to the
 * optional library tread::jolt. */
#ifndef TREAD_JOLT_H
#define TREAD_JOLT_H

#include "engine.h"

namespace JPH {
class BodyID;
class PhysicsSystem;
} // namespace JPH

/* Wraps a Jolt physics system, which must outlive the wrapper. Free the wrapper with
 * tread_engine_destroy. `proxy_layer` is the object layer of the kinematic capsules that stand for
 * published characters. If it collides with the ground, it also decides what walkers, XR rigs and
 * cars collide with. Gives TREAD_BAD_VALUE if the adapter was built for another version or
 * configuration of Jolt. */
TREAD_API TreadStatus tread_jolt_wrap(JPH::PhysicsSystem *system, uint32_t proxy_layer,
                                      TreadEngine **engine);

/* Returns Tread's id for a Jolt body, or TREAD_NO_BODY for an invalid BodyID. */
TREAD_API TreadBodyId tread_jolt_id(const JPH::BodyID &body);

#endif
