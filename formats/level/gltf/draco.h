/* A C interface to the Draco decoder. */
#ifndef TREAD_FORMATS_LEVEL_GLTF_DRACO_H
#define TREAD_FORMATS_LEVEL_GLTF_DRACO_H

#ifdef __cplusplus
extern "C" {
#endif

#include "level/gltf/elements.h"

typedef enum DracoResult { DRACO_DECODED, DRACO_BROKEN, DRACO_NO_MEMORY } DracoResult;

/* Decodes a mesh's indices, and the attributes with the given ids. A missing attribute is left
 * unchanged. Free each output's `owned`, whatever the result. */
DracoResult tr_decode_draco(const unsigned char *bytes, size_t size, Elements *indices,
                            const uint64_t *ids, Elements *attributes, size_t attribute_count);

#ifdef __cplusplus
}
#endif

#endif
