#include "manifest.h"

#include <stdio.h>

static TreadVec3 vector_of(const char *text) {
    TreadVec3 vector;
    assert_that(tread_parse_vector(text, &vector, NULL));
    return vector;
}

static void read_row(const char *folder, char *line, ManifestRow *row) {
    const char *cells[6];
    for (size_t i = 0; i < COUNT_OF(cells); i++) {
        cells[i] = strtok(i == 0 ? line : NULL, "\t");
        assert_that(cells[i] != NULL);
    }
    *row = (ManifestRow){.is_level = strcmp(cells[2], "-") != 0,
                         .triangles = strtoul(cells[3], NULL, 10),
                         .bounds = {vector_of(cells[4]), vector_of(cells[5])}};
    snprintf(row->name, sizeof row->name, "%s", cells[0]);
    snprintf(row->path, sizeof row->path, "%s/%s", folder, cells[0]);
    if (row->is_level) {
        row->scale = strtod(cells[1], NULL);
        row->spawn = vector_of(cells[2]);
    }
}

size_t read_manifest(ManifestRow *rows) {
    const char *folder = getenv("TREAD_DATA");
    if (folder == NULL || *folder == '\0') {
        skip_test("TREAD_DATA is not set");
    }
    char line[2048];
    snprintf(line, sizeof line, "%s/manifest.tsv", folder);
    FILE *file = fopen(line, "r");
    assert_that(file != NULL && fgets(line, sizeof line, file) != NULL);
    size_t count = 0;
    while (fgets(line, sizeof line, file) != NULL) {
        assert_that(count < MAX_MANIFEST_ROWS);
        read_row(folder, line, &rows[count++]);
    }
    fclose(file);
    assert_that(count > 0);
    return count;
}

size_t read_real_levels(ManifestRow *rows) {
    const size_t row_count = read_manifest(rows);
    size_t count = 0;
    for (size_t i = 0; i < row_count; i++) {
        if (rows[i].is_level) {
            rows[count++] = rows[i];
        }
    }
    if (count == 0) {
        skip_test("the manifest in TREAD_DATA lists no level");
    }
    return count;
}
