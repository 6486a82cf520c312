/* Reads a glTF file's dense and sparse accessors. */
#include "level/gltf/gltf.h"

#include <stdlib.h>

#define MAX_STRIDE 65535U /* The format's limit is 252, but not every exporter obeys it. */

/* Returns the number of components in an element, or 0 for a type that no level needs. */
static size_t width_of(const cJSON *accessor) {
    static const char *const shapes[] = {"", "SCALAR", "VEC2", "VEC3", "VEC4"};
    size_t width = 4;
    while (width > 0 && !member_equals(accessor, "type", shapes[width])) {
        width--;
    }
    return member_equals(accessor, "type", "MAT4") ? 16 : width;
}

static size_t element_size(const Elements *elements) {
    return elements->width * size_of_type(elements->type);
}

/* Finds the bytes of elements whose count, width and type are known. `owner` is the JSON object
 * that names the buffer view. */
static bool locate(Document *document, const cJSON *owner, Elements *elements) {
    Span view;
    if (!tr_gltf_view(document, owner, "bufferView", &view)) {
        return false;
    }
    const size_t size = element_size(elements);
    const uint64_t start = count_in(owner, "byteOffset", 0);
    const uint64_t declared_stride =
        count_in(json_in(&document->views, owner, "bufferView"), "byteStride", 0);
    const uint64_t stride = declared_stride != 0 ? declared_stride : size;
    if (stride < size || stride > MAX_STRIDE) {
        return FAIL(document->error, "the byteStride of its view is not valid");
    }
    if (start + (elements->count - 1) * stride + size > view.size) {
        return FAIL(document->error, "it runs past its buffer view; is a file truncated?");
    }
    elements->bytes = view.bytes + start;
    elements->stride = (size_t)stride;
    return true;
}

/* Gives the elements their own copy of their bytes, or zeros if they have no bytes. */
static bool copy_elements(Document *document, Elements *elements) {
    const size_t size = element_size(elements);
    if (!tr_gltf_count_unpacked(document, (uint64_t)elements->count * size)) {
        return false;
    }
    unsigned char *copy = calloc(elements->count * size + 1, 1);
    if (copy == NULL) {
        return FAIL(document->error, NO_MEMORY);
    }
    for (size_t i = 0; elements->bytes != NULL && i < elements->count; i++) {
        memcpy(copy + i * size, elements->bytes + i * elements->stride, size);
    }
    elements->bytes = elements->owned = copy;
    elements->stride = size;
    return true;
}

static bool apply_sparse(Document *document, const cJSON *sparse, Elements *elements) {
    const uint64_t count = count_in(sparse, "count", 0);
    const uint64_t type = count_in(member(sparse, "indices"), "componentType", 0);
    if (count == 0 || count > elements->count ||
        (type != TYPE_UBYTE && type != TYPE_USHORT && type != TYPE_UINT)) {
        return FAIL(document->error, "its sparse count or index type is not valid");
    }
    Elements indices = {.count = (size_t)count, .width = 1, .type = type};
    Elements values = {.count = (size_t)count, .width = elements->width, .type = elements->type};
    if (!locate(document, member(sparse, "indices"), &indices) ||
        !locate(document, member(sparse, "values"), &values) ||
        !copy_elements(document, elements)) {
        return false;
    }
    for (size_t i = 0; i < count; i++) {
        const size_t index = (size_t)tr_element_number(&indices, i, 0);
        if (index >= elements->count) {
            return FAIL(document->error, "sparse index %zu is out of range", index);
        }
        memcpy((char *)elements->owned + index * elements->stride, values.bytes + i * values.stride,
               elements->stride);
    }
    return true;
}

static bool read_elements(Document *document, const cJSON *json, Elements *elements) {
    const uint64_t count = count_in(json, "count", 0);
    const cJSON *sparse = member(json, "sparse");
    *elements = (Elements){.count = (size_t)count,
                           .width = width_of(json),
                           .type = count_in(json, "componentType", 0),
                           .is_normalized = cJSON_IsTrue(member(json, "normalized"))};
    if (count == 0 || count == NO_COUNT || element_size(elements) == 0) {
        return FAIL(document->error, "its count, type or componentType is not valid");
    }
    /* An accessor with neither a view nor sparse data is refused. It would be all zeros, which is
     * what remains when a compression extension has been lost. */
    const bool is_dense = member(json, "bufferView") != NULL || sparse == NULL;
    return tr_check_counts(0, count, 0, document->error) &&
           (!is_dense || locate(document, json, elements)) &&
           (sparse == NULL || apply_sparse(document, sparse, elements));
}

bool tr_gltf_accessor(Document *document, const cJSON *object, const char *name,
                      Elements *elements) {
    Accessor *accessor = row_in(&document->accessors, object, name);
    if (accessor == NULL) {
        return FAIL(document->error, "its %s is missing, or its accessor index is out of range",
                    name);
    }
    if (accessor->elements.bytes == NULL) {
        Elements read;
        if (!read_elements(document, accessor->json, &read)) {
            free(read.owned);
            return FAIL_IN(document->error, "accessor %d", member(object, name)->valueint);
        }
        read.is_finite = tr_elements_are_finite(&read);
        accessor->elements = read;
    }
    *elements = accessor->elements;
    elements->owned = NULL;
    return true;
}
