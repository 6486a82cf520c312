/* A tuning that is refused must change nothing, and one that loads must load back the same. */
#include "fuzz.h"

#include <stdlib.h>
#include <string.h>
#include <tread/tunings.h>

static bool has_same_bits(const void *a, const void *b) {
    return memcmp(a, b, sizeof(TreadTunings)) == 0;
}

static void check_round_trip(const TreadTunings *tunings, TreadTunings again) {
    const char *path = NULL;
    FILE *file = fuzz_create("again.ini", &path);
    tread_tunings_write(tunings, file);
    EXPECT(fclose(file) == 0 && tread_tunings_load(&again, path, NULL));
    EXPECT(has_same_bits(tunings, &again));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    TreadTunings defaults;
    TreadError error;
    EXPECT(tread_tunings_preset(&defaults, "default", &error));
    TreadTunings tunings = defaults;
    char *assignment = strndup((const char *)data, size);
    EXPECT(assignment != NULL);
    const bool is_taken =
        tread_tunings_load(&tunings, fuzz_file("tuning.ini", data, size), &error) ||
        tread_tunings_set(&tunings, assignment, &error) ||
        tread_tunings_preset(&tunings, assignment, &error);
    free(assignment);
    if (!has_same_bits(&tunings, &defaults)) {
        EXPECT(is_taken);
        error = (TreadError){""};
        EXPECT(tread_tunings_check(&tunings, &error) || *error.message != '\0');
        check_round_trip(&tunings, defaults);
    }
    return 0;
}
