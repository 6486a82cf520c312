/* Reading values from cJSON's tree. A missing object is like an empty one. */
#ifndef TREAD_FORMATS_LEVEL_GLTF_JSON_H
#define TREAD_FORMATS_LEVEL_GLTF_JSON_H

#include "text/text.h"

#include <cjson/cJSON.h>
#include <math.h>
#include <string.h>

/* Stands for what is no whole number below it. It is past every limit, and products of it with a
 * stride do not overflow. */
#define NO_COUNT ((uint64_t)1 << 48U)

static inline const cJSON *member(const cJSON *object, const char *name) {
    return cJSON_GetObjectItemCaseSensitive(object, name);
}

static inline const cJSON *extension(const cJSON *object, const char *name) {
    return member(member(object, "extensions"), name);
}

static inline uint64_t count_of(const cJSON *number) {
    const double value = cJSON_GetNumberValue(number);
    return value >= 0 && value < (double)NO_COUNT && value == floor(value) ? (uint64_t)value
                                                                           : NO_COUNT;
}

static inline uint64_t count_in(const cJSON *object, const char *name, uint64_t otherwise) {
    const cJSON *number = member(object, name);
    return number != NULL ? count_of(number) : otherwise;
}

static inline bool member_equals(const cJSON *object, const char *name, const char *text) {
    const char *said = cJSON_GetStringValue(member(object, name));
    return said != NULL && strcmp(said, text) == 0;
}

/* A missing member leaves the numbers as they are. False unless it is that many finite ones. */
static inline bool numbers_in(const cJSON *object, const char *name, double *numbers, int count) {
    const cJSON *array = member(object, name);
    bool is_valid = array == NULL || cJSON_GetArraySize(array) == count;
    for (int i = 0; array != NULL && i < count && is_valid; i++) {
        numbers[i] = cJSON_GetNumberValue(cJSON_GetArrayItem(array, i));
        is_valid = isfinite(numbers[i]);
    }
    return is_valid;
}

/* An array whose items can be reached at once, each with room for what is made from it. cJSON's are
 * linked lists. */
typedef struct Table {
    void *rows; /* each starts with a pointer to its JSON, and is otherwise zero at first */
    size_t count, row_size;
} Table;

bool tr_table_create(Table *table, const cJSON *array, size_t row_size, TreadError *error);

/* NULL past the last. */
static inline void *row_at(const Table *table, uint64_t index) {
    return index < table->count ? (char *)table->rows + index * table->row_size : NULL;
}

/* The row that a member of an object refers to, or NULL. */
static inline void *row_in(const Table *table, const cJSON *object, const char *name) {
    return row_at(table, count_in(object, name, NO_COUNT));
}

static inline const cJSON *json_in(const Table *table, const cJSON *object, const char *name) {
    const cJSON **row = row_in(table, object, name);
    return row != NULL ? *row : NULL;
}

/* Its messages name the line. Delete the result. */
cJSON *tr_parse_json(const char *text, size_t length, TreadError *error);

#endif
