/* Applies morph targets and skins as they are at time 0, which is where a viewer draws a mesh. */
#include "level/gltf/gltf.h"

static bool read_weights(Document *document, const cJSON *mesh, Instance *instance) {
    const Node *node = instance->node;
    if (node->weights_sampler != NULL) {
        return tr_gltf_first_key(document, node->weights_sampler, &instance->weights,
                                 &instance->is_deformed);
    }
    const cJSON *weights =
        member(member(node->json, "weights") != NULL ? node->json : mesh, "weights");
    const cJSON *item = NULL;
    cJSON_ArrayForEach(item, weights) {
        const double weight = cJSON_GetNumberValue(item);
        if (!(isfinite(weight) || FAIL(document->error, "a morph weight is not a finite number")) ||
            !tr_gltf_count_unpacked(document, sizeof weight) ||
            !tr_list_append(&instance->weights, &weight, 1, sizeof weight, document->error)) {
            return false;
        }
    }
    return true;
}

static bool add_joint(Document *document, Skin *skin, const Node *node, const Elements *matrices) {
    if (node == NULL || !node->is_visited) {
        return FAIL(document->error, "a joint of its skin is out of range, or not in the scene");
    }
    Transform inverse_bind = identity_transform();
    for (size_t i = 0; i < 12 && matrices->bytes != NULL; i++) {
        inverse_bind.rows[i % 3][i / 3] =
            tr_element_number(matrices, skin->joints.count, i / 3 * 4 + i % 3);
    }
    const Joint joint = {transform_mul(&node->world, &inverse_bind), node->moved_by, NULL};
    return tr_gltf_count_unpacked(document, sizeof joint) &&
           tr_list_append(&skin->joints, &joint, 1, sizeof joint, document->error);
}

static bool pose_joints(Document *document, Skin *skin) {
    const cJSON *joints = member(skin->json, "joints");
    Elements matrices = {0};
    if (member(skin->json, "inverseBindMatrices") != NULL &&
        !tr_gltf_accessor(document, skin->json, "inverseBindMatrices", &matrices)) {
        return false;
    }
    if (matrices.bytes != NULL &&
        (matrices.width != 16 || matrices.count < (size_t)cJSON_GetArraySize(joints))) {
        return FAIL(document->error,
                    "its skin does not have an inverse bind matrix for each joint");
    }
    const cJSON *index = NULL;
    cJSON_ArrayForEach(index, joints) {
        if (!add_joint(document, skin, row_at(&document->nodes, count_of(index)), &matrices)) {
            return false;
        }
    }
    return skin->joints.count > 0 || FAIL(document->error, "its skin has no joints");
}

bool tr_gltf_pose_instance(Document *document, const cJSON *mesh, Instance *instance) {
    instance->skin = row_in(&document->skins, instance->node->json, "skin");
    if (instance->skin == NULL && member(instance->node->json, "skin") != NULL) {
        return FAIL(document->error, "its skin index is out of range");
    }
    return read_weights(document, mesh, instance) &&
           (instance->skin == NULL || instance->skin->joints.count > 0 ||
            pose_joints(document, instance->skin));
}

static bool add_target(Document *document, const cJSON *target, double weight, TreadVec3 *vertices,
                       size_t count) {
    /* A target that moves no vertex has no positions, or an accessor with no data. */
    const cJSON *accessor = json_in(&document->accessors, target, "POSITION");
    if (weight == 0 || member(target, "POSITION") == NULL ||
        (accessor != NULL && member(accessor, "bufferView") == NULL &&
         member(accessor, "sparse") == NULL)) {
        return true;
    }
    Elements offsets;
    if (!tr_gltf_accessor(document, target, "POSITION", &offsets) ||
        !tr_gltf_count_unpacked(document, count)) {
        return false;
    }
    if (offsets.width != 3 || offsets.count != count) {
        return FAIL(document->error, "a morph target does not have an offset for each vertex");
    }
    for (size_t i = 0; i < count; i++) {
        vertices[i] = tread_add(vertices[i], tread_scale(element_vector(&offsets, i), weight));
    }
    return true;
}

bool tr_gltf_morph(Document *document, const Instance *instance, const cJSON *primitive,
                   TreadVec3 *vertices, size_t count) {
    const double *weights = instance->weights.items;
    size_t index = 0;
    const cJSON *target = NULL;
    cJSON_ArrayForEach(target, member(primitive, "targets")) {
        if (index == instance->weights.count) {
            break;
        }
        if (!add_target(document, target, weights[index++], vertices, count)) {
            return false;
        }
    }
    return true;
}

/* A body is rigid, so a skinned mesh follows only the animation that all its joints share. */
static void follow_joint(const Document *document, Instance *instance, Joint *joint) {
    if (joint->last_user == instance->node) {
        return;
    }
    joint->last_user = instance->node;
    if (instance->is_skinned && instance->moved_by != joint->moved_by) {
        instance->is_deformed = true;
        instance->moved_by = tr_common_node(document->load->level->animated_nodes.items,
                                            instance->moved_by, joint->moved_by);
    } else {
        instance->moved_by = joint->moved_by;
    }
    instance->is_skinned = true;
}

/* The weights are normalised, because quantized weights do not add up to exactly 1. A vertex with
 * no weight follows the first joint. */
static bool skin_vertex(const Document *document, Instance *instance, const Elements *sets,
                        size_t set_count, size_t index, TreadVec3 *vertex) {
    Joint *joints = instance->skin->joints.items;
    TreadVec3 sum = {0, 0, 0};
    double total = 0;
    for (size_t k = 0; k < 4 * set_count; k++) {
        const double joint = tr_element_number(&sets[k / 4 * 2], index, k % 4);
        const double weight = tr_element_number(&sets[k / 4 * 2 + 1], index, k % 4);
        if (weight == 0) {
            continue;
        }
        if (!(joint >= 0 && joint < (double)instance->skin->joints.count)) {
            return FAIL(document->error, "joint %.0f of its skin is out of range", joint);
        }
        follow_joint(document, instance, &joints[(size_t)joint]);
        sum = tread_add(
            sum, tread_scale(transform_point(&joints[(size_t)joint].transform, *vertex), weight));
        total += weight;
    }
    *vertex =
        total != 0 ? tread_scale(sum, 1 / total) : transform_point(&joints->transform, *vertex);
    return true;
}

bool tr_gltf_skin(Document *document, Instance *instance, const Elements *sets, size_t set_count,
                  TreadVec3 *vertices, size_t count) {
    for (size_t i = 0; i < 2 * set_count; i++) {
        if (sets[i].width != 4 || sets[i].count < count) {
            return FAIL(document->error,
                        "it does not have four joints and weights for each vertex");
        }
    }
    bool is_skinned = true;
    for (size_t i = 0; i < count && is_skinned; i++) {
        is_skinned = skin_vertex(document, instance, sets, set_count, i, &vertices[i]);
    }
    return is_skinned;
}
