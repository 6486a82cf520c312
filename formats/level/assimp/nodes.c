/* Turns Assimp's tree of nodes into a level's parts. Transforms are multiplied in doubles. */
#include "level/assimp/materials.h"
#include "level/part_builder.h"

#include <stdlib.h>

typedef struct NodeVisit {
    const struct aiNode *node;
    Transform transform; /* The transform from the node's coordinates to the level's. */
} NodeVisit;

typedef struct Traversal {
    const struct aiScene *scene;
    const AssimpInput *input;
    TreadError *error;
    BaseColor *materials; /* The materials' colours, or NULL if colours are not wanted. */
    List stack, visits;
    uint64_t triangles;
    PartBuilder builder;
} Traversal;

static double metadata_number(const struct aiScene *scene, const char *key, double otherwise) {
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
static bool metadata_transform(const struct aiScene *scene, Transform *transform,
                               TreadError *error) {
    static const char *const keys[3][2] = {
        {"CoordAxis", "CoordAxisSign"}, {"UpAxis", "UpAxisSign"}, {"FrontAxis", "FrontAxisSign"}};
    const double unit = metadata_number(scene, "UnitScaleFactor", 100) / 100;
    unsigned used = 0;
    *transform = (Transform){0};
    for (int i = 0; i < 3; i++) {
        const double axis = metadata_number(scene, keys[i][0], i);
        if (axis >= 0 && axis <= 2) {
            transform->rows[i][(int)axis] =
                metadata_number(scene, keys[i][1], 1) < 0 ? -unit : unit;
            used |= 1U << (unsigned)axis;
        }
    }
    return (used == 7 && unit > 0) ||
           FAIL(error, "its UnitScaleFactor, UpAxis, FrontAxis or CoordAxis makes no sense");
}

static const char *name_of(const Traversal *traversal, const struct aiNode *node) {
    const List *names = &traversal->input->names;
    if (names->count == 0) {
        return node->mName.data;
    }
    const size_t index = strtoul(node->mName.data, NULL, 10);
    return node->mParent != NULL && index < names->count ? ((const char **)names->items)[index]
                                                         : "";
}

/* The root's transform is ignored. No format that Assimp reads here has one, but a later Assimp may
 * put the file's unit and axes there, which metadata_transform already applies. */
static Transform local_transform(const struct aiNode *node) {
    if (node->mParent == NULL) {
        return identity_transform();
    }
    const struct aiMatrix4x4 *m = &node->mTransformation;
    return (Transform){
        {{m->a1, m->a2, m->a3, m->a4}, {m->b1, m->b2, m->b3, m->b4}, {m->c1, m->c2, m->c3, m->c4}}};
}

static bool push_node(Traversal *traversal, const struct aiNode *node, const Transform *parent) {
    const Transform local = local_transform(node);
    const NodeVisit visit = {node, transform_mul(parent, &local)};
    return tread_name_role(name_of(traversal, node)) == TREAD_ROLE_LEFT_OUT ||
           tr_list_append(&traversal->stack, &visit, 1, sizeof visit, traversal->error);
}

static bool push_root(Traversal *traversal) {
    const TreadVec3 origin = traversal->input->origin;
    const Transform translation = {{{1, 0, 0, origin.x}, {0, 1, 0, origin.y}, {0, 0, 1, origin.z}}};
    Transform root;
    if (!metadata_transform(traversal->scene, &root, traversal->error)) {
        return false;
    }
    root = transform_mul(&root, &translation);
    root = transform_mul(&traversal->input->load->root, &root);
    return push_node(traversal, traversal->scene->mRootNode, &root);
}

static bool visit_node(Traversal *traversal, NodeVisit visit) {
    for (unsigned m = 0; m < visit.node->mNumMeshes; m++) {
        traversal->triangles += traversal->scene->mMeshes[visit.node->mMeshes[m]]->mNumFaces;
    }
    bool is_visited =
        tr_check_counts(traversal->triangles, 0, traversal->visits.count, traversal->error) &&
        tr_list_append(&traversal->visits, &visit, 1, sizeof visit, traversal->error);
    for (unsigned i = visit.node->mNumChildren; i > 0 && is_visited; i--) {
        is_visited = push_node(traversal, visit.node->mChildren[i - 1], &visit.transform);
    }
    return is_visited;
}

static bool add_face(Traversal *traversal, const struct aiMesh *mesh, const struct aiFace *face,
                     const Transform *transform) {
    TreadVec3 corners[3];
    for (unsigned k = 0; k < 3; k++) {
        const struct aiVector3D p = mesh->mVertices[face->mIndices[k]];
        corners[k] = tread_vec3(p.x, p.y, p.z);
    }
    return tr_part_add_triangle(
        &traversal->builder, transform, corners,
        traversal->materials != NULL ? tr_face_color(traversal->materials, mesh, face) : 0);
}

static bool add_part(Traversal *traversal, const NodeVisit *visit) {
    const Transform local = local_transform(visit->node);
    bool is_added = true;
    tr_part_begin(&traversal->builder, name_of(traversal, visit->node), &visit->transform);
    for (unsigned m = 0; m < visit->node->mNumMeshes && is_added; m++) {
        const struct aiMesh *mesh = traversal->scene->mMeshes[visit->node->mMeshes[m]];
        is_added = tr_part_reserve(&traversal->builder, mesh->mNumFaces);
        for (unsigned f = 0; f < mesh->mNumFaces && is_added; f++) {
            is_added = mesh->mFaces[f].mNumIndices != 3 ||
                       add_face(traversal, mesh, &mesh->mFaces[f], &visit->transform);
        }
    }
    return is_added &&
           tr_part_finish(&traversal->builder, has_translation(&local), NO_ANIMATED_NODE);
}

/* The nodes are listed first, so that their triangles are counted before any triangle is copied. */
bool tr_add_nodes(const struct aiScene *scene, const AssimpInput *input) {
    const LoadContext *load = input->load;
    Traversal traversal = {
        .scene = scene, .input = input, .error = load->error, .builder.load = load};
    traversal.materials = load->with_colors ? tr_materials_create(scene, input) : NULL;
    bool is_read =
        (traversal.materials != NULL || !load->with_colors || FAIL(traversal.error, NO_MEMORY)) &&
        push_root(&traversal);
    while (is_read && traversal.stack.count > 0) {
        is_read = visit_node(&traversal,
                             ((const NodeVisit *)traversal.stack.items)[--traversal.stack.count]);
    }
    for (size_t i = 0; i < traversal.visits.count && is_read; i++) {
        is_read = add_part(&traversal, (const NodeVisit *)traversal.visits.items + i);
    }
    free(traversal.stack.items);
    free(traversal.visits.items);
    tr_part_builder_release(&traversal.builder);
    tr_materials_destroy(traversal.materials, scene);
    return is_read;
}
