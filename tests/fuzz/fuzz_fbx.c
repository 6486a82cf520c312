/* Fuzzes the survey that Tread makes of an FBX file. The parsing is Assimp's, and is not fuzzed. */
#include "fuzz.h"
#include "level/assimp/input.h"

#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    List bytes = {calloc(size + 1, 1), size, size + 1};
    TreadError error = {""};
    uint64_t corners = 0;
    EXPECT(bytes.items != NULL);
    memcpy(bytes.items, data, size);
    EXPECT(tr_scan_fbx(&bytes, &corners, &error) ? corners / 3 <= MAX_TRIANGLES
                                                 : *error.message != '\0');
    free(bytes.items);
    return 0;
}
