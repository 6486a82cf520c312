/* The input that Assimp is given for a level file. Each format's reader prepares it, and refuses or
 * repairs whatever Assimp would misread. */
#ifndef TREAD_FORMATS_LEVEL_ASSIMP_INPUT_H
#define TREAD_FORMATS_LEVEL_ASSIMP_INPUT_H

#include "level/load_context.h"

struct aiScene;

typedef struct AssimpInput {
    const LoadContext *load;
    const char *format; /* The file extension that tells Assimp the format. */
    List bytes;         /* The bytes that Assimp reads in place of the file. */
    TreadVec3 origin;   /* The offset that was subtracted from every vertex. */
    List names;       /* The parts' names. If there are any, a node's name is an index into them. */
    uint64_t corners; /* The number of polygon corners in the file, or 0 if unknown. */
    bool has_vertex_colors; /* The vertices have colours, and the file has no materials. */
} AssimpInput;

/* Runs Assimp, and adds the result to the level. */
bool tr_assimp_import(const AssimpInput *input);

/* Reads an MTL file, and cleans it for Assimp. Assimp asks for no other kind of file. */
bool tr_read_materials(const char *level_path, const char *name, List *cleaned);

/* Adds a part to the level for each node of a triangulated scene. */
bool tr_add_nodes(const struct aiScene *scene, const AssimpInput *input);

/* Checks that an FBX file is complete and within the limits, and counts its polygons' corners. */
bool tr_scan_fbx(const List *bytes, uint64_t *corners, TreadError *error);

#endif
