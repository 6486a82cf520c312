#include "level/fbx/materials.h"

#include "level/mesh/vertex.h"

#include <assimp/material.h>
#include <stdlib.h>

static void read_texture(const struct aiScene *scene, const struct aiMaterial *material,
                         const char *level_path, BaseColor *base_color) {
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
        tr_load_texture(base_color, embedded->pcData,
                        embedded->mHeight == 0 ? embedded->mWidth : 0);
    } else if (tr_read_referenced_file(level_path, name.data, &file, NULL)) {
        tr_load_texture(base_color, file.items, file.count);
        free(file.items);
    }
}

/* The array has a spare element, because the meshes of a scene without materials use index 0. */
BaseColor *tr_materials_create(const struct aiScene *scene, const char *level_path) {
    BaseColor *materials = calloc((size_t)scene->mNumMaterials + 1, sizeof *materials);
    for (unsigned i = 0; materials != NULL && i < scene->mNumMaterials; i++) {
        struct aiColor4D color = {DEFAULT_GREY, DEFAULT_GREY, DEFAULT_GREY, 1};
        aiGetMaterialColor(scene->mMaterials[i], AI_MATKEY_COLOR_DIFFUSE, &color);
        materials[i] = (BaseColor){.color = {color.r, color.g, color.b}};
        read_texture(scene, scene->mMaterials[i], level_path, &materials[i]);
    }
    return materials;
}

void tr_materials_destroy(BaseColor *materials, const struct aiScene *scene) {
    for (unsigned i = 0; materials != NULL && i < scene->mNumMaterials; i++) {
        free(materials[i].texels);
    }
    free(materials);
}

bool tr_has_tints(const BaseColor *materials, const struct aiMesh *mesh) {
    const struct aiColor4D *tints = mesh->mColors[0];
    TintTally tally = {0};
    for (unsigned i = 0; tints != NULL && i < mesh->mNumVertices; i++) {
        tr_tally_tint(&tally, &materials[mesh->mMaterialIndex],
                      (float[]){tints[i].r, tints[i].g, tints[i].b});
    }
    return tints != NULL && !tr_is_blend_mask(&tally);
}

uint32_t tr_face_color(const BaseColor *materials, const struct aiMesh *mesh, bool has_tints,
                       const FaceCorner corners[3]) {
    const struct aiColor4D tint =
        has_tints ? mesh->mColors[0][corners[0].vertex] : (struct aiColor4D){1, 1, 1, 1};
    const struct aiVector3D *coordinates = mesh->mTextureCoords[0];
    Uv uvs[3];
    for (size_t k = 0; k < 3 && coordinates != NULL; k++) {
        uvs[k] = (Uv){coordinates[corners[k].vertex].x, 1 - coordinates[corners[k].vertex].y};
    }
    return tr_triangle_color(&materials[mesh->mMaterialIndex], (float[]){tint.r, tint.g, tint.b},
                             coordinates != NULL ? uvs : NULL);
}

struct aiString tr_material_name(const struct aiScene *scene, const struct aiMesh *mesh) {
    struct aiString name = {0};
    if (mesh->mMaterialIndex < scene->mNumMaterials) {
        aiGetMaterialString(scene->mMaterials[mesh->mMaterialIndex], AI_MATKEY_NAME, &name);
    }
    return name;
}
