/* One colour for a triangle, from its material and texture. What cannot be read is left plain. */
#ifndef TREAD_FORMATS_LEVEL_BASE_COLOR_H
#define TREAD_FORMATS_LEVEL_BASE_COLOR_H

#include <stddef.h>
#include <stdint.h>

typedef struct BaseColor {
    float color[3];        /* linear */
    unsigned char *texels; /* NULL without a texture; free it when done */
    float mean[3];         /* of the texture, for a triangle that it tiles */
} BaseColor;

/* A place on a texture, from its top left. */
typedef struct Uv {
    float u, v;
} Uv;

/* Gives the paint the texture in an image file. */
void tr_load_texture(BaseColor *base_color, const void *file, size_t size);

/* 0xRRGGBB in sRGB. `tint` is linear. `uvs` has the three corners', or is NULL. */
uint32_t tr_triangle_color(const BaseColor *base_color, const float tint[3], const Uv *uvs);

#endif
