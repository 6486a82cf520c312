/* From a path to bytes, and from bytes to text. */
#include "text/text.h"

#include <errno.h>
#include <iconv.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define MAX_FILE_BYTES ((size_t)1 << 30U)

bool tr_list_append(List *list, const void *items, size_t count, size_t item_size,
                    TreadError *error) {
    if (count > list->capacity - list->count) {
        const size_t capacity = list->count + count + list->count / 2;
        void *grown =
            capacity <= SIZE_MAX / item_size ? realloc(list->items, capacity * item_size) : NULL;
        if (grown == NULL) {
            return FAIL(error, "out of memory");
        }
        list->items = grown;
        list->capacity = capacity;
    }
    if (count > 0) {
        memcpy((char *)list->items + list->count * item_size, items, count * item_size);
        list->count += count;
    }
    return true;
}

static bool read_all(FILE *file, List *bytes, TreadError *error) {
    char block[16384];
    size_t got = sizeof block;
    while (got == sizeof block) {
        got = fread(block, 1, sizeof block, file);
        if (ferror(file)) {
            return FAIL(error, "cannot read it: %s", strerror(errno));
        }
        if (bytes->count + got > MAX_FILE_BYTES) {
            return FAIL(error, "it is larger than the limit of 1 GiB");
        }
        if (!tr_list_append(bytes, block, got, 1, error)) {
            return false;
        }
    }
    return tr_list_append(bytes, "", 1, 1, error);
}

bool tr_read_bytes(const char *path, List *bytes, TreadError *error) {
    FILE *file = fopen(path, "rb");
    if (file == NULL) {
        return FAIL(error, "cannot open it: %s", strerror(errno));
    }
    List read = {0};
    const bool is_whole = read_all(file, &read, error);
    fclose(file);
    if (!is_whole) {
        free(read.items);
        return false;
    }
    read.count--;
    *bytes = read;
    return true;
}

static bool convert_utf16(List *bytes, TreadError *error) {
    size_t room = 2 * bytes->count;
    char *converted = calloc(room + 1, 1);
    if (converted == NULL) {
        return FAIL(error, "out of memory");
    }
    char *in = bytes->items;
    char *out = converted;
    iconv_t converter = iconv_open("UTF-8", "UTF-16");
    const bool is_open = (intptr_t)converter != -1;
    const bool is_valid =
        is_open && iconv(converter, &in, &bytes->count, &out, &room) != (size_t)-1;
    if (is_open) {
        iconv_close(converter);
    }
    free(bytes->items);
    *bytes = (List){.items = converted, .count = (size_t)(out - converted)};
    return is_valid || FAIL(error, "it starts as UTF-16, but is not valid UTF-16");
}

static bool starts_with(const List *bytes, const char *mark) {
    return strncmp(bytes->items, mark, strlen(mark)) == 0;
}

void tr_drop_byte_order_mark(List *bytes) {
    if (starts_with(bytes, "\xEF\xBB\xBF")) {
        bytes->count -= 3;
        memmove(bytes->items, (char *)bytes->items + 3, bytes->count + 1);
    }
}

static bool decode(List *bytes, TreadError *error) {
    if ((starts_with(bytes, "\xFF\xFE") || starts_with(bytes, "\xFE\xFF")) &&
        !convert_utf16(bytes, error)) {
        return false;
    }
    if (strlen(bytes->items) != bytes->count) {
        return FAIL(error,
                    "it is not text, or is UTF-16 without a byte order mark: save it as UTF-8");
    }
    tr_drop_byte_order_mark(bytes);
    return true;
}

bool tr_read_text(const char *path, char **text, TreadError *error) {
    List bytes = {0};
    if (!tr_read_bytes(path, &bytes, error) || !decode(&bytes, error)) {
        free(bytes.items);
        return false;
    }
    *text = bytes.items;
    return true;
}
