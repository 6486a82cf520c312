/* From a glTF file's tree of nodes to a level's parts. */
#include "level/gltf/gltf.h"

#include <stdio.h>
#include <stdlib.h>

#define LEAST_MASS 1e-3 /* kg */
#define MOST_MASS 1e8

/* A node of the scene. */
typedef struct Visit {
    Node *node;
    Transform transform; /* to the level: its parent's, until it is placed */
    size_t joint;        /* the nearest animated node, of those above it and then itself... */
    Transform mount;     /* ...and the nodes since that */
    bool is_placed;      /* it has a position of its own */
    bool is_helper;      /* its mesh belongs to the part before it */
} Visit;

typedef struct Walk {
    Document *document;
    List waiting, visits;
    uint64_t triangles;
} Walk;

static const char *name_of(const Node *node) {
    const char *name = cJSON_GetStringValue(member(node->json, "name"));
    return name != NULL ? name : "";
}

static bool own_transform(const Node *node, Transform *own, TreadError *error) {
    Joint resting;
    double matrix[16] = {0};
    if (!tr_gltf_resting_joint(node->json, &resting, error)) {
        return false;
    }
    if (node->joint != NULL || member(node->json, "matrix") == NULL) {
        *own = tr_joint_transform(node->joint != NULL ? node->joint : &resting, 0);
        return true;
    }
    const bool is_valid = numbers_in(node->json, "matrix", matrix, 16);
    for (size_t i = 0; i < 12; i++) {
        own->rows[i % 3][i / 3] = matrix[i / 3 * 4 + i % 3];
    }
    return is_valid || FAIL(error, "its matrix is not 16 finite numbers");
}

/* An animated node stands as it does at time 0, whatever its own transform says. */
static bool place(const Document *document, Visit *visit) {
    Joint *joint = visit->node->joint;
    Transform own;
    if (!own_transform(visit->node, &own, document->error)) {
        return false;
    }
    visit->transform = joined(&visit->transform, &own);
    visit->is_placed = moves_origin(&own);
    if (joint == NULL) {
        visit->mount = joined(&visit->mount, &own);
        return true;
    }
    joint->parent = visit->joint;
    joint->mount = visit->mount;
    visit->mount = no_transform();
    return tr_level_add_joint(document->reading->level, joint, &visit->joint, document->error);
}

/* To quantize a named node's mesh, tools move it to a nameless child that restores its size. */
static bool is_helper(const Document *document, const Node *parent, const Node *node) {
    return document->is_quantized && parent != NULL && *name_of(parent) != '\0' &&
           member(parent->json, "mesh") == NULL && *name_of(node) == '\0' && node->joint == NULL &&
           member(node->json, "children") == NULL;
}

/* Stacks either the helpers among some nodes or the others, so that the first comes off first. */
static bool push_nodes(Walk *walk, const cJSON *indices, const Visit *parent, bool helpers) {
    const cJSON *first = indices != NULL ? indices->child : NULL;
    for (const cJSON *index = first != NULL ? first->prev : NULL; index != NULL;
         index = index != first ? index->prev : NULL) {
        Visit visit = *parent;
        visit.node = row_at(&walk->document->nodes, count_of(index));
        visit.is_helper = helpers;
        if (visit.node != NULL && is_helper(walk->document, parent->node, visit.node) != helpers) {
            continue;
        }
        if (visit.node == NULL || visit.node->is_met) {
            return FAIL(walk->document->error, "node %d is out of range, or has two parents",
                        index->valueint);
        }
        visit.node->is_met = true;
        if (!tr_list_append(&walk->waiting, &visit, 1, sizeof visit, walk->document->error)) {
            return false;
        }
    }
    return true;
}

static bool fail_in_node(const Document *document, const Node *node) {
    return FAIL_IN(document->error, "node %td '%.100s'", node - (Node *)document->nodes.rows,
                   name_of(node));
}

static bool meet(Walk *walk, Visit visit) {
    const Document *document = walk->document;
    const cJSON *children = member(visit.node->json, "children");
    if (tread_name_role(name_of(visit.node)) == TREAD_ROLE_LEFT_OUT) {
        return true;
    }
    walk->triangles +=
        tr_gltf_triangles(document, json_in(&document->meshes, visit.node->json, "mesh"));
    return tr_check_counts(walk->triangles, 0, 0, document->error) &&
           (place(document, &visit) || fail_in_node(document, visit.node)) &&
           tr_list_append(&walk->visits, &visit, 1, sizeof visit, document->error) &&
           push_nodes(walk, children, &visit, false) && push_nodes(walk, children, &visit, true);
}

/* Lists the scene's nodes depth first, and counts their triangles before any is read. */
static bool walk_scene(Walk *walk) {
    const Document *document = walk->document;
    const cJSON *scenes = member(document->root, "scenes");
    const uint64_t chosen = count_in(document->root, "scene", 0);
    if (chosen >= (uint64_t)cJSON_GetArraySize(scenes)) {
        return FAIL(document->error, "it has no scene, or its scene index is out of range");
    }
    const Visit root = {
        .transform = document->reading->root, .joint = NO_JOINT, .mount = document->reading->root};
    bool is_valid =
        push_nodes(walk, member(cJSON_GetArrayItem(scenes, (int)chosen), "nodes"), &root, false);
    while (is_valid && walk->waiting.count > 0) {
        is_valid = meet(walk, ((Visit *)walk->waiting.items)[--walk->waiting.count]);
    }
    return is_valid;
}

/* Of a loose prop: from the node's extras, or else its mesh's. */
static bool read_mass(const Document *document, const cJSON *node, TreadPart *part) {
    const cJSON *mass = member(member(node, "extras"), "mass");
    if (mass == NULL) {
        mass = member(member(json_in(&document->meshes, node, "mesh"), "extras"), "mass");
    }
    if (mass == NULL || part->role != TREAD_ROLE_RIGID) {
        return true;
    }
    part->mass = cJSON_GetNumberValue(mass);
    return (part->mass >= LEAST_MASS && part->mass <= MOST_MASS) ||
           FAIL(document->error, "its mass must be a number from 0.001 to the limit of 1e8 kg");
}

/* From a node, and its helpers up to `end`. */
static bool add_part(Document *document, const Visit *first, const Visit *end, Draft *draft) {
    char number[32];
    snprintf(number, sizeof number, "nodes[%td]", first->node - (Node *)document->nodes.rows);
    tr_draft_begin(draft, *name_of(first->node) != '\0' ? name_of(first->node) : number,
                   &first->transform);
    for (const Visit *visit = first; visit < end; visit++) {
        if (!read_mass(document, visit->node->json, &draft->part) ||
            !tr_gltf_add_mesh(document, visit->node->json, &visit->transform, draft)) {
            return fail_in_node(document, first->node);
        }
    }
    return tr_draft_finish(draft, first->is_placed, first->joint);
}

bool tr_gltf_add_scene(Document *document) {
    Walk walk = {.document = document};
    Draft draft = {.reading = document->reading};
    bool is_added = walk_scene(&walk);
    const Visit *visits = walk.visits.items;
    for (size_t first = 0, end = 1; is_added && first < walk.visits.count; first = end++) {
        while (end < walk.visits.count && visits[end].is_helper) {
            end++;
        }
        is_added = add_part(document, visits + first, visits + end, &draft);
    }
    tr_draft_release(&draft);
    free(walk.waiting.items);
    free(walk.visits.items);
    return is_added;
}
