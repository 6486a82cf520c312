/* Jolt as a scene. C++, in the optional library tread::jolt. */
#ifndef TREAD_JOLT_H
#define TREAD_JOLT_H

#include "engine.h"

namespace JPH {
class BodyID;
class PhysicsSystem;
} // namespace JPH

/* The system must outlive the engine. Proxies are made on `proxy_layer`, an object layer. */
TREAD_API TreadStatus tread_jolt_wrap(JPH::PhysicsSystem *system, uint32_t proxy_layer,
                                      TreadEngine **engine);

/* The id that Tread knows a body by. */
TREAD_API TreadBodyId tread_jolt_id(const JPH::BodyID &body);

#endif
