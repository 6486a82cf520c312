/* A script that loads must write cues that load back the same. */
#include "fuzz.h"

#include <string.h>
#include <tread/script.h>

static bool is_same_cue(const TreadCue *a, const TreadCue *b) {
    return a->kind == b->kind && a->time == b->time && a->value == b->value &&
           a->vector.x == b->vector.x && a->vector.y == b->vector.y && a->vector.z == b->vector.z &&
           (a->kind != TREAD_CUE_SET || strcmp(a->assignment, b->assignment) == 0);
}

static void check_round_trip(const TreadScript *script) {
    const char *path = NULL;
    FILE *file = fuzz_create("again.txt", &path);
    for (size_t i = 0; i < script->cue_count; i++) {
        tread_cue_write(&script->cues[i], file);
    }
    fprintf(file, "%s end\n", tread_format_number(script->end).text);
    TreadScript again;
    EXPECT(fclose(file) == 0 && tread_script_load(path, &again, NULL));
    EXPECT(again.cue_count == script->cue_count && again.end == script->end);
    for (size_t i = 0; i < script->cue_count; i++) {
        EXPECT(is_same_cue(&script->cues[i], &again.cues[i]));
    }
    tread_script_release(&again);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    TreadScript script;
    TreadError error;
    if (tread_script_load(fuzz_file("script.txt", data, size), &script, &error)) {
        check_round_trip(&script);
        tread_script_release(&script);
    }
    return 0;
}
