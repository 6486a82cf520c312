/* What the parts of the FBX reader share. Assimp parses the file, and Tread poses and cuts it. */
#ifndef TREAD_FORMATS_LEVEL_FBX_FBX_H
#define TREAD_FORMATS_LEVEL_FBX_FBX_H

#include "level/fbx/survey.h"

#include <assimp/scene.h>

/* The factors of a model's transform, from the outermost. If a model has more than a translation, a
 * rotation and a scale, Assimp puts a node above it for each factor, and LINK_MODEL is the
 * identity. Otherwise LINK_MODEL is the whole transform. */
typedef enum Link {
    LINK_TRANSLATION,
    LINK_ROTATION_OFFSET,
    LINK_ROTATION_PIVOT,
    LINK_PRE_ROTATION,
    LINK_ROTATION,
    LINK_POST_ROTATION,
    LINK_ROTATION_PIVOT_INVERSE,
    LINK_SCALING_OFFSET,
    LINK_SCALING_PIVOT,
    LINK_SCALING,
    LINK_SCALING_PIVOT_INVERSE,
    LINK_MODEL,
    /* These move the model's meshes, and not its children. */
    LINK_GEOMETRIC_TRANSLATION,
    LINK_GEOMETRIC_ROTATION,
    LINK_GEOMETRIC_SCALING,
    LINK_COUNT
} Link;

/* A node of the file's scene. */
typedef struct Model {
    const FbxObject *object;
    const struct aiNode *links[LINK_COUNT]; /* NULL stands for the identity. */
    const struct Model *parent;
    size_t depth;
    bool is_left_out;
    const struct aiAnimation *take; /* The animation that the model follows, or NULL. */
    /* The animation of each TrackPath. It is NULL, or has keys in that track alone, unless
     * `moves_whole` is set: then the first has all three tracks and replaces every link. */
    AnimatedNode *motions[PATH_COUNT];
    bool moves_whole;
    /* The rest is the pose at time 0. */
    Transform transform;        /* The transform from the model's coordinates to the level's. */
    size_t animated_node;       /* The nearest animated node among this model and its ancestors. */
    Transform static_transform; /* The product of the static links below `animated_node`. */
    bool has_position;          /* The model has a translation of its own. */
    bool is_scaled;             /* The model has a scale of its own. */
} Model;

typedef struct Fbx {
    const LoadContext *load;
    FbxSurvey survey;
    const struct aiScene *scene;
    Model *models; /* The models, in depth-first order. */
    size_t model_count;
    Model **models_by_object; /* For each object of the survey, its model or NULL. */
} Fbx;

static inline Transform transform_of(const struct aiMatrix4x4 *m) {
    return (Transform){
        {{m->a1, m->a2, m->a3, m->a4}, {m->b1, m->b2, m->b3, m->b4}, {m->c1, m->c2, m->c3, m->c4}}};
}

static inline Transform link_transform(const Model *model, Link link) {
    return model->links[link] != NULL ? transform_of(&model->links[link]->mTransformation)
                                      : identity_transform();
}

/* Returns the link that a track moves, in a model that does not move whole. */
static inline Link link_of(TrackPath path) {
    return (const Link[]){LINK_TRANSLATION, LINK_ROTATION, LINK_SCALING}[path];
}

/* Returns the model that a name from Assimp stands for, or NULL. */
static inline Model *model_named(const Fbx *fbx, const char *name) {
    const FbxObject *object = tr_fbx_object(&fbx->survey, name, FBX_MODEL);
    return object != NULL ? fbx->models_by_object[object - fbx->survey.objects] : NULL;
}

/* Returns the link that a name from Assimp stands for, or LINK_COUNT. */
Link tr_fbx_link_named(const char *name);

/* These are the reader's steps, in order. */
bool tr_fbx_list_models(Fbx *fbx);
bool tr_fbx_choose_takes(Fbx *fbx);
bool tr_fbx_read_animations(Fbx *fbx);
bool tr_fbx_pose_models(Fbx *fbx);
bool tr_fbx_add_parts(const Fbx *fbx);

#endif
