/* Box3D as a TreadHost. A handle stands for the part of a shape that has one of its materials. */
#include "box3d/shapes.h"

#include <stdlib.h>
#include <string.h>
#include <tread/box3d.h>

/* A handle has 16 bits for a material's index. */
#define MAX_MATERIALS 65536

/* A kinematic body that is faster than this, in m/s or rad/s, moves in every step. */
#define MIN_SPEED 0.01F

/* Box3D does not count its steps for a caller, so they are told by what they leave different. */
typedef struct StepMark {
    const void *end_events; /* One of two buffers, which each step swaps. */
    uint32_t moves;         /* A hash of the poses that the last step gave its bodies. */
    int body_count;
} StepMark;

typedef struct Host {
    b3WorldId world;
    TreadCompoundOf *compound_of;
    StepMark last_mark;
    bool steps_are_odd; /* The last tick had an odd number of steps, which the buffers show. */
} Host;

typedef struct OverlapQuery {
    const Host *host;
    const TreadBox *box;
    TreadFound *found;
    void *finder;
} OverlapQuery;

static b3WorldId world_of(const Host *host) { return host->world; }

/* The material's index takes the place of the world's index in the shape's id. */
static uint64_t handle_of(b3ShapeId shape, int material) {
    shape.world0 = (uint16_t)material;
    return b3StoreShapeId(shape);
}

static b3ShapeId shape_of(const Host *host, uint64_t handle) {
    b3ShapeId shape = b3LoadShapeId(handle);
    shape.world0 = (uint16_t)(host->world.index1 - 1);
    return shape;
}

static int material_of(uint64_t handle) { return b3LoadShapeId(handle).world0; }

static Box3dShape describe_shape(const Host *host, b3ShapeId shape) {
    const bool has_compound =
        host->compound_of != NULL && b3Shape_GetType(shape) == b3_compoundShape;
    return (Box3dShape){shape, has_compound ? host->compound_of(shape) : NULL,
                        b3ClampInt(b3Shape_GetMeshMaterialCount(shape), 1, MAX_MATERIALS)};
}

/* A static shape reports only the materials that it has in the box, since each costs a search. */
static void report_materials(const OverlapQuery *query, b3ShapeId id, b3BodyId body) {
    const Box3dShape shape = describe_shape(query->host, id);
    const bool is_static = b3Body_GetType(body) == b3_staticBody;
    uint8_t used[MAX_MATERIALS / 8];
    memset(used, is_static ? 0 : UINT8_MAX, (size_t)(shape.material_count + 7) / 8);
    if (is_static) {
        tr_box3d_find_materials(&shape, query->box, used);
    }
    for (int i = 0; i < shape.material_count; i++) {
        if ((used[i / 8] >> i % 8 & 1) != 0) {
            query->found(query->finder, tread_box3d_id(body), handle_of(id, i));
        }
    }
}

static bool report_shape(b3ShapeId shape, void *context) {
    const OverlapQuery *query = context;
    const b3BodyId body = b3Shape_GetBody(shape);
    if (b3Shape_GetMeshMaterialCount(shape) > 1) {
        report_materials(query, shape, body);
    } else {
        query->found(query->finder, tread_box3d_id(body), handle_of(shape, 0));
    }
    return true;
}

static void overlap(b3WorldId world, b3AABB bounds, b3OverlapResultFcn *report, void *context) {
    b3QueryFilter filter = b3DefaultQueryFilter();
    filter.categoryBits = filter.maskBits = UINT64_MAX;
    b3World_OverlapAABB(world, bounds, filter, report, context);
}

typedef struct MovableQuery {
    TreadFound *found;
    void *finder;
    bool passes_static; /* The query goes on after a static shape. */
    bool has_found;
} MovableQuery;

static bool report_movable(b3ShapeId shape, void *context) {
    MovableQuery *query = context;
    const b3BodyId body = b3Shape_GetBody(shape);
    if (b3Body_GetType(body) == b3_staticBody) {
        return query->passes_static;
    }
    query->found(query->finder, tread_box3d_id(body), handle_of(shape, 0));
    query->has_found = true;
    return true;
}

/* Box3D has no list of its bodies, so those that can move are found with a box around the whole
 * world. It has a tree for each type of body, and a callback that ends the query ends only the
 * present tree, so the first static shape skips all of them. Box3D does not promise that, so if its
 * counters show bodies that were not found, the query is made in full. */
static void find_movable(b3WorldId world, TreadFound *found, void *finder) {
    const b3AABB everything = {{-B3_HUGE, -B3_HUGE, -B3_HUGE}, {B3_HUGE, B3_HUGE, B3_HUGE}};
    MovableQuery query = {found, finder, false, false};
    overlap(world, everything, report_movable, &query);
    if (!query.has_found &&
        (b3World_GetAwakeBodyCount(world) > 0 || b3World_GetCounters(world).treeHeight > 0)) {
        query.passes_static = true;
        overlap(world, everything, report_movable, &query);
    }
}

static void find(void *context, const TreadBox *box, TreadFound *found, void *finder) {
    if (box == NULL) {
        find_movable(world_of(context), found, finder);
    } else {
        overlap(world_of(context), (b3AABB){to_box3d(box->min), to_box3d(box->max)}, report_shape,
                &(OverlapQuery){context, box, found, finder});
    }
}

static TreadVec3 from_position(b3Pos p) { return (TreadVec3){p.x, p.y, p.z}; }

static void read_body(void *context, uint64_t handle, TreadBody *body) {
    const b3ShapeId shape = shape_of(context, handle);
    const b3BodyId id = b3Shape_GetBody(shape);
    const b3WorldTransform transform = b3Body_GetTransform(id);
    const b3SurfaceMaterial material = b3Shape_GetMeshSurfaceMaterial(shape, material_of(handle));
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
    const Box3dShape shape = describe_shape(context, shape_of(context, handle));
    return tr_box3d_give(&shape, material_of(handle), body, box, sink);
}

static void push(void *context, uint64_t handle, const TreadForce *force, double dt) {
    (void)dt;
    const b3BodyId body = b3Shape_GetBody(shape_of(context, handle));
    b3Body_ApplyForceToCenter(body, to_box3d(force->force), true);
    b3Body_ApplyTorque(body, to_box3d(force->torque), true);
}

static b3ShapeId create_box(b3BodyId body, const b3ShapeDef *shape, TreadVec3 size) {
    const b3BoxHull box = b3MakeBoxHull((float)size.x / 2, (float)size.y / 2, (float)size.z / 2);
    return b3CreateHullShape(body, shape, &box.base);
}

static bool place_proxy(void *context, TreadProxy *proxy, bool is_resized) {
    const b3Capsule capsule = to_box3d_capsule(proxy->radius, proxy->height);
    if (proxy->id == TREAD_NO_BODY) {
        b3ShapeDef shape = b3DefaultShapeDef();
        shape.filter.categoryBits = proxy->group;
        shape.filter.maskBits = proxy->mask;
        shape.enableSensorEvents = true;
        b3BodyDef definition = b3DefaultBodyDef();
        definition.type = b3_kinematicBody;
        const b3BodyId created = b3CreateBody(world_of(context), &definition);
        proxy->id = tread_box3d_id(created);
        proxy->handle =
            b3StoreShapeId(proxy->size.x > 0 ? create_box(created, &shape, proxy->size)
                                             : b3CreateCapsuleShape(created, &shape, &capsule));
    }
    const b3ShapeId shape = b3LoadShapeId(proxy->handle);
    if (proxy->radius == 0) {
        b3DestroyBody(b3Shape_GetBody(shape));
        return true;
    }
    if (is_resized && proxy->size.x == 0) {
        b3Shape_SetCapsule(shape, &capsule);
    }
    b3Body_SetTransform(b3Shape_GetBody(shape), to_box3d_position(proxy->pose.position),
                        to_box3d_rotation(proxy->pose.rotation));
    return true;
}

static StepMark mark_of(b3WorldId world) {
    const b3BodyEvents events = b3World_GetBodyEvents(world);
    StepMark mark = {b3World_GetContactEvents(world).endEvents, B3_HASH_INIT,
                     b3World_GetCounters(world).bodyCount};
    for (int i = 0; i < events.moveCount; i++) {
        const b3WorldTransform *pose = &events.moveEvents[i].transform;
        mark.moves = b3Hash(mark.moves, (const uint8_t *)pose, sizeof *pose);
    }
    return mark;
}

static bool has_platform_in_motion(b3WorldId world) {
    const b3BodyEvents events = b3World_GetBodyEvents(world);
    for (int i = 0; i < events.moveCount; i++) {
        const b3BodyId body = events.moveEvents[i].bodyId;
        if (b3Body_IsValid(body) && b3Body_GetType(body) == b3_kinematicBody &&
            (b3Length(b3Body_GetLinearVelocity(body)) > MIN_SPEED ||
             b3Length(b3Body_GetAngularVelocity(body)) > MIN_SPEED)) {
            return true;
        }
    }
    return false;
}

/* An even number of steps in which nothing moves leaves no mark. If the game steps so, a sync is
 * taken to follow a step, unless it is for a removed body or a step would have moved a platform. */
static bool has_stepped(void *context) {
    Host *host = context;
    const StepMark last = host->last_mark;
    const StepMark now = host->last_mark = mark_of(host->world);
    if (now.end_events != last.end_events || now.moves != last.moves) {
        host->steps_are_odd = now.end_events != last.end_events;
        return true;
    }
    return !host->steps_are_odd && now.body_count == last.body_count &&
           !has_platform_in_motion(host->world);
}

static bool filters_meet(b3Filter a, b3Filter b) {
    if (a.groupIndex != 0 && a.groupIndex == b.groupIndex) {
        return a.groupIndex > 0;
    }
    return (a.categoryBits & b.maskBits) != 0 && (b.categoryBits & a.maskBits) != 0;
}

static bool meets_filter(void *context, uint64_t handle, uint64_t group, uint64_t mask) {
    return filters_meet(b3Shape_GetFilter(shape_of(context, handle)), (b3Filter){group, mask, 0});
}

static bool meets_body(void *context, uint64_t handle, uint64_t other) {
    return filters_meet(b3Shape_GetFilter(shape_of(context, handle)),
                        b3Shape_GetFilter(shape_of(context, other)));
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
    *context = (Host){world, compound_of, mark_of(world), false};
    const b3Filter filter = b3DefaultFilter();
    return tread_engine_create(&(TreadHost){find, read_body, give, push, place_proxy, free, context,
                                            has_stepped, meets_filter, meets_body,
                                            filter.categoryBits, filter.maskBits},
                               NULL, engine);
}
