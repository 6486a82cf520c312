/* A level file on its way to Assimp. Each format has a step that refuses or repairs what Assimp
 * would misread. */
#ifndef TREAD_FILES_LEVEL_SOURCE_H
#define TREAD_FILES_LEVEL_SOURCE_H

#include "level/level.h"

struct aiScene;

typedef struct Source {
    const char *path;
    bool with_colors;
    List bytes;        /* what Assimp is given in place of the file */
    TreadVec3 origin;  /* what was taken from every vertex */
    List names;        /* if not empty, a node's name is an index into these strings... */
    char *text;        /* ...which lie in here */
    size_t triangles;  /* how many the file says it has; 0 if that is not known */
    size_t node_count; /* the same for Assimp's nodes */
    List joints;       /* if not empty, a pointer for each of those: NULL unless it is animated */
    List masses;       /* if not empty, a double for each of those: 0 unless its extras give one */
} Source;

bool tr_prepare_obj(Source *source, TreadError *error);
bool tr_prepare_gltf(Source *source, TreadError *error);
bool tr_prepare_stl(Source *source, TreadError *error);
bool tr_prepare_ply(Source *source, TreadError *error);

/* Reads a file that a level names. Past the level's folder, its path may have escapes such as %20.
 */
bool tr_read_linked(const char *level_path, const char *path, List *bytes, TreadError *error);

/* Runs Assimp. Other files that the source names are read from disk. */
const struct aiScene *tr_import_source(const Source *source, TreadError *error);

/* Adds a part for each node of the scene. */
bool tr_add_nodes(const struct aiScene *scene, const Source *source,
                  const TreadLevelOptions *options, TreadLevel *level, TreadError *error);

/* Little-endian. */
static inline size_t read_uint32(const unsigned char *bytes) {
    return bytes[0] | (size_t)bytes[1] << 8U | (size_t)bytes[2] << 16U | (size_t)bytes[3] << 24U;
}

#endif
