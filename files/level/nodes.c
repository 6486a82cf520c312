/* From Assimp's tree of nodes to a level's parts. Transforms are joined in doubles, and each part
 * keeps its corners relative to a point near them, so a level far from the origin loses nothing. */
#include "level/colors.h"
#include "level/source.h"

#include <assimp/scene.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

/* A part's corners are kept relative to its node. If that is farther from them than this, in
 * metres, a point on a grid of this size takes its place. */
#define ORIGIN_GRID 256.0

/* A node that has yet to be visited. */
typedef struct Visit {
    const struct aiNode *node;
    Transform parent;
    bool is_left_out;
    size_t joint;    /* the nearest animated node above it... */
    Transform mount; /* ...and the nodes between that and this */
} Visit;

typedef struct Walk {
    const struct aiScene *scene;
    const Source *source;
    TreadLevel *level;
    TreadError *error;
    Palette *palette; /* NULL if colours are not wanted */
    List visits, corners, colors;
    size_t nodes, triangles, kept_triangles;
} Walk;

static TreadVec3 apply(const Transform *transform, struct aiVector3D p) {
    double result[3];
    for (int i = 0; i < 3; i++) {
        const double *row = transform->rows[i];
        result[i] = row[0] * p.x + row[1] * p.y + row[2] * p.z + row[3];
    }
    return (TreadVec3){result[0], result[1], result[2]};
}

static bool mirrors(const Transform *transform) {
    const double(*m)[4] = transform->rows;
    return m[0][0] * (m[1][1] * m[2][2] - m[1][2] * m[2][1]) -
               m[0][1] * (m[1][0] * m[2][2] - m[1][2] * m[2][0]) +
               m[0][2] * (m[1][0] * m[2][1] - m[1][1] * m[2][0]) <
           0;
}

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

/* An FBX file states its unit, in centimetres, and its axes. Assimp applies neither. */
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

static bool root_transform(const Walk *walk, const TreadLevelOptions *options, Transform *root) {
    const double s = options->scale;
    const TreadVec3 origin = walk->source->origin;
    const Transform upright = {{{s, 0, 0, 0}, {0, s, 0, 0}, {0, 0, s, 0}}};
    const Transform turned = {{{s, 0, 0, 0}, {0, 0, s, 0}, {0, -s, 0, 0}}};
    const Transform shift = {{{1, 0, 0, origin.x}, {0, 1, 0, origin.y}, {0, 0, 1, origin.z}}};
    Transform own;
    if (!stated_transform(walk->scene, &own, walk->error)) {
        return false;
    }
    own = joined(&own, &shift);
    *root = joined(options->z_is_up ? &turned : &upright, &own);
    return true;
}

static double near_on_grid(double x) { return round(x / ORIGIN_GRID) * ORIGIN_GRID; }

static bool add_face(Walk *walk, const struct aiMesh *mesh, const struct aiFace *face,
                     const Transform *transform, TreadPart *part) {
    const bool is_mirrored = mirrors(transform);
    for (unsigned k = 0; k < 3; k++) {
        const TreadVec3 p =
            apply(transform, mesh->mVertices[face->mIndices[is_mirrored ? 2 - k : k]]);
        if (walk->corners.count == 0 && tread_length(tread_sub(p, part->position)) > ORIGIN_GRID) {
            part->position = (TreadVec3){near_on_grid(p.x), near_on_grid(p.y), near_on_grid(p.z)};
        }
        const float corner[3] = {(float)(p.x - part->position.x), (float)(p.y - part->position.y),
                                 (float)(p.z - part->position.z)};
        if (!tr_list_append(&walk->corners, corner, 3, sizeof(float), walk->error)) {
            return false;
        }
    }
    part->triangle_count++;
    const uint32_t color = walk->palette != NULL ? tr_face_color(walk->palette, mesh, face) : 0;
    return walk->palette == NULL ||
           tr_list_append(&walk->colors, &color, 1, sizeof color, walk->error);
}

static bool read_triangles(Walk *walk, const struct aiNode *node, const Transform *transform,
                           TreadPart *part) {
    walk->corners.count = 0;
    walk->colors.count = 0;
    for (unsigned m = 0; m < node->mNumMeshes; m++) {
        const struct aiMesh *mesh = walk->scene->mMeshes[node->mMeshes[m]];
        for (const struct aiFace *face = mesh->mFaces; face < mesh->mFaces + mesh->mNumFaces;
             face++) {
            if (face->mNumIndices == 3 && !add_face(walk, mesh, face, transform, part)) {
                return false;
            }
        }
    }
    part->corners = walk->corners.items;
    part->colors = walk->colors.items;
    return true;
}

/* The middle of the bottom of a part's bounds. */
static TreadVec3 foot_of(const TreadPart *part) {
    TreadVec3 low = tread_part_corner(part, 0);
    TreadVec3 high = low;
    for (size_t i = 1; i < 3 * (size_t)part->triangle_count; i++) {
        const TreadVec3 p = tread_part_corner(part, i);
        low = (TreadVec3){fmin(low.x, p.x), fmin(low.y, p.y), fmin(low.z, p.z)};
        high = (TreadVec3){fmax(high.x, p.x), 0, fmax(high.z, p.z)};
    }
    return (TreadVec3){(low.x + high.x) / 2, low.y, (low.z + high.z) / 2};
}

/* A marker's position matters: it is the node's, or its foot if the node has none of its own. */
static void place_marker(Walk *walk, const struct aiNode *node, TreadVec3 node_position,
                         TreadPart *part) {
    const struct aiMatrix4x4 *own = &node->mTransformation;
    const bool is_placed = own->a4 != 0 || own->b4 != 0 || own->c4 != 0;
    const TreadVec3 position = is_placed ? node_position : foot_of(part);
    float *corners = walk->corners.items;
    for (size_t i = 0; i < 3 * (size_t)part->triangle_count; i++) {
        const TreadVec3 p = tread_part_corner(part, i);
        corners[3 * i] = (float)(p.x - position.x);
        corners[3 * i + 1] = (float)(p.y - position.y);
        corners[3 * i + 2] = (float)(p.z - position.z);
    }
    part->position = position;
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

static bool add_part(Walk *walk, const Visit *visit, const Transform *transform) {
    const TreadVec3 node_position = apply(transform, (struct aiVector3D){0, 0, 0});
    TreadPart part = {.name = name_of(walk, visit->node), .position = node_position};
    const List *masses = &walk->source->masses;
    part.role = tread_name_role(part.name);
    part.mass = walk->nodes <= masses->count ? ((const double *)masses->items)[walk->nodes - 1] : 0;
    if (!read_triangles(walk, visit->node, transform, &part)) {
        return false;
    }
    const bool is_marker = part.role == TREAD_ROLE_SPAWN || part.role == TREAD_ROLE_ROUTE;
    if (is_marker && part.triangle_count > 0) {
        place_marker(walk, visit->node, node_position, &part);
    }
    walk->triangles += part.triangle_count;
    if (visit->is_left_out || (part.triangle_count == 0 && tread_role_is_solid(part.role))) {
        return true;
    }
    walk->kept_triangles += part.triangle_count;
    return tread_level_add(walk->level, &part, walk->error) &&
           (visit->joint == NO_JOINT || tr_level_hang_part(walk->level, visit->joint, walk->error));
}

/* An animated node stands as it does at time 0, whatever its own transform says. */
static bool take_joint(Walk *walk, Visit *visit, Transform *own) {
    const List *joints = &walk->source->joints;
    Joint *joint = walk->nodes < joints->count ? ((Joint **)joints->items)[walk->nodes] : NULL;
    walk->nodes++;
    if (joint == NULL) {
        visit->mount = joined(&visit->mount, own);
        return true;
    }
    *own = tr_joint_transform(joint, 0);
    joint->parent = visit->joint;
    joint->mount = visit->mount;
    visit->mount = no_transform();
    return tr_level_add_joint(walk->level, joint, &visit->joint, walk->error);
}

static bool visit_node(Walk *walk, Visit visit) {
    const struct aiMatrix4x4 *m = &visit.node->mTransformation;
    Transform own = {
        {{m->a1, m->a2, m->a3, m->a4}, {m->b1, m->b2, m->b3, m->b4}, {m->c1, m->c2, m->c3, m->c4}}};
    if (!take_joint(walk, &visit, &own)) {
        return false;
    }
    const Transform transform = joined(&visit.parent, &own);
    visit.is_left_out |= tread_name_role(name_of(walk, visit.node)) == TREAD_ROLE_LEFT_OUT;
    for (unsigned i = visit.node->mNumChildren; i > 0; i--) {
        const Visit child = {visit.node->mChildren[i - 1], transform, visit.is_left_out,
                             visit.joint, visit.mount};
        if (!tr_list_append(&walk->visits, &child, 1, sizeof child, walk->error)) {
            return false;
        }
    }
    return add_part(walk, &visit, &transform);
}

bool tr_add_nodes(const struct aiScene *scene, const Source *source,
                  const TreadLevelOptions *options, TreadLevel *level, TreadError *error) {
    Walk walk = {.scene = scene, .source = source, .level = level, .error = error};
    walk.palette = options->with_colors ? tr_palette_create(scene, source->path) : NULL;
    Visit root = {.node = scene->mRootNode, .joint = NO_JOINT};
    bool is_read = root_transform(&walk, options, &root.parent);
    root.mount = root.parent;
    is_read = is_read && visit_node(&walk, root);
    while (is_read && walk.visits.count > 0) {
        is_read = visit_node(&walk, ((const Visit *)walk.visits.items)[--walk.visits.count]);
    }
    free(walk.visits.items);
    free(walk.corners.items);
    free(walk.colors.items);
    tr_palette_destroy(walk.palette);
    if (is_read && source->joints.count > 0 && walk.nodes != source->node_count) {
        return FAIL(error, "its animations cannot be matched to its nodes");
    }
    if (is_read && walk.triangles < source->triangles) {
        return FAIL(error,
                    "only %zu of its %zu triangles can be read: the rest are missing, or have an "
                    "index out of range",
                    walk.triangles, source->triangles);
    }
    return is_read && (walk.kept_triangles > 0 || FAIL(error, "it has no triangles"));
}
