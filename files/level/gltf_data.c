/* Reading a glTF file's buffers and accessors. */
#include "level/gltf.h"

#include <stdlib.h>

enum {
    TYPE_BYTE = 5120,
    TYPE_UBYTE = 5121,
    TYPE_SHORT = 5122,
    TYPE_USHORT = 5123,
    TYPE_FLOAT = 5126
};

static bool decode_base64(const char *text, List *bytes, TreadError *error) {
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    uint32_t bits = 0;
    for (unsigned held = 0; *text != '\0' && *text != '='; text++) {
        const char *digit = strchr(digits, *text);
        if (digit == NULL) {
            return FAIL(error, "a buffer is not valid base64");
        }
        bits = bits << 6U | (uint32_t)(digit - digits);
        held += 6;
        if (held >= 8) {
            held -= 8;
            if (!tr_list_append(bytes, &(uint8_t){(uint8_t)(bits >> held)}, 1, 1, error)) {
                return false;
            }
        }
    }
    return true;
}

static bool read_beside(const char *level_path, const char *uri, List *bytes, TreadError *error) {
    const char *slash = strrchr(level_path, '/');
    List path = {0};
    const bool is_read =
        (slash == NULL ||
         tr_list_append(&path, level_path, (size_t)(slash + 1 - level_path), 1, error)) &&
        tr_list_append(&path, uri, strlen(uri) + 1, 1, error) &&
        (tr_read_linked(level_path, path.items, bytes, error) || FAIL_IN(error, "%.200s", uri));
    free(path.items);
    return is_read;
}

static bool read_binary_chunk(const List *file, List *bytes, TreadError *error) {
    const unsigned char *start = file->items;
    const size_t chunk = strncmp(file->items, "glTF", 4) == 0
                             ? GLB_JSON_START + read_uint32(start + 12)
                             : file->count;
    if (chunk + 8 > file->count || read_uint32(start + chunk) > file->count - chunk - 8) {
        return FAIL(error, "a buffer has no URI, and the file has no whole binary chunk");
    }
    return tr_list_append(bytes, start + chunk + 8, read_uint32(start + chunk), 1, error);
}

static bool read_buffer(const Source *source, const cJSON *buffer, List *bytes, TreadError *error) {
    const char *uri = cJSON_GetStringValue(member(buffer, "uri"));
    if (uri == NULL) {
        return read_binary_chunk(&source->bytes, bytes, error);
    }
    const char *comma = strncmp(uri, "data:", 5) == 0 ? strchr(uri, ',') : NULL;
    return comma != NULL ? decode_base64(comma + 1, bytes, error)
                         : read_beside(source->path, uri, bytes, error);
}

static const List *buffer_bytes(Document *document, const cJSON *index, TreadError *error) {
    const cJSON *buffer = value_at(&document->buffers, index);
    if (buffer == NULL) {
        tr_error_set(error, "an accessor, its view or its buffer does not exist");
        return NULL;
    }
    while (document->data.count < document->buffers.count) {
        if (!tr_list_append(&document->data, &(List){0}, 1, sizeof(List), error)) {
            return NULL;
        }
    }
    List *bytes = (List *)document->data.items + index->valueint;
    return bytes->count > 0 || read_buffer(document->source, buffer, bytes, error) ? bytes : NULL;
}

/* 0 for a type that an animation cannot have. */
static size_t size_of(int type) {
    if (type == TYPE_FLOAT) {
        return 4;
    }
    return type >= TYPE_BYTE && type <= TYPE_USHORT ? 1U + (type >= TYPE_SHORT) : 0;
}

/* Whole numbers stand for shares of their range. */
static double number_at(const unsigned char *p, int type) {
    const uint32_t bits = type == TYPE_FLOAT
                              ? (uint32_t)read_uint32(p)
                              : p[0] | (size_of(type) == 2 ? (uint32_t)p[1] << 8U : 0);
    float number;
    memcpy(&number, &bits, sizeof number);
    switch (type) {
    case TYPE_BYTE:
        return fmax((int8_t)bits / 127.0, -1);
    case TYPE_UBYTE:
        return bits / 255.0;
    case TYPE_SHORT:
        return fmax((int16_t)bits / 32767.0, -1);
    case TYPE_USHORT:
        return bits / 65535.0;
    default:
        return number;
    }
}

bool tr_read_accessor(Document *document, const cJSON *index, size_t width, List *values,
                      TreadError *error) {
    static const char *const shapes[] = {"", "SCALAR", "VEC2", "VEC3", "VEC4"};
    const cJSON *accessor = value_at(&document->accessors, index);
    const cJSON *view = value_at(&document->views, member(accessor, "bufferView"));
    const int type = (int)fmin(fabs(number_in(accessor, "componentType", 0)), UINT16_MAX);
    if (member(accessor, "sparse") != NULL) {
        return FAIL(error, "sparse accessors are not supported here");
    }
    const List *bytes = buffer_bytes(document, member(view, "buffer"), error);
    if (bytes == NULL) {
        return false;
    }
    if (size_of(type) == 0 || !says(accessor, "type", shapes[width])) {
        return FAIL(error, "accessor %d should be a %s of floats", index->valueint, shapes[width]);
    }
    const double length = (double)(width * size_of(type));
    const double start = number_in(view, "byteOffset", 0) + number_in(accessor, "byteOffset", 0);
    const double stride = number_in(view, "byteStride", length);
    const double count = number_in(accessor, "count", 0);
    if (!(start >= 0 && stride >= length && count >= 1 &&
          start + (count - 1) * stride + length <= (double)bytes->count)) {
        return FAIL(error, "accessor %d is empty or runs past its buffer; is a file truncated?",
                    index->valueint);
    }
    for (size_t i = 0; i < (size_t)count; i++) {
        const unsigned char *element =
            (const unsigned char *)bytes->items + (size_t)start + i * (size_t)stride;
        Value value = {{0}};
        for (size_t k = 0; k < width; k++) {
            value.numbers[k] = number_at(element + k * size_of(type), type);
        }
        if (!tr_list_append(values, &value, 1, sizeof value, error)) {
            return false;
        }
    }
    return true;
}
