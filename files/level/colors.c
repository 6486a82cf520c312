#include "level/colors.h"

#include <assimp/material.h>
#include <math.h>
#include <stb_image.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define GAMMA 2.2F

/* A texture is kept at this size, which is plenty for one colour a triangle. */
#define THUMBNAIL 256

/* A triangle takes the mean of a grid of samples, this many along each edge. */
#define SAMPLE_ROWS 5

typedef struct Paint {
    float color[3];        /* linear */
    unsigned char *texels; /* NULL without a texture */
    float mean[3];         /* of the texture, for a triangle that it tiles */
} Paint;

struct Palette {
    unsigned count;
    Paint paints[];
};

static unsigned char *decode(const struct aiScene *scene, const char *name, const char *level_path,
                             int *width, int *height) {
    int channels = 0;
    const unsigned long index = name[0] == '*' ? strtoul(name + 1, NULL, 10) : scene->mNumTextures;
    if (index < scene->mNumTextures) {
        const struct aiTexture *file = scene->mTextures[index];
        return file->mHeight == 0
                   ? stbi_load_from_memory((const void *)file->pcData, (int)file->mWidth, width,
                                           height, &channels, 3)
                   : NULL;
    }
    const char *slash = strrchr(level_path, '/');
    char path[4096];
    snprintf(path, sizeof path, "%.*s%s", slash != NULL ? (int)(slash + 1 - level_path) : 0,
             level_path, name);
    return stbi_load(path, width, height, &channels, 3);
}

static void read_texture(const struct aiScene *scene, const struct aiMaterial *material,
                         const char *level_path, Paint *paint) {
    struct aiString name;
    int width = 0;
    int height = 0;
    if (aiGetMaterialTexture(material, aiTextureType_DIFFUSE, 0, &name, NULL, NULL, NULL, NULL,
                             NULL, NULL) != aiReturn_SUCCESS) {
        return;
    }
    unsigned char *image = decode(scene, name.data, level_path, &width, &height);
    paint->texels = image != NULL ? malloc((size_t)3 * THUMBNAIL * THUMBNAIL) : NULL;
    for (size_t i = 0; paint->texels != NULL && i < (size_t)THUMBNAIL * THUMBNAIL; i++) {
        const size_t x = i % THUMBNAIL * (size_t)width / THUMBNAIL;
        const size_t y = i / THUMBNAIL * (size_t)height / THUMBNAIL;
        for (size_t c = 0; c < 3; c++) {
            paint->texels[3 * i + c] = image[3 * (y * (size_t)width + x) + c];
            paint->mean[c] += (float)paint->texels[3 * i + c] / (THUMBNAIL * THUMBNAIL);
        }
    }
    stbi_image_free(image);
}

Palette *tr_palette_create(const struct aiScene *scene, const char *level_path) {
    Palette *palette = calloc(1, sizeof *palette + scene->mNumMaterials * sizeof(Paint));
    for (unsigned i = 0; palette != NULL && i < scene->mNumMaterials; i++) {
        struct aiColor4D color = {0.6F, 0.6F, 0.6F, 1};
        aiGetMaterialColor(scene->mMaterials[i], AI_MATKEY_COLOR_DIFFUSE, &color);
        palette->paints[palette->count++] = (Paint){.color = {color.r, color.g, color.b}};
        read_texture(scene, scene->mMaterials[i], level_path, &palette->paints[i]);
    }
    return palette;
}

void tr_palette_destroy(Palette *palette) {
    for (unsigned i = 0; palette != NULL && i < palette->count; i++) {
        free(palette->paints[i].texels);
    }
    free(palette);
}

static size_t texel_of(float coordinate) {
    return (size_t)fminf(fmaxf((coordinate - floorf(coordinate)) * THUMBNAIL, 0), THUMBNAIL - 1);
}

/* From 0 to 255. */
static float texture_channel(const Paint *paint, const struct aiVector3D *uvs,
                             const unsigned *corners, size_t channel) {
    const struct aiVector3D a = uvs[corners[0]];
    const struct aiVector3D b = uvs[corners[1]];
    const struct aiVector3D c = uvs[corners[2]];
    if (fabsf(b.x - a.x) + fabsf(b.y - a.y) + fabsf(c.x - a.x) + fabsf(c.y - a.y) > 1) {
        return paint->mean[channel];
    }
    float sum = 0;
    float count = 0;
    for (int row = 0; row < SAMPLE_ROWS; row++) {
        for (int column = 0; row + column < SAMPLE_ROWS; column++) {
            const float s = ((float)row + 0.33F) / SAMPLE_ROWS;
            const float t = ((float)column + 0.33F) / SAMPLE_ROWS;
            const size_t x = texel_of(a.x + s * (b.x - a.x) + t * (c.x - a.x));
            const size_t y = texel_of(1 - (a.y + s * (b.y - a.y) + t * (c.y - a.y)));
            sum += (float)paint->texels[3 * (y * THUMBNAIL + x) + channel];
            count++;
        }
    }
    return sum / count;
}

uint32_t tr_face_color(const Palette *palette, const struct aiMesh *mesh,
                       const struct aiFace *face) {
    const Paint none = {.color = {0.6F, 0.6F, 0.6F}};
    const Paint *paint =
        mesh->mMaterialIndex < palette->count ? &palette->paints[mesh->mMaterialIndex] : &none;
    const struct aiColor4D vertex = mesh->mColors[0] != NULL ? mesh->mColors[0][face->mIndices[0]]
                                                             : (struct aiColor4D){1, 1, 1, 1};
    const float tint[3] = {vertex.r, vertex.g, vertex.b};
    const bool is_textured = paint->texels != NULL && mesh->mTextureCoords[0] != NULL;
    uint32_t packed = 0;
    for (size_t c = 0; c < 3; c++) {
        const float texel =
            is_textured ? texture_channel(paint, mesh->mTextureCoords[0], face->mIndices, c) : 255;
        packed = packed << 8U |
                 (uint32_t)(texel * powf(fminf(fmaxf(paint->color[c] * tint[c], 0), 1), 1 / GAMMA) +
                            0.5F);
    }
    return packed;
}
