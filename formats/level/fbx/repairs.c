#include "level/fbx/repairs.h"

#include "level/fbx/values.h"

#include <math.h>
#include <stdlib.h>

typedef struct Repair {
    Span holders[3];         /* The names of the open records, from the top level down. */
    List numbers;            /* The last array that was read. */
    List range_names;        /* The Spans that name the takes' starts and stops. */
    size_t takes, stops;     /* The numbers of takes, and of takes that state their stop. */
    double start, stop;      /* The latest start and the earliest stop of any take. */
    double earliest, latest; /* The times of the file's first and last keys. */
    bool is_by_vertex; /* The last layer element has a value for each vertex, not each corner. */
    TreadError *error;
} Repair;

static bool starts_with(Span span, const char *text) {
    return span.size >= strlen(text) && memcmp(span.start, text, strlen(text)) == 0;
}

/* Assimp aborts on a curve with no keys, and skips one that lacks its times. */
static bool read_key_times(Repair *repair, const FbxRecord *record) {
    repair->numbers.count = 0;
    if (!tr_fbx_read_array(record->values[0], &repair->numbers, repair->error)) {
        return false;
    }
    for (size_t i = 0; i < repair->numbers.count; i++) {
        repair->earliest = fmin(repair->earliest, ((const double *)repair->numbers.items)[i]);
        repair->latest = fmax(repair->latest, ((const double *)repair->numbers.items)[i]);
    }
    if (repair->numbers.count == 0) {
        hide(record->name);
    }
    return true;
}

/* A property's values are its name, two names of its type, its flags and its value. */
static bool read_property(Repair *repair, const FbxRecord *record) {
    const Span name = record->values[0].bytes;
    const Span type = record->values[1].bytes;
    if (span_is(repair->holders[1], "Model") &&
        (span_is(type, "KTime") || span_is(type, "ColorAndAlpha"))) {
        hide(type); /* Assimp aborts when it copies such a property of a model. */
    }
    const bool is_stop = span_is(name, "LocalStop");
    if (!is_stop && !span_is(name, "LocalStart")) {
        return true;
    }
    const double time = tr_fbx_number(record->values[4]);
    if (!span_is(repair->holders[1], "AnimationStack")) {
        hide(name);
    } else if (is_stop) {
        repair->stop = fmin(repair->stop, time);
        repair->stops++;
    } else {
        repair->start = fmax(repair->start, time);
    }
    return tr_list_append(&repair->range_names, &name, 1, sizeof name, repair->error);
}

/* Assimp reads a layer's number without checking that it has one, and frees a text's embedded
 * texture twice if it is broken. */
static bool crashes_assimp(const FbxRecord *record) {
    return (span_is(record->name, "Layer") && record->values[0].bytes.size == 0) ||
           (span_is(record->name, "Content") && record->values[0].type != 'R');
}

/* Exporters leave NaN among normals, tangents and texture coordinates, where it does no harm.
 * Assimp would read Windows's "1.#QNAN" as 1 anywhere. */
static bool visit_record(void *context, const FbxRecord *record) {
    Repair *repair = context;
    if (record->depth < 3) {
        repair->holders[record->depth] = record->name;
    }
    if (record->has_nan &&
        !(record->depth > 2 && starts_with(repair->holders[2], "LayerElement"))) {
        return FAIL(repair->error, "a number is NaN or infinite");
    }
    repair->takes += record->depth == 1 && span_is(record->name, "AnimationStack");
    if (span_is(record->name, "LayerElementNormal") ||
        span_is(record->name, "LayerElementTangent") ||
        span_is(record->name, "LayerElementBinormal")) {
        /* Assimp drops a whole mesh for a fault in these. The start of the name is kept. */
        hide((Span){record->name.start + strlen("LayerElement"), 1});
    } else if (crashes_assimp(record)) {
        hide(record->name);
    } else if (span_is(record->name, "MappingInformationType")) {
        repair->is_by_vertex = span_is(record->values[0].bytes, "ByVertice");
    } else if (repair->is_by_vertex && span_is(record->values[0].bytes, "IndexToDirect")) {
        hide(record->values[0].bytes); /* Assimp reads past the end of such an array's indices. */
    } else if (span_is(record->name, "KeyTime")) {
        return read_key_times(repair, record);
    }
    return !span_is(record->name, "P") || read_property(repair, record);
}

/* Assimp drops the keys outside a take's range, and aborts if none is left. Without the ranges it
 * plays each take from its first key to its last. */
bool tr_fbx_repair(const List *bytes, TreadError *error) {
    Repair repair = {.stop = HUGE_VAL, .earliest = HUGE_VAL, .latest = -HUGE_VAL, .error = error};
    const bool is_valid = tr_fbx_walk(bytes, visit_record, &repair, error);
    if (repair.earliest < repair.start || repair.latest > repair.stop ||
        repair.stops != repair.takes) {
        for (size_t i = 0; i < repair.range_names.count; i++) {
            hide(((const Span *)repair.range_names.items)[i]);
        }
    }
    free(repair.numbers.items);
    free(repair.range_names.items);
    return is_valid;
}
