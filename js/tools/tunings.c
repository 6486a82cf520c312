/* A program that the build runs as WebAssembly. It prints a row for each field of each tuning, with
 * tabs between: section, name, offset, minimum, maximum, unit and description, and then
 * "preset=value" for each preset. */
#include "presets.c" /* NOLINT(bugprone-suspicious-include): Only that file lists the presets. */

#include <string.h>

static void print_presets(size_t offset) {
    for (size_t i = 0; i < sizeof PRESETS / sizeof *PRESETS; i++) {
        TreadTunings tunings;
        double value;
        tread_tunings_preset(&tunings, PRESETS[i].name, NULL);
        memcpy(&value, (const char *)&tunings + offset, sizeof value);
        printf("\t%s=%.17g", PRESETS[i].name, value);
    }
}

static void print_fields(const char *section, size_t start,
                         const TreadField *(*fields_of)(size_t *)) {
    size_t count;
    const TreadField *fields = fields_of(&count);
    for (const TreadField *field = fields; field < fields + count; field++) {
        printf("%s\t%s\t%zu\t%.17g\t%.17g\t%s\t%s", section, field->name, field->offset, field->min,
               field->max, field->unit, field->description);
        print_presets(start + field->offset);
        printf("\n");
    }
}

int main(void) {
    print_fields("walker", offsetof(TreadTunings, walker), tread_walker_fields);
    print_fields("hover", offsetof(TreadTunings, hover), tread_hover_fields);
    print_fields("car", offsetof(TreadTunings, car), tread_car_fields);
    print_fields("xr", offsetof(TreadTunings, xr), tread_xr_fields);
    print_fields("camera", offsetof(TreadTunings, camera), tread_camera_fields);
    return 0;
}
