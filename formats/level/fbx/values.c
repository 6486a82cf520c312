#include "level/fbx/values.h"

#include <stb_image.h>
#include <stdlib.h>

#define ARRAY_HEADER_BYTES 12U  /* The array's count, packing and size. */
#define MAX_DEFLATE_RATIO 1032U /* No deflated data unpacks to more than this times its size. */

#define BROKEN_ARRAY "an array of keys or of skin indices is broken"

static uint64_t bits_at(FbxValue value, size_t offset, size_t size) {
    return read_unsigned((const unsigned char *)value.bytes.start + offset, size);
}

static bool is_word(FbxValue value) { return value.type == 0 && value.bytes.size > 0; }

uint64_t tr_fbx_id(FbxValue value) {
    if (is_word(value)) {
        return strtoull(value.bytes.start, NULL, 10);
    }
    return value.type == 'L' ? bits_at(value, 0, 8) : 0;
}

/* Returns the size of a binary number, or 0 for any other type. */
static size_t size_of_number(char type) {
    if (type == 'd' || type == 'l') {
        return 8;
    }
    return type == 'f' || type == 'i' ? 4 : 0;
}

static double binary_number(const char *bytes, char type) {
    const uint64_t bits = read_unsigned((const unsigned char *)bytes, size_of_number(type));
    double number = type == 'l' ? (double)(int64_t)bits : (double)(int32_t)bits;
    if (type == 'd') {
        memcpy(&number, &bits, sizeof number);
    }
    return type == 'f' ? float_of(bits) : number;
}

double tr_fbx_number(FbxValue value) {
    double number = 0;
    char word[64] = "";
    if (is_word(value) && value.bytes.size < sizeof word) {
        tread_parse_number(memcpy(word, value.bytes.start, value.bytes.size), &number, NULL);
    }
    const char type = lower(value.type);
    return type != value.type ? binary_number(value.bytes.start, type) : number;
}

uint64_t tr_fbx_array_count(FbxValue value) {
    if (is_word(value) && *value.bytes.start == '*') {
        const uint64_t count = strtoull(value.bytes.start + 1, NULL, 10);
        return count < UINT32_MAX ? count : UINT32_MAX;
    }
    return value.type >= 'a' && value.type <= 'z' ? bits_at(value, 0, 4) : 0;
}

/* In a text, an array is written as "*2 { a: 1,2 }". */
static bool read_text_array(FbxValue value, List *numbers, TreadError *error) {
    char *word = value.bytes.start + strcspn(value.bytes.start, ":}");
    bool is_read = true;
    for (word += *word == ':'; is_read;) {
        word += strspn(word, " \t\r\n,");
        const FbxValue element = {0, {word, strcspn(word, " \t\r\n,:}")}};
        if (element.bytes.size == 0) {
            break;
        }
        is_read =
            tr_list_append(numbers, &(double){tr_fbx_number(element)}, 1, sizeof(double), error);
        word += element.bytes.size;
    }
    return is_read;
}

static bool append_elements(const char *bytes, size_t size, char type, List *numbers,
                            TreadError *error) {
    bool is_read = true;
    for (size_t i = 0; i < size && is_read; i += size_of_number(type)) {
        const double number = binary_number(bytes + i, type);
        is_read = tr_list_append(numbers, &number, 1, sizeof number, error);
    }
    return is_read;
}

bool tr_fbx_read_array(FbxValue value, List *numbers, TreadError *error) {
    const uint64_t size = size_of_number(value.type) * tr_fbx_array_count(value);
    if (size == 0) {
        return !is_word(value) || read_text_array(value, numbers, error);
    }
    const Span data = {value.bytes.start + ARRAY_HEADER_BYTES,
                       value.bytes.size - ARRAY_HEADER_BYTES};
    if (bits_at(value, 4, 4) == 0) {
        return size == data.size
                   ? append_elements(data.start, data.size, value.type, numbers, error)
                   : FAIL(error, BROKEN_ARRAY);
    }
    if (size > MAX_DEFLATE_RATIO * (uint64_t)data.size || size > MAX_LEVEL_MEBIBYTES * MEBIBYTE) {
        return FAIL(error, BROKEN_ARRAY);
    }
    char *unpacked = malloc((size_t)size);
    const bool is_read =
        (unpacked != NULL || FAIL(error, NO_MEMORY)) &&
        (stbi_zlib_decode_buffer(unpacked, (int)size, data.start, (int)data.size) == (int)size ||
         FAIL(error, BROKEN_ARRAY)) &&
        append_elements(unpacked, (size_t)size, value.type, numbers, error);
    free(unpacked);
    return is_read;
}
