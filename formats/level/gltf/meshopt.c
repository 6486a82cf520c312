/* Views with EXT_meshopt_compression. The decoders abort on a size that the format forbids, so
 * each is checked first. */
#include "level/gltf/gltf.h"

#include <meshoptimizer.h>
#include <stdlib.h>

#define LONGEST_STRIDE 256U

typedef int Decoder(void *out, size_t count, size_t stride, const unsigned char *in, size_t size);
typedef void Filter(void *data, size_t count, size_t stride);

/* NULL for a mode that is unknown, or does not allow these sizes. */
static Decoder *decoder_of(const cJSON *packing, uint64_t count, uint64_t stride) {
    if (says(packing, "mode", "ATTRIBUTES")) {
        return stride > 0 && stride <= LONGEST_STRIDE && stride % 4 == 0
                   ? meshopt_decodeVertexBuffer
                   : NULL;
    }
    if (stride != 2 && stride != 4) {
        return NULL;
    }
    if (says(packing, "mode", "TRIANGLES")) {
        return count % 3 == 0 ? meshopt_decodeIndexBuffer : NULL;
    }
    return says(packing, "mode", "INDICES") ? meshopt_decodeIndexSequence : NULL;
}

static void keep_data(void *data, size_t count, size_t stride) {
    (void)data;
    (void)count;
    (void)stride;
}

/* The same for a filter. */
static Filter *filter_of(const cJSON *packing, uint64_t stride) {
    if (says(packing, "filter", "OCTAHEDRAL")) {
        return stride == 4 || stride == 8 ? meshopt_decodeFilterOct : NULL;
    }
    if (says(packing, "filter", "QUATERNION")) {
        return stride == 8 ? meshopt_decodeFilterQuat : NULL;
    }
    if (says(packing, "filter", "EXPONENTIAL")) {
        return stride % 4 == 0 ? meshopt_decodeFilterExp : NULL;
    }
    return member(packing, "filter") == NULL || says(packing, "filter", "NONE") ? keep_data : NULL;
}

bool tr_gltf_meshopt(Document *document, const cJSON *packing, Span packed, Blob *view) {
    const uint64_t count = count_in(packing, "count", 0);
    const uint64_t stride = count_in(packing, "byteStride", 0);
    Decoder *decode = decoder_of(packing, count, stride);
    Filter *filter = filter_of(packing, stride);
    if (decode == NULL || filter == NULL || count == 0 || count == NO_COUNT) {
        return FAIL(document->error,
                    "a meshopt view's mode, filter, count or byteStride is not valid");
    }
    if (!tr_gltf_spend(document, count * stride)) {
        return false;
    }
    const size_t size = (size_t)(count * stride);
    void *bytes = malloc(size);
    if (bytes == NULL) {
        return FAIL(document->error, NO_MEMORY);
    }
    if (decode(bytes, (size_t)count, (size_t)stride, packed.bytes, packed.size) != 0) {
        free(bytes);
        return FAIL(document->error, "its meshopt data is broken or truncated");
    }
    filter(bytes, (size_t)count, (size_t)stride);
    *view = (Blob){view->json, {bytes, size}, bytes};
    return true;
}
