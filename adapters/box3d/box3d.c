/* Box3D as a TreadHost. A handle is a shape's id. */
#include "box3d/shapes.h"

#include <stdlib.h>
#include <tread/box3d.h>

typedef struct OverlapQuery {
    TreadFound *found;
    void *finder;
    bool wants_static;
} OverlapQuery;

typedef struct Host {
    b3WorldId world;
    TreadCompoundOf *compound_of;
} Host;

static b3WorldId world_of(const Host *host) { return host->world; }

static bool report_shape(b3ShapeId shape, void *context) {
    const OverlapQuery *finder = context;
    const b3BodyId body = b3Shape_GetBody(shape);
    if (finder->wants_static || b3Body_GetType(body) != b3_staticBody) {
        finder->found(finder->finder, tread_box3d_id(body), b3StoreShapeId(shape));
    }
    return true;
}

/* Box3D has no list of its bodies, so those that can move are found with a box around the whole
 * world. */
static void find(void *context, const TreadBox *box, TreadFound *found, void *finder) {
    const b3AABB everything = {{-B3_HUGE, -B3_HUGE, -B3_HUGE}, {B3_HUGE, B3_HUGE, B3_HUGE}};
    const b3AABB bounds =
        box != NULL ? (b3AABB){to_box3d(box->min), to_box3d(box->max)} : everything;
    b3QueryFilter filter = b3DefaultQueryFilter();
    filter.categoryBits = filter.maskBits = UINT64_MAX;
    b3World_OverlapAABB(world_of(context), bounds, filter, report_shape,
                        &(OverlapQuery){found, finder, box != NULL});
}

static TreadVec3 from_position(b3Pos p) { return (TreadVec3){p.x, p.y, p.z}; }

static void read_body(void *context, uint64_t handle, TreadBody *body) {
    (void)context;
    const b3ShapeId shape = b3LoadShapeId(handle);
    const b3BodyId id = b3Shape_GetBody(shape);
    const b3WorldTransform transform = b3Body_GetTransform(id);
    const b3SurfaceMaterial material = b3Shape_GetSurfaceMaterial(shape);
    const uint64_t category = b3Shape_GetFilter(shape).categoryBits;
    body->pose = (TreadPose){from_position(transform.p),
                             {transform.q.v.x, transform.q.v.y, transform.q.v.z, transform.q.s}};
    body->layers = (uint32_t)(category | category >> 32U);
    body->surface = (uint32_t)material.userMaterialId;
    body->flow = from_box3d(material.tangentVelocity);
    if (b3Shape_IsSensor(shape)) {
        body->kind = TREAD_KIND_SENSOR;
    } else if (b3Body_GetType(id) == b3_dynamicBody && b3Body_GetInverseMass(id) > 0) {
        const b3Matrix3 inertia = b3Body_GetWorldInverseRotationalInertia(id);
        body->kind = TREAD_KIND_LOOSE;
        body->rigid =
            (TreadRigid){from_position(b3Body_GetWorldCenter(id)),
                         from_box3d(b3Body_GetLinearVelocity(id)),
                         from_box3d(b3Body_GetAngularVelocity(id)),
                         b3Body_GetInverseMass(id),
                         {from_box3d(inertia.cx), from_box3d(inertia.cy), from_box3d(inertia.cz)}};
    }
}

static bool give(void *context, uint64_t handle, const TreadBody *body, const TreadBox *box,
                 TreadSink *sink) {
    const Host *host = context;
    const b3ShapeId shape = b3LoadShapeId(handle);
    if (b3Shape_GetType(shape) == b3_compoundShape) {
        return tr_box3d_give_compound(host->compound_of != NULL ? host->compound_of(shape) : NULL,
                                      body, box, sink);
    }
    return tr_box3d_give(shape, body, sink);
}

static void push(void *context, uint64_t handle, const TreadForce *force, double dt) {
    (void)dt;
    (void)context;
    const b3BodyId body = b3Shape_GetBody(b3LoadShapeId(handle));
    b3Body_ApplyForceToCenter(body, to_box3d(force->force), true);
    b3Body_ApplyTorque(body, to_box3d(force->torque), true);
}

static bool place_proxy(void *context, TreadProxy *proxy, bool is_resized) {
    const b3Capsule capsule = to_box3d_capsule(proxy->radius, proxy->height);
    if (proxy->id == TREAD_NO_BODY) {
        const b3ShapeDef shape = b3DefaultShapeDef();
        b3BodyDef definition = b3DefaultBodyDef();
        definition.type = b3_kinematicBody;
        const b3BodyId created = b3CreateBody(world_of(context), &definition);
        proxy->id = tread_box3d_id(created);
        proxy->handle = b3StoreShapeId(b3CreateCapsuleShape(created, &shape, &capsule));
    }
    const b3ShapeId shape = b3LoadShapeId(proxy->handle);
    if (proxy->radius == 0) {
        b3DestroyBody(b3Shape_GetBody(shape));
        return true;
    }
    if (is_resized) {
        b3Shape_SetCapsule(shape, &capsule);
    }
    b3Body_SetTransform(b3Shape_GetBody(shape), to_box3d_position(proxy->pose.position),
                        to_box3d_rotation(proxy->pose.rotation));
    return true;
}

/* The id leaves out the world's index, which may differ between a server and its clients. */
TreadBodyId tread_box3d_id(b3BodyId body) {
    return body.index1 != 0
               ? TREAD_ENGINE_ID_BIT | (TreadBodyId)body.index1 << 16U | body.generation
               : TREAD_NO_BODY;
}

TreadStatus tread_box3d_wrap(b3WorldId world, TreadCompoundOf *compound_of, TreadEngine **engine) {
    if (!b3World_IsValid(world)) {
        return (TreadStatus){TREAD_BAD_VALUE, 0, "the Box3D world's id is not valid"};
    }
    Host *context = malloc(sizeof *context);
    if (context == NULL) {
        return (TreadStatus){TREAD_NO_MEMORY, 0, "out of memory"};
    }
    *context = (Host){world, compound_of};
    return tread_engine_create(
        &(TreadHost){find, read_body, give, push, place_proxy, free, context}, NULL, engine);
}
