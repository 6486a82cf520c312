/* Reads a glTF file's JSON before Assimp does, to refuse what it would misread and to count the
 * triangles: Assimp drops a face with a bad index and says nothing. */
#include "level/gltf.h"

#include <stdlib.h>
#include <string.h>

#define DRACO "KHR_draco_mesh_compression"

enum { MODE_TRIANGLES = 4, MODE_STRIP = 5, MODE_FAN = 6 };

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

/* Puts the nodes on a stack so that the first comes off first. */
static bool push_nodes(List *stack, const cJSON *indices, TreadError *error) {
    const cJSON *first = cJSON_IsArray(indices) ? indices->child : NULL;
    for (const cJSON *index = first != NULL ? first->prev : NULL; index != NULL;
         index = index != first ? index->prev : NULL) {
        if (!tr_list_append(stack, &index, 1, sizeof(const cJSON *), error)) {
            return false;
        }
    }
    return true;
}

/* Of the node just met: from its extras, or else its mesh's. */
static bool note_mass(Document *document, const cJSON *node, TreadError *error) {
    const char *name = cJSON_GetStringValue(member(node, "name"));
    const cJSON *mass = member(member(node, "extras"), "mass");
    mass =
        mass != NULL
            ? mass
            : member(member(value_at(&document->meshes, member(node, "mesh")), "extras"), "mass");
    if (mass == NULL || name == NULL || tread_name_role(name) != TREAD_ROLE_RIGID) {
        return true;
    }
    if (!cJSON_IsNumber(mass) || !(mass->valuedouble >= 1e-3 && mass->valuedouble <= 1e8)) {
        return FAIL(
            error, "the mass of '%.100s' must be a number from 0.001 to the limit of 1e8 kg", name);
    }
    List *masses = &document->source->masses;
    while (masses->count < document->source->node_count) {
        const double value =
            masses->count + 1 == document->source->node_count ? mass->valuedouble : 0;
        if (!tr_list_append(masses, &value, 1, sizeof value, error)) {
            return false;
        }
    }
    return true;
}

static bool meet_node(Document *document, const cJSON *index, List *stack, TreadError *error) {
    const cJSON *node = value_at(&document->nodes, index);
    size_t *places = document->places.items;
    if (node == NULL || places == NULL || places[index->valueint] != NO_JOINT) {
        return FAIL(error, "node %d does not exist, or has two parents", index->valueint);
    }
    places[index->valueint] = document->source->node_count++;
    document->source->triangles +=
        count_mesh(document, value_at(&document->meshes, member(node, "mesh")));
    return note_mass(document, node, error) && push_nodes(stack, member(node, "children"), error);
}

/* Walks the scene in the order that Assimp's nodes will have. */
static bool walk_scene(Document *document, TreadError *error) {
    const cJSON *chosen = member(document->root, "scene");
    const cJSON *scene = cJSON_GetArrayItem(member(document->root, "scenes"),
                                            cJSON_IsNumber(chosen) ? chosen->valueint : 0);
    List stack = {0};
    bool is_valid = push_nodes(&stack, member(scene, "nodes"), error);
    document->source->node_count = stack.count != 1; /* Assimp then adds a root */
    for (size_t i = 0; i < document->nodes.count && is_valid; i++) {
        is_valid = tr_list_append(&document->places, &(size_t){NO_JOINT}, 1, sizeof(size_t), error);
    }
    while (is_valid && stack.count > 0) {
        is_valid = meet_node(document, ((const cJSON **)stack.items)[--stack.count], &stack, error);
    }
    free(stack.items);
    return is_valid;
}

static bool read_document(Source *source, const cJSON *root, TreadError *error) {
    Document document = {.source = source, .root = root};
    const bool is_valid = index_items(member(root, "nodes"), &document.nodes, error) &&
                          index_items(member(root, "meshes"), &document.meshes, error) &&
                          index_items(member(root, "accessors"), &document.accessors, error) &&
                          index_items(member(root, "bufferViews"), &document.views, error) &&
                          index_items(member(root, "buffers"), &document.buffers, error) &&
                          walk_scene(&document, error) && tr_read_animations(&document, error);
    for (size_t i = 0; i < document.data.count; i++) {
        free(((List *)document.data.items)[i].items);
    }
    List *lists[] = {&document.nodes,   &document.meshes, &document.accessors, &document.views,
                     &document.buffers, &document.data,   &document.places};
    for (size_t i = 0; i < sizeof lists / sizeof(List *); i++) {
        free(lists[i]->items);
    }
    return is_valid;
}

/* Renames the key, since Assimp refuses some sound animations and has no more to do with them. */
static void hide_animations(List *bytes) {
    static const char key[] = "\"animations\"";
    char *json = bytes->items;
    const bool is_binary = strncmp(json, "glTF", 4) == 0;
    const size_t end =
        is_binary ? GLB_JSON_START + read_uint32((unsigned char *)json + 12) : bytes->count;
    for (size_t i = 0; i + sizeof key < end; i++) {
        char *after = json + i + strlen(key);
        if (memcmp(json + i, key, strlen(key)) == 0 && after[strspn(after, " \t\r\n")] == ':') {
            json[i + 1] = '_';
        }
    }
}

bool tr_prepare_gltf(Source *source, TreadError *error) {
    if (!tr_read_bytes(source->path, MAX_LEVEL_MEBIBYTES, &source->bytes, error)) {
        return false;
    }
    tr_drop_byte_order_mark(&source->bytes);
    cJSON *root = parse_json(&source->bytes, error);
    const bool is_valid = root != NULL &&
                          check_extensions(member(root, "extensionsRequired"), true, error) &&
                          check_extensions(member(root, "extensionsUsed"), false, error) &&
                          read_document(source, root, error);
    if (is_valid && member(root, "animations") != NULL) {
        hide_animations(&source->bytes);
    }
    cJSON_Delete(root);
    return is_valid;
}
