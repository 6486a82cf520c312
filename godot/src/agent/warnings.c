#include "agent/warnings.h"

#include <stdio.h>
#include <string.h>

/* A node whose axes are this far from unit length counts as scaled. */
#define SCALE_TOLERANCE 1e-3

void warn_if(PackedStringArray *warnings, bool is_wrong, const char *warning) {
    if (is_wrong) {
        PackedStringArray_push_back(warnings, warning);
    }
}

void warn_of_status(PackedStringArray *warnings, TreadStatus status) {
    Text warning;
    snprintf(warning.chars, sizeof warning.chars, "The tuning is not valid: %s.", status.message);
    warn_if(warnings, status.code != TREAD_OK, warning.chars);
}

void warn_of_drawn(const Agent *agent, const Drawn *drawn, PackedStringArray *warnings) {
    Object *node = object_from_id(drawn->node);
    warn_if(warnings, node != NULL && !Node_is_ancestor_of(node_of(agent), node),
            "A model or a wheel must be under this node in the tree, or it is left where it is.");
}

/* GDScript picks a method by the type that it knows, so such a script calls Godot's own. */
static void warn_of_script(const Agent *agent, PackedStringArray *warnings) {
    Variant held = Object_get_script(node_of(agent));
    Object *script = variant_object(&held);
    if (script != NULL && agent->type->publish != NULL) {
        StringName base = Script_get_instance_base_type(script);
        Text warning;
        snprintf(warning.chars, sizeof warning.chars,
                 "The script extends CharacterBody3D, so it calls Godot's move_and_slide() and "
                 "is_on_floor(), and not Tread's. Change that line to \"extends %s\".",
                 agent->instance.class->api->name);
        warn_if(warnings, strcmp(take_text(TYPE(STRING_NAME), &base).chars, "CharacterBody3D") == 0,
                warning.chars);
    }
    variant_free(&held);
}

static bool has_shape_nodes(Object *node) {
    for (int64_t i = 0; i < Node_get_child_count(node, false); i++) {
        Object *child = Node_get_child(node, i, false);
        if (object_is(child, CollisionShape3D_TAG) || object_is(child, CollisionPolygon3D_TAG)) {
            return true;
        }
    }
    return false;
}

static bool is_scaled(Object *node) {
    const Transform3D transform = Node3D_get_global_transform(node);
    const Affine axes = affine_of(&transform);
    return fabs(tread_length(axes.x) - 1) + fabs(tread_length(axes.y) - 1) +
               fabs(tread_length(axes.z) - 1) >
           SCALE_TOLERANCE;
}

void agent_warn(const Agent *agent, PackedStringArray *warnings) {
    Object *node = node_of(agent);
    warn_of_script(agent, warnings);
    warn_of_drawn(agent, &agent->model, warnings);
    if (agent->type->shape == NULL) {
        return;
    }
    warn_if(warnings, has_shape_nodes(node),
            "This node makes its own shape from its tuning, and Tread ignores any other. Remove "
            "the CollisionShape3D.");
    warn_if(warnings, Node_is_inside_tree(node) && is_scaled(node),
            "This node is scaled, but its size comes from its tuning. Scale its model instead.");
    warn_if(warnings, CollisionObject3D_get_collision_mask(node) == 0,
            "The collision mask is empty, so this node falls through everything.");
}

void log_warnings(Instance *instance) {
    PackedStringArray warnings = {{0}};
    instance->class->warn(instance, &warnings);
    for (int64_t i = 0; i < PackedStringArray_size(&warnings); i++) {
        const Text warning =
            text_of_string(godot.packed_string_array_operator_index_const(&warnings, i));
        log_warning(instance->object, warning.chars);
    }
    value_free(TYPE(PACKED_STRING_ARRAY), &warnings);
}

bool watch_setup(Agent *agent) {
    if (!agent->has_warned) {
        agent->has_warned = true;
        log_warnings(&agent->instance);
    }
    if (agent->type->step != NULL || agent->occupant.tick != 0) {
        return false;
    }
    /* Tread has never moved this character, so any motion that Godot has recorded is its own. */
    const bool is_bypassed =
        !vector3_equals(CharacterBody3D_get_real_velocity(node_of(agent)), (Vector3){0, 0, 0});
    if (is_bypassed) {
        log_warning(
            node_of(agent),
            "Godot's own move_and_slide() is moving this node, because the script that calls "
            "it knows the node as a CharacterBody3D. Change that type to TreadCharacter3D.");
    }
    return !is_bypassed;
}
