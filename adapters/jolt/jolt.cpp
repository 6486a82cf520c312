/* Jolt as a TreadHost. A handle is a body's id. Nothing changes bodies while controllers step, so
 * bodies are read without locks. */
#include "jolt/convert.h"
#include "jolt/steps.h"

#include <Jolt/Physics/Body/BodyCreationSettings.h>
#include <Jolt/Physics/Collision/Shape/BoxShape.h>
#include <Jolt/Physics/PhysicsSystem.h>
#include <Jolt/RegisterTypes.h>
#include <tread/jolt.h>

namespace {

/* This bit marks a group as the `proxy_layer` of tread_jolt_wrap, until the game sets a filter. */
constexpr uint64_t PROXY_LAYER_BIT = uint64_t{1} << 32U;

struct Host {
    JPH::PhysicsSystem &system;
    JPH::ObjectLayer proxy_layer;
    bool proxy_layer_meets_ground = false;
    JPH::BodyID ground{};    /* The body that stood for the level in the last check. */
    size_t static_count = 0; /* The number of static bodies in the broad phase at that check. */
    Steps steps{system};
    JPH::BodyIDVector ids{}; /* Kept between syncs, so that a sync allocates nothing. */
};

Host &host_of(void *context) { return *static_cast<Host *>(context); }
JPH::BodyID id_of(uint64_t handle) { return JPH::BodyID(static_cast<JPH::uint32>(handle)); }

const JPH::Body *body_of(void *context, JPH::BodyID id) {
    return host_of(context).system.GetBodyLockInterfaceNoLock().TryGetBody(id);
}

bool meets_layer(void *context, const JPH::Body &body, JPH::ObjectLayer layer) {
    const JPH::PhysicsSystem &system = host_of(context).system;
    return system.GetDefaultBroadPhaseLayerFilter(layer).ShouldCollide(body.GetBroadPhaseLayer()) &&
           system.GetDefaultLayerFilter(layer).ShouldCollide(body.GetObjectLayer());
}

/* A layer that suits a proxy need only collide with dynamic bodies, and a character on such a layer
 * would fall through the level. The widest static solid stands for the level. */
void check_proxy_layer(Host &host) {
    const JPH::Body *ground = nullptr;
    float ground_area = 0;
    for (const JPH::BodyID id : host.ids) {
        const JPH::Body *body = body_of(&host, id);
        const JPH::Vec3 size = body->GetWorldSpaceBounds().GetSize();
        if (size.GetX() * size.GetZ() > ground_area && body->IsStatic() && !body->IsSensor() &&
            body->IsInBroadPhase()) {
            ground = body;
            ground_area = size.GetX() * size.GetZ();
        }
    }
    host.ground = ground != nullptr ? ground->GetID() : JPH::BodyID();
    host.proxy_layer_meets_ground =
        ground != nullptr && meets_layer(&host, *ground, host.proxy_layer);
}

/* The level is looked for again only if static bodies have come or gone. */
void recheck_proxy_layer(Host &host, size_t static_count) {
    const JPH::Body *ground = host.ground.IsInvalid() ? nullptr : body_of(&host, host.ground);
    if (static_count != host.static_count || ground == nullptr || !ground->IsInBroadPhase()) {
        host.static_count = static_count;
        check_proxy_layer(host);
    } else {
        host.proxy_layer_meets_ground = meets_layer(&host, *ground, host.proxy_layer);
    }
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
    size_t static_count = 0;
    for (const JPH::BodyID id : host.ids) {
        const JPH::Body *body = body_of(context, id);
        if (body->IsInBroadPhase() && body->IsStatic()) {
            static_count++;
        } else if (body->IsInBroadPhase()) {
            collector.AddHit(id);
        }
    }
    recheck_proxy_layer(host, static_count);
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

/* A proxy is in no collision group, but a body's group filter is still asked about it. */
bool meets_filter(void *context, uint64_t handle, uint64_t group, uint64_t /*mask*/) {
    const JPH::Body *body = body_of(context, id_of(handle));
    if ((group & PROXY_LAYER_BIT) != 0 && !host_of(context).proxy_layer_meets_ground) {
        return body != nullptr;
    }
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

JPH::Ref<JPH::Shape> shape_of(const TreadProxy &proxy) {
    if (proxy.size.x > 0) {
        return new JPH::BoxShape(to_jolt(proxy.size) / 2, 0);
    }
    return to_jolt_capsule(proxy.radius, proxy.height);
}

/* A proxy never sleeps, since a static sensor detects only bodies that are awake. */
bool place_proxy(void *context, TreadProxy *proxy, bool is_resized) {
    JPH::BodyInterface &bodies = host_of(context).system.GetBodyInterface();
    const JPH::RVec3 position = to_jolt_position(proxy->pose.position);
    const JPH::Quat rotation = to_jolt(proxy->pose.rotation);
    if (proxy->id == TREAD_NO_BODY) {
        JPH::BodyCreationSettings settings(shape_of(*proxy), position, rotation,
                                           JPH::EMotionType::Kinematic,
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
        bodies.SetShape(id, shape_of(*proxy), false, JPH::EActivation::DontActivate);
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
    Host *context = new Host{*system, static_cast<JPH::ObjectLayer>(proxy_layer)};
    system->GetBodies(context->ids);
    check_proxy_layer(*context);
    const TreadHost host{find,
                         read,
                         give,
                         push,
                         place_proxy,
                         release,
                         context,
                         has_stepped,
                         meets_filter,
                         meets_body,
                         proxy_layer | PROXY_LAYER_BIT,
                         0};
    return tread_engine_create(&host, nullptr, engine);
}
