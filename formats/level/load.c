#include "level/readers.h"

#include <stdlib.h>

#define LFS_MARK "version https://git-lfs"

typedef struct Format {
    const char *extension;
    bool (*read)(Reading *reading);
    bool (*glance)(const char *path, TreadError *error); /* optional: refuses a file unread */
} Format;

static const Format FORMATS[] = {
    {".gltf", tr_read_gltf, NULL},
    {".glb", tr_read_gltf, NULL},
    {".obj", tr_read_obj, NULL},
    {".fbx", tr_read_fbx, NULL},
    {".stl", tr_read_stl, tr_glance_at_stl},
    {".ply", tr_read_ply, NULL},
};

static bool has_content(const List *file, TreadError *error) {
    if (strncmp(file->items, LFS_MARK, strlen(LFS_MARK)) == 0) {
        return FAIL(error, "it is only a Git LFS pointer: fetch the file with 'git lfs pull'");
    }
    return file->count > 0 || FAIL(error, "it is empty: it has no triangles");
}

/* NULL if there is none. */
static const Format *format_of(const char *path) {
    const char *extension = strrchr(path, '.');
    for (size_t i = 0; extension != NULL && i < sizeof FORMATS / sizeof *FORMATS; i++) {
        if (tr_same_word(extension, FORMATS[i].extension)) {
            return &FORMATS[i];
        }
    }
    return NULL;
}

/* A file that is missing says so, whatever its name. */
static bool read_file(Reading *reading) {
    const Format *format = format_of(reading->path);
    TreadError *error = reading->error;
    if ((format != NULL && format->glance != NULL && !format->glance(reading->path, error)) ||
        !tr_read_bytes(reading->path, MAX_LEVEL_MEBIBYTES, &reading->bytes, error)) {
        return false;
    }
    if (format == NULL) {
        return FAIL(
            error,
            "unknown format: a level's name must end in .gltf, .glb, .obj, .fbx, .stl or .ply");
    }
    return has_content(&reading->bytes, error) && format->read(reading);
}

static bool read_level(Reading *reading, const TreadLevelOptions *options) {
    const double s = options->scale;
    const Transform upright = {{{s, 0, 0, 0}, {0, s, 0, 0}, {0, 0, s, 0}}};
    const Transform turned = {{{s, 0, 0, 0}, {0, 0, s, 0}, {0, -s, 0, 0}}};
    if (!(s >= 1e-6 && s <= 1e6)) {
        return FAIL(reading->error, "the scale must be within the limits, 1e-6 to 1e6");
    }
    reading->root = options->z_is_up ? turned : upright;
    reading->with_colors = options->with_colors;
    return read_file(reading) &&
           (reading->level->has_bounds || FAIL(reading->error, "it has no triangles"));
}

bool tread_level_load(const char *path, const TreadLevelOptions *options, TreadLevel **level,
                      TreadError *error) {
    if (!IS_GIVEN(path, error) || !IS_GIVEN(level, error)) {
        return false;
    }
    const TreadLevelOptions defaults = {.scale = 1};
    Reading reading = {.path = path, .error = error};
    const bool is_read = tread_level_create(&reading.level, error) &&
                         read_level(&reading, options != NULL ? options : &defaults);
    free(reading.bytes.items);
    if (!is_read) {
        tread_level_destroy(reading.level);
        return FAIL_IN(error, "%s", path);
    }
    *level = reading.level;
    return true;
}
