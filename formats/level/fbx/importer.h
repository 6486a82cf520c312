/* Runs Assimp through its C++ interface. The C interface keeps its last error in a global string,
 * and so is not safe on several threads. */
#ifndef TREAD_FORMATS_LEVEL_FBX_IMPORTER_H
#define TREAD_FORMATS_LEVEL_FBX_IMPORTER_H

#include <stdbool.h>
#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

struct aiScene;
struct FbxImporter;

/* Returns NULL if memory runs out. */
struct FbxImporter *tr_fbx_importer_create(void);
void tr_fbx_importer_destroy(struct FbxImporter *importer);

/* Returns the scene, or else NULL and the cause. The importer owns both. */
const struct aiScene *tr_fbx_import(struct FbxImporter *importer, const void *bytes, size_t size,
                                    bool with_textures, const char **cause);

#ifdef __cplusplus
}
#endif

#endif
