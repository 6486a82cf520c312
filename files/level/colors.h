/* One colour for each triangle, from its material, its vertex colours and its texture. */
#ifndef TREAD_FILES_LEVEL_COLORS_H
#define TREAD_FILES_LEVEL_COLORS_H

#include <assimp/scene.h>
#include <stdint.h>

typedef struct Palette Palette;

/* Textures that are missing or cannot be decoded are left out. NULL if memory runs out. */
Palette *tr_palette_create(const struct aiScene *scene, const char *level_path);
void tr_palette_destroy(Palette *palette);

/* As 0xRRGGBB in sRGB. */
uint32_t tr_face_color(const Palette *palette, const struct aiMesh *mesh,
                       const struct aiFace *face);

#endif
