#include "backend.h"

#include <array>
#include <cstring>

namespace {

struct Backend {
    const char *name;
    MakePhysics *make;
};

constexpr std::array<Backend, PHYSICS_COUNT> BACKENDS{{
#ifdef HAVE_BULLET
    {"bullet", make_bullet_physics},
#else
    {"bullet", nullptr},
#endif
#ifdef HAVE_BOX3D
    {"box3d", make_box3d_physics},
#else
    {"box3d", nullptr},
#endif
#ifdef HAVE_JOLT
    {"jolt", make_jolt_physics},
#else
    {"jolt", nullptr},
#endif
}};

MakePhysics *maker_of(const char *name) {
    for (const Backend &backend : BACKENDS) {
        if (strcmp(name, backend.name) == 0) {
            return backend.make;
        }
    }
    return nullptr;
}

} // namespace

const char *physics_name(int index) { return BACKENDS[static_cast<size_t>(index)].name; }
bool physics_is_built(const char *name) { return maker_of(name) != nullptr; }

Physics *physics_open(const char *name, TreadVec3 gravity) {
    return physics_is_built(name) ? maker_of(name)(gravity) : nullptr;
}

void physics_close(Physics *physics) { delete physics; }
TreadEngine *physics_engine(const Physics *physics) { return physics->engine(); }
TreadBodyId physics_add(Physics *physics, const Solid *solid) { return physics->add(*solid); }

void physics_put(Physics *physics, TreadBodyId id, TreadPose pose, TreadVec3 velocity) {
    physics->put(id, pose, velocity);
}

void physics_drive(Physics *physics, TreadBodyId id, TreadPose pose, double dt) {
    physics->drive(id, pose, static_cast<float>(dt));
}

TreadStatus physics_step(Physics *physics, double dt) {
    physics->step(static_cast<float>(dt));
    return tread_engine_sync(physics->engine());
}
