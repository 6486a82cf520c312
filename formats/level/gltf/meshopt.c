/* Decodes buffer views that use EXT_meshopt_compression. The decoders abort on a size that the
 * format forbids, so every size is checked first. */
#include "level/gltf/gltf.h"

#include <meshoptimizer.h>
#include <stdlib.h>

#define MAX_STRIDE 256U

typedef int Decoder(void *out, size_t count, size_t stride, const unsigned char *in, size_t size);
typedef void Filter(void *data, size_t count, size_t stride);

/* Returns NULL if the mode is unknown, or does not allow this count and byte stride. */
static Decoder *decoder_of(const cJSON *compression, uint64_t count, uint64_t stride) {
    if (member_equals(compression, "mode", "ATTRIBUTES")) {
        return stride > 0 && stride <= MAX_STRIDE && stride % 4 == 0 ? meshopt_decodeVertexBuffer
                                                                     : NULL;
    }
    if (stride != 2 && stride != 4) {
        return NULL;
    }
    if (member_equals(compression, "mode", "TRIANGLES")) {
        return count % 3 == 0 ? meshopt_decodeIndexBuffer : NULL;
    }
    return member_equals(compression, "mode", "INDICES") ? meshopt_decodeIndexSequence : NULL;
}

static void keep_data(void *data, size_t count, size_t stride) {
    (void)data;
    (void)count;
    (void)stride;
}

/* Returns NULL if the filter is unknown, or does not allow this byte stride. */
static Filter *filter_of(const cJSON *compression, uint64_t stride) {
    if (member_equals(compression, "filter", "OCTAHEDRAL")) {
        return stride == 4 || stride == 8 ? meshopt_decodeFilterOct : NULL;
    }
    if (member_equals(compression, "filter", "QUATERNION")) {
        return stride == 8 ? meshopt_decodeFilterQuat : NULL;
    }
    if (member_equals(compression, "filter", "EXPONENTIAL")) {
        return stride % 4 == 0 ? meshopt_decodeFilterExp : NULL;
    }
    return member(compression, "filter") == NULL || member_equals(compression, "filter", "NONE")
               ? keep_data
               : NULL;
}

bool tr_gltf_meshopt(Document *document, const cJSON *compression, Span compressed, Blob *view) {
    const uint64_t count = count_in(compression, "count", 0);
    const uint64_t stride = count_in(compression, "byteStride", 0);
    Decoder *decode = decoder_of(compression, count, stride);
    Filter *filter = filter_of(compression, stride);
    if (decode == NULL || filter == NULL || count == 0 || count == NO_COUNT) {
        return FAIL(document->error,
                    "a meshopt view's mode, filter, count or byteStride is not valid");
    }
    if (!tr_gltf_count_unpacked(document, count * stride)) {
        return false;
    }
    const size_t size = (size_t)(count * stride);
    void *bytes = malloc(size);
    if (bytes == NULL) {
        return FAIL(document->error, NO_MEMORY);
    }
    if (decode(bytes, (size_t)count, (size_t)stride, compressed.bytes, compressed.size) != 0) {
        free(bytes);
        return FAIL(document->error, "its meshopt data is broken or truncated");
    }
    filter(bytes, (size_t)count, (size_t)stride);
    *view = (Blob){view->json, {bytes, size}, bytes};
    return true;
}
