/* Poses each model at time 0, and gives the level its animated nodes. Transforms are multiplied in
 * doubles. */
#include "level/fbx/fbx.h"

#include <math.h>

#define IGNORES_PARENT_SCALE 2 /* The InheritType of Maya's "segment scale compensate". */
#define SCALE_ROUNDING 1e-4

static double metadata_number(const struct aiMetadata *data, const char *key, double otherwise) {
    for (unsigned i = 0; data != NULL && i < data->mNumProperties; i++) {
        const struct aiMetadataEntry *entry = &data->mValues[i];
        if (strcmp(data->mKeys[i].data, key) != 0) {
            continue;
        }
        if (entry->mType == AI_INT32) {
            return *(const int32_t *)entry->mData;
        }
        if (entry->mType == AI_FLOAT) {
            return *(const float *)entry->mData;
        }
        if (entry->mType == AI_DOUBLE) {
            return *(const double *)entry->mData;
        }
    }
    return otherwise;
}

/* An FBX file states its unit, in centimetres, and its axes. Assimp 5.2 applies neither. A later
 * Assimp may put them in the root node, whose transform is therefore ignored. */
static bool metadata_transform(const struct aiScene *scene, Transform *transform,
                               TreadError *error) {
    static const char *const keys[3][2] = {
        {"CoordAxis", "CoordAxisSign"}, {"UpAxis", "UpAxisSign"}, {"FrontAxis", "FrontAxisSign"}};
    const double unit = metadata_number(scene->mMetaData, "UnitScaleFactor", 100) / 100;
    unsigned used = 0;
    *transform = (Transform){0};
    for (int i = 0; i < 3; i++) {
        const double axis = metadata_number(scene->mMetaData, keys[i][0], i);
        if (axis >= 0 && axis <= 2) {
            transform->rows[i][(int)axis] =
                metadata_number(scene->mMetaData, keys[i][1], 1) < 0 ? -unit : unit;
            used |= 1U << (unsigned)axis;
        }
    }
    return (used == 7 && unit > 0) ||
           FAIL(error, "its UnitScaleFactor, UpAxis, FrontAxis or CoordAxis makes no sense");
}

static AnimatedNode *motion_of(const Model *model, Link link) {
    if (model->moves_whole) {
        return link == LINK_MODEL ? model->motions[0] : NULL;
    }
    for (TrackPath path = 0; path < PATH_COUNT; path++) {
        if (link == link_of(path)) {
            return model->motions[path];
        }
    }
    return NULL;
}

static bool is_moving(const AnimatedNode *motion) {
    bool varies = false;
    for (TrackPath path = 0; path < PATH_COUNT; path++) {
        varies |= tr_track_varies(&motion->tracks[path], path);
    }
    return varies;
}

/* Multiplies the model's transforms, and `local`, by one link. An animated link takes its
 * animation's pose at time 0, whatever its own transform says. */
static bool apply_link(const Fbx *fbx, Model *model, Link link, Transform *local) {
    AnimatedNode *motion = motion_of(model, link);
    if (motion == NULL && (model->moves_whole || model->links[link] == NULL)) {
        return true;
    }
    const Transform factor =
        motion != NULL ? tr_node_transform(motion, 0) : link_transform(model, link);
    *local = transform_mul(local, &factor);
    model->transform = transform_mul(&model->transform, &factor);
    if (motion == NULL || !is_moving(motion)) {
        model->static_transform = transform_mul(&model->static_transform, &factor);
        return true;
    }
    motion->parent = model->animated_node;
    motion->static_transform = model->static_transform;
    model->static_transform = identity_transform();
    return tr_level_add_node(fbx->load->level, motion, &model->animated_node, fbx->load->error);
}

static bool is_scaled(const Transform *transform) {
    bool differs = false;
    for (int k = 0; k < 3; k++) {
        differs |= fabs(tread_length(column_of(transform, k)) - 1) > SCALE_ROUNDING;
    }
    return differs;
}

static bool check_inheritance(const Fbx *fbx, const Model *model) {
    return model->is_left_out || model->parent == NULL || !model->parent->is_scaled ||
           metadata_number(model->links[LINK_MODEL]->mMetaData, "InheritType", 0) !=
               IGNORES_PARENT_SCALE ||
           tr_warn(fbx->load,
                   "'%.100s' takes its parent's scale, although it is set not to: apply the "
                   "parent's scale",
                   model->object->name);
}

bool tr_fbx_pose_models(Fbx *fbx) {
    Transform root;
    if (!metadata_transform(fbx->scene, &root, fbx->load->error)) {
        return false;
    }
    root = transform_mul(&fbx->load->root, &root);
    for (Model *model = fbx->models; model < fbx->models + fbx->model_count; model++) {
        const Model *parent = model->parent;
        model->transform = parent != NULL ? parent->transform : root;
        model->static_transform = parent != NULL ? parent->static_transform : root;
        model->animated_node = parent != NULL ? parent->animated_node : NO_ANIMATED_NODE;
        Transform local = identity_transform();
        for (Link link = 0; link <= LINK_MODEL; link++) {
            if (!apply_link(fbx, model, link, &local)) {
                return false;
            }
        }
        model->has_position = has_translation(&local);
        model->is_scaled = is_scaled(&local);
        if (!check_inheritance(fbx, model)) {
            return false;
        }
    }
    return true;
}
