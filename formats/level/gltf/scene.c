/* Turns a glTF file's tree of nodes into a level's parts. */
#include "level/gltf/gltf.h"

#include <stdio.h>
#include <stdlib.h>

#define MIN_MASS 1e-3 /* The limits on a prop's mass, in kg. */
#define MAX_MASS 1e8

/* A node of the scene, with the state that it inherits from its ancestors. */
typedef struct NodeVisit {
    Node *node;
    size_t depth; /* The number of the node's ancestors. */
    /* The transform to the level. It is the parent's until apply_local_transform has run. */
    Transform transform;
    size_t animated_node;       /* The nearest animated node among this node and its ancestors. */
    Transform static_transform; /* The product of the static nodes below `animated_node`. */
    bool has_position;          /* The node has a translation of its own. */
    bool is_helper;             /* The node's mesh belongs to its parent's part. */
} NodeVisit;

typedef struct Traversal {
    Document *document;
    List stack, visits;
    uint64_t triangles;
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

/* An animated node takes its animation's pose at time 0, whatever its own transform says. */
static bool apply_local_transform(const Document *document, NodeVisit *visit) {
    AnimatedNode *animated_node = visit->node->animated_node;
    Transform local;
    if (!local_transform(visit->node, &local, document->error)) {
        return false;
    }
    visit->transform = transform_mul(&visit->transform, &local);
    visit->has_position = has_translation(&local);
    if (animated_node == NULL) {
        visit->static_transform = transform_mul(&visit->static_transform, &local);
        return true;
    }
    animated_node->parent = visit->animated_node;
    animated_node->static_transform = visit->static_transform;
    visit->static_transform = identity_transform();
    return tr_level_add_node(document->load->level, animated_node, &visit->animated_node,
                             document->error);
}

/* To quantize a named node's mesh, tools move the mesh to a nameless child that restores its size.
 * That child is a helper. */
static bool is_helper(const Document *document, const Node *parent, const Node *node) {
    return document->is_quantized && parent != NULL && *name_of(parent) != '\0' &&
           member(parent->json, "mesh") == NULL && *name_of(node) == '\0' &&
           node->animated_node == NULL && member(node->json, "children") == NULL;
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

static bool visit_node(Traversal *traversal, NodeVisit visit) {
    const Document *document = traversal->document;
    const cJSON *children = member(visit.node->json, "children");
    if (tread_name_role(name_of(visit.node)) == TREAD_ROLE_LEFT_OUT) {
        return true;
    }
    traversal->triangles +=
        tr_gltf_triangles(document, json_in(&document->meshes, visit.node->json, "mesh"));
    return tr_check_counts(traversal->triangles, 0, 0, document->error) &&
           (apply_local_transform(document, &visit) || fail_in_node(document, visit.node)) &&
           tr_list_append(&traversal->visits, &visit, 1, sizeof visit, document->error) &&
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
    const NodeVisit root = {.transform = document->load->root,
                            .animated_node = NO_ANIMATED_NODE,
                            .static_transform = document->load->root};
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

/* Adds one part, made from the node `first` and its helpers up to `end`. */
static bool add_part(Document *document, const NodeVisit *first, const NodeVisit *end,
                     PartBuilder *builder) {
    char number[32];
    snprintf(number, sizeof number, "nodes[%td]", first->node - (Node *)document->nodes.rows);
    tr_part_begin_child(builder, *name_of(first->node) != '\0' ? name_of(first->node) : number,
                        &first->transform, first->depth);
    for (const NodeVisit *visit = first; visit < end; visit++) {
        if (!read_mass(document, visit->node->json, &builder->part) ||
            !tr_gltf_add_mesh(document, visit->node->json, &visit->transform, builder)) {
            return fail_in_node(document, first->node);
        }
    }
    return tr_part_finish(builder, first->has_position, first->animated_node);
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
        is_added = add_part(document, visits + first, visits + end, &builder);
    }
    is_added = is_added && tr_part_builder_finish(&builder);
    tr_part_builder_release(&builder);
    free(traversal.stack.items);
    free(traversal.visits.items);
    return is_added;
}
