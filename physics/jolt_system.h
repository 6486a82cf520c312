/* A Jolt system with one layer, on which everything collides. */
#ifndef TREAD_PHYSICS_JOLT_SYSTEM_H
#define TREAD_PHYSICS_JOLT_SYSTEM_H

#include <Jolt/Jolt.h>

#include <Jolt/Core/Factory.h>
#include <Jolt/Core/JobSystemSingleThreaded.h>
#include <Jolt/Core/TempAllocator.h>
#include <Jolt/Physics/Body/BodyCreationSettings.h>
#include <Jolt/Physics/Collision/BroadPhase/BroadPhaseLayerInterfaceTable.h>
#include <Jolt/Physics/PhysicsSystem.h>
#include <Jolt/RegisterTypes.h>

/* Jolt's global set-up, which must come before anything else of it is made. */
struct JoltStart {
    JoltStart() {
        if (JPH::Factory::sInstance == nullptr) {
            JPH::RegisterDefaultAllocator();
            JPH::Factory::sInstance = new JPH::Factory();
            JPH::RegisterTypes();
        }
    }
};

class JoltSystem : JoltStart {
public:
    explicit JoltSystem(JPH::uint most_bodies) {
        system.Init(most_bodies, 0, 4 * most_bodies, most_bodies, layers, layer_filter,
                    pair_filter);
    }

    JPH::PhysicsSystem *get() { return &system; }
    JPH::BodyInterface &bodies() { return system.GetBodyInterface(); }
    void step(float dt) { system.Update(dt, 1, &scratch, &jobs); }

private:
    JPH::BroadPhaseLayerInterfaceTable layers{1, 1};
    JPH::ObjectVsBroadPhaseLayerFilter layer_filter;
    JPH::ObjectLayerPairFilter pair_filter;
    JPH::TempAllocatorMalloc scratch;
    JPH::JobSystemSingleThreaded jobs{JPH::cMaxPhysicsJobs};
    JPH::PhysicsSystem system;
};

#endif
