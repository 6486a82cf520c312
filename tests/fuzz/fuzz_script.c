/* A script that loads must write cues that load back the same, and that make valid commands. */
#include "fuzz.h"

#include <string.h>
#include <tread/encoding.h>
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

static void check_commands(const TreadScript *script) {
    TreadWalkerCommand walker = {0};
    TreadCarCommand car = {0};
    TreadXrCommand rig = {0};
    TreadLook gaze = {0};
    for (size_t i = 0; i < script->cue_count; i++) {
        const TreadCue *cue = &script->cues[i];
        const bool is_taken[] = {tread_cue_to_walker(cue, &walker), tread_cue_to_car(cue, &car),
                                 tread_cue_to_xr(cue, &rig, &gaze)};
        EXPECT((is_taken[0] || is_taken[1] || is_taken[2]) == (tread_cue_input(cue) != NULL));
        uint8_t bytes[TREAD_MAX_ENCODED];
        size_t size = 0;
        EXPECT(tread_walker_command_encode(&walker, bytes, sizeof bytes, &size).code == TREAD_OK);
        EXPECT(tread_car_command_encode(&car, bytes, sizeof bytes, &size).code == TREAD_OK);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    TreadScript script;
    TreadError error;
    if (tread_script_load(fuzz_file("script.txt", data, size), &script, &error)) {
        check_round_trip(&script);
        check_commands(&script);
        tread_script_release(&script);
    }
    return 0;
}
