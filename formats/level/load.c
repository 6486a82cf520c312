#include "level/readers.h"

#include <stdlib.h>

#define LFS_MARK "version https://git-lfs"

typedef struct Format {
    const char *extension;
    bool (*read)(LoadContext *load);
    /* Optional. Refuses a file before the file is read into memory. */
    bool (*precheck)(const char *path, TreadError *error);
} Format;

static const Format FORMATS[] = {
    {".gltf", tr_read_gltf, NULL},
    {".glb", tr_read_gltf, NULL},
    {".obj", tr_read_obj, NULL},
    {".fbx", tr_read_fbx, NULL},
    {".stl", tr_read_stl, tr_precheck_stl},
    {".ply", tr_read_ply, NULL},
};

static bool has_content(const List *file, TreadError *error) {
    if (strncmp(file->items, LFS_MARK, strlen(LFS_MARK)) == 0) {
        return FAIL(error, "it is only a Git LFS pointer: fetch the file with 'git lfs pull'");
    }
    return file->count > 0 || FAIL(error, "it is empty: it has no triangles");
}

/* Returns NULL if the path's extension is not that of a known format. */
static const Format *format_of(const char *path) {
    const char *extension = strrchr(path, '.');
    for (size_t i = 0; extension != NULL && i < sizeof FORMATS / sizeof *FORMATS; i++) {
        if (tr_same_word(extension, FORMATS[i].extension)) {
            return &FORMATS[i];
        }
    }
    return NULL;
}

/* The file is read before its format is checked, so that a missing file is reported as missing. */
static bool read_file(LoadContext *load) {
    const Format *format = format_of(load->path);
    TreadError *error = load->error;
    if ((format != NULL && format->precheck != NULL && !format->precheck(load->path, error)) ||
        !tr_read_bytes(load->path, MAX_LEVEL_MEBIBYTES, &load->bytes, error)) {
        return false;
    }
    if (format == NULL) {
        return FAIL(
            error,
            "unknown format: a level's name must end in .gltf, .glb, .obj, .fbx, .stl or .ply");
    }
    return has_content(&load->bytes, error) && format->read(load);
}

static bool read_level(LoadContext *load, const TreadLevelOptions *options) {
    const double s = options->scale;
    const Transform from_y_up = {{{s, 0, 0, 0}, {0, s, 0, 0}, {0, 0, s, 0}}};
    const Transform from_z_up = {{{s, 0, 0, 0}, {0, 0, s, 0}, {0, -s, 0, 0}}};
    if (!(s >= 1e-6 && s <= 1e6)) {
        return FAIL(load->error, "the scale must be within the limits, 1e-6 to 1e6");
    }
    load->root = options->z_is_up ? from_z_up : from_y_up;
    load->with_colors = options->with_colors;
    return read_file(load) && (load->level->has_bounds || FAIL(load->error, "it has no triangles"));
}

bool tread_level_load(const char *path, const TreadLevelOptions *options, TreadLevel **level,
                      TreadError *error) {
    if (!IS_GIVEN(path, error) || !IS_GIVEN(level, error)) {
        return false;
    }
    const TreadLevelOptions defaults = {.scale = 1};
    LoadContext load = {.path = path, .error = error};
    const bool is_read = tread_level_create(&load.level, error) &&
                         read_level(&load, options != NULL ? options : &defaults);
    free(load.bytes.items);
    if (!is_read) {
        tread_level_destroy(load.level);
        return FAIL_IN(error, "%s", path);
    }
    *level = load.level;
    return true;
}
