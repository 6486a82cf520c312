/* Reads a file into bytes, and decodes bytes into UTF-8 text. */
#include "text/text.h"

#include <errno.h>
#include <iconv.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Returns 0 for a stream that has no size, such as a pipe. */
static size_t size_of(FILE *file) {
    const long size = fseek(file, 0, SEEK_END) == 0 ? ftell(file) : 0;
    rewind(file);
    return size > 0 ? (size_t)size : 0;
}

/* The size is checked first, so that a file that is too large is not read, and a file that fits
 * takes no more memory than it needs. */
static bool read_all(FILE *file, unsigned mebibytes, List *bytes, TreadError *error) {
    const size_t max_size = mebibytes * MEBIBYTE;
    size_t expected = size_of(file);
    char block[16384];
    for (size_t got = sizeof block; got == sizeof block;) {
        got = fread(block, 1, sizeof block, file);
        if (ferror(file)) {
            return FAIL(error, "cannot read it: %s", strerror(errno));
        }
        if (expected > max_size || bytes->count + got > max_size) {
            return FAIL(error, "its size is beyond the limit of %u MiB", mebibytes);
        }
        if (bytes->count + got > expected) {
            expected = 2 * (bytes->count + got) < max_size ? 2 * (bytes->count + got) : max_size;
        }
        if (!tr_list_reserve(bytes, expected + 1, 1, error) ||
            !tr_list_append(bytes, block, got, 1, error)) {
            return false;
        }
    }
    return tr_list_append(bytes, "", 1, 1, error);
}

bool tr_read_bytes(const char *path, unsigned mebibytes, List *bytes, TreadError *error) {
    FILE *file = fopen(path, "rb");
    if (file == NULL) {
        return FAIL(error, "cannot open it: %s", strerror(errno));
    }
    List read = {0};
    const bool is_complete = read_all(file, mebibytes, &read, error);
    fclose(file);
    if (!is_complete) {
        free(read.items);
        return false;
    }
    read.count--;
    *bytes = read;
    return true;
}

static bool convert_utf16(List *bytes, TreadError *error) {
    size_t room = bytes->count / 2 * 3; /* Two bytes of UTF-16 become at most three of UTF-8. */
    char *converted = calloc(room + 1, 1);
    if (converted == NULL) {
        return FAIL(error, NO_MEMORY);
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

size_t tr_unpadded_size(const List *bytes) {
    const char *text = bytes->items;
    size_t size = bytes->count;
    while (size > 0 && text[size - 1] == '\0') {
        size--;
    }
    const bool is_padded =
        size > 0 && (size + 1 == bytes->count || !lacks_final_newline(text, size));
    return is_padded ? size : bytes->count;
}

bool tr_decode_text(List *bytes, TreadError *error) {
    if ((starts_with(bytes, "\xFF\xFE") || starts_with(bytes, "\xFE\xFF")) &&
        !convert_utf16(bytes, error)) {
        return false;
    }
    bytes->count = tr_unpadded_size(bytes);
    if (strlen(bytes->items) != bytes->count) {
        return FAIL(
            error,
            "it is not text, or is UTF-32, or UTF-16 without a byte order mark: save it as UTF-8");
    }
    tr_drop_byte_order_mark(bytes);
    return true;
}

bool tr_read_text(const char *path, unsigned mebibytes, char **text, TreadError *error) {
    List bytes = {0};
    if (!tr_read_bytes(path, mebibytes, &bytes, error) || !tr_decode_text(&bytes, error)) {
        free(bytes.items);
        return false;
    }
    *text = bytes.items;
    return true;
}
