/* A program that the build runs as WebAssembly. It prints a row for each field of each tuning, with
 * tabs between: section, name, offset, minimum, maximum, unit and description. */
#include <stdio.h>
#include <tread/tread.h>

static void print_fields(const char *section, const TreadField *(*fields_of)(size_t *)) {
    size_t count;
    const TreadField *fields = fields_of(&count);
    for (const TreadField *field = fields; field < fields + count; field++) {
        printf("%s\t%s\t%zu\t%.17g\t%.17g\t%s\t%s\n", section, field->name, field->offset,
               field->min, field->max, field->unit, field->description);
    }
}

int main(void) {
    print_fields("walker", tread_walker_fields);
    print_fields("hover", tread_hover_fields);
    print_fields("car", tread_car_fields);
    print_fields("xr", tread_xr_fields);
    print_fields("camera", tread_camera_fields);
    return 0;
}
