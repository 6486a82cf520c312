#include "agent/own_shape.h"

/* Resizing a shape is slow, so a change of less than this many metres waits. */
#define SAME_SIZE 0.01

/* The node is the owner of its own shape. That owner outlives a hot reload, so it is looked for. */
static int64_t find_owner(Object *node, const char *shape_class) {
    int64_t found = -1;
    PackedInt32Array owners = CollisionObject3D_get_shape_owners(node);
    for (int64_t i = 0; i < PackedInt32Array_size(&owners); i++) {
        const int64_t owner = *godot.packed_int32_array_operator_index_const(&owners, i);
        found = CollisionObject3D_shape_owner_get_owner(node, owner) == node ? owner : found;
    }
    value_free(TYPE(PACKED_INT32_ARRAY), &owners);
    if (found < 0) {
        found = CollisionObject3D_create_shape_owner(node, node);
    }
    if (CollisionObject3D_shape_owner_get_shape_count(node, found) == 0) {
        Object *shape = object_new(shape_class);
        CollisionObject3D_shape_owner_add_shape(node, found, shape);
        object_release(shape);
    }
    return found;
}

void update_own_shape(Agent *agent) {
    if (agent->type->shape == NULL) {
        return;
    }
    const OwnShape wanted = agent->type->shape(agent);
    if (tread_length(tread_sub(wanted.size, agent->shape.size)) < SAME_SIZE &&
        fabs(wanted.centre_height - agent->shape.centre_height) < SAME_SIZE) {
        return;
    }
    agent->shape = wanted;
    Object *node = node_of(agent);
    const int64_t owner = find_owner(node, wanted.radius > 0 ? "CapsuleShape3D" : "BoxShape3D");
    Object *shape = CollisionObject3D_shape_owner_get_shape(node, owner, 0);
    if (object_is(shape, CapsuleShape3D_TAG)) {
        CapsuleShape3D_set_radius(shape, wanted.radius);
        CapsuleShape3D_set_height(shape, wanted.size.y);
    } else if (object_is(shape, BoxShape3D_TAG)) {
        BoxShape3D_set_size(shape, to_vector3(wanted.size));
    }
    object_release(shape);
    CollisionObject3D_shape_owner_set_transform(
        node, owner, to_transform((TreadPose){{0, wanted.centre_height, 0}, NO_ROTATION}));
}
