#include "mirror/arrivals.h"
#include "mirror/areas.h"
#include "mirror/bodies.h"
#include "mirror/discovery.h"

/* The number of ordinary areas that are looked at again in each tick. */
#define AREAS_PER_TICK 16

/* A CSG node's bounds may be flat, so they are searched with this margin, in m. */
#define CSG_MARGIN 0.5

static void note(Arrivals *arrivals, Object *node) {
    if (object_is(node, CollisionShape3D_TAG) || object_is(node, AnimatableBody3D_TAG) ||
        object_is(node, CSGShape3D_TAG) || object_is(node, Area3D_TAG)) {
        map_set(&arrivals->pending, object_id(node), arrivals);
    }
}

static void note_all(Arrivals *arrivals, Object *root) {
    Array nodes = Node_find_children(root, "*", "Node3D", true, false);
    for (int64_t i = 0; i < Array_size(&nodes); i++) {
        note(arrivals, variant_object(array_item(&nodes, i)));
    }
    value_free(TYPE(ARRAY), &nodes);
}

static void on_node_added(void *arrivals, const void *const *arguments, int64_t count, void *result,
                          GDExtensionCallError *error) {
    (void)result;
    if (count > 0) {
        note(arrivals, variant_object(arguments[0]));
    }
    error->error = GDEXTENSION_CALL_OK;
}

void arrivals_watch(Arrivals *arrivals, Object *node) {
    Object *tree = Node_get_tree(node);
    arrivals->tree = object_id(tree);
    arrivals->listener = callable_new(on_node_added, arrivals);
    Object_connect(tree, "node_added", arrivals->listener, 0);
    note_all(arrivals, SceneTree_get_root(tree));
}

void arrivals_stop(Arrivals *arrivals) {
    Object *tree = object_from_id(arrivals->tree);
    if (tree != NULL) {
        Object_disconnect(tree, "node_added", arrivals->listener);
    }
    value_free(TYPE(CALLABLE), &arrivals->listener);
    map_free(&arrivals->pending);
    map_free(&arrivals->areas);
    *arrivals = (Arrivals){0};
}

static Record *wake_node(Mirror *mirror, Object *body) {
    const Rid rid = CollisionObject3D_get_rid(body);
    return PhysicsServer3D_body_get_space(rid) == mirror->finder.space ? wake_body(mirror, rid)
                                                                       : NULL;
}

/* Godot's Jolt may not report a world boundary until it is crossed, so that is admitted too. */
static void admit_shape(Mirror *mirror, Object *node) {
    Object *shape = CollisionShape3D_get_shape(node);
    Object *body = Node_get_parent(node);
    if (object_is(body, PhysicsBody3D_TAG) &&
        (object_is(shape, ConcavePolygonShape3D_TAG) || object_is(shape, HeightMapShape3D_TAG) ||
         object_is(shape, WorldBoundaryShape3D_TAG))) {
        wake_node(mirror, body);
    }
    object_release(shape);
}

/* A CSG node does not tell its body's RID, so the body is looked for. */
static void admit_csg(Mirror *mirror, Object *node) {
    if (CSGShape3D_is_root_shape(node) && CSGShape3D_is_using_collision(node)) {
        const AABB local = VisualInstance3D_get_aabb(node);
        const Transform3D transform = Node3D_get_global_transform(node);
        const Affine affine = affine_of(&transform);
        const TreadVec3 corner = from_vector3(local.position);
        const TreadBox bounds = {corner, tread_add(corner, from_vector3(local.size))};
        discover(mirror, box_grown(box_transformed(bounds, &affine), CSG_MARGIN));
    }
}

static void admit(Arrivals *arrivals, Mirror *mirror, Object *node) {
    if (object_is(node, CollisionShape3D_TAG)) {
        admit_shape(mirror, node);
    } else if (object_is(node, CSGShape3D_TAG)) {
        admit_csg(mirror, node);
    } else if (object_is(node, Area3D_TAG)) {
        map_set(&arrivals->areas, object_id(node), arrivals);
        consider_area(mirror, node);
    } else {
        Record *platform = wake_node(mirror, node);
        if (platform != NULL) {
            platform->is_pinned = true;
            record_enliven(mirror, platform);
        }
    }
}

void arrivals_admit(Arrivals *arrivals, Mirror *mirror) {
    for (size_t i = 0; i < arrivals->pending.count; i++) {
        Object *node = object_from_id(arrivals->pending.entries[i].key);
        if (node != NULL && Node_is_inside_tree(node)) {
            admit(arrivals, mirror, node);
        }
    }
    arrivals->pending.count = 0;
    for (size_t i = 0; i < AREAS_PER_TICK && i < arrivals->areas.count; i++) {
        arrivals->next_area = (arrivals->next_area + 1) % arrivals->areas.count;
        const ObjectId id = arrivals->areas.entries[arrivals->next_area].key;
        Object *area = object_from_id(id);
        if (area != NULL) {
            consider_area(mirror, area);
        } else {
            map_remove(&arrivals->areas, id);
        }
    }
}
