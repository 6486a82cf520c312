/* Reads a glTF file's JSON before Assimp does, to refuse what it would misread and to count the
 * triangles: Assimp drops a face with a bad index and says nothing. */
#include "level/source.h"

#include <cjson/cJSON.h>
#include <stdlib.h>
#include <string.h>

#define GLB_JSON_START 20U
#define DRACO "KHR_draco_mesh_compression"

enum { MODE_TRIANGLES = 4, MODE_STRIP = 5, MODE_FAN = 6 };

static const cJSON *member(const cJSON *object, const char *name) {
    return cJSON_GetObjectItemCaseSensitive(object, name);
}

static double number_in(const cJSON *object, const char *name, double otherwise) {
    const cJSON *number = member(object, name);
    return cJSON_IsNumber(number) ? number->valuedouble : otherwise;
}

static cJSON *parse_json(const List *bytes, TreadError *error) {
    const char *json = bytes->items;
    size_t length = bytes->count;
    if (strncmp(json, "glTF", 4) == 0) {
        const unsigned char *header = bytes->items;
        if (length < GLB_JSON_START || length < read_uint32(header + 8) ||
            length - GLB_JSON_START < read_uint32(header + 12)) {
            tr_error_set(error, "it is truncated: its header promises more than its %zu bytes",
                         length);
            return NULL;
        }
        json += GLB_JSON_START;
        length = read_uint32(header + 12);
    }
    const char *end = json;
    cJSON *root = cJSON_ParseWithLengthOpts(json, length, &end, false);
    if (root == NULL) {
        int line = 1;
        for (const char *c = json; c < end; c++) {
            line += *c == '\n';
        }
        tr_error_set(error, "line %d: it is not valid JSON; is it truncated, or not glTF?", line);
    }
    return root;
}

static bool is_misread(const char *name, bool is_required) {
    static const char *const harmless[] = {"texture", "material", "lights", DRACO};
    if (strcmp(name, "KHR_mesh_quantization") == 0 ||
        strcmp(name, "EXT_mesh_gpu_instancing") == 0) {
        return true;
    }
    for (size_t i = 0; i < sizeof harmless / sizeof *harmless; i++) {
        is_required = is_required && strstr(name, harmless[i]) == NULL;
    }
    return is_required;
}

static bool check_extensions(const cJSON *list, bool is_required, TreadError *error) {
    bool is_readable = true;
    const cJSON *item = NULL;
    cJSON_ArrayForEach(item, list) {
        if (cJSON_IsString(item) && is_misread(item->valuestring, is_required)) {
            if (is_readable) {
                tr_error_set(error, "not supported; export the level without this");
            }
            is_readable = FAIL_IN(error, "%.60s", item->valuestring);
        }
    }
    return is_readable;
}

/* An array whose items can be reached at once; cJSON's are linked lists. */
static bool index_items(const cJSON *array, List *items, TreadError *error) {
    const cJSON *item = NULL;
    cJSON_ArrayForEach(item, array) {
        if (!tr_list_append(items, &item, 1, sizeof(const cJSON *), error)) {
            return false;
        }
    }
    return true;
}

static const cJSON **item_at(const List *items, const cJSON *index) {
    const bool is_valid = cJSON_IsNumber(index) && index->valuedouble >= 0 &&
                          index->valuedouble < (double)items->count;
    return is_valid ? (const cJSON **)items->items + index->valueint : NULL;
}

static const cJSON *value_at(const List *items, const cJSON *index) {
    const cJSON **item = item_at(items, index);
    return item != NULL ? *item : NULL;
}

typedef struct Document {
    List nodes, meshes, accessors;
    List waiting; /* nodes */
} Document;

static size_t count_mesh(const Document *document, const cJSON *mesh) {
    size_t triangles = 0;
    const cJSON *primitive = NULL;
    cJSON_ArrayForEach(primitive, member(mesh, "primitives")) {
        const cJSON *indices = member(primitive, "indices");
        const cJSON *accessor =
            indices != NULL ? indices : member(member(primitive, "attributes"), "POSITION");
        const double corners = number_in(value_at(&document->accessors, accessor), "count", 0);
        const double mode = number_in(primitive, "mode", MODE_TRIANGLES);
        /* Draco drops degenerate triangles, and some encoders keep the old count. */
        if (corners >= 3 && corners <= UINT32_MAX &&
            member(member(primitive, "extensions"), DRACO) == NULL) {
            triangles += mode == MODE_TRIANGLES ? (size_t)corners / 3 : 0;
            triangles += mode == MODE_STRIP || mode == MODE_FAN ? (size_t)corners - 2 : 0;
        }
    }
    return triangles;
}

/* Each node is taken out of the list as it is met, so one that is met twice is caught. */
static bool take_nodes(Document *document, const cJSON *indices, TreadError *error) {
    const cJSON *index = NULL;
    cJSON_ArrayForEach(index, indices) {
        const cJSON **node = item_at(&document->nodes, index);
        if (node == NULL || *node == NULL) {
            return FAIL(error, "node %d does not exist, or has two parents", index->valueint);
        }
        if (!tr_list_append(&document->waiting, node, 1, sizeof(const cJSON *), error)) {
            return false;
        }
        *node = NULL;
    }
    return true;
}

static bool count_triangles(const cJSON *root, size_t *triangles, TreadError *error) {
    const cJSON *chosen = member(root, "scene");
    const cJSON *scene =
        cJSON_GetArrayItem(member(root, "scenes"), cJSON_IsNumber(chosen) ? chosen->valueint : 0);
    Document document = {0};
    bool is_valid = index_items(member(root, "nodes"), &document.nodes, error) &&
                    index_items(member(root, "meshes"), &document.meshes, error) &&
                    index_items(member(root, "accessors"), &document.accessors, error) &&
                    take_nodes(&document, member(scene, "nodes"), error);
    while (is_valid && document.waiting.count > 0) {
        const cJSON *node = ((const cJSON **)document.waiting.items)[--document.waiting.count];
        *triangles += count_mesh(&document, value_at(&document.meshes, member(node, "mesh")));
        is_valid = take_nodes(&document, member(node, "children"), error);
    }
    free(document.nodes.items);
    free(document.meshes.items);
    free(document.accessors.items);
    free(document.waiting.items);
    return is_valid;
}

bool tr_prepare_gltf(Source *source, TreadError *error) {
    if (!tr_read_bytes(source->path, &source->bytes, error)) {
        return false;
    }
    tr_drop_byte_order_mark(&source->bytes);
    cJSON *root = parse_json(&source->bytes, error);
    const bool is_valid = root != NULL &&
                          check_extensions(member(root, "extensionsRequired"), true, error) &&
                          check_extensions(member(root, "extensionsUsed"), false, error) &&
                          count_triangles(root, &source->triangles, error);
    cJSON_Delete(root);
    return is_valid;
}
