#include "level/names/hierarchy.h"
#include "level/names/near_miss.h"
#include "level/shapes.h"

#include <stdio.h>
#include <stdlib.h>

#define NONE SIZE_MAX

/* A volume that is shorter than this along every axis, in m, is a mistake. */
#define TINY_BOX 0.25

typedef struct OpenNode {
    TreadHints hints;
    Transform transform;
    double mass;
    size_t part; /* The index of the node's part, or NONE. */
    size_t prop; /* The depth of the node whose prop takes in this node's children, or NONE. */
    bool has_own_role;    /* The node's own name gives it a role. */
    bool has_mesh;        /* The node has triangles, or a descendant that takes its role has. */
    bool has_plain_child; /* A child has no role of its own. */
    List corners, colors; /* All the part's triangles, once some have been added to its own. */
    char name[101];
} OpenNode;

static OpenNode *node_at(const List *ancestors, size_t depth) {
    return (OpenNode *)ancestors->items + depth;
}

TreadHints tr_node_hints(const List *ancestors, size_t depth, const char *name) {
    return tread_name_hints(name, depth > 0 ? &node_at(ancestors, depth - 1)->hints : NULL);
}

static bool append_point(List *corners, TreadVec3 p, TreadError *error) {
    return tr_list_append(corners, (float[]){(float)p.x, (float)p.y, (float)p.z}, 3, sizeof(float),
                          error);
}

static bool append_part(OpenNode *node, TreadVec3 origin, const TreadPart *part,
                        TreadError *error) {
    bool is_added =
        part->colors == NULL ||
        tr_list_append(&node->colors, part->colors, part->triangle_count, sizeof(uint32_t), error);
    for (size_t i = 0; i < 3 * (size_t)part->triangle_count && is_added; i++) {
        is_added =
            append_point(&node->corners, tread_sub(tread_part_corner(part, i), origin), error);
    }
    return is_added;
}

/* A prop's children, such as a crate's lid, are one body with it. */
static bool join_prop(const LoadContext *load, OpenNode *prop, const TreadPart *child) {
    const TreadPart *whole = level_part(load->level, prop->part);
    if (child->is_hidden != whole->is_hidden) {
        return tr_warn(load, "'%.100s' is left out: the prop '%.100s' collides as its own hull",
                       child->name, whole->name);
    }
    return (prop->corners.count > 0 || append_part(prop, whole->position, whole, load->error)) &&
           append_part(prop, whole->position, child, load->error);
}

/* Gives a node the box that Blender draws for an empty, which reaches 1 along each axis. */
static bool append_box(OpenNode *node, TreadError *error) {
    /* Each digit is a corner, whose three bits are its signs along X, Y and Z. */
    static const char triangles[] = "046062137175015054267273023031457476";
    const size_t count = sizeof triangles - 1;
    bool is_added = true;
    for (size_t i = 0; i < count && is_added; i++) {
        const unsigned corner =
            (unsigned)triangles[is_mirroring(&node->transform) ? count - 1 - i : i];
        const TreadVec3 p = {corner & 1U ? 1 : -1, corner & 2U ? 1 : -1, corner & 4U ? 1 : -1};
        is_added = append_point(
            &node->corners,
            tread_sub(transform_point(&node->transform, p), column_of(&node->transform, 3)), error);
    }
    return is_added;
}

/* Blender's FBX option "Apply Transform" shrinks every empty to a hundredth. */
static bool warn_if_tiny(const LoadContext *load, const OpenNode *node) {
    double longest = 0;
    for (int k = 0; k < 3; k++) {
        longest = fmax(longest, 2 * tread_length(column_of(&node->transform, k)));
    }
    return longest >= TINY_BOX ||
           tr_warn(load, "'%.100s' has no mesh, and its box is only %.0f cm long: give it a mesh",
                   node->name, 100 * longest);
}

static bool fill_empty(const LoadContext *load, OpenNode *node) {
    if (node->part != NONE && (tr_role_kind(node->hints.role) & TREAD_VOLUME_KINDS)) {
        return append_box(node, load->error) && warn_if_tiny(load, node) &&
               (!node->has_plain_child ||
                tr_warn(
                    load,
                    "'%.100s' is one box: a child with no mesh needs its own suffix to be a volume",
                    node->name));
    }
    return !tread_role_is_solid(node->hints.role) ||
           tr_warn(load, "'%.100s' is left out: a collider needs a mesh", node->name);
}

static bool close_node(const LoadContext *load, OpenNode *node) {
    return (node->has_mesh || !node->has_own_role || fill_empty(load, node)) &&
           (node->corners.count == 0 || tr_level_grow_part(load->level, node->part, &node->corners,
                                                           &node->colors, load->error));
}

static void pop_node(List *ancestors) {
    const OpenNode *node = node_at(ancestors, --ancestors->count);
    free(node->corners.items);
    free(node->colors.items);
}

bool tr_close_nodes(const LoadContext *load, List *ancestors, size_t depth) {
    for (; ancestors->count > depth; pop_node(ancestors)) {
        OpenNode *node = node_at(ancestors, ancestors->count - 1);
        if (!close_node(load, node)) {
            return false;
        }
        if (ancestors->count > 1) {
            OpenNode *parent = node - 1;
            parent->has_plain_child |= !node->has_own_role;
            parent->has_mesh |=
                (node->has_mesh || node->corners.count > 0) &&
                (node->hints.role == parent->hints.role || tread_role_is_solid(parent->hints.role));
        }
    }
    return true;
}

void tr_release_nodes(List *ancestors) {
    while (ancestors->count > 0) {
        pop_node(ancestors);
    }
    free(ancestors->items);
}

static bool add_own_part(const LoadContext *load, OpenNode *node, TreadPart part,
                         size_t animated_node) {
    node->part = load->level->parts.count;
    part.mass = node->mass;
    return tread_level_add(load->level, &part, load->error) &&
           (animated_node == NO_ANIMATED_NODE ||
            tr_level_attach_part(load->level, node->part, animated_node, load->error));
}

bool tr_add_node(const LoadContext *load, List *ancestors, size_t depth, const TreadPart *part,
                 const Transform *transform, size_t animated_node) {
    const TreadRole own_role = tread_name_role(part->name);
    const OpenNode opened = {.hints = tr_node_hints(ancestors, depth, part->name),
                             .transform = *transform,
                             .mass = part->mass,
                             .part = NONE,
                             .prop = NONE,
                             .has_own_role = own_role != TREAD_ROLE_SOLID,
                             .has_mesh = part->triangle_count > 0};
    if (!tr_close_nodes(load, ancestors, depth) ||
        !tr_list_append(ancestors, &opened, 1, sizeof opened, load->error) ||
        !tr_warn_of_near_miss(load, part)) {
        return false;
    }
    OpenNode *node = node_at(ancestors, depth);
    snprintf(node->name, sizeof node->name, "%s", part->name);
    if (part->role == TREAD_ROLE_RIGID && own_role != TREAD_ROLE_RIGID) {
        node->prop = node[-1].prop;
        node->mass = node->mass > 0 ? node->mass : node[-1].mass;
    }
    if (!node->has_mesh) {
        return tread_role_is_solid(own_role) || add_own_part(load, node, *part, animated_node);
    }
    if (node->prop != NONE) {
        return join_prop(load, node_at(ancestors, node->prop), part);
    }
    node->prop = part->role == TREAD_ROLE_RIGID ? depth : NONE;
    return add_own_part(load, node, *part, animated_node);
}
