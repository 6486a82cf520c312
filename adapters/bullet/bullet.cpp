/* Bullet as a TreadHost. A handle is a collision object's address. */
#include "bullet/convert.h"
#include "bullet/substeps.h"

#include <tread/bullet.h>

namespace {

/* The group until the game sets one. Its low 32 bits are the proxies' group. */
constexpr uint64_t UNKNOWN_GROUP =
    uint64_t{1} << 32U | btBroadphaseProxy::KinematicFilter | btBroadphaseProxy::CharacterFilter;

struct Host {
    btDynamicsWorld &world;
    Substeps substeps{world};
};

Host &host_of(void *context) { return *static_cast<Host *>(context); }
btDynamicsWorld &world_of(void *context) { return host_of(context).world; }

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

void read(void *context, uint64_t handle, TreadBody *body) {
    const btCollisionObject &object = object_of(handle);
    const btRigidBody *rigid = btRigidBody::upcast(&object);
    const BodyMotion motion = rigid != nullptr ? host_of(context).substeps.motion_of(*rigid)
                                               : BodyMotion{object.getWorldTransform(), {}, {}};
    body->pose = from_bullet(motion.transform);
    body->layers = static_cast<uint32_t>(object.getBroadphaseHandle()->m_collisionFilterGroup);
    body->surface = static_cast<uint32_t>(btMax(object.getUserIndex(), 0));
    if (!object.hasContactResponse()) {
        body->kind = TREAD_KIND_SENSOR;
    } else if (rigid != nullptr && !object.isStaticOrKinematicObject() && rigid->getInvMass() > 0) {
        const btMatrix3x3 &inertia = rigid->getInvInertiaTensorWorld();
        body->kind = TREAD_KIND_LOOSE;
        body->rigid = {body->pose.position,
                       from_bullet(motion.velocity),
                       from_bullet(motion.spin),
                       rigid->getInvMass(),
                       {from_bullet(inertia[0]), from_bullet(inertia[1]), from_bullet(inertia[2])}};
    }
}

bool give(void * /*context*/, uint64_t handle, const TreadBody *body, const TreadBox *box,
          TreadSink *sink) {
    return tr_bullet_give(object_of(handle), body, *box, sink);
}

void push(void *context, uint64_t handle, const TreadForce *force, double dt) {
    if (btRigidBody *rigid = btRigidBody::upcast(&object_of(handle))) {
        host_of(context).substeps.push(*rigid, *force, dt);
    }
}

bool has_stepped(void *context) { return host_of(context).substeps.has_stepped(); }

/* Games give Bullet's six named groups meanings of their own. So a mask is taken to mean
 * CharacterFilter only if it was made by removing named groups from AllFilter. */
bool shuts_out_characters(const btBroadphaseProxy &body) {
    constexpr int named_groups = 2 * btBroadphaseProxy::CharacterFilter - 1;
    const int groups = body.m_collisionFilterMask | body.m_collisionFilterGroup;
    return (body.m_collisionFilterMask | named_groups) == btBroadphaseProxy::AllFilter &&
           (groups & btBroadphaseProxy::CharacterFilter) == 0;
}

/* A proxy is not a rigid body, so Bullet derives no velocity from its changes of pose. */
class Proxy final : public btCollisionObject {
public:
    explicit Proxy(uint64_t group) : is_group_known(group != UNKNOWN_GROUP) {
        setCollisionShape(&capsule);
        setCollisionFlags(CF_KINEMATIC_OBJECT);
        setActivationState(DISABLE_DEACTIVATION);
        m_checkCollideWith = 1;
    }

    /* Triggers are often in the level's own group, so the broad phase pairs a proxy with the level.
     * Contacts with the level would do nothing, and are not computed. */
    bool checkCollideWithOverride(const btCollisionObject *other) const override {
        const btBroadphaseProxy *filter = other->getBroadphaseHandle();
        if (!is_group_known && filter != nullptr && shuts_out_characters(*filter)) {
            return false;
        }
        return !other->isStaticOrKinematicObject() || !other->hasContactResponse() ||
               other->getInternalType() == CO_GHOST_OBJECT;
    }

    void resize(const TreadProxy &proxy) {
        if (proxy.size.x > 0) {
            box.setMargin(0);
            box.setImplicitShapeDimensions(to_bullet(proxy.size) / 2);
            box.setMargin(btMin(btScalar(CONVEX_DISTANCE_MARGIN), btScalar(proxy.radius / 2)));
            setCollisionShape(&box);
            return;
        }
        const auto radius = btScalar(proxy.radius);
        capsule.setImplicitShapeDimensions({radius, btScalar(proxy.height / 2) - radius, radius});
        capsule.btConvexInternalShape::setMargin(radius);
    }

private:
    btCapsuleShape capsule{1, 1};
    btBoxShape box{{1, 1, 1}};
    bool is_group_known;
};

bool place_proxy(void *context, TreadProxy *proxy, bool /*is_resized*/) {
    btDynamicsWorld &world = world_of(context);
    const bool is_new = proxy->id == TREAD_NO_BODY;
    Proxy *object =
        is_new ? new Proxy(proxy->group) : static_cast<Proxy *>(&object_of(proxy->handle));
    if (!is_new && proxy->radius == 0) {
        world.removeCollisionObject(object);
        delete object;
        return true;
    }
    object->resize(*proxy);
    object->setWorldTransform(to_bullet(proxy->pose));
    if (is_new) {
        world.addCollisionObject(object, static_cast<int>(proxy->group),
                                 static_cast<int>(proxy->mask));
    }
    proxy->id = tread_bullet_id(object);
    proxy->handle = handle_of(object);
    return true;
}

/* A character of an unknown group meets whatever some group would, or it could fall through the
 * level. A game's filter callback replaces the groups and masks, and is shown a proxy of no world.
 */
bool meets_filter(void *context, uint64_t handle, uint64_t group, uint64_t mask) {
    btBroadphaseProxy *body = object_of(handle).getBroadphaseHandle();
    const btOverlapFilterCallback *callback =
        world_of(context).getPairCache()->getOverlapFilterCallback();
    if (group == UNKNOWN_GROUP) {
        return callback != nullptr ||
               (body->m_collisionFilterGroup != 0 && body->m_collisionFilterMask != 0 &&
                !shuts_out_characters(*body));
    }
    if (callback == nullptr) {
        return (body->m_collisionFilterGroup & static_cast<int>(mask)) != 0 &&
               (body->m_collisionFilterMask & static_cast<int>(group)) != 0;
    }
    Proxy object(group);
    btBroadphaseProxy character(body->m_aabbMin, body->m_aabbMax,
                                static_cast<btCollisionObject *>(&object), static_cast<int>(group),
                                static_cast<int>(mask));
    object.setBroadphaseHandle(&character);
    return callback->needBroadphaseCollision(body, &character);
}

bool meets_body(void *context, uint64_t handle, uint64_t other) {
    btCollisionObject &a = object_of(handle);
    btCollisionObject &b = object_of(other);
    return &a == &b || (world_of(context).getPairCache()->needsBroadphaseCollision(
                            a.getBroadphaseHandle(), b.getBroadphaseHandle()) &&
                        a.checkCollideWith(&b) && b.checkCollideWith(&a));
}

void release(void *context) { delete &host_of(context); }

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
    const TreadHost host{find,
                         read,
                         give,
                         push,
                         place_proxy,
                         release,
                         new Host{*world},
                         has_stepped,
                         meets_filter,
                         meets_body,
                         UNKNOWN_GROUP,
                         static_cast<uint32_t>(btBroadphaseProxy::AllFilter)};
    return tread_engine_create(&host, nullptr, engine);
}
