#include "level/fbx/importer.h"

#include <assimp/Importer.hpp>
#include <assimp/config.h>
#include <new>

struct FbxImporter {
    Assimp::Importer assimp;
};

FbxImporter *tr_fbx_importer_create() {
    try {
        return new FbxImporter;
    } catch (const std::bad_alloc &) {
        return nullptr;
    }
}

void tr_fbx_importer_destroy(FbxImporter *importer) { delete importer; }

const aiScene *tr_fbx_import(FbxImporter *importer, const void *bytes, size_t size,
                             bool with_textures, const char **cause) {
    Assimp::Importer &assimp = importer->assimp;
    try {
        assimp.SetPropertyBool(AI_CONFIG_IMPORT_FBX_READ_CAMERAS, false);
        assimp.SetPropertyBool(AI_CONFIG_IMPORT_FBX_READ_LIGHTS, false);
        assimp.SetPropertyBool(AI_CONFIG_IMPORT_FBX_READ_TEXTURES, with_textures);
        // A material then names an embedded texture by its index, as "*0".
        assimp.SetPropertyBool(AI_CONFIG_IMPORT_FBX_EMBEDDED_TEXTURES_LEGACY_NAMING, true);
        const aiScene *scene = assimp.ReadFileFromMemory(bytes, size, 0, "fbx");
        *cause = assimp.GetErrorString();
        return scene;
    } catch (const std::bad_alloc &) {
        *cause = "bad_alloc";
        return nullptr;
    }
}
