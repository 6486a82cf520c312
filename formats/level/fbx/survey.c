#include "level/fbx/survey.h"

#include "level/fbx/values.h"

#include <math.h>
#include <stdlib.h>

#define MODEL_PREFIX "Model::" /* A text file puts an object's class before its name. */
#define INSTANCE_MARK "|Dupli|"
#define MAX_NAME_BYTES 900U /* Assimp adds to a name, and drops one of 1,024 bytes. */

/* The bits of a key's flags for a step and for a spline. */
#define CURVED_KEY_BITS 0xAU

/* Assimp adds a key for each half turn of a rotation, in whole ticks of 1/46,186,158,000 s. */
#define HALF_TURN 180.0
#define MAX_DEGREES_BETWEEN_KEYS 1e7

typedef struct Connection {
    uint64_t child, parent;
    Span property; /* The property of the parent that the child animates, if any. */
} Connection;

typedef struct Scan {
    List objects, connections;
    List times;   /* The times of the last curve. */
    List numbers; /* The last array that was read. */
    Span section; /* The name of the last record at the top level. */
    bool is_in_object;
    uint64_t corners, models;
    TreadError *error;
} Scan;

/* Returns FBX_KIND_COUNT for an object that is of no concern. */
static FbxKind kind_of(const FbxRecord *record) {
    static const char *const names[FBX_KIND_COUNT][2] = {
        [FBX_MODEL] = {"Model", NULL},
        [FBX_MESH] = {"Geometry", "Mesh"},
        [FBX_BLEND_SHAPE] = {"Deformer", "BlendShape"},
        [FBX_CHANNEL] = {"Deformer", "BlendShapeChannel"},
        [FBX_SHAPE] = {"Geometry", "Shape"},
        [FBX_SKIN] = {"Deformer", "Skin"},
        [FBX_CLUSTER] = {"Deformer", "Cluster"},
        [FBX_CURVE_NODE] = {"AnimationCurveNode", NULL},
        [FBX_CURVE] = {"AnimationCurve", NULL},
        [FBX_TAKE] = {"AnimationStack", NULL},
        [FBX_LAYER] = {"AnimationLayer", NULL}};
    for (FbxKind kind = 0; kind < FBX_KIND_COUNT; kind++) {
        if (names[kind][0] != NULL && span_is(record->name, names[kind][0]) &&
            (names[kind][1] == NULL || span_is(record->values[2].bytes, names[kind][1]))) {
            return kind;
        }
    }
    return span_is(record->name, "Geometry") ? FBX_OTHER_GEOMETRY : FBX_KIND_COUNT;
}

static bool add_object(Scan *scan, const FbxRecord *record) {
    const FbxObject object = {.id = tr_fbx_id(record->values[0]),
                              .kind = kind_of(record),
                              .file_name = record->values[1].bytes};
    scan->is_in_object = object.kind != FBX_KIND_COUNT && record->values[0].type != 'S' &&
                         record->values[1].type == 'S';
    scan->times.count = 0;
    scan->models += scan->is_in_object && object.kind == FBX_MODEL;
    return !scan->is_in_object ||
           (tr_check_counts(0, 0, scan->models, scan->error) &&
            tr_list_append(&scan->objects, &object, 1, sizeof object, scan->error));
}

static bool read_array(const Scan *scan, const FbxRecord *record, List *numbers) {
    numbers->count = 0;
    return tr_fbx_read_array(record->values[0], numbers, scan->error);
}

static void read_key_values(const Scan *scan, FbxObject *curve) {
    const double *values = scan->numbers.items;
    const double *times = scan->times.items;
    curve->percent = scan->numbers.count > 0 ? values[0] : 0;
    for (size_t i = 1; i < scan->numbers.count; i++) {
        const double change = fabs(values[i] - values[i - 1]);
        const double ticks = i < scan->times.count ? times[i] - times[i - 1] : HUGE_VAL;
        curve->varies |= change != 0;
        curve->is_wild |= !(change < fmin(fmax(ticks, HALF_TURN - 1), MAX_DEGREES_BETWEEN_KEYS));
    }
}

static bool read_curve_field(Scan *scan, const FbxRecord *record, FbxObject *curve) {
    if (span_is(record->name, "KeyTime")) {
        return read_array(scan, record, &scan->times);
    }
    const bool is_values = span_is(record->name, "KeyValueFloat");
    if (!is_values && !span_is(record->name, "KeyAttrFlags")) {
        return true;
    }
    if (!read_array(scan, record, &scan->numbers)) {
        return false;
    }
    if (is_values) {
        read_key_values(scan, curve);
    }
    for (size_t i = 0; i < scan->numbers.count && !is_values; i++) {
        const double flags = ((const double *)scan->numbers.items)[i];
        curve->is_curved |=
            flags >= 0 && flags <= UINT32_MAX && ((uint32_t)flags & CURVED_KEY_BITS);
    }
    return true;
}

static bool read_cluster_indices(Scan *scan, const FbxRecord *record, FbxObject *cluster) {
    const bool is_read = read_array(scan, record, &scan->numbers);
    for (size_t i = 0; i < scan->numbers.count; i++) {
        const double index = ((const double *)scan->numbers.items)[i];
        const uint64_t needed = index >= 0 && index < UINT32_MAX ? (uint64_t)index + 1 : UINT64_MAX;
        cluster->vertices = needed > cluster->vertices ? needed : cluster->vertices;
    }
    return is_read;
}

static bool read_field(Scan *scan, const FbxRecord *record) {
    FbxObject *object = (FbxObject *)scan->objects.items + scan->objects.count - 1;
    if (object->kind == FBX_MESH && span_is(record->name, "PolygonVertexIndex")) {
        object->corners = tr_fbx_array_count(record->values[0]);
        scan->corners += object->corners;
        return tr_check_counts(scan->corners / 3, 0, 0, scan->error);
    }
    if (object->kind == FBX_MESH && span_is(record->name, "Vertices")) {
        object->vertices = tr_fbx_array_count(record->values[0]) / 3;
    }
    if (object->kind == FBX_CLUSTER && span_is(record->name, "Indexes")) {
        return read_cluster_indices(scan, record, object);
    }
    if (object->kind == FBX_CHANNEL && span_is(record->name, "DeformPercent")) {
        object->percent = tr_fbx_number(record->values[0]);
    }
    return object->kind != FBX_CURVE || read_curve_field(scan, record, object);
}

static bool visit_record(void *context, const FbxRecord *record) {
    Scan *scan = context;
    scan->is_in_object &= record->depth > 1;
    if (record->depth == 0) {
        scan->section = record->name;
    } else if (record->depth == 1 && span_is(scan->section, "Objects")) {
        return add_object(scan, record);
    } else if (record->depth == 1 && span_is(scan->section, "Connections")) {
        const FbxValue *values = record->values;
        const Connection connection = {tr_fbx_id(values[1]), tr_fbx_id(values[2]),
                                       span_is(values[0].bytes, "OP") ? values[3].bytes
                                                                      : (Span){0}};
        return span_is(values[0].bytes, "PP") ||
               tr_list_append(&scan->connections, &connection, 1, sizeof connection, scan->error);
    }
    return record->depth != 2 || !scan->is_in_object || read_field(scan, record);
}

static int compare_ids(const void *a, const void *b) {
    const uint64_t first = ((const FbxObject *)a)->id;
    const uint64_t second = ((const FbxObject *)b)->id;
    return (first > second) - (first < second);
}

static FbxObject *find_object(const FbxSurvey *survey, uint64_t id) {
    return bsearch(&(FbxObject){.id = id}, survey->objects, survey->count, sizeof(FbxObject),
                   compare_ids);
}

/* A binary file puts a NUL and the object's class after its name. Blender names each object of an
 * instance "instance|object|Dupli|number", and the object's own name is taken from that. */
static bool copy_name(FbxObject *model, TreadError *error) {
    const Span span = model->file_name;
    char *name = model->name = calloc(span.size + 1, 1);
    if (name == NULL) {
        return FAIL(error, NO_MEMORY);
    }
    memcpy(name, span.start, span.size);
    name += strncmp(name, MODEL_PREFIX, strlen(MODEL_PREFIX)) == 0 ? strlen(MODEL_PREFIX) : 0;
    char *mark = strstr(name, INSTANCE_MARK);
    if (mark != NULL) {
        *mark = '\0';
        name = strchr(name, '|') != NULL ? strrchr(name, '|') + 1 : name;
    }
    memmove(model->name, name, strlen(name) + 1);
    return true;
}

/* A name includes its class, which leaves room for seven digits at least. */
static bool write_number(Span name, size_t number, TreadError *error) {
    for (size_t i = name.size; i > 0; i--, number /= 10) {
        name.start[i - 1] = (char)('0' + number % 10);
    }
    return (name.size > 0 && number == 0) || FAIL(error, "the name of an object lacks its class");
}

static bool number_objects(FbxSurvey *survey, TreadError *error) {
    for (size_t i = 0; i < survey->count; i++) {
        FbxObject *object = &survey->objects[i];
        const FbxKind kind = object->kind;
        if (object->id == (i > 0 ? object[-1].id : 0)) {
            return FAIL(error, "two objects have the same id, or one has the scene's id of 0");
        }
        if (kind == FBX_MODEL && object->file_name.size > MAX_NAME_BYTES) {
            return FAIL(error, "a node's name is longer than the limit of 900 bytes");
        }
        if ((kind == FBX_MODEL && !copy_name(object, error)) ||
            ((kind == FBX_MODEL || kind == FBX_CHANNEL || kind == FBX_SHAPE) &&
             !write_number(object->file_name, i, error))) {
            return false;
        }
    }
    return true;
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
            return FAIL(error, "'%.100s' has a broken animation, or a skin index out of range",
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
        parent->vertices = child->vertices > parent->vertices ? child->vertices : parent->vertices;
    } else if (child->kind == FBX_SKIN) {
        parent->is_broken |= child->vertices > parent->vertices;
    } else {
        parent->is_broken |= child->is_broken;
        parent->shapes += child->shapes;
        parent->varies |= child->varies;
        parent->corners += child->corners;
        parent->has_other_parts |= child->kind == FBX_OTHER_GEOMETRY;
    }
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

bool tr_fbx_survey(const List *bytes, FbxSurvey *survey, TreadError *error) {
    Scan scan = {.error = error};
    bool is_valid = tr_fbx_walk(bytes, visit_record, &scan, error);
    *survey = (FbxSurvey){scan.objects.items, scan.objects.count};
    if (is_valid && survey->count > 0) {
        qsort(survey->objects, survey->count, sizeof(FbxObject), compare_ids);
        gather(survey, &scan.connections);
        is_valid = number_objects(survey, error) &&
                   place_models(survey, &scan.connections, error) && check_models(survey, error);
    }
    free(scan.connections.items);
    free(scan.times.items);
    free(scan.numbers.items);
    return is_valid;
}

void tr_fbx_survey_release(FbxSurvey *survey) {
    for (size_t i = 0; i < survey->count; i++) {
        free(survey->objects[i].name);
    }
    free(survey->objects);
}

const FbxObject *tr_fbx_object(const FbxSurvey *survey, const char *name, FbxKind kind) {
    char *end = NULL;
    const uint64_t number = strtoull(name, &end, 10);
    return end != name && number < survey->count && survey->objects[number].kind == kind
               ? &survey->objects[number]
               : NULL;
}
