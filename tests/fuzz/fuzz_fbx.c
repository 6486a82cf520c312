#include "fuzz.h"

/* Assimp leaks a few records, or its zlib stream, when it refuses a broken file. */
/* NOLINTBEGIN(bugprone-reserved-identifier): LeakSanitizer chooses this name */
const char *__lsan_default_suppressions(void);
const char *__lsan_default_suppressions(void) { return "leak:libassimp\nleak:inflate"; }
/* NOLINTEND(bugprone-reserved-identifier) */

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    fuzz_level("level.fbx", data, size);
    return 0;
}
