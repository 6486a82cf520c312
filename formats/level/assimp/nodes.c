/* From Assimp's tree of nodes to a level's parts. Transforms are joined in doubles. */
#include "level/assimp/materials.h"
#include "level/part_builder.h"

#include <stdlib.h>

typedef struct Visit {
    const struct aiNode *node;
    Transform transform; /* to the level */
} Visit;

typedef struct Walk {
    const struct aiScene *scene;
    const Source *source;
    TreadError *error;
    Paint *palette; /* NULL if colours are not wanted */
    List waiting, visits;
    uint64_t triangles;
    Draft draft;
} Walk;

static double stated(const struct aiScene *scene, const char *key, double otherwise) {
    const struct aiMetadata *data = scene->mMetaData;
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

/* An FBX file states its unit, in centimetres, and its axes. Assimp 5.2 applies neither. */
static bool stated_transform(const struct aiScene *scene, Transform *transform, TreadError *error) {
    static const char *const keys[3][2] = {
        {"CoordAxis", "CoordAxisSign"}, {"UpAxis", "UpAxisSign"}, {"FrontAxis", "FrontAxisSign"}};
    const double unit = stated(scene, "UnitScaleFactor", 100) / 100;
    unsigned used = 0;
    *transform = (Transform){0};
    for (int i = 0; i < 3; i++) {
        const double axis = stated(scene, keys[i][0], i);
        if (axis >= 0 && axis <= 2) {
            transform->rows[i][(int)axis] = stated(scene, keys[i][1], 1) < 0 ? -unit : unit;
            used |= 1U << (unsigned)axis;
        }
    }
    return (used == 7 && unit > 0) ||
           FAIL(error, "its UnitScaleFactor, UpAxis, FrontAxis or CoordAxis makes no sense");
}

static const char *name_of(const Walk *walk, const struct aiNode *node) {
    const List *names = &walk->source->names;
    if (names->count == 0) {
        return node->mName.data;
    }
    const size_t index = strtoul(node->mName.data, NULL, 10);
    return node->mParent != NULL && index < names->count ? ((const char **)names->items)[index]
                                                         : "";
}

/* No format that comes this way gives its root one. A later Assimp may put the stated one there. */
static Transform own_transform(const struct aiNode *node) {
    if (node->mParent == NULL) {
        return no_transform();
    }
    const struct aiMatrix4x4 *m = &node->mTransformation;
    return (Transform){
        {{m->a1, m->a2, m->a3, m->a4}, {m->b1, m->b2, m->b3, m->b4}, {m->c1, m->c2, m->c3, m->c4}}};
}

static bool push_node(Walk *walk, const struct aiNode *node, const Transform *parent) {
    const Transform own = own_transform(node);
    const Visit visit = {node, joined(parent, &own)};
    return tread_name_role(name_of(walk, node)) == TREAD_ROLE_LEFT_OUT ||
           tr_list_append(&walk->waiting, &visit, 1, sizeof visit, walk->error);
}

static bool push_root(Walk *walk) {
    const TreadVec3 origin = walk->source->origin;
    const Transform shift = {{{1, 0, 0, origin.x}, {0, 1, 0, origin.y}, {0, 0, 1, origin.z}}};
    Transform root;
    if (!stated_transform(walk->scene, &root, walk->error)) {
        return false;
    }
    root = joined(&root, &shift);
    root = joined(&walk->source->reading->root, &root);
    return push_node(walk, walk->scene->mRootNode, &root);
}

static bool meet(Walk *walk, Visit visit) {
    for (unsigned m = 0; m < visit.node->mNumMeshes; m++) {
        walk->triangles += walk->scene->mMeshes[visit.node->mMeshes[m]]->mNumFaces;
    }
    bool is_met = tr_check_counts(walk->triangles, 0, walk->visits.count, walk->error) &&
                  tr_list_append(&walk->visits, &visit, 1, sizeof visit, walk->error);
    for (unsigned i = visit.node->mNumChildren; i > 0 && is_met; i--) {
        is_met = push_node(walk, visit.node->mChildren[i - 1], &visit.transform);
    }
    return is_met;
}

static bool add_face(Walk *walk, const struct aiMesh *mesh, const struct aiFace *face,
                     const Transform *transform) {
    TreadVec3 corners[3];
    for (unsigned k = 0; k < 3; k++) {
        const struct aiVector3D p = mesh->mVertices[face->mIndices[k]];
        corners[k] = tread_vec3(p.x, p.y, p.z);
    }
    return tr_draft_add(&walk->draft, transform, corners,
                        walk->palette != NULL ? tr_face_color(walk->palette, mesh, face) : 0);
}

static bool add_part(Walk *walk, const Visit *visit) {
    const Transform own = own_transform(visit->node);
    bool is_added = true;
    tr_draft_begin(&walk->draft, name_of(walk, visit->node), &visit->transform);
    for (unsigned m = 0; m < visit->node->mNumMeshes && is_added; m++) {
        const struct aiMesh *mesh = walk->scene->mMeshes[visit->node->mMeshes[m]];
        is_added = tr_draft_count(&walk->draft, mesh->mNumFaces);
        for (unsigned f = 0; f < mesh->mNumFaces && is_added; f++) {
            is_added = mesh->mFaces[f].mNumIndices != 3 ||
                       add_face(walk, mesh, &mesh->mFaces[f], &visit->transform);
        }
    }
    return is_added && tr_draft_finish(&walk->draft, moves_origin(&own), NO_JOINT);
}

/* The nodes are listed first, so that their triangles are counted before any is copied. */
bool tr_add_nodes(const struct aiScene *scene, const Source *source) {
    const Reading *reading = source->reading;
    Walk walk = {
        .scene = scene, .source = source, .error = reading->error, .draft.reading = reading};
    walk.palette = reading->with_colors ? tr_palette_create(scene, source) : NULL;
    bool is_read = (walk.palette != NULL || !reading->with_colors || FAIL(walk.error, NO_MEMORY)) &&
                   push_root(&walk);
    while (is_read && walk.waiting.count > 0) {
        is_read = meet(&walk, ((const Visit *)walk.waiting.items)[--walk.waiting.count]);
    }
    for (size_t i = 0; i < walk.visits.count && is_read; i++) {
        is_read = add_part(&walk, (const Visit *)walk.visits.items + i);
    }
    free(walk.waiting.items);
    free(walk.visits.items);
    tr_draft_release(&walk.draft);
    tr_palette_destroy(walk.palette, scene);
    return is_read;
}
