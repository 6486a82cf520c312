/* A glTF file's JSON and data, for what Assimp misreads or leaves out. */
#ifndef TREAD_FILES_LEVEL_GLTF_H
#define TREAD_FILES_LEVEL_GLTF_H

#include "level/source.h"

#include <cjson/cJSON.h>
#include <string.h>

#define GLB_JSON_START 20U

typedef struct Document {
    Source *source;
    const cJSON *root;
    List nodes, meshes, accessors, views, buffers; /* their JSON objects */
    List data;   /* a list of bytes for each buffer, read when it is first needed */
    List places; /* for each node, its place in a depth-first walk of the scene, or NO_JOINT */
} Document;

/* Appends an accessor's elements as Values. Each must have `width` numbers. */
bool tr_read_accessor(Document *document, const cJSON *index, size_t width, List *values,
                      TreadError *error);

/* Gives the source a joint for each node that an animation moves. */
bool tr_read_animations(Document *document, TreadError *error);

static inline const cJSON *member(const cJSON *object, const char *name) {
    return cJSON_GetObjectItemCaseSensitive(object, name);
}

static inline double number_in(const cJSON *object, const char *name, double otherwise) {
    const cJSON *number = member(object, name);
    return cJSON_IsNumber(number) ? number->valuedouble : otherwise;
}

/* An array whose items can be reached at once; cJSON's are linked lists. */
static inline bool index_items(const cJSON *array, List *items, TreadError *error) {
    const cJSON *item = NULL;
    cJSON_ArrayForEach(item, array) {
        if (!tr_list_append(items, &item, 1, sizeof(const cJSON *), error)) {
            return false;
        }
    }
    return true;
}

static inline const cJSON **item_at(const List *items, const cJSON *index) {
    const bool is_valid = cJSON_IsNumber(index) && index->valuedouble >= 0 &&
                          index->valuedouble < (double)items->count;
    return is_valid ? (const cJSON **)items->items + index->valueint : NULL;
}

static inline const cJSON *value_at(const List *items, const cJSON *index) {
    const cJSON **item = item_at(items, index);
    return item != NULL ? *item : NULL;
}

static inline bool says(const cJSON *object, const char *name, const char *text) {
    return cJSON_IsString(member(object, name)) &&
           strcmp(member(object, name)->valuestring, text) == 0;
}

#endif
