#include "level/gltf/json.h"

#include <errno.h>
#include <locale.h>
#include <stdlib.h>

static size_t count_letter(const char *text, size_t length, char letter) {
    size_t count = 0;
    for (size_t i = 0; i < length; i++) {
        count += text[i] == letter;
    }
    return count;
}

/* cJSON follows the locale, and fails in a locale whose decimal mark has two bytes. */
static cJSON *parse_in_c_locale(const char *text, size_t length, const char **end) {
#ifdef LC_NUMERIC_MASK
    locale_t c_locale = newlocale(LC_NUMERIC_MASK, "C", (locale_t)0);
    if (c_locale != (locale_t)0) {
        locale_t previous = uselocale(c_locale);
        cJSON *root = cJSON_ParseWithLengthOpts(text, length, end, false);
        uselocale(previous);
        freelocale(c_locale);
        return root;
    }
#endif
    return cJSON_ParseWithLengthOpts(text, length, end, false);
}

cJSON *tr_parse_json(const char *text, size_t length, TreadError *error) {
    /* Every value but the outermost follows a comma or an opening bracket, so counting those bounds
     * the values. */
    if (count_letter(text, length, ',') + count_letter(text, length, '[') +
            count_letter(text, length, '{') >
        MAX_JSON_VALUES) {
        tr_error_set(error, "its JSON has more than the limit of 10 million values");
        return NULL;
    }
    const char *end = text;
    errno = 0;
    cJSON *root = parse_in_c_locale(text, length, &end);
    if (root == NULL && errno == ENOMEM) {
        tr_error_set(error, NO_MEMORY);
    } else if (root == NULL) {
        const bool is_nan = strncmp(end, "NaN", 3) == 0 || strncmp(end, "nan", 3) == 0;
        tr_error_set(error, "line %zu: it is not valid JSON; %s",
                     count_letter(text, (size_t)(end - text), '\n') + 1,
                     is_nan ? "a number is NaN" : "is it truncated, or not glTF?");
    }
    return root;
}

bool tr_table_create(Table *table, const cJSON *array, size_t row_size, TreadError *error) {
    *table = (Table){calloc((size_t)cJSON_GetArraySize(array) + 1, row_size), 0, row_size};
    if (table->rows == NULL) {
        return FAIL(error, NO_MEMORY);
    }
    const cJSON *item = NULL;
    cJSON_ArrayForEach(item, array) {
        *(const cJSON **)((char *)table->rows + table->count++ * row_size) = item;
    }
    return true;
}
