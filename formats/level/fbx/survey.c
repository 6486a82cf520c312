#include "level/fbx/survey.h"

#include "level/fbx/connections.h"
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

/* A binary file puts a NUL and the object's class after its name. Blender names each object of an
 * instance "instance|object|Dupli|number", and the object's own name is taken from that. */
static bool copy_name(FbxObject *model, TreadError *error) {
    const Span span = model->file_name;
    if (span.size > MAX_NAME_BYTES) {
        return FAIL(error, "a node's name is longer than the limit of 900 bytes");
    }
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

static FbxObject *last_object(const Scan *scan) {
    return (FbxObject *)scan->objects.items + scan->objects.count - 1;
}

static bool add_object(Scan *scan, const FbxRecord *record) {
    const FbxObject object = {.id = tr_fbx_id(record->values[0]),
                              .kind = kind_of(record),
                              .file_name = record->values[1].bytes};
    scan->is_in_object = object.kind != FBX_KIND_COUNT && record->values[0].type != 'S' &&
                         record->values[1].type == 'S';
    scan->times.count = 0;
    if (!scan->is_in_object) {
        return true;
    }
    scan->models += object.kind == FBX_MODEL;
    return tr_check_counts(0, 0, scan->models, scan->error) &&
           tr_list_append(&scan->objects, &object, 1, sizeof object, scan->error) &&
           (object.kind != FBX_MODEL || copy_name(last_object(scan), scan->error));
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
    FbxObject *object = last_object(scan);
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
        if ((kind == FBX_MODEL || kind == FBX_CHANNEL || kind == FBX_SHAPE) &&
            !write_number(object->file_name, i, error)) {
            return false;
        }
    }
    return true;
}

bool tr_fbx_survey(const List *bytes, FbxSurvey *survey, TreadError *error) {
    Scan scan = {.error = error};
    bool is_valid = tr_fbx_walk(bytes, visit_record, &scan, error);
    *survey = (FbxSurvey){scan.objects.items, scan.objects.count};
    if (is_valid && survey->count > 0) {
        is_valid =
            tr_fbx_connect(survey, &scan.connections, error) && number_objects(survey, error);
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
