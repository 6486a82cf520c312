/* Reads a glTF file's buffers and buffer views. */
#include "level/gltf/gltf.h"

#include <stdlib.h>

static bool decode_base64(const char *text, List *bytes, TreadError *error) {
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    if (!tr_list_reserve(bytes, strlen(text) / 4 * 3 + 3, 1, error)) {
        return false;
    }
    uint32_t bits = 0;
    for (unsigned bit_count = 0; *text != '\0' && *text != '='; text++) {
        const char *digit = strchr(digits, *text);
        if (digit == NULL) {
            return FAIL(error, "a buffer is not valid base64");
        }
        bits = bits << 6U | (uint32_t)(digit - digits);
        bit_count += 6;
        if (bit_count >= 8) {
            bit_count -= 8;
            ((uint8_t *)bytes->items)[bytes->count++] = (uint8_t)(bits >> bit_count);
        }
    }
    return true;
}

bool tr_gltf_uri(const Document *document, const char *uri, List *bytes) {
    const char *comma = strncmp(uri, "data:", 5) == 0 ? strchr(uri, ',') : NULL;
    return comma != NULL
               ? decode_base64(comma + 1, bytes, document->error)
               : tr_read_referenced_file(document->load->path, uri, bytes, document->error);
}

static bool read_buffer(const Document *document, Blob *buffer) {
    const char *uri = cJSON_GetStringValue(member(buffer->json, "uri"));
    List bytes = {0};
    if (uri != NULL && !tr_gltf_uri(document, uri, &bytes)) {
        free(bytes.items);
        return false;
    }
    const Span span = uri != NULL ? (Span){bytes.items, bytes.count} : document->chunk;
    if (span.bytes == NULL || span.size < count_in(buffer->json, "byteLength", 0)) {
        free(bytes.items);
        return FAIL(document->error,
                    "%.200s is truncated: it has %zu bytes, fewer than its byteLength",
                    uri != NULL && strncmp(uri, "data:", 5) != 0 ? uri : "a buffer", span.size);
    }
    *buffer = (Blob){buffer->json, span, bytes.items};
    return true;
}

/* Finds the range of a buffer that a view, or the view's meshopt extension, names. */
static bool find_range(const Document *document, const cJSON *range, Span *span) {
    Blob *buffer = row_in(&document->buffers, range, "buffer");
    const uint64_t start = count_in(range, "byteOffset", 0);
    const uint64_t size = count_in(range, "byteLength", NO_COUNT);
    if (buffer == NULL) {
        return FAIL(document->error, "a view's buffer index is out of range");
    }
    if (buffer->span.bytes == NULL && !read_buffer(document, buffer)) {
        return false;
    }
    if (start + size > buffer->span.size) {
        return FAIL(document->error, "a view runs past its buffer; is a file truncated?");
    }
    *span = (Span){buffer->span.bytes + start, (size_t)size};
    return true;
}

static bool read_view(Document *document, Blob *view) {
    const cJSON *compression = extension(view->json, KHR_MESHOPT);
    compression = compression != NULL ? compression : extension(view->json, EXT_MESHOPT);
    Span compressed;
    return compression == NULL ? find_range(document, view->json, &view->span)
                               : find_range(document, compression, &compressed) &&
                                     tr_gltf_meshopt(document, compression, compressed, view);
}

bool tr_gltf_view(Document *document, const cJSON *object, const char *name, Span *span) {
    Blob *view = row_in(&document->views, object, name);
    if (view == NULL) {
        return FAIL(document->error, "a %s index is out of range", name);
    }
    const bool is_read = view->span.bytes != NULL || read_view(document, view);
    *span = view->span;
    return is_read;
}
