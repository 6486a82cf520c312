#include "level/fbx/connections.h"

#include <stdlib.h>

static int compare_ids(const void *a, const void *b) {
    const uint64_t first = ((const FbxObject *)a)->id;
    const uint64_t second = ((const FbxObject *)b)->id;
    return (first > second) - (first < second);
}

static FbxObject *find_object(const FbxSurvey *survey, uint64_t id) {
    return bsearch(&(FbxObject){.id = id}, survey->objects, survey->count, sizeof(FbxObject),
                   compare_ids);
}

/* Assimp would copy a model with two parents, and never end if the model were its own ancestor. */
static bool place_models(const FbxSurvey *survey, const List *connections, TreadError *error) {
    for (size_t i = 0; i < connections->count; i++) {
        const Connection *connection = (const Connection *)connections->items + i;
        FbxObject *model = find_object(survey, connection->child);
        FbxObject *parent = find_object(survey, connection->parent);
        if (model == NULL || model->kind != FBX_MODEL || connection->property.size > 0 ||
            !(connection->parent == 0 || (parent != NULL && parent->kind == FBX_MODEL))) {
            continue;
        }
        if (model->is_placed) {
            return FAIL(error, "'%.100s' has two parents", model->name);
        }
        model->is_placed = true;
        model->parent = parent;
    }
    return true;
}

static bool check_models(const FbxSurvey *survey, TreadError *error) {
    for (const FbxObject *model = survey->objects; model < survey->objects + survey->count;
         model++) {
        if (model->kind == FBX_MODEL && model->is_broken) {
            return FAIL(error,
                        "'%.100s' has a broken animation, or a skin with an index out of range or "
                        "a broken bone",
                        model->name);
        }
        size_t depth = 0;
        for (const FbxObject *above = model->parent; above != NULL; above = above->parent) {
            if (++depth == MAX_FBX_NODE_DEPTH) {
                return FAIL(
                    error,
                    "'%.100s' is its own ancestor, or is beyond the depth limit of 1,000 nodes",
                    model->name);
            }
        }
    }
    return true;
}

/* A channel takes its weight from its first animation. Assimp leaks the memory of such an
 * animation, so the connection is spoilt to hide it. */
static void key_channel(FbxObject *channel, const FbxObject *curve_node, Span property) {
    if (!span_is(property, "DeformPercent")) {
        return;
    }
    hide(property);
    if (curve_node->is_keyed && !channel->is_keyed) {
        channel->is_keyed = true;
        channel->percent = curve_node->percent;
    }
    channel->varies |= curve_node->varies;
}

static void gather_animation(FbxObject *child, FbxObject *parent, Span property) {
    const bool is_transform =
        property.size > strlen("Lcl ") && memcmp(property.start, "Lcl ", strlen("Lcl ")) == 0;
    if (parent->kind == FBX_TAKE) {
        child->is_layered = parent->children++ > 0;
    } else if (parent->kind == FBX_LAYER) {
        child->is_layered = parent->is_layered;
    } else if (parent->kind == FBX_CURVE_NODE) {
        parent->is_broken |=
            !span_is(property, "d|X") && !span_is(property, "d|Y") && !span_is(property, "d|Z");
        parent->is_wild |= child->is_wild;
        parent->is_keyed = true;
        parent->percent = child->percent;
        parent->varies |= child->varies;
        parent->is_curved |= child->varies && child->is_curved;
    } else if (parent->kind == FBX_CHANNEL) {
        key_channel(parent, child, property);
    } else if (is_transform) {
        parent->is_broken |=
            child->is_broken || (child->is_wild && span_is(property, "Lcl Rotation"));
        parent->is_moved |= child->varies;
        parent->is_curved |= child->is_curved;
        parent->is_layered |= child->is_layered && child->is_keyed;
    }
}

static void gather_geometry(FbxObject *child, FbxObject *parent, Span property) {
    (void)property;
    if (child->kind == FBX_SHAPE) {
        child->parent = parent;
        parent->children++;
        parent->shapes += parent->percent != 0;
    } else if (child->kind == FBX_CLUSTER) {
        parent->is_broken |= child->is_broken;
        parent->vertices = child->vertices > parent->vertices ? child->vertices : parent->vertices;
    } else if (child->kind == FBX_SKIN) {
        parent->is_broken |= child->is_broken || child->vertices > parent->vertices;
    } else {
        parent->is_broken |= child->is_broken;
        parent->shapes += child->shapes;
        parent->varies |= child->varies;
        parent->corners += child->corners;
        parent->has_other_parts |= child->kind == FBX_OTHER_GEOMETRY;
    }
}

static void gather_bone(FbxObject *bone, FbxObject *cluster, Span property) {
    (void)property;
    cluster->is_broken |= cluster->bone != NULL && cluster->bone != bone;
    cluster->bone = bone;
}

/* Passes what is known of each object along its connections, until it reaches the models. */
static void gather(const FbxSurvey *survey, const List *connections) {
    static const struct {
        FbxKind child, parent;
        void (*pass)(FbxObject *child, FbxObject *parent, Span property);
    } steps[] = {{FBX_LAYER, FBX_TAKE, gather_animation},
                 {FBX_CURVE_NODE, FBX_LAYER, gather_animation},
                 {FBX_CURVE, FBX_CURVE_NODE, gather_animation},
                 {FBX_CURVE_NODE, FBX_CHANNEL, gather_animation},
                 {FBX_CURVE_NODE, FBX_MODEL, gather_animation},
                 {FBX_SHAPE, FBX_CHANNEL, gather_geometry},
                 {FBX_CHANNEL, FBX_BLEND_SHAPE, gather_geometry},
                 {FBX_BLEND_SHAPE, FBX_MESH, gather_geometry},
                 {FBX_MODEL, FBX_CLUSTER, gather_bone},
                 {FBX_CLUSTER, FBX_SKIN, gather_geometry},
                 {FBX_SKIN, FBX_MESH, gather_geometry},
                 {FBX_MESH, FBX_MODEL, gather_geometry},
                 {FBX_OTHER_GEOMETRY, FBX_MODEL, gather_geometry}};
    const Connection *first = connections->items;
    for (size_t s = 0; s < sizeof steps / sizeof *steps; s++) {
        for (size_t i = 0; i < connections->count; i++) {
            FbxObject *child = find_object(survey, first[i].child);
            FbxObject *parent = child != NULL && child->kind == steps[s].child
                                    ? find_object(survey, first[i].parent)
                                    : NULL;
            if (parent != NULL && parent->kind == steps[s].parent) {
                steps[s].pass(child, parent, first[i].property);
            }
        }
    }
}

static int compare_bindings(const void *a, const void *b) {
    return memcmp(a, b, 2 * sizeof(uint64_t));
}

/* Assimp frees a bone twice if a skin has two clusters for it. */
static bool check_bones(const FbxSurvey *survey, const List *connections, TreadError *error) {
    List bindings = {0}; /* The ids of a skin and of a bone, for each cluster. */
    bool is_valid = true;
    for (size_t i = 0; i < connections->count && is_valid; i++) {
        const Connection *connection = (const Connection *)connections->items + i;
        const FbxObject *cluster = find_object(survey, connection->child);
        is_valid = cluster == NULL || cluster->bone == NULL ||
                   tr_list_append(&bindings, (uint64_t[]){connection->parent, cluster->bone->id}, 1,
                                  2 * sizeof(uint64_t), error);
    }
    const uint64_t *ids = bindings.items;
    if (bindings.count > 0) {
        qsort(bindings.items, bindings.count, 2 * sizeof(uint64_t), compare_bindings);
    }
    for (size_t i = 1; i < bindings.count && is_valid; i++) {
        is_valid = compare_bindings(ids + 2 * i - 2, ids + 2 * i) != 0 ||
                   FAIL(error, "a skin has the bone '%.100s' twice",
                        find_object(survey, ids[2 * i + 1])->name);
    }
    free(bindings.items);
    return is_valid;
}

bool tr_fbx_connect(const FbxSurvey *survey, const List *connections, TreadError *error) {
    qsort(survey->objects, survey->count, sizeof(FbxObject), compare_ids);
    for (size_t i = 0; i < survey->count; i++) {
        if (survey->objects[i].id == (i > 0 ? survey->objects[i - 1].id : 0)) {
            return FAIL(error, "two objects have the same id, or one has the scene's id of 0");
        }
    }
    gather(survey, connections);
    return place_models(survey, connections, error) && check_models(survey, error) &&
           check_bones(survey, connections, error);
}
