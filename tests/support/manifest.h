/* The real levels, which belong to other people and are found through TREAD_DATA. */
#ifndef TREAD_TESTS_MANIFEST_H
#define TREAD_TESTS_MANIFEST_H

#include "test.h"

#include <tread/level.h>

/* A row of the folder's manifest.tsv. */
typedef struct ManifestRow {
    char name[256];
    char path[1024];
    double scale;
    TreadVec3 spawn;
    size_t triangles;
    TreadBox bounds; /* before scaling */
    bool is_level;   /* only levels have a scale and a spawn */
} ManifestRow;

#define MAX_MANIFEST_ROWS 64

/* Returns how many rows there are. Without TREAD_DATA it skips the test. */
size_t read_manifest(ManifestRow *rows);

#endif
