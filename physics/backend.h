/* What each engine's file provides. */
#ifndef TREAD_PHYSICS_BACKEND_H
#define TREAD_PHYSICS_BACKEND_H

#include "physics.h"

struct Physics {
    Physics() = default;
    Physics(const Physics &) = delete;
    Physics &operator=(const Physics &) = delete;
    virtual ~Physics() = default;

    virtual TreadEngine *engine() const = 0;
    virtual TreadBodyId add(const Solid &solid) = 0;
    virtual void put(TreadBodyId id, const TreadPose &pose, TreadVec3 velocity) = 0;
    virtual void drive(TreadBodyId id, const TreadPose &pose, float dt) = 0;
    virtual void step(float dt) = 0;
};

using MakePhysics = Physics *(TreadVec3 gravity);

MakePhysics make_bullet_physics, make_box3d_physics, make_jolt_physics;

#endif
