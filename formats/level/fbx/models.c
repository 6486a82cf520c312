/* Gathers Assimp's tree of nodes into the file's models. */
#include "level/fbx/fbx.h"

#include <stdlib.h>

#define LINK_MARK "_$AssimpFbx$_"

Link tr_fbx_link_named(const char *name) {
    static const char *const names[LINK_COUNT] = {"Translation",
                                                  "RotationOffset",
                                                  "RotationPivot",
                                                  "PreRotation",
                                                  "Rotation",
                                                  "PostRotation",
                                                  "RotationPivotInverse",
                                                  "ScalingOffset",
                                                  "ScalingPivot",
                                                  "Scaling",
                                                  "ScalingPivotInverse",
                                                  "",
                                                  "GeometricTranslation",
                                                  "GeometricRotation",
                                                  "GeometricScaling"};
    const char *mark = strstr(name, LINK_MARK);
    Link link = 0;
    while (link < LINK_COUNT &&
           strcmp(mark != NULL ? mark + strlen(LINK_MARK) : "", names[link]) != 0) {
        link++;
    }
    return link;
}

/* Returns NULL for the root, which is no model. */
static Model *find_or_add_model(Fbx *fbx, const struct aiNode *node) {
    const FbxObject *object = tr_fbx_object(&fbx->survey, node->mName.data, FBX_MODEL);
    if (object == NULL) {
        return NULL;
    }
    Model **model = &fbx->models_by_object[object - fbx->survey.objects];
    if (*model == NULL) {
        const Model *parent = object->parent != NULL
                                  ? fbx->models_by_object[object->parent - fbx->survey.objects]
                                  : NULL;
        *model = &fbx->models[fbx->model_count++];
        **model = (Model){.object = object,
                          .parent = parent,
                          .depth = parent != NULL ? parent->depth + 1 : 0,
                          .is_left_out = (parent != NULL && parent->is_left_out) ||
                                         tread_name_role(object->name) == TREAD_ROLE_LEFT_OUT};
    }
    return *model;
}

static bool visit_node(Fbx *fbx, const struct aiNode *node, List *stack) {
    Model *model = find_or_add_model(fbx, node);
    const Link link = tr_fbx_link_named(node->mName.data);
    if (model != NULL && link < LINK_COUNT) {
        model->links[link] = node;
    }
    bool is_visited = model != NULL || node->mParent == NULL ||
                      FAIL(fbx->load->error, "it is broken: the record of a node is malformed");
    for (unsigned i = node->mNumChildren; i > 0 && is_visited; i--) {
        is_visited =
            tr_list_append(stack, &node->mChildren[i - 1], 1, sizeof(void *), fbx->load->error);
    }
    return is_visited;
}

/* Assimp silently drops a mesh that it cannot read, so the corners are counted against the
 * file's. */
static bool check_model(const Fbx *fbx, const Model *model, uint64_t *triangles) {
    const struct aiNode *node = model->links[LINK_MODEL];
    uint64_t corners = 0;
    for (unsigned m = 0; node != NULL && m < node->mNumMeshes; m++) {
        const struct aiMesh *mesh = fbx->scene->mMeshes[node->mMeshes[m]];
        for (unsigned f = 0; f < mesh->mNumFaces; f++) {
            const unsigned count = mesh->mFaces[f].mNumIndices;
            corners += count;
            *triangles += count > 2 ? count - 2 : 0;
        }
    }
    if (node == NULL || corners < model->object->corners) {
        return FAIL(fbx->load->error,
                    "the mesh of '%.100s' cannot be read: it has an index out of range, or is "
                    "otherwise broken",
                    model->object->name);
    }
    return tr_check_counts(*triangles, 0, 0, fbx->load->error) &&
           (!model->object->has_other_parts ||
            tr_warn(fbx->load,
                    "'%.100s' has NURBS, patches or lines, which are left out: convert them to "
                    "polygons",
                    model->object->name));
}

/* The triangles are counted before any is copied. */
static bool check_models(const Fbx *fbx) {
    uint64_t triangles = 0;
    bool is_valid = true;
    for (size_t i = 0; i < fbx->survey.count && is_valid; i++) {
        const FbxObject *object = &fbx->survey.objects[i];
        const Model *model = fbx->models_by_object[i];
        if (model != NULL) {
            is_valid = model->is_left_out || check_model(fbx, model, &triangles);
        } else if (object->kind == FBX_MODEL && object->corners > 0) {
            is_valid = tr_warn(fbx->load, "'%.100s' is not in the file's scene, and is left out",
                               object->name);
        }
    }
    return is_valid;
}

bool tr_fbx_list_models(Fbx *fbx) {
    size_t count = 1;
    for (size_t i = 0; i < fbx->survey.count; i++) {
        count += fbx->survey.objects[i].kind == FBX_MODEL;
    }
    fbx->models = calloc(count, sizeof(Model));
    fbx->models_by_object = calloc(fbx->survey.count + 1, sizeof(void *));
    List stack = {0};
    bool is_listed = ((fbx->models != NULL && fbx->models_by_object != NULL) ||
                      FAIL(fbx->load->error, NO_MEMORY)) &&
                     visit_node(fbx, fbx->scene->mRootNode, &stack);
    while (is_listed && stack.count > 0) {
        is_listed = visit_node(fbx, ((const struct aiNode **)stack.items)[--stack.count], &stack);
    }
    free(stack.items);
    return is_listed && check_models(fbx);
}
