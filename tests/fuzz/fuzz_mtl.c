/* Whatever an OBJ file's materials hold, the level must load. */
#include "fuzz.h"

#include <string.h>
#include <tread/level.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    fuzz_file("level.mtl", data, size);
    static const char obj[] = "mtllib level.mtl\nusemtl a\nv 0 0 0\nv 5 0 0\nv 0 0 5\nf 1 2 3\n";
    TreadLevel *level = NULL;
    EXPECT(tread_level_load(fuzz_file("level.obj", (const uint8_t *)obj, strlen(obj)),
                            &(TreadLevelOptions){.scale = 1, .with_colors = true}, &level, NULL));
    tread_level_destroy(level);
    return 0;
}
