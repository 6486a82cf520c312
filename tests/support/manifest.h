/* The real levels, which belong to other people. TREAD_DATA names their folder. */
#ifndef TREAD_TESTS_MANIFEST_H
#define TREAD_TESTS_MANIFEST_H

#include "test.h"

#include <tread/level.h>

/* A row of the folder's manifest.tsv, which describes one file. */
typedef struct ManifestRow {
    char name[256];  /* The file's path within the folder. */
    char path[1024]; /* The file's whole path. */
    double scale;
    TreadVec3 spawn;
    size_t triangles;
    TreadBox bounds; /* The file's bounds before scaling. */
    bool is_level;   /* Only a level has a scale and a spawn; other files are models or samples. */
} ManifestRow;

#define MAX_MANIFEST_ROWS 64

/* Reads every row, and returns their number, which is never 0. Skips the test without TREAD_DATA.
 */
size_t read_manifest(ManifestRow *rows);

/* Reads only the rows of levels, and returns their number. Skips the test if there are none. */
size_t read_real_levels(ManifestRow *rows);

#endif
