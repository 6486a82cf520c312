/* Decodes buffer views that use KHR_meshopt_compression or EXT_meshopt_compression. The decoders
 * abort on a size that the format forbids, so every size is checked first. */
#include "level/gltf/gltf.h"

#include <meshoptimizer.h>
#include <stdlib.h>

#define MAX_STRIDE 256U

typedef int Decoder(void *out, size_t count, size_t stride, const unsigned char *in, size_t size);
typedef void Filter(void *data, size_t count, size_t stride);

#define ATTRIBUTES_V1 0xA1 /* The first byte of version 1 of the attribute bitstream. */

/* Returns NULL if the mode is unknown, or does not allow this count and byte stride. */
static Decoder *decoder_of(const cJSON *compression, Span data, uint64_t count, uint64_t stride) {
    if (member_equals(compression, "mode", "ATTRIBUTES")) {
        Decoder *decoder = data.size > 0 && *data.bytes == ATTRIBUTES_V1
                               ? tr_decode_attributes_v1
                               : meshopt_decodeVertexBuffer;
        return stride > 0 && stride <= MAX_STRIDE && stride % 4 == 0 ? decoder : NULL;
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

/* Converts colours from YCoCg to RGB. The highest bit that is set in alpha gives their range. */
static void decode_colors(void *data, size_t count, size_t stride) {
    const size_t size = stride / 4;
    const double full = size == 1 ? UINT8_MAX : UINT16_MAX;
    const Elements unsigned_input = {data, count, stride, 4,
                                     .type = size == 1 ? TYPE_UBYTE : TYPE_USHORT};
    const Elements signed_input = {data, count, stride, 4,
                                   .type = size == 1 ? TYPE_BYTE : TYPE_SHORT};
    for (size_t i = 0; i < count; i++) {
        const double luma = tr_element_number(&unsigned_input, i, 0);
        const double orange = tr_element_number(&signed_input, i, 1);
        const double green = tr_element_number(&signed_input, i, 2);
        const unsigned alpha = (unsigned)tr_element_number(&unsigned_input, i, 3);
        unsigned range = 1;
        while (range < alpha) {
            range = 2 * range + 1;
        }
        const double color[4] = {luma + orange - green, luma + green, luma - orange - green,
                                 ((alpha << 1U) & range) | (alpha & 1U)};
        for (size_t k = 0; k < stride; k++) {
            const unsigned value =
                (unsigned)round(fmin(fmax(color[k / size] / range, 0), 1) * full);
            ((unsigned char *)data)[i * stride + k] = (unsigned char)(value >> (8 * (k % size)));
        }
    }
}

/* Returns NULL if the filter is unknown, or does not allow this byte stride. */
static Filter *filter_of(const cJSON *compression, uint64_t stride) {
    if (member_equals(compression, "filter", "OCTAHEDRAL")) {
        return stride == 4 || stride == 8 ? meshopt_decodeFilterOct : NULL;
    }
    if (member_equals(compression, "filter", "COLOR")) {
        return stride == 4 || stride == 8 ? decode_colors : NULL;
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
    Decoder *decode = decoder_of(compression, compressed, count, stride);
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
