/* Checks the API of release 0.1.0's tread/bullet.h. */
#include <tread/bullet.h>
#include <type_traits>

static_assert(std::is_same_v<decltype(&tread_bullet_wrap),
                             TreadStatus (*)(btDynamicsWorld *world, TreadEngine **engine)>);
static_assert(
    std::is_same_v<decltype(&tread_bullet_id), TreadBodyId (*)(const btCollisionObject *object)>);
