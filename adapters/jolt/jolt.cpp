/* Jolt as a TreadHost. A handle is a body's id. Nothing changes bodies while controllers step, so
 * bodies are read without locks. */
#include "jolt/convert.h"
#include "jolt/steps.h"

#include <Jolt/Physics/Body/BodyCreationSettings.h>
#include <Jolt/Physics/PhysicsSystem.h>
#include <Jolt/RegisterTypes.h>
#include <tread/jolt.h>

namespace {

struct Host {
    JPH::PhysicsSystem &system;
    Steps steps{system};
    JPH::BodyIDVector ids{}; /* Kept between syncs, so that a sync allocates nothing. */
};

Host &host_of(void *context) { return *static_cast<Host *>(context); }
JPH::BodyID id_of(uint64_t handle) { return JPH::BodyID(static_cast<JPH::uint32>(handle)); }

const JPH::Body *body_of(void *context, JPH::BodyID id) {
    return host_of(context).system.GetBodyLockInterfaceNoLock().TryGetBody(id);
}

class BodyCollector final : public JPH::CollideShapeBodyCollector {
public:
    BodyCollector(TreadFound *on_found, void *found_context)
        : found(on_found), finder(found_context) {}

    void AddHit(const JPH::BodyID &id) override {
        found(finder, tread_jolt_id(id), id.GetIndexAndSequenceNumber());
    }

private:
    TreadFound *found;
    void *finder;
};

void find(void *context, const TreadBox *box, TreadFound *found, void *finder) {
    Host &host = host_of(context);
    BodyCollector collector(found, finder);
    if (box != nullptr) {
        host.system.GetBroadPhaseQuery().CollideAABox(
            JPH::AABox(to_jolt(box->min), to_jolt(box->max)), collector);
        return;
    }
    host.system.GetBodies(host.ids);
    for (const JPH::BodyID id : host.ids) {
        if (!body_of(context, id)->IsStatic() && body_of(context, id)->IsInBroadPhase()) {
            collector.AddHit(id);
        }
    }
}

void read(void *context, uint64_t handle, TreadBody *body) {
    const JPH::Body *source = body_of(context, id_of(handle));
    if (source == nullptr) {
        body->layers = 0;
        return;
    }
    body->pose = from_jolt(source->GetPosition(), source->GetRotation());
    body->layers = 1U << (source->GetObjectLayer() % 32U);
    if (source->IsSensor()) {
        body->kind = TREAD_KIND_SENSOR;
    } else if (source->IsDynamic() && source->IsRigidBody() &&
               source->GetMotionProperties()->GetInverseMass() > 0) {
        const JPH::Mat44 inertia = source->GetInverseInertia();
        body->kind = TREAD_KIND_LOOSE;
        body->rigid = {from_jolt(source->GetCenterOfMassPosition()),
                       from_jolt(source->GetLinearVelocity()),
                       from_jolt(source->GetAngularVelocity()),
                       source->GetMotionProperties()->GetInverseMass(),
                       {from_jolt(inertia.GetAxisX()), from_jolt(inertia.GetAxisY()),
                        from_jolt(inertia.GetAxisZ())}};
    }
}

bool give(void *context, uint64_t handle, const TreadBody *body, const TreadBox *box,
          TreadSink *sink) {
    return tr_jolt_give(*body_of(context, id_of(handle)), body, *box, sink);
}

void push(void *context, uint64_t handle, const TreadForce *force, double dt) {
    host_of(context).steps.push(id_of(handle), *force, dt);
}

bool has_stepped(void *context) { return host_of(context).steps.has_stepped(); }

bool meets_layer(void *context, const JPH::Body &body, JPH::ObjectLayer layer) {
    const JPH::PhysicsSystem &system = host_of(context).system;
    return system.GetObjectVsBroadPhaseLayerFilter().ShouldCollide(layer,
                                                                   body.GetBroadPhaseLayer()) &&
           system.GetObjectLayerPairFilter().ShouldCollide(layer, body.GetObjectLayer());
}

/* A proxy is in no collision group, but a body's group filter is still asked about it. */
bool meets_filter(void *context, uint64_t handle, uint64_t group, uint64_t /*mask*/) {
    const JPH::Body *body = body_of(context, id_of(handle));
    return body != nullptr && meets_layer(context, *body, static_cast<JPH::ObjectLayer>(group)) &&
           body->GetCollisionGroup().CanCollide(JPH::CollisionGroup());
}

bool meets_body(void *context, uint64_t handle, uint64_t other) {
    const JPH::Body *a = body_of(context, id_of(handle));
    const JPH::Body *b = body_of(context, id_of(other));
    return a != nullptr && b != nullptr &&
           (a == b || (meets_layer(context, *a, b->GetObjectLayer()) &&
                       b->GetCollisionGroup().CanCollide(a->GetCollisionGroup())));
}

/* A proxy never sleeps, since a static sensor detects only bodies that are awake. */
bool place_proxy(void *context, TreadProxy *proxy, bool is_resized) {
    JPH::BodyInterface &bodies = host_of(context).system.GetBodyInterface();
    const JPH::RVec3 position = to_jolt_position(proxy->pose.position);
    const JPH::Quat rotation = to_jolt(proxy->pose.rotation);
    if (proxy->id == TREAD_NO_BODY) {
        JPH::BodyCreationSettings settings(to_jolt_capsule(proxy->radius, proxy->height), position,
                                           rotation, JPH::EMotionType::Kinematic,
                                           static_cast<JPH::ObjectLayer>(proxy->group));
        settings.mAllowSleeping = false;
        const JPH::BodyID created = bodies.CreateAndAddBody(settings, JPH::EActivation::Activate);
        proxy->id = tread_jolt_id(created);
        proxy->handle = created.GetIndexAndSequenceNumber();
        return !created.IsInvalid();
    }
    const JPH::BodyID id = id_of(proxy->handle);
    if (proxy->radius == 0) {
        bodies.RemoveBody(id);
        bodies.DestroyBody(id);
        return true;
    }
    if (is_resized) {
        bodies.SetShape(id, to_jolt_capsule(proxy->radius, proxy->height), false,
                        JPH::EActivation::DontActivate);
    }
    bodies.SetPositionAndRotation(id, position, rotation, JPH::EActivation::DontActivate);
    return true;
}

void release(void *context) { delete &host_of(context); }

} // namespace

TreadBodyId tread_jolt_id(const JPH::BodyID &body) {
    return body.IsInvalid() ? TREAD_NO_BODY
                            : TREAD_ENGINE_ID_BIT | body.GetIndexAndSequenceNumber();
}

TreadStatus tread_jolt_wrap(JPH::PhysicsSystem *system, uint32_t proxy_layer,
                            TreadEngine **engine) {
    if (system == nullptr) {
        return {TREAD_NULL_ARGUMENT, 0, "system is NULL"};
    }
    if (!JPH::VerifyJoltVersionID()) {
        return {TREAD_BAD_VALUE, 0,
                "tread::jolt was built for another version or configuration of Jolt: build it with "
                "the game's own Jolt"};
    }
    const TreadHost host{find,
                         read,
                         give,
                         push,
                         place_proxy,
                         release,
                         new Host{*system},
                         has_stepped,
                         meets_filter,
                         meets_body,
                         proxy_layer,
                         0};
    return tread_engine_create(&host, nullptr, engine);
}
