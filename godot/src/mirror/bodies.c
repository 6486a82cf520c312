#include "mirror/bodies.h"
#include "mirror/exceptions.h"
#include "mirror/parts.h"

#include <string.h>

/* A moving platform that goes faster than this, in m/s, has been teleported. */
#define MAX_PLATFORM_SPEED 500.0

/* A static body is not meant to move, so one that jumps this many metres has been teleported. */
#define MAX_STATIC_MOVE 1.0

/* A body's groups and friction are read once in this many refreshes. */
#define REFRESHES_PER_MATERIAL 8

/* Games give walls a friction of 0, and a walker must still be able to leave their tops. */
#define MIN_GRIP 0.05
#define MAX_GRIP 100.0

static Source source_of(Rid rid, Object *node) {
    if (object_is(node, CollisionObject3D_TAG) && CollisionObject3D_get_rid(node) == rid) {
        return SOURCE_NODE;
    }
    if (object_is(node, CSGShape3D_TAG)) {
        return SOURCE_CSG;
    }
    return object_is(node, GridMap_TAG) ? SOURCE_GRID : SOURCE_SERVER;
}

/* Octants and server bodies may share a node or have none, so their places tell them apart. */
static uint64_t hash_of_body(Rid rid, Object *node, Source source, Object *state) {
    uint64_t hash = object_is(node, Node_TAG) ? hash_of_path(node) : 0;
    if (source == SOURCE_SERVER) {
        const Vector3 origin = PhysicsDirectBodyState3D_get_transform(state).origin;
        hash = hash_bytes(hash, &origin, sizeof origin);
    } else if (source == SOURCE_GRID && PhysicsServer3D_body_get_shape_count(rid) > 0) {
        const Vector3 origin = PhysicsServer3D_body_get_shape_transform(rid, 0).origin;
        hash = hash_bytes(hash, &origin, sizeof origin);
    }
    return hash;
}

static Record *add_body(Mirror *mirror, Rid rid) {
    Object *state = PhysicsServer3D_body_get_direct_state(rid);
    if (state == NULL) {
        /* This is a soft body. Its empty record keeps the finder from returning it again. */
        return record_add(mirror, rid, NULL, SOURCE_SERVER, rid, 0);
    }
    Object *node = object_from_id((ObjectId)PhysicsServer3D_body_get_object_instance_id(rid));
    const Source source = source_of(rid, node);
    return record_add(mirror, rid, node, source, hash_of_body(rid, node, source, state), 0);
}

Record *wake_body(Mirror *mirror, Rid rid) {
    Record *record = map_get(&mirror->by_rid, rid);
    if (record == NULL) {
        record = add_body(mirror, rid);
    } else if (!record->is_awake) {
        record_wake(mirror, record);
    } else {
        return record;
    }
    refresh_body(mirror, record);
    return record;
}

bool body_exists(const Record *record) {
    return PhysicsServer3D_body_get_direct_state(record->rid) != NULL;
}

double platform_reach(const Mirror *mirror) { return MAX_PLATFORM_SPEED * mirror->tick_seconds; }

static bool is_same_pose(TreadPose a, TreadPose b) {
    return a.position.x == b.position.x && a.position.y == b.position.y &&
           a.position.z == b.position.z && a.rotation.x == b.rotation.x &&
           a.rotation.y == b.rotation.y && a.rotation.z == b.rotation.z &&
           a.rotation.w == b.rotation.w;
}

Affine follow_transform(Mirror *mirror, Record *record, const Transform3D *transform,
                        double teleport_distance, TreadBody *body) {
    const bool is_new = record->refreshes == 0;
    const bool is_rewound = mirror->is_rewound && record->rewind == mirror->rewinds;
    Affine stretch = record->stretch;
    body->last_pose = is_rewound ? record->rewound : body->pose;
    body->has_moved = false;
    if (is_new || is_rewound || !transform_equals(transform, &record->transform)) {
        const Affine affine = affine_of(transform);
        body->pose = affine_split(&affine, &stretch);
        record->transform = *transform;
        record->changed_tick = mirror->tick;
        body->has_moved = !is_new && !is_same_pose(body->pose, body->last_pose) &&
                          tread_length(tread_sub(body->pose.position, body->last_pose.position)) <=
                              teleport_distance;
    }
    body->last_pose = body->has_moved ? body->last_pose : body->pose;
    return stretch;
}

static void read_rigid(Object *state, TreadBody *body) {
    const Basis inertia = PhysicsDirectBodyState3D_get_inverse_inertia_tensor(state);
    const TreadVec3 centre = from_vector3(PhysicsDirectBodyState3D_get_center_of_mass(state));
    body->rigid = (TreadRigid){tread_add(body->pose.position, centre),
                               from_vector3(PhysicsDirectBodyState3D_get_linear_velocity(state)),
                               from_vector3(PhysicsDirectBodyState3D_get_angular_velocity(state)),
                               PhysicsDirectBodyState3D_get_inverse_mass(state),
                               {from_vector3(inertia.rows[0]), from_vector3(inertia.rows[1]),
                                from_vector3(inertia.rows[2])}};
    body->kind = body->rigid.inverse_mass > 0 ? TREAD_KIND_LOOSE : TREAD_KIND_SOLID;
    body->flow = ZERO_VECTOR;
    body->grip = 1;
}

static void read_material(const Record *record, Object *node, TreadBody *body) {
    const bool has_groups = object_is(node, Node_TAG);
    const double friction = take_number(
        PhysicsServer3D_body_get_param(record->rid, PhysicsServer3D_BODY_PARAM_FRICTION));
    /* A rough material has a negative friction. */
    body->grip = fmin(fmax(fabs(friction), MIN_GRIP), MAX_GRIP);
    body->kind =
        has_groups && Node_is_in_group(node, "one_way") ? TREAD_KIND_ONE_WAY : TREAD_KIND_SOLID;
    body->is_climbable = has_groups && Node_is_in_group(node, "climbable");
}

/* A static body's constant velocities move whatever stands on it, and not the body. */
static void read_conveyor(const Mirror *mirror, const Record *record, Object *node, Object *state,
                          TreadBody *body) {
    Vector3 velocity = {0, 0, 0};
    if (record->source == SOURCE_NODE && object_is(node, StaticBody3D_TAG)) {
        velocity = StaticBody3D_get_constant_linear_velocity(node);
        const TreadVec3 spin = from_vector3(StaticBody3D_get_constant_angular_velocity(node));
        const double half_angle = tread_length(spin) * mirror->tick_seconds / 2;
        if (half_angle > 0 && !body->has_moved) {
            const TreadVec3 axis = tread_scale(unit(spin), -sin(half_angle));
            body->last_pose.rotation = tread_quat_mul(
                (TreadQuat){axis.x, axis.y, axis.z, cos(half_angle)}, body->pose.rotation);
            body->has_moved = true;
        }
    } else if (record->source == SOURCE_SERVER && record->is_static) {
        velocity = PhysicsDirectBodyState3D_get_velocity_at_local_position(state, velocity);
    }
    body->flow = vector3_equals(velocity, (Vector3){0, 0, 0})
                     ? ZERO_VECTOR
                     : tread_rotate(inverse_of(body->pose.rotation), from_vector3(velocity));
}

static bool has_own_transform(const Record *record, Object *node) {
    return record->source != SOURCE_SERVER && node != NULL && Node_is_inside_tree(node);
}

bool refresh_body(Mirror *mirror, Record *record) {
    Object *state = PhysicsServer3D_body_get_direct_state(record->rid);
    Object *node = object_from_id(record->node);
    const bool is_thorough = record->refreshes % REFRESHES_PER_MATERIAL == 0;
    if (state == NULL || (node == NULL && record->source != SOURCE_SERVER) ||
        (is_thorough && PhysicsServer3D_body_get_space(record->rid) != mirror->finder.space)) {
        return false;
    }
    const int64_t mode = PhysicsServer3D_body_get_mode(record->rid);
    const bool is_rigid = mode >= PhysicsServer3D_BODY_MODE_RIGID;
    record->is_static = mode == PhysicsServer3D_BODY_MODE_STATIC;
    /* The server learns of a node's move a tick late. */
    const Transform3D transform = !is_rigid && has_own_transform(record, node)
                                      ? Node3D_get_global_transform(node)
                                      : PhysicsDirectBodyState3D_get_transform(state);
    TreadBody body;
    memcpy(&body, &record->body, sizeof body);
    const Affine stretch =
        follow_transform(mirror, record, &transform,
                         record->is_static ? MAX_STATIC_MOVE : platform_reach(mirror), &body);
    body.layers = (uint32_t)PhysicsServer3D_body_get_collision_layer(record->rid);
    if (is_rigid) {
        read_rigid(state, &body);
    } else {
        if (is_thorough || body.kind == TREAD_KIND_LOOSE) {
            read_material(record, node, &body);
        }
        read_conveyor(mirror, record, node, state, &body);
    }
    if (body.has_moved) {
        record->changed_tick = mirror->tick;
    }
    if (record->source == SOURCE_NODE && (is_thorough || !record->is_static)) {
        read_exceptions(mirror, record, node);
    }
    update_collider(mirror, record, node, &body, &stretch);
    return true;
}

void note_rewind(Mirror *mirror) {
    mirror->rewinds++;
    for (size_t i = 0; i < mirror->awake.count; i++) {
        Record *record = mirror->awake.items[i];
        Object *node = object_from_id(record->node);
        if (record->source != SOURCE_TREAD && has_own_transform(record, node)) {
            const Transform3D transform = Node3D_get_global_transform(node);
            record->rewound = pose_of(&transform);
            record->rewind = mirror->rewinds;
        }
    }
}

void apply_forces(const Mirror *mirror, const TreadForces *forces) {
    const double share = mirror->tick_seconds > 0 ? forces->dt / mirror->tick_seconds : 0;
    for (const TreadForce *force = forces->items; force < forces->items + forces->count; force++) {
        const Record *record = map_get(&mirror->by_id, force->body);
        if (record != NULL && record->body.kind == TREAD_KIND_LOOSE && body_exists(record)) {
            PhysicsServer3D_body_apply_central_force(record->rid,
                                                     to_vector3(tread_scale(force->force, share)));
            PhysicsServer3D_body_apply_torque(record->rid,
                                              to_vector3(tread_scale(force->torque, share)));
        }
    }
}
