#include "level/source.h"

#include <assimp/cimport.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static bool prepare_fbx(Source *source, TreadError *error) {
    return tr_read_bytes(source->path, MAX_LEVEL_MEBIBYTES, &source->bytes, error);
}

static const struct {
    const char *extension;
    bool (*prepare)(Source *source, TreadError *error);
} FORMATS[] = {
    {".gltf", tr_prepare_gltf}, {".glb", tr_prepare_gltf}, {".obj", tr_prepare_obj},
    {".fbx", prepare_fbx},      {".stl", tr_prepare_stl},  {".ply", tr_prepare_ply},
};

static bool prepare(Source *source, TreadError *error) {
    const char *dot = strrchr(source->path, '.');
    char extension[8];
    snprintf(extension, sizeof extension, "%s", dot != NULL ? dot : "");
    for (size_t i = 0; i < sizeof FORMATS / sizeof *FORMATS; i++) {
        if (strcmp(tr_to_lower(extension), FORMATS[i].extension) == 0) {
            return FORMATS[i].prepare(source, error);
        }
    }
    return tr_read_bytes(source->path, MAX_LEVEL_MEBIBYTES, &source->bytes, error) &&
           FAIL(error,
                "unknown format: a level's name must end in .gltf, .glb, .obj, .fbx, .stl or .ply");
}

static bool read_level(Source *source, const TreadLevelOptions *options, TreadLevel *level,
                       TreadError *error) {
    if (!(options->scale >= 1e-6 && options->scale <= 1e6)) {
        return FAIL(error, "the scale must be from 1e-6 to 1e6");
    }
    source->with_colors = options->with_colors;
    if (!prepare(source, error)) {
        return false;
    }
    const struct aiScene *scene = tr_import_source(source, error);
    const bool is_read = scene != NULL && tr_add_nodes(scene, source, options, level, error);
    aiReleaseImport(scene);
    return is_read;
}

static void release_source(Source *source) {
    Joint **joints = source->joints.items;
    for (size_t i = 0; i < source->joints.count; i++) {
        if (joints[i] != NULL) {
            tr_release_joint(joints[i]);
            free(joints[i]);
        }
    }
    free(joints);
    free(source->masses.items);
    free(source->bytes.items);
    free(source->names.items);
    free(source->text);
}

bool tread_level_load(const char *path, const TreadLevelOptions *options, TreadLevel **level,
                      TreadError *error) {
    const TreadLevelOptions defaults = {.scale = 1};
    Source source = {.path = path};
    TreadLevel *made = NULL;
    const bool is_read = tread_level_create(&made, error) &&
                         read_level(&source, options != NULL ? options : &defaults, made, error);
    release_source(&source);
    if (!is_read) {
        tread_level_destroy(made);
        return FAIL_IN(error, "%s", path);
    }
    *level = made;
    return true;
}
