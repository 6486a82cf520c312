/* Reads the base colour of each of Assimp's materials. */
#ifndef TREAD_FORMATS_LEVEL_FBX_MATERIALS_H
#define TREAD_FORMATS_LEVEL_FBX_MATERIALS_H

#include "level/base_color.h"
#include "level/load_context.h"
#include "level/mesh/triangulator.h"

#include <assimp/scene.h>

/* Returns an array with an element for each material, or NULL if memory runs out. */
BaseColor *tr_materials_create(const struct aiScene *scene, const char *level_path);
void tr_materials_destroy(BaseColor *materials, const struct aiScene *scene);

/* Returns whether a mesh has vertex colours that are not a blend mask. */
bool tr_has_tints(const BaseColor *materials, const struct aiMesh *mesh);

uint32_t tr_face_color(const BaseColor *materials, const struct aiMesh *mesh, bool has_tints,
                       const FaceCorner corners[3]);

/* Returns the name of a mesh's material, which is empty if it has none. */
struct aiString tr_material_name(const struct aiScene *scene, const struct aiMesh *mesh);

#endif
