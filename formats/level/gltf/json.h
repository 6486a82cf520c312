/* Reads values from cJSON's tree. A missing object is treated as an empty object. */
#ifndef TREAD_FORMATS_LEVEL_GLTF_JSON_H
#define TREAD_FORMATS_LEVEL_GLTF_JSON_H

#include "text/text.h"

#include <cjson/cJSON.h>
#include <math.h>
#include <string.h>

/* Stands for any value that is not a whole number below NO_COUNT. It is past every limit, and its
 * product with a byte stride cannot overflow. */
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

/* Reads an array of `count` finite numbers, and returns false for any other value. A missing member
 * is valid, and leaves `numbers` unchanged. */
static inline bool numbers_in(const cJSON *object, const char *name, double *numbers, int count) {
    const cJSON *array = member(object, name);
    bool is_valid = array == NULL || cJSON_GetArraySize(array) == count;
    for (int i = 0; array != NULL && i < count && is_valid; i++) {
        numbers[i] = cJSON_GetNumberValue(cJSON_GetArrayItem(array, i));
        is_valid = isfinite(numbers[i]);
    }
    return is_valid;
}

/* An index of a JSON array, because cJSON's arrays are linked lists. Each row also has room for the
 * data that is made from its item. */
typedef struct Table {
    void *rows; /* Each row starts with a pointer to its JSON, and the remainder starts as zero. */
    size_t count, row_size;
} Table;

bool tr_table_create(Table *table, const cJSON *array, size_t row_size, TreadError *error);

/* Returns NULL for an index past the last row. */
static inline void *row_at(const Table *table, uint64_t index) {
    return index < table->count ? (char *)table->rows + index * table->row_size : NULL;
}

/* Returns the row whose index is member `name` of `object`, or NULL. */
static inline void *row_in(const Table *table, const cJSON *object, const char *name) {
    return row_at(table, count_in(object, name, NO_COUNT));
}

static inline const cJSON *json_in(const Table *table, const cJSON *object, const char *name) {
    const cJSON **row = row_in(table, object, name);
    return row != NULL ? *row : NULL;
}

/* Parses JSON. An error message names the line. Free the result with cJSON_Delete. */
cJSON *tr_parse_json(const char *text, size_t length, TreadError *error);

#endif
