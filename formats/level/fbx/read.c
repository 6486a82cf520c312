#include "level/fbx/fbx.h"
#include "level/fbx/importer.h"
#include "level/fbx/repairs.h"
#include "level/readers.h"

#include <stdlib.h>

static bool import_scene(Fbx *fbx, struct FbxImporter *importer) {
    const LoadContext *load = fbx->load;
    const char *cause = "";
    fbx->scene =
        tr_fbx_import(importer, load->bytes.items, load->bytes.count, load->with_colors, &cause);
    if (fbx->scene != NULL) {
        return true;
    }
    return strstr(cause, "bad_alloc") != NULL
               ? FAIL(load->error, NO_MEMORY)
               : FAIL(load->error, "it is broken, or Assimp cannot read it: %s", cause);
}

static void release(Fbx *fbx) {
    for (size_t i = 0; i < fbx->model_count; i++) {
        for (TrackPath path = 0; path < PATH_COUNT; path++) {
            if (fbx->models[i].motions[path] != NULL) {
                tr_release_node(fbx->models[i].motions[path]);
                free(fbx->models[i].motions[path]);
            }
        }
    }
    free(fbx->models);
    free(fbx->models_by_object);
    tr_fbx_survey_release(&fbx->survey);
}

bool tr_read_fbx(LoadContext *load) {
    tr_drop_byte_order_mark(&load->bytes);
    Fbx fbx = {.load = load};
    struct FbxImporter *importer = NULL;
    const bool is_read =
        tr_fbx_repair(&load->bytes, load->error) &&
        tr_fbx_survey(&load->bytes, &fbx.survey, load->error) &&
        ((importer = tr_fbx_importer_create()) != NULL || FAIL(load->error, NO_MEMORY)) &&
        import_scene(&fbx, importer) && tr_fbx_list_models(&fbx) && tr_fbx_choose_takes(&fbx) &&
        tr_fbx_read_animations(&fbx) && tr_fbx_pose_models(&fbx) && tr_fbx_add_parts(&fbx);
    release(&fbx);
    tr_fbx_importer_destroy(importer);
    return is_read;
}
