/* A paint for each of Assimp's materials. */
#ifndef TREAD_FORMATS_LEVEL_ASSIMP_PALETTE_H
#define TREAD_FORMATS_LEVEL_ASSIMP_PALETTE_H

#include "level/assimp/source.h"
#include "level/paint.h"

#include <assimp/scene.h>

/* NULL if memory runs out. */
Paint *tr_palette_create(const struct aiScene *scene, const Source *source);
void tr_palette_destroy(Paint *palette, const struct aiScene *scene);

uint32_t tr_face_color(const Paint *palette, const struct aiMesh *mesh, const struct aiFace *face);

#endif
