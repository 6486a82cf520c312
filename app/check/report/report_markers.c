/* Writes the findings as a binary glTF file of markers, to import over the level in an editor. Each
 * marker is a pyramid as high as the walker, which stands on its tip at the finding. */
#include "check/report/json.h"
#include "check/report/report.h"
#include "common/gamma.h"

#include <stdlib.h>
#include <string.h>
#include <tread/vector.h>

/* These numbers come from the glTF 2.0 specification. */
#define GLB_MAGIC 0x46546C67U
#define GLB_VERSION 2U
#define GLB_HEADER_BYTES 12U
#define CHUNK_HEADER_BYTES 8U
#define CHUNK_JSON 0x4E4F534AU
#define CHUNK_BIN 0x004E4942U
#define COMPONENT_FLOAT 5126
#define TARGET_VERTICES 34962

#define CORNER_COUNT 18U
#define MESH_BYTES (CORNER_COUNT * 3 * (uint32_t)sizeof(float))

/* Half the width of a marker's top, as a fraction of its height. */
#define HALF_WIDTH 0.15

/* Undoes --scale and --up, so that the markers line up with the level's file. */
static TreadVec3 to_file_space(const Report *report, TreadVec3 p) {
    const TreadLevelOptions *options = &report->settings->level_options;
    return tread_scale(options->z_is_up ? tread_vec3(p.x, -p.z, p.y) : p, 1 / options->scale);
}

/* Returns a corner of the marker's triangles, rounded as the file stores it. */
static TreadVec3 marker_corner(const Report *report, size_t index) {
    static const TreadVec3 points[] = {{0, 0, 0},
                                       {-HALF_WIDTH, 1, -HALF_WIDTH},
                                       {HALF_WIDTH, 1, -HALF_WIDTH},
                                       {HALF_WIDTH, 1, HALF_WIDTH},
                                       {-HALF_WIDTH, 1, HALF_WIDTH}};
    static const uint8_t corners[CORNER_COUNT] = {0, 1, 2, 0, 2, 3, 0, 3, 4,
                                                  0, 4, 1, 1, 4, 3, 1, 3, 2};
    const TreadVec3 p = to_file_space(
        report, tread_scale(points[corners[index]], report->graph->setup->tuning.height));
    return tread_vec3((float)p.x, (float)p.y, (float)p.z);
}

/* Appends an empty object to one of an object's arrays, which is made if it is missing. glTF
 * forbids empty arrays. */
static cJSON *append_object(cJSON *object, const char *key) {
    cJSON *array = cJSON_GetObjectItem(object, key);
    cJSON *item = cJSON_CreateObject();
    cJSON_AddItemToArray(array != NULL ? array : cJSON_AddArrayToObject(object, key), item);
    return item;
}

static void describe_corners(cJSON *root, const Report *report) {
    TreadBox box = EMPTY_BOX;
    for (size_t i = 0; i < CORNER_COUNT; i++) {
        box = box_including(box, marker_corner(report, i));
    }
    cJSON_AddNumberToObject(append_object(root, "buffers"), "byteLength", MESH_BYTES);
    cJSON *view = append_object(root, "bufferViews");
    cJSON_AddNumberToObject(view, "buffer", 0);
    cJSON_AddNumberToObject(view, "byteLength", MESH_BYTES);
    cJSON_AddNumberToObject(view, "target", TARGET_VERTICES);
    cJSON *accessor = append_object(root, "accessors");
    cJSON_AddNumberToObject(accessor, "bufferView", 0);
    cJSON_AddNumberToObject(accessor, "componentType", COMPONENT_FLOAT);
    cJSON_AddNumberToObject(accessor, "count", CORNER_COUNT);
    cJSON_AddStringToObject(accessor, "type", "VEC3");
    json_add_vector(accessor, "min", box.min);
    json_add_vector(accessor, "max", box.max);
}

/* Converts a colour's low byte from sRGB to linear, closely enough for a marker. */
static double linear_channel(uint32_t color) { return pow((color & 0xFFU) / 255.0, SRGB_GAMMA); }

/* A kind's mesh and material have the kind's number. */
static void describe_kind(cJSON *root, FindingKind kind) {
    const uint32_t color = kind_color(kind);
    const double factor[] = {linear_channel(color >> 16U), linear_channel(color >> 8U),
                             linear_channel(color), 1};
    cJSON *material = append_object(root, "materials");
    cJSON_AddStringToObject(material, "name", kind_name(kind));
    cJSON *surface = cJSON_AddObjectToObject(material, "pbrMetallicRoughness");
    cJSON_AddItemToObject(surface, "baseColorFactor", cJSON_CreateDoubleArray(factor, 4));
    cJSON_AddNumberToObject(surface, "metallicFactor", 0);
    cJSON *mesh = append_object(root, "meshes");
    cJSON_AddStringToObject(mesh, "name", kind_name(kind));
    cJSON *primitive = append_object(mesh, "primitives");
    cJSON_AddNumberToObject(cJSON_AddObjectToObject(primitive, "attributes"), "POSITION", 0);
    cJSON_AddNumberToObject(primitive, "material", kind);
}

/* The markers are children of one node, so that they are easy to delete. Their suffix keeps them
 * from becoming colliders if they are exported with the level. */
static void describe_nodes(cJSON *root, const Report *report) {
    cJSON_AddNumberToObject(root, "scene", 0);
    cJSON_AddItemToObject(append_object(root, "scenes"), "nodes",
                          cJSON_CreateIntArray((int[]){0}, 1));
    cJSON *parent = append_object(root, "nodes");
    cJSON_AddStringToObject(parent, "name", "findings-nocol");
    cJSON *children =
        report->findings.count > 0 ? cJSON_AddArrayToObject(parent, "children") : NULL;
    for (size_t i = 0; i < report->findings.count; i++) {
        const Finding *finding = &report->findings.items[i];
        char name[64];
        snprintf(name, sizeof name, "%zu-%s-nocol", i + 1, kind_name(finding->kind));
        cJSON *node = append_object(root, "nodes");
        cJSON_AddStringToObject(node, "name", name);
        cJSON_AddNumberToObject(node, "mesh", finding->kind);
        json_add_vector(node, "translation", to_file_space(report, finding->position));
        json_add_finding(cJSON_AddObjectToObject(node, "extras"), finding);
        cJSON_AddItemToArray(children, cJSON_CreateNumber((double)i + 1));
    }
}

/* GLB is little-endian on every machine. */
static void write_word(FILE *file, uint32_t word) {
    for (unsigned shift = 0; shift < 32; shift += 8) {
        fputc((int)(word >> shift & 0xFFU), file);
    }
}

static void write_float(FILE *file, double number) {
    const float single = (float)number;
    uint32_t word = 0;
    memcpy(&word, &single, sizeof word);
    write_word(file, word);
}

static void write_glb(FILE *file, const Report *report, const char *json) {
    const uint32_t json_bytes = ((uint32_t)strlen(json) + 3) / 4 * 4;
    write_word(file, GLB_MAGIC);
    write_word(file, GLB_VERSION);
    write_word(file, GLB_HEADER_BYTES + 2 * CHUNK_HEADER_BYTES + json_bytes + MESH_BYTES);
    write_word(file, json_bytes);
    write_word(file, CHUNK_JSON);
    fprintf(file, "%-*s", (int)json_bytes, json);
    write_word(file, MESH_BYTES);
    write_word(file, CHUNK_BIN);
    for (size_t i = 0; i < CORNER_COUNT; i++) {
        const TreadVec3 p = marker_corner(report, i);
        write_float(file, p.x);
        write_float(file, p.y);
        write_float(file, p.z);
    }
}

bool report_write_markers(const Report *report, FILE *file) {
    cJSON *root = json_create_root();
    cJSON *asset = cJSON_AddObjectToObject(root, "asset");
    cJSON_AddStringToObject(asset, "version", "2.0");
    cJSON_AddStringToObject(asset, "generator", "tread check " TREAD_VERSION);
    describe_nodes(root, report);
    for (FindingKind kind = 0; kind < FINDING_KIND_COUNT; kind++) {
        describe_kind(root, kind);
    }
    describe_corners(root, report);
    char *json = cJSON_PrintUnformatted(root);
    const bool is_printed = json != NULL;
    if (is_printed) {
        write_glb(file, report, json);
    }
    free(json);
    cJSON_Delete(root);
    return is_printed;
}
