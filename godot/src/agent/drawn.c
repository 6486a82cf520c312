#include "agent/drawn.h"

Object *drawn_take(Drawn *drawn, Object *owner, bool is_top_level) {
    Object *old = drawn->taken != drawn->node ? object_from_id(drawn->taken) : NULL;
    if (old != NULL) {
        Node3D_set_as_top_level(old, false);
        Node3D_set_transform(old, drawn->own);
        Node_set_physics_interpolation_mode(old, Node_PHYSICS_INTERPOLATION_MODE_INHERIT);
        drawn->taken = 0;
    }
    Object *node = object_from_id(drawn->node);
    if (node == NULL || !Node_is_inside_tree(node) ||
        (drawn->taken != drawn->node && !Node_is_ancestor_of(owner, node))) {
        return NULL;
    }
    if (drawn->taken != drawn->node) {
        const Transform3D parent = Node3D_get_global_transform(owner);
        const Transform3D child = Node3D_get_global_transform(node);
        const Affine to_owner = affine_from_pose(pose_inverse(pose_of(&parent)));
        const Affine placed = affine_of(&child);
        *drawn = (Drawn){drawn->node, drawn->node, Node3D_get_transform(node),
                         affine_mul(&to_owner, &placed)};
        Node3D_set_as_top_level(node, is_top_level);
        Node_set_physics_interpolation_mode(node, Node_PHYSICS_INTERPOLATION_MODE_OFF);
    }
    return node;
}

void place_drawn(Object *node, TreadPose pose, const Affine *local) {
    const Affine frame = affine_from_pose(pose);
    const Affine whole = affine_mul(&frame, local);
    Node3D_set_global_transform(node, transform_of(&whole));
}
