/* Turns a glTF file's tree of nodes into a level's parts. */
#include "level/gltf/gltf.h"

#include <stdio.h>
#include <stdlib.h>

#define MIN_MASS 1e-3 /* The limits on a prop's mass, in kg. */
#define MAX_MASS 1e8

/* A node of the scene, with the state that it inherits from its ancestors. */
typedef struct NodeVisit {
    Node *node;
    size_t depth;               /* The number of the node's ancestors. */
    Transform static_transform; /* The product of the static nodes below the node's `moved_by`. */
    bool is_left_out;           /* The node is not imported, but may still be a joint of a skin. */
    bool is_invisible;          /* The node or an ancestor is not visible at time 0. */
    bool is_blinking;           /* The node's own visibility is animated. */
    bool has_position;          /* The node has a translation of its own. */
    bool is_helper;             /* The node's mesh belongs to its parent's part. */
} NodeVisit;

typedef struct Traversal {
    Document *document;
    List stack, visits;
    uint64_t triangles, parts;
} Traversal;

static const char *name_of(const Node *node) {
    const char *name = cJSON_GetStringValue(member(node->json, "name"));
    return name != NULL ? name : "";
}

static bool local_transform(const Node *node, Transform *local, TreadError *error) {
    AnimatedNode unanimated;
    double matrix[16] = {0};
    if (!tr_gltf_unanimated_node(node->json, &unanimated, error)) {
        return false;
    }
    if (node->animated_node != NULL || member(node->json, "matrix") == NULL) {
        *local =
            tr_node_transform(node->animated_node != NULL ? node->animated_node : &unanimated, 0);
        return true;
    }
    const bool is_valid = numbers_in(node->json, "matrix", matrix, 16);
    for (size_t i = 0; i < 12; i++) {
        local->rows[i % 3][i / 3] = matrix[i / 3 * 4 + i % 3];
    }
    return is_valid || FAIL(error, "its matrix is not 16 finite numbers");
}

/* The node starts with its parent's `world` and `moved_by`. An animated node takes its animation's
 * pose at time 0, whatever its own transform says. */
static bool apply_local_transform(const Document *document, NodeVisit *visit) {
    Node *node = visit->node;
    AnimatedNode *animated_node = node->animated_node;
    Transform local;
    if (!local_transform(node, &local, document->error)) {
        return false;
    }
    node->world = transform_mul(&node->world, &local);
    visit->has_position = has_translation(&local);
    if (animated_node == NULL) {
        visit->static_transform = transform_mul(&visit->static_transform, &local);
        return true;
    }
    animated_node->parent = node->moved_by;
    animated_node->static_transform = visit->static_transform;
    visit->static_transform = identity_transform();
    return tr_level_add_node(document->load->level, animated_node, &node->moved_by,
                             document->error);
}

/* To quantize a named node's mesh, tools move the mesh to a nameless child that restores its size.
 * That child is a helper. */
static bool is_helper(const Document *document, const Node *parent, const Node *node) {
    return document->is_quantized && parent != NULL && *name_of(parent) != '\0' &&
           member(parent->json, "mesh") == NULL && *name_of(node) == '\0' &&
           node->animated_node == NULL && member(node->json, "children") == NULL &&
           extension(node->json, INSTANCING) == NULL;
}

/* Pushes either the helpers among some nodes or the other nodes, so that the first is popped
 * first. */
static bool push_nodes(Traversal *traversal, const cJSON *indices, const NodeVisit *parent,
                       bool helpers) {
    const cJSON *first = indices != NULL ? indices->child : NULL;
    for (const cJSON *index = first != NULL ? first->prev : NULL; index != NULL;
         index = index != first ? index->prev : NULL) {
        NodeVisit visit = *parent;
        visit.node = row_at(&traversal->document->nodes, count_of(index));
        visit.is_helper = helpers;
        visit.depth += parent->node != NULL;
        if (visit.node != NULL &&
            is_helper(traversal->document, parent->node, visit.node) != helpers) {
            continue;
        }
        if (visit.node == NULL || visit.node->is_visited) {
            return FAIL(traversal->document->error, "node %d is out of range, or has two parents",
                        index->valueint);
        }
        visit.node->is_visited = true;
        visit.node->world = parent->node != NULL ? parent->node->world : parent->static_transform;
        visit.node->moved_by = parent->node != NULL ? parent->node->moved_by : NO_ANIMATED_NODE;
        if (!tr_list_append(&traversal->stack, &visit, 1, sizeof visit,
                            traversal->document->error)) {
            return false;
        }
    }
    return true;
}

static bool fail_in_node(const Document *document, const Node *node) {
    return FAIL_IN(document->error, "node %td '%.100s'", node - (Node *)document->nodes.rows,
                   name_of(node));
}

static bool read_visibility(Document *document, NodeVisit *visit) {
    const Node *node = visit->node;
    List values = {0};
    visit->is_blinking = false;
    const bool is_read =
        node->visibility_sampler == NULL ||
        tr_gltf_first_key(document, node->visibility_sampler, &values, &visit->is_blinking);
    visit->is_invisible |=
        values.count > 0 ? *(double *)values.items == 0
                         : cJSON_IsFalse(member(extension(node->json, VISIBILITY), "visible"));
    free(values.items);
    return is_read;
}

static bool list_node(Traversal *traversal, const NodeVisit *visit) {
    Document *document = traversal->document;
    Copies copies;
    if (!tr_gltf_read_copies(document, visit->node, &copies)) {
        return fail_in_node(document, visit->node);
    }
    traversal->parts += copies.count;
    traversal->triangles +=
        copies.count *
        tr_gltf_triangles(document, json_in(&document->meshes, visit->node->json, "mesh"));
    return tr_check_counts(traversal->triangles, 0, traversal->parts, document->error) &&
           tr_list_append(&traversal->visits, visit, 1, sizeof *visit, document->error);
}

static bool visit_node(Traversal *traversal, NodeVisit visit) {
    Document *document = traversal->document;
    const cJSON *children = member(visit.node->json, "children");
    visit.is_left_out |= tread_name_role(name_of(visit.node)) == TREAD_ROLE_LEFT_OUT;
    if (!apply_local_transform(document, &visit) || !read_visibility(document, &visit)) {
        return fail_in_node(document, visit.node);
    }
    return (visit.is_left_out || list_node(traversal, &visit)) &&
           push_nodes(traversal, children, &visit, false) &&
           push_nodes(traversal, children, &visit, true);
}

/* Lists the scene's nodes depth first, and counts their triangles before any triangle is read. */
static bool traverse_scene(Traversal *traversal) {
    const Document *document = traversal->document;
    const cJSON *scenes = member(document->root, "scenes");
    const uint64_t chosen = count_in(document->root, "scene", 0);
    if (chosen >= (uint64_t)cJSON_GetArraySize(scenes)) {
        return FAIL(document->error, "it has no scene, or its scene index is out of range");
    }
    const NodeVisit root = {.static_transform = document->load->root};
    bool is_valid = push_nodes(traversal, member(cJSON_GetArrayItem(scenes, (int)chosen), "nodes"),
                               &root, false);
    while (is_valid && traversal->stack.count > 0) {
        is_valid =
            visit_node(traversal, ((NodeVisit *)traversal->stack.items)[--traversal->stack.count]);
    }
    return is_valid;
}

/* Reads a prop's mass from the node's extras, or else from its mesh's extras. */
static bool read_mass(const Document *document, const cJSON *node, TreadPart *part) {
    const cJSON *mass = member(member(node, "extras"), "mass");
    if (mass == NULL) {
        mass = member(member(json_in(&document->meshes, node, "mesh"), "extras"), "mass");
    }
    if (mass == NULL || part->role != TREAD_ROLE_RIGID) {
        return true;
    }
    part->mass = cJSON_GetNumberValue(mass);
    return (part->mass >= MIN_MASS && part->mass <= MAX_MASS) ||
           FAIL(document->error, "its mass must be a number from 0.001 to the limit of 1e8 kg");
}

#define LABEL_SIZE 32

/* Returns a node's name, or its index in `label` if it has no name. */
static const char *label_of(const Document *document, const Node *node, char label[LABEL_SIZE]) {
    snprintf(label, LABEL_SIZE, "nodes[%td]", node - (Node *)document->nodes.rows);
    return *name_of(node) != '\0' ? name_of(node) : label;
}

/* A mesh collides where it is drawn, unless its name says that it is an invisible collider. */
static bool hide_part(PartBuilder *builder) {
    TreadPart *part = &builder->part;
    const bool loses_collider =
        tread_role_is_solid(part->role) && !part->is_hidden && part->triangle_count > 0;
    part->role = loses_collider ? TREAD_ROLE_NO_COLLISION : part->role;
    part->is_hidden = true;
    return !loses_collider ||
           tr_warn(
               builder->load,
               "'%.100s' is not visible, so it is not solid; for an invisible collider, end its "
               "name with -colonly",
               part->name);
}

static bool warn_of_animations(const NodeVisit *visit, const PartBuilder *builder) {
    return (!visit->is_blinking ||
            tr_warn(builder->load,
                    "the visibility of '%.100s' is animated, but stays as it is at time 0",
                    builder->part.name)) &&
           (!visit->node->has_ignored_channel ||
            tr_warn(builder->load,
                    "an animation of '%.100s' is left out: only the first one of its position and "
                    "of its rotation plays",
                    builder->part.name));
}

/* Adds one part, made from the node `first` at `world`, and its helpers up to `end`. */
static bool add_part(Document *document, const NodeVisit *first, const NodeVisit *end,
                     const Transform *world, PartBuilder *builder) {
    char label[LABEL_SIZE];
    size_t moved_by = first->node->moved_by;
    tr_part_begin_child(builder, label_of(document, first->node, label), world, first->depth);
    for (const NodeVisit *visit = first; visit < end; visit++) {
        if (!read_mass(document, visit->node->json, &builder->part) ||
            !tr_gltf_add_mesh(document, visit->node, visit == first ? world : &visit->node->world,
                              builder, &moved_by)) {
            return fail_in_node(document, first->node);
        }
    }
    return (!first->is_invisible || hide_part(builder)) && warn_of_animations(first, builder) &&
           tr_part_finish(builder, first->has_position, moved_by);
}

static bool add_copies(Document *document, const NodeVisit *first, const NodeVisit *end,
                       PartBuilder *builder) {
    Copies copies;
    bool is_added = tr_gltf_read_copies(document, first->node, &copies);
    for (size_t i = 0; i < copies.count && is_added; i++) {
        const Transform local = tr_gltf_copy_transform(&copies, i);
        const Transform world = transform_mul(&first->node->world, &local);
        is_added = add_part(document, first, end, &world, builder);
    }
    return is_added;
}

/* Blender exports all of a file's scenes, and a viewer shows one. */
static bool warn_of_other_scenes(const Document *document) {
    const Node *first = NULL;
    size_t count = 0;
    for (size_t i = 0; i < document->nodes.count; i++) {
        const Node *node = row_at(&document->nodes, i);
        if (!node->is_visited && member(node->json, "mesh") != NULL && count++ == 0) {
            first = node;
        }
    }
    char label[LABEL_SIZE];
    return first == NULL ||
           tr_warn(
               document->load,
               "'%.100s' is left out, as is every mesh outside the file's default scene (%zu in "
               "all)",
               label_of(document, first, label), count);
}

bool tr_gltf_add_scene(Document *document) {
    Traversal traversal = {.document = document};
    PartBuilder builder = {.load = document->load};
    bool is_added = traverse_scene(&traversal);
    const NodeVisit *visits = traversal.visits.items;
    for (size_t first = 0, end = 1; is_added && first < traversal.visits.count; first = end++) {
        while (end < traversal.visits.count && visits[end].is_helper) {
            end++;
        }
        is_added = add_copies(document, visits + first, visits + end, &builder);
    }
    is_added = is_added && tr_part_builder_finish(&builder) && warn_of_other_scenes(document);
    tr_part_builder_release(&builder);
    free(traversal.stack.items);
    free(traversal.visits.items);
    return is_added;
}
