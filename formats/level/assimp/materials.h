/* A paint for each of Assimp's materials. */
#ifndef TREAD_FORMATS_LEVEL_ASSIMP_MATERIALS_H
#define TREAD_FORMATS_LEVEL_ASSIMP_MATERIALS_H

#include "level/assimp/input.h"
#include "level/base_color.h"

#include <assimp/scene.h>

/* NULL if memory runs out. */
Paint *tr_palette_create(const struct aiScene *scene, const Source *source);
void tr_palette_destroy(Paint *palette, const struct aiScene *scene);

uint32_t tr_face_color(const Paint *palette, const struct aiMesh *mesh, const struct aiFace *face);

#endif
