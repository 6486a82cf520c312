/* Limits how much memory a glTF file may unpack to. */
#include "level/gltf/gltf.h"

bool tr_gltf_count_unpacked(Document *document, uint64_t bytes) {
    document->unpacked += bytes;
    return document->unpacked <= MAX_LEVEL_MEBIBYTES * MEBIBYTE ||
           FAIL(document->error, "its unpacked size is beyond the limit of %u MiB",
                MAX_LEVEL_MEBIBYTES);
}
