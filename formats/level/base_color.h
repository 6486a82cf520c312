/* Gives each triangle one colour, from its material and texture. A texture that cannot be read is
 * ignored. */
#ifndef TREAD_FORMATS_LEVEL_BASE_COLOR_H
#define TREAD_FORMATS_LEVEL_BASE_COLOR_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct BaseColor {
    float color[3];        /* The material's colour factor, in linear RGB. */
    unsigned char *texels; /* The texture's RGB thumbnail, or NULL. The owner frees it. */
    float mean[3]; /* The texture's mean colour, for a triangle across which the texture repeats. */
} BaseColor;

/* Texture coordinates, measured from the top left corner. */
typedef struct Uv {
    float u, v;
} Uv;

/* Decodes the bytes of an image file into the base colour's texture. */
void tr_load_texture(BaseColor *base_color, const void *file, size_t size);

/* Returns 0xRRGGBB in sRGB. `tint` is in linear RGB. `uvs` holds the three corners' texture
 * coordinates, or is NULL. */
uint32_t tr_triangle_color(const BaseColor *base_color, const float tint[3], const Uv *uvs);

/* Counts of a mesh's vertex colours. Start from all zero. */
typedef struct TintTally {
    size_t count;
    size_t masked; /* The vertices that would be black, or would blank a texture's channel. */
    size_t
        painted; /* The vertices with a mixed hue, which is neither grey nor without a channel. */
} TintTally;

void tr_tally_tint(TintTally *tally, const BaseColor *base_color, const float tint[3]);

/* Returns whether a mesh's vertex colours are weights for a game's own shader, such as where to
 * blend grass with rock. They must then not tint the mesh. */
bool tr_is_blend_mask(const TintTally *tally);

#endif
