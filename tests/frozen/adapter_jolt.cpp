/* Checks the API of release 0.1.0's tread/jolt.h. */
#include <tread/jolt.h>
#include <type_traits>

static_assert(std::is_same_v<decltype(&tread_jolt_wrap),
                             TreadStatus (*)(JPH::PhysicsSystem *system, uint32_t proxy_layer,
                                             TreadEngine **engine)>);
static_assert(std::is_same_v<decltype(&tread_jolt_id), TreadBodyId (*)(const JPH::BodyID &body)>);
