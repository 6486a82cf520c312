#include "level/fbx/deform.h"

#include "level/mesh/vertex.h"

#include <stdlib.h>

/* The sum of a vertex's positions by each of its bones, times their weights. */
typedef struct Blend {
    TreadVec3 sum;
    double weight;
} Blend;

static TreadVec3 point_of(struct aiVector3D p) { return tread_vec3(p.x, p.y, p.z); }

/* Assimp names a target after its channel, or after its shape if the mesh has several materials. */
static const FbxObject *channel_of(const Fbx *fbx, const struct aiMesh *mesh, unsigned target) {
    const char *name = mesh->mAnimMeshes[target]->mName.data;
    const FbxObject *shape = tr_fbx_object(&fbx->survey, name, FBX_SHAPE);
    return shape != NULL ? shape->parent : tr_fbx_object(&fbx->survey, name, FBX_CHANNEL);
}

/* A channel's last target is its full shape. Those before it are in-betweens. */
static void apply_morphs(const Fbx *fbx, const struct aiMesh *mesh, TreadVec3 *points) {
    for (unsigned t = 0; t < mesh->mNumAnimMeshes; t++) {
        const FbxObject *channel = channel_of(fbx, mesh, t);
        if (channel == NULL || channel->percent == 0 ||
            (t + 1 < mesh->mNumAnimMeshes && channel_of(fbx, mesh, t + 1) == channel)) {
            continue;
        }
        const struct aiAnimMesh *target = mesh->mAnimMeshes[t];
        for (unsigned i = 0; i < mesh->mNumVertices && i < target->mNumVertices; i++) {
            const TreadVec3 offset =
                tread_sub(point_of(target->mVertices[i]), point_of(mesh->mVertices[i]));
            points[i] = tread_add(points[i], tread_scale(offset, channel->percent / 100));
        }
    }
}

static Transform geometric_transform(const Model *model) {
    Transform product = identity_transform();
    for (Link link = LINK_GEOMETRIC_TRANSLATION; link < LINK_COUNT; link++) {
        const Transform factor = link_transform(model, link);
        product = transform_mul(&product, &factor);
    }
    return product;
}

static void blend_bone(const Model *joint, const struct aiBone *bone, const Transform *geometric,
                       const List *points, Blend *blends) {
    Transform to_level = transform_of(&bone->mOffsetMatrix);
    to_level = transform_mul(&joint->transform, &to_level);
    to_level = transform_mul(&to_level, geometric);
    for (unsigned i = 0; i < bone->mNumWeights; i++) {
        const struct aiVertexWeight weight = bone->mWeights[i];
        if (weight.mVertexId < points->count) {
            const TreadVec3 point = ((const TreadVec3 *)points->items)[weight.mVertexId];
            Blend *blend = &blends[weight.mVertexId];
            blend->sum = tread_add(blend->sum,
                                   tread_scale(transform_point(&to_level, point), weight.mWeight));
            blend->weight += weight.mWeight;
        }
    }
}

/* A vertex with no weight stays with its model. The result is in the level's coordinates, but
 * mirrored if the model is, so that the faces still wind outward. */
static bool apply_skin(const Fbx *fbx, const Model *model, const struct aiMesh *mesh,
                       PosedMesh *posed) {
    Blend *blends = calloc(posed->points.count + 1, sizeof *blends);
    if (blends == NULL) {
        return FAIL(fbx->load->error, NO_MEMORY);
    }
    const Transform geometric = geometric_transform(model);
    for (unsigned b = 0; b < mesh->mNumBones; b++) {
        const Model *joint = model_named(fbx, mesh->mBones[b]->mName.data);
        if (joint != NULL) {
            blend_bone(joint, mesh->mBones[b], &geometric, &posed->points, blends);
        }
    }
    Transform mirror = identity_transform();
    mirror.rows[0][0] = is_mirroring(&posed->transform) ? -1 : 1;
    TreadVec3 *points = posed->points.items;
    for (size_t i = 0; i < posed->points.count; i++) {
        points[i] = transform_point(&mirror, blends[i].weight != 0
                                                 ? tread_scale(blends[i].sum, 1 / blends[i].weight)
                                                 : transform_point(&posed->transform, points[i]));
    }
    posed->transform = mirror;
    free(blends);
    return true;
}

bool tr_fbx_pose_mesh(const Fbx *fbx, const Model *model, const struct aiMesh *mesh,
                      PosedMesh *posed) {
    TreadError *error = fbx->load->error;
    if (!tr_list_reserve(&posed->points, mesh->mNumVertices, sizeof(TreadVec3), error)) {
        return false;
    }
    TreadVec3 *points = posed->points.items;
    posed->points.count = mesh->mNumVertices;
    for (unsigned i = 0; i < mesh->mNumVertices; i++) {
        points[i] = point_of(mesh->mVertices[i]);
    }
    const Transform geometric = geometric_transform(model);
    posed->transform = transform_mul(&model->transform, &geometric);
    apply_morphs(fbx, mesh, points);
    bool is_valid = mesh->mNumBones == 0 || apply_skin(fbx, model, mesh, posed);
    for (unsigned i = 0; i < mesh->mNumVertices && is_valid; i++) {
        is_valid = tr_check_vertex(points[i], error);
    }
    return is_valid;
}

/* Returns whether a model has weighted shapes that Assimp dropped, or stops between in-betweens. */
static bool lacks_shapes(const Fbx *fbx, const Model *model) {
    const struct aiNode *node = model->links[LINK_MODEL];
    size_t shapes = 0;
    for (unsigned m = 0; m < node->mNumMeshes; m++) {
        const struct aiMesh *mesh = fbx->scene->mMeshes[node->mMeshes[m]];
        for (unsigned t = 0; t < mesh->mNumAnimMeshes; t++) {
            const FbxObject *channel = channel_of(fbx, mesh, t);
            shapes += channel != NULL && channel->percent != 0 &&
                      (channel->children == 1 || channel->percent == 100);
        }
    }
    return shapes < model->object->shapes;
}

bool tr_fbx_find_carrier(const Fbx *fbx, const Model *model, size_t *animated_node) {
    const struct aiNode *node = model->links[LINK_MODEL];
    const Model *first = NULL;
    bool bends = false;
    for (unsigned m = 0; m < node->mNumMeshes; m++) {
        const struct aiMesh *mesh = fbx->scene->mMeshes[node->mMeshes[m]];
        for (unsigned b = 0; b < mesh->mNumBones; b++) {
            const Model *joint = model_named(fbx, mesh->mBones[b]->mName.data);
            if (joint != NULL && mesh->mBones[b]->mNumWeights > 0) {
                first = first != NULL ? first : joint;
                bends |= joint->animated_node != first->animated_node;
            }
        }
    }
    *animated_node = first != NULL && !bends ? first->animated_node : model->animated_node;
    const char *name = model->object->name;
    return (!(bends || model->object->varies) ||
            tr_warn(fbx->load,
                    "the shape of '%.100s' is animated by a skin or by morph targets, but stays as "
                    "it is at time 0",
                    name)) &&
           (!lacks_shapes(fbx, model) ||
            tr_warn(fbx->load,
                    "'%.100s' has morph targets that are left out: in-betweens, or targets "
                    "without normals",
                    name));
}
