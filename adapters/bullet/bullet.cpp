/* Bullet as a TreadHost. A handle is a collision object's address. */
#include "bullet/convert.h"

#include <tread/bullet.h>

namespace {

btDynamicsWorld &world_of(void *context) { return *static_cast<btDynamicsWorld *>(context); }

uint64_t handle_of(const btCollisionObject *object) { return reinterpret_cast<uintptr_t>(object); }

btCollisionObject &object_of(uint64_t handle) {
    /* NOLINTNEXTLINE(performance-no-int-to-ptr) */
    return *reinterpret_cast<btCollisionObject *>(static_cast<uintptr_t>(handle));
}

class BodyCollector final : public btBroadphaseAabbCallback {
public:
    BodyCollector(TreadFound *on_found, void *found_context)
        : found(on_found), finder(found_context) {}

    bool process(const btBroadphaseProxy *proxy) override {
        const auto *object = static_cast<const btCollisionObject *>(proxy->m_clientObject);
        found(finder, tread_bullet_id(object), handle_of(object));
        return true;
    }

private:
    TreadFound *found;
    void *finder;
};

void find(void *context, const TreadBox *box, TreadFound *found, void *finder) {
    BodyCollector callback(found, finder);
    if (box != nullptr) {
        world_of(context).getBroadphase()->aabbTest(to_bullet(box->min), to_bullet(box->max),
                                                    callback);
        return;
    }
    const btCollisionObjectArray &objects = world_of(context).getCollisionObjectArray();
    for (int i = 0; i < objects.size(); i++) {
        if (!objects[i]->isStaticObject() || objects[i]->isKinematicObject()) {
            callback.process(objects[i]->getBroadphaseHandle());
        }
    }
}

void read(void * /*context*/, uint64_t handle, TreadBody *body) {
    const btCollisionObject &object = object_of(handle);
    const btRigidBody *rigid = btRigidBody::upcast(&object);
    body->pose = from_bullet(object.getWorldTransform());
    body->layers = static_cast<uint32_t>(object.getBroadphaseHandle()->m_collisionFilterGroup);
    body->surface = static_cast<uint32_t>(btMax(object.getUserIndex(), 0));
    if (!object.hasContactResponse()) {
        body->kind = TREAD_KIND_SENSOR;
    } else if (rigid != nullptr && !object.isStaticOrKinematicObject() && rigid->getInvMass() > 0) {
        const btMatrix3x3 &inertia = rigid->getInvInertiaTensorWorld();
        body->kind = TREAD_KIND_LOOSE;
        body->rigid = {body->pose.position,
                       from_bullet(rigid->getLinearVelocity()),
                       from_bullet(rigid->getAngularVelocity()),
                       rigid->getInvMass(),
                       {from_bullet(inertia[0]), from_bullet(inertia[1]), from_bullet(inertia[2])}};
    }
}

bool give(void * /*context*/, uint64_t handle, const TreadBody *body, const TreadBox *box,
          TreadSink *sink) {
    return tr_bullet_give(object_of(handle), body, *box, sink);
}

/* The torque is applied as an impulse. Bullet's friction ignores torques but not impulses, so a
 * light crate would creep under a plain torque. */
void push(void * /*context*/, uint64_t handle, const TreadForce *force, double dt) {
    if (btRigidBody *rigid = btRigidBody::upcast(&object_of(handle))) {
        rigid->activate();
        rigid->applyCentralForce(to_bullet(force->force));
        rigid->applyTorqueImpulse(to_bullet(force->torque) * btScalar(dt));
    }
}

/* A proxy is not a rigid body, so Bullet derives no velocity from its changes of pose. */
class Proxy final : public btCollisionObject {
public:
    Proxy() {
        setCollisionShape(&capsule);
        setCollisionFlags(CF_KINEMATIC_OBJECT);
        setActivationState(DISABLE_DEACTIVATION);
    }

    void resize(const TreadProxy &proxy) {
        const auto radius = btScalar(proxy.radius);
        capsule.setImplicitShapeDimensions({radius, btScalar(proxy.height / 2) - radius, radius});
        capsule.btConvexInternalShape::setMargin(radius);
    }

private:
    btCapsuleShape capsule{1, 1};
};

bool place_proxy(void *context, TreadProxy *proxy, bool /*is_resized*/) {
    btDynamicsWorld &world = world_of(context);
    const bool is_new = proxy->id == TREAD_NO_BODY;
    Proxy *object = is_new ? new Proxy : static_cast<Proxy *>(&object_of(proxy->handle));
    if (!is_new && proxy->radius == 0) {
        world.removeCollisionObject(object);
        delete object;
        return true;
    }
    object->resize(*proxy);
    object->setWorldTransform(to_bullet(proxy->pose));
    if (is_new) {
        world.addCollisionObject(object, btBroadphaseProxy::KinematicFilter,
                                 btBroadphaseProxy::AllFilter ^ btBroadphaseProxy::StaticFilter ^
                                     btBroadphaseProxy::KinematicFilter);
    }
    proxy->id = tread_bullet_id(object);
    proxy->handle = handle_of(object);
    return true;
}

} // namespace

TreadBodyId tread_bullet_id(const btCollisionObject *object) {
    const btBroadphaseProxy *proxy = object != nullptr ? object->getBroadphaseHandle() : nullptr;
    return proxy != nullptr ? TREAD_ENGINE_ID_BIT | static_cast<uint32_t>(proxy->m_uniqueId)
                            : TREAD_NO_BODY;
}

TreadStatus tread_bullet_wrap(btDynamicsWorld *world, TreadEngine **engine) {
    if (world == nullptr) {
        return {TREAD_NULL_ARGUMENT, 0, "world is NULL"};
    }
    const TreadHost host{find, read, give, push, place_proxy, nullptr, world};
    return tread_engine_create(&host, nullptr, engine);
}
