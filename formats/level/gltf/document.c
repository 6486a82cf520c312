/* Parses a glTF or GLB file into a Document, and runs the steps that load it. */
#include "level/gltf/gltf.h"
#include "level/readers.h"

#include <stdlib.h>

#define GLB_HEADER_BYTES 12U
#define CHUNK_HEADER_BYTES 8U

/* Takes the first chunk off `rest`. Returns false if the chunk is incomplete. */
static bool take_chunk(Span *rest, Span *chunk) {
    if (rest->size < CHUNK_HEADER_BYTES ||
        read_unsigned(rest->bytes, 4) > rest->size - CHUNK_HEADER_BYTES) {
        return false;
    }
    *chunk = (Span){rest->bytes + CHUNK_HEADER_BYTES, (size_t)read_unsigned(rest->bytes, 4)};
    *rest = (Span){chunk->bytes + chunk->size, rest->size - CHUNK_HEADER_BYTES - chunk->size};
    return true;
}

static bool split_glb(const List *file, Span *json, Span *chunk, TreadError *error) {
    const unsigned char *header = file->items;
    if (file->count < GLB_HEADER_BYTES || file->count < read_unsigned(header + 8, 4)) {
        return FAIL(error, "it is truncated: its header promises more than its %zu bytes",
                    file->count);
    }
    if (read_unsigned(header + 4, 4) != 2) {
        return FAIL(error, "only version 2 of glTF can be read");
    }
    Span rest = {header + GLB_HEADER_BYTES, file->count - GLB_HEADER_BYTES};
    if (!take_chunk(&rest, json)) {
        return FAIL(error, "it is truncated within its JSON");
    }
    /* If there is no binary chunk, a buffer that needs it reports that. */
    take_chunk(&rest, chunk);
    return true;
}

static bool find_json(List *file, Span *json, Span *chunk, TreadError *error) {
    if (strncmp(file->items, "glTF", 4) == 0) {
        return split_glb(file, json, chunk, error);
    }
    const bool is_text = tr_decode_text(file, error);
    *json = (Span){file->items, file->count};
    return is_text;
}

/* Returns whether an extension is read, or cannot change geometry. */
static bool is_safe(const char *name) {
    static const char *const safe[] = {"texture",   "material",  "lights",     DRACO,
                                       EXT_MESHOPT, KHR_MESHOPT, QUANTIZATION, ANIMATION_POINTER,
                                       VISIBILITY,  INSTANCING};
    for (size_t i = 0; i < sizeof safe / sizeof *safe; i++) {
        if (strstr(name, safe[i]) != NULL) {
            return true;
        }
    }
    return false;
}

static bool read_extensions(Document *document, const char *list, bool is_required) {
    const cJSON *item = NULL;
    cJSON_ArrayForEach(item, member(document->root, list)) {
        const char *name = cJSON_IsString(item) ? item->valuestring : "";
        if (is_required && !is_safe(name)) {
            return FAIL(document->error,
                        "the extension '%.60s' is not supported: export the level without it",
                        name);
        }
        document->is_quantized |= strcmp(name, QUANTIZATION) == 0;
    }
    return true;
}

static bool check_version(const Document *document) {
    const char *version = cJSON_GetStringValue(member(member(document->root, "asset"), "version"));
    return (version != NULL && *version == '2') ||
           FAIL(document->error,
                "its asset.version is not 2, the only version of glTF that can be read");
}

static bool make_table(Document *document, Table *table, const char *name, size_t row_size) {
    return tr_table_create(table, member(document->root, name), row_size, document->error);
}

static bool make_tables(Document *document) {
    return make_table(document, &document->buffers, "buffers", sizeof(Blob)) &&
           make_table(document, &document->views, "bufferViews", sizeof(Blob)) &&
           make_table(document, &document->accessors, "accessors", sizeof(Accessor)) &&
           make_table(document, &document->materials, "materials", sizeof(Material)) &&
           make_table(document, &document->nodes, "nodes", sizeof(Node)) &&
           make_table(document, &document->skins, "skins", sizeof(Skin)) &&
           make_table(document, &document->meshes, "meshes", sizeof(cJSON *)) &&
           make_table(document, &document->textures, "textures", sizeof(cJSON *)) &&
           make_table(document, &document->images, "images", sizeof(cJSON *));
}

static void release_blobs(const Table *blobs) {
    for (size_t i = 0; i < blobs->count; i++) {
        free(((Blob *)blobs->rows)[i].owned);
    }
}

static void release_document(const Document *document) {
    release_blobs(&document->buffers);
    release_blobs(&document->views);
    for (size_t i = 0; i < document->accessors.count; i++) {
        free(((Accessor *)document->accessors.rows)[i].elements.owned);
    }
    for (size_t i = 0; i < document->materials.count; i++) {
        free(((Material *)document->materials.rows)[i].base_color.texels);
    }
    for (size_t i = 0; i < document->nodes.count; i++) {
        AnimatedNode *animated_node = ((Node *)document->nodes.rows)[i].animated_node;
        if (animated_node != NULL) {
            tr_release_node(animated_node);
            free(animated_node);
        }
    }
    for (size_t i = 0; i < document->skins.count; i++) {
        free(((Skin *)document->skins.rows)[i].joints.items);
    }
    const Table *tables[] = {&document->buffers,   &document->views,  &document->accessors,
                             &document->materials, &document->nodes,  &document->meshes,
                             &document->textures,  &document->images, &document->skins};
    for (size_t i = 0; i < sizeof tables / sizeof(Table *); i++) {
        free(tables[i]->rows);
    }
}

bool tr_read_gltf(LoadContext *load) {
    Document document = {.load = load, .error = load->error};
    Span json;
    if (!find_json(&load->bytes, &json, &document.chunk, load->error)) {
        return false;
    }
    cJSON *root = tr_parse_json((const char *)json.bytes, json.size, load->error);
    document.root = root;
    const bool is_read = root != NULL && check_version(&document) &&
                         read_extensions(&document, "extensionsRequired", true) &&
                         read_extensions(&document, "extensionsUsed", false) &&
                         make_tables(&document) &&
                         tr_check_counts(0, 0, document.nodes.count, load->error) &&
                         tr_gltf_read_animations(&document) && tr_gltf_add_scene(&document);
    release_document(&document);
    cJSON_Delete(root);
    return is_read;
}
