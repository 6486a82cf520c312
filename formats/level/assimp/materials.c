#include "level/assimp/materials.h"

#include <assimp/material.h>
#include <stdlib.h>

static void read_texture(const struct aiScene *scene, const struct aiMaterial *material,
                         const char *level_path, Paint *paint) {
    struct aiString name;
    if (aiGetMaterialTexture(material, aiTextureType_DIFFUSE, 0, &name, NULL, NULL, NULL, NULL,
                             NULL, NULL) != aiReturn_SUCCESS) {
        return;
    }
    const unsigned long index =
        name.data[0] == '*' ? strtoul(name.data + 1, NULL, 10) : scene->mNumTextures;
    List file = {0};
    if (index < scene->mNumTextures) {
        const struct aiTexture *embedded = scene->mTextures[index];
        tr_paint_texture(paint, embedded->pcData, embedded->mHeight == 0 ? embedded->mWidth : 0);
    } else if (tr_read_beside(level_path, name.data, &file, NULL)) {
        tr_paint_texture(paint, file.items, file.count);
        free(file.items);
    }
}

/* A scene without materials has one paint, for its meshes' index of 0. */
Paint *tr_palette_create(const struct aiScene *scene, const Source *source) {
    Paint *palette = calloc((size_t)scene->mNumMaterials + 1, sizeof *palette);
    for (unsigned i = 0; palette != NULL && i < scene->mNumMaterials; i++) {
        struct aiColor4D color = {0.6F, 0.6F, 0.6F, 1};
        aiGetMaterialColor(scene->mMaterials[i], AI_MATKEY_COLOR_DIFFUSE, &color);
        palette[i] = source->is_tinted ? (Paint){.color = {1, 1, 1}}
                                       : (Paint){.color = {color.r, color.g, color.b}};
        read_texture(scene, scene->mMaterials[i], source->reading->path, &palette[i]);
    }
    return palette;
}

void tr_palette_destroy(Paint *palette, const struct aiScene *scene) {
    for (unsigned i = 0; palette != NULL && i < scene->mNumMaterials; i++) {
        free(palette[i].texels);
    }
    free(palette);
}

uint32_t tr_face_color(const Paint *palette, const struct aiMesh *mesh, const struct aiFace *face) {
    const struct aiColor4D tint = mesh->mColors[0] != NULL ? mesh->mColors[0][face->mIndices[0]]
                                                           : (struct aiColor4D){1, 1, 1, 1};
    const struct aiVector3D *places = mesh->mTextureCoords[0];
    Uv uvs[3];
    for (size_t k = 0; k < 3 && places != NULL; k++) {
        uvs[k] = (Uv){places[face->mIndices[k]].x, 1 - places[face->mIndices[k]].y};
    }
    return tr_paint_triangle(&palette[mesh->mMaterialIndex], (float[]){tint.r, tint.g, tint.b},
                             places != NULL ? uvs : NULL);
}
