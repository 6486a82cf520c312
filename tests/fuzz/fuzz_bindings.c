/* Bindings that are refused must change nothing, and those that load must load back the same. */
#include "fuzz.h"

#include <string.h>
#include <tread/bindings.h>

static void expect_same(const TreadInput *a, const TreadInput *b) {
    EXPECT(a->dead_zone == b->dead_zone && a->action_count == b->action_count);
    for (uint32_t i = 0; i < a->action_count; i++) {
        const uint32_t count = a->actions[i].control_count;
        EXPECT(count == b->actions[i].control_count);
        EXPECT(memcmp(a->actions[i].controls, b->actions[i].controls,
                      count * sizeof(TreadControl)) == 0);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    TreadInput input = tread_default_input();
    TreadInput again = input;
    TreadError error;
    if (tread_bindings_load(&input, fuzz_file("bindings.ini", data, size), &error)) {
        const char *path = NULL;
        FILE *file = fuzz_create("again.ini", &path);
        tread_bindings_write(&input, file);
        EXPECT(fclose(file) == 0 && tread_bindings_load(&again, path, &error));
    }
    expect_same(&input, &again);
    return 0;
}
