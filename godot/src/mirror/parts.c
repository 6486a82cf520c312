#include "mirror/parts.h"

#include <stdlib.h>
#include <string.h>

/* The most parts of one body that a refresh checks. */
#define PARTS_PER_REFRESH 64
#define CROWDED_PARTS_PER_REFRESH 8

/* A server body has one part probed in this many refreshes. */
#define REFRESHES_PER_PROBE 4

/* Scales that differ by less than this are the same, since a turning node's scale has noise. */
#define SAME_SCALE 1e-4

static bool has_owners(const Record *record) {
    return record->source == SOURCE_NODE || record->source == SOURCE_AREA;
}

static size_t count_parts(const Record *record) {
    return (size_t)(record->source == SOURCE_AREA
                        ? PhysicsServer3D_area_get_shape_count(record->rid)
                        : PhysicsServer3D_body_get_shape_count(record->rid));
}

static Rid part_rid(const Record *record, size_t index) {
    return record->source == SOURCE_AREA
               ? PhysicsServer3D_area_get_shape(record->rid, (int64_t)index)
               : PhysicsServer3D_body_get_shape(record->rid, (int64_t)index);
}

/* A node's own figures are used where there are any, since each physics engine rounds its own. */
static Transform3D part_transform(const Record *record, Object *node, size_t index, int64_t owner) {
    if (owner >= 0) {
        return CollisionObject3D_shape_owner_get_transform(node, owner);
    }
    return record->source == SOURCE_AREA
               ? PhysicsServer3D_area_get_shape_transform(record->rid, (int64_t)index)
               : PhysicsServer3D_body_get_shape_transform(record->rid, (int64_t)index);
}

/* The server cannot say whether a shape is disabled, so this looks for the shape where it should
 * be. */
static bool is_absent(Mirror *mirror, const Record *record, const Part *part, size_t index) {
    if (record->source != SOURCE_SERVER || !record->is_static || !shape_is_solid(part->shape) ||
        record->body.layers == 0) {
        return false;
    }
    const Affine body = affine_of(&record->transform);
    const Affine local = affine_of(&part->transform);
    return !finder_may_touch(&mirror->finder, record->rid, (int64_t)index,
                             affine_point(&body, affine_point(&local, part->shape->sample)));
}

/* Returns a hash that changes when a node's shape owners do, or a CSG node's mesh. */
static uint64_t hash_parts(const Record *record, Object *node) {
    if (record->source == SOURCE_CSG) {
        return VisualInstance3D_get_base(node);
    }
    if (!has_owners(record)) {
        return 0;
    }
    /* Listing the owners is slow, and most bodies have one shape. */
    if (record->part_count == 1 && record->parts[0].owner >= 0) {
        return (uint64_t)CollisionObject3D_shape_find_owner(node, 0);
    }
    PackedInt32Array owners = CollisionObject3D_get_shape_owners(node);
    const size_t listed = (size_t)PackedInt32Array_size(&owners);
    const void *ids = listed > 0 ? godot.packed_int32_array_operator_index_const(&owners, 0) : NULL;
    const uint64_t hash = hash_bytes(0, ids, listed * sizeof(int32_t));
    value_free(TYPE(PACKED_INT32_ARRAY), &owners);
    return hash;
}

static bool has_part_changed(Mirror *mirror, Record *record, Object *node, size_t index) {
    Part *part = &record->parts[index];
    if (part_rid(record, index) != part->shape->rid) {
        return true;
    }
    const Transform3D transform = part_transform(record, node, index, part->owner);
    if (!transform_equals(&transform, &part->transform)) {
        /* A terrain that streams moves a tile as it refills it, so poll the tile now. */
        part->shape->polled_tick = mirror->tick - part->shape->poll_ticks;
        shape_has_changed(part->shape, mirror->tick);
        return true;
    }
    return shape_has_changed(part->shape, mirror->tick) ||
           (part->owner >= 0 &&
            CollisionObject3D_is_shape_owner_disabled(node, part->owner) != part->is_disabled);
}

static bool have_parts_changed(Mirror *mirror, Record *record, Object *node) {
    const size_t count = record->part_count;
    if (count_parts(record) != count || hash_parts(record, node) != record->parts_hash) {
        return true;
    }
    const size_t most =
        mirror->is_crowded && record->refreshes > 1 ? CROWDED_PARTS_PER_REFRESH : PARTS_PER_REFRESH;
    for (size_t i = 0; i < count && i < most; i++) {
        record->next_part = record->next_part + 1 < count ? record->next_part + 1 : 0;
        if (has_part_changed(mirror, record, node, record->next_part)) {
            return true;
        }
    }
    if (record->source != SOURCE_SERVER || count == 0 ||
        record->refreshes % REFRESHES_PER_PROBE != 0) {
        return false;
    }
    const size_t probed = record->refreshes / REFRESHES_PER_PROBE % count;
    const Part *part = &record->parts[probed];
    return is_absent(mirror, record, part, probed) != part->is_disabled;
}

static void read_owned_parts(Mirror *mirror, Record *record, Object *node) {
    PackedInt32Array owners = CollisionObject3D_get_shape_owners(node);
    for (int64_t i = 0; i < PackedInt32Array_size(&owners); i++) {
        const int64_t owner = *godot.packed_int32_array_operator_index_const(&owners, i);
        for (int64_t k = 0; k < CollisionObject3D_shape_owner_get_shape_count(node, owner); k++) {
            const size_t index =
                (size_t)CollisionObject3D_shape_owner_get_shape_index(node, owner, k);
            Object *resource = CollisionObject3D_shape_owner_get_shape(node, owner, k);
            if (index < record->part_count && record->parts[index].shape == NULL) {
                record->parts[index] =
                    (Part){shape_acquire(&mirror->shapes, part_rid(record, index), resource, node,
                                         mirror->tick),
                           part_transform(record, node, index, owner), owner,
                           CollisionObject3D_is_shape_owner_disabled(node, owner)};
            }
            object_release(resource);
        }
    }
    value_free(TYPE(PACKED_INT32_ARRAY), &owners);
}

static void read_parts(Mirror *mirror, Record *record, Object *node) {
    Part *old_parts = record->parts;
    const size_t old_count = record->part_count;
    if (record->source == SOURCE_CSG && old_parts != NULL && old_count > 0 &&
        hash_parts(record, node) != record->parts_hash) {
        old_parts[0].shape->is_stale = true;
    }
    record->part_count = count_parts(record);
    record->parts = allocate(record->part_count, sizeof(Part));
    if (has_owners(record)) {
        read_owned_parts(mirror, record, node);
    }
    for (size_t i = 0; i < record->part_count; i++) {
        Part *part = &record->parts[i];
        if (part->shape == NULL) {
            *part = (Part){
                shape_acquire(&mirror->shapes, part_rid(record, i), NULL, node, mirror->tick),
                part_transform(record, node, i, -1), -1, false};
            part->is_disabled = is_absent(mirror, record, part, i);
        }
    }
    record->parts_hash = hash_parts(record, node);
    /* The old shapes go last, so that those that are still in use are not built again. */
    release_parts(mirror, old_parts, old_count);
}

static void log_once(Record *record, TreadStatus status) {
    if (status.message != record->last_error) {
        record->last_error = status.message;
        log_error(object_from_id(record->node), status.message);
    }
}

/* Most bodies are one shape at their origin, which is quicker to gather than a compound. */
static TreadStatus add_body(TreadWorld *world, const TreadBody *body, const TreadShape *shapes,
                            uint32_t count) {
    const TreadPose pose = shapes->pose;
    if (count > 1 || tread_length(pose.position) != 0 || pose.rotation.x != 0 ||
        pose.rotation.y != 0 || pose.rotation.z != 0) {
        return tread_world_add_compound(world, body, shapes, count, NULL);
    }
    return shapes->mesh != NULL
               ? tread_world_add_mesh(world, body, shapes->mesh, shapes->scale, NULL)
               : tread_world_add_convex(world, body, &shapes->convex, NULL);
}

/* A bad shape is logged and left out, so that the body's other shapes still block. */
static void add_shapes(Mirror *mirror, Record *record, TreadShape *shapes, uint32_t count) {
    while (count > 0 && !record->is_in_world) {
        const TreadStatus status = add_body(mirror->world, &record->body, shapes, count);
        record->is_in_world = status.code == TREAD_OK;
        if (!record->is_in_world) {
            log_once(record, status);
            shapes[status.item < count ? status.item : 0] = shapes[count - 1];
            count--;
        }
    }
}

static bool has_volume(const Affine *transform) {
    return fabs(tread_dot(tread_cross(transform->x, transform->y), transform->z)) > 0;
}

static void add_to_world(Mirror *mirror, Record *record) {
    TreadShape *shapes = allocate(record->part_count, sizeof *shapes);
    float **baked = allocate(record->part_count, sizeof *baked);
    uint32_t count = 0;
    record->local_bounds = empty_box();
    record->has_mesh = false;
    for (const Part *part = record->parts; part < record->parts + record->part_count; part++) {
        const Affine local = affine_of(&part->transform);
        const Affine transform = affine_mul(&record->stretch, &local);
        if (!part->is_disabled && shape_is_solid(part->shape) && has_volume(&transform)) {
            shapes[count] = shape_placed(part->shape, &transform, &baked[count]);
            count++;
            record->local_bounds =
                box_union(record->local_bounds, box_transformed(part->shape->bounds, &local));
            record->has_mesh = record->has_mesh || part->shape->mesh != NULL;
        }
    }
    add_shapes(mirror, record, shapes, count);
    for (uint32_t i = 0; i < count; i++) {
        free(baked[i]);
    }
    free(baked);
    free(shapes);
}

static bool is_near(TreadVec3 a, TreadVec3 b) {
    const TreadVec3 gap = tread_sub(a, b);
    return !(tread_dot(gap, gap) > SAME_SCALE * SAME_SCALE * tread_dot(a, a));
}

static bool is_same_stretch(const Affine *a, const Affine *b) {
    return is_near(a->x, b->x) && is_near(a->y, b->y) && is_near(a->z, b->z) &&
           is_near(a->origin, b->origin);
}

void update_collider(Mirror *mirror, Record *record, Object *node, const TreadBody *body,
                     const Affine *stretch) {
    /* Both bodies are copies of one struct, so their padding is equal too. */
    const bool is_same_body = memcmp(body, &record->body, sizeof *body) == 0; // NOLINT
    const bool is_new = record->refreshes++ == 0;
    memcpy(&record->body, body, sizeof *body);
    const bool has_changed = record->parts == NULL || have_parts_changed(mirror, record, node);
    if (has_changed) {
        read_parts(mirror, record, node);
    }
    if (has_changed || !is_same_stretch(stretch, &record->stretch)) {
        record->stretch = *stretch;
        record->changed_tick = mirror->tick;
        record_withdraw(mirror, record);
        add_to_world(mirror, record);
    } else if (!record->is_in_world && (is_new || !is_same_body)) {
        add_to_world(mirror, record);
    } else if (record->is_in_world && (!is_same_body || body->has_moved)) {
        const TreadStatus status = tread_world_set(mirror->world, body);
        if (status.code != TREAD_OK) {
            log_once(record, status);
            record_withdraw(mirror, record);
        }
    }
}

TreadBox record_bounds(const Record *record) {
    const Affine transform = affine_of(&record->transform);
    return box_transformed(record->local_bounds, &transform);
}
