/* A level file on its way to Assimp. Each format has a step before that, which refuses or repairs
 * what Assimp would misread. */
#ifndef TREAD_FORMATS_LEVEL_ASSIMP_INPUT_H
#define TREAD_FORMATS_LEVEL_ASSIMP_INPUT_H

#include "level/load_context.h"

struct aiScene;

typedef struct AssimpInput {
    const LoadContext *load;
    const char *format;     /* as the end of a file's name */
    List bytes;             /* what Assimp is given in place of the file */
    TreadVec3 origin;       /* what was taken from every vertex */
    List names;             /* if not empty, a node's name is an index into these strings */
    uint64_t corners;       /* how many the file's polygons have; 0 if that is not known */
    bool has_vertex_colors; /* its vertices have colours, and it has no materials */
} AssimpInput;

/* Runs Assimp, and adds the result to the level. */
bool tr_assimp_import(const AssimpInput *input);

/* An MTL file as Assimp is to see it. It asks for no other kind of file. */
bool tr_read_materials(const char *level_path, const char *name, List *cleaned);

/* Adds a part for each node of a scene of triangles. */
bool tr_add_nodes(const struct aiScene *scene, const AssimpInput *input);

/* Checks that an FBX file is whole and within the limits, and counts its polygons' corners. */
bool tr_scan_fbx(const List *bytes, uint64_t *corners, TreadError *error);

#endif
