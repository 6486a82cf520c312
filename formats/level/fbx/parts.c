/* Adds a part to the level for each model. */
#include "level/fbx/deform.h"
#include "level/fbx/materials.h"
#include "level/part_builder.h"

#include <stdlib.h>

typedef struct PartWriter {
    const Fbx *fbx;
    BaseColor *materials; /* The materials' colours, or NULL if colours are not wanted. */
    PosedMesh posed;
    bool has_tints; /* The posed mesh's vertex colours are to be drawn. */
    Triangulator triangulator;
    PartBuilder builder;
} PartWriter;

static bool add_face(PartWriter *writer, const struct aiMesh *mesh, const struct aiFace *face) {
    TreadError *error = writer->fbx->load->error;
    const TreadVec3 *points = writer->posed.points.items;
    bool is_added = true;
    for (unsigned k = 0; k < face->mNumIndices && is_added; k++) {
        const FaceCorner corner = {points[face->mIndices[k]], face->mIndices[k]};
        is_added = tr_add_face_corner(&writer->triangulator, corner, error);
    }
    const List *triangles = &writer->triangulator.triangles;
    is_added = is_added && tr_triangulate(&writer->triangulator, error) &&
               tr_part_reserve(&writer->builder, triangles->count / 3);
    for (size_t i = 0; i < triangles->count && is_added; i += 3) {
        const FaceCorner *corners = (const FaceCorner *)triangles->items + i;
        is_added = tr_part_add_triangle(
            &writer->builder, &writer->posed.transform,
            (TreadVec3[]){corners[0].point, corners[1].point, corners[2].point},
            writer->materials != NULL
                ? tr_face_color(writer->materials, mesh, writer->has_tints, corners)
                : 0);
    }
    return is_added;
}

static bool add_mesh(PartWriter *writer, const Model *model, const struct aiMesh *mesh) {
    bool is_added = tr_fbx_pose_mesh(writer->fbx, model, mesh, &writer->posed);
    writer->has_tints = writer->materials != NULL && tr_has_tints(writer->materials, mesh);
    const struct aiString material = tr_material_name(writer->fbx->scene, mesh);
    tr_part_use_material(&writer->builder, material.data);
    for (unsigned f = 0; f < mesh->mNumFaces && is_added; f++) {
        is_added = mesh->mFaces[f].mNumIndices < 3 || add_face(writer, mesh, &mesh->mFaces[f]);
    }
    return is_added || FAIL_IN(writer->fbx->load->error, "'%.100s'", model->object->name);
}

static bool add_part(PartWriter *writer, const Model *model) {
    const struct aiNode *node = model->links[LINK_MODEL];
    size_t animated_node = NO_ANIMATED_NODE;
    bool is_added = tr_fbx_find_carrier(writer->fbx, model, &animated_node);
    tr_part_begin_child(&writer->builder, model->object->name, &model->transform, model->depth);
    for (unsigned m = 0; m < node->mNumMeshes && is_added; m++) {
        is_added = add_mesh(writer, model, writer->fbx->scene->mMeshes[node->mMeshes[m]]);
    }
    return is_added && tr_part_finish(&writer->builder, model->has_position, animated_node);
}

bool tr_fbx_add_parts(const Fbx *fbx) {
    const LoadContext *load = fbx->load;
    PartWriter writer = {.fbx = fbx, .builder.load = load};
    writer.materials = load->with_colors ? tr_materials_create(fbx->scene, load->path) : NULL;
    bool is_added = writer.materials != NULL || !load->with_colors || FAIL(load->error, NO_MEMORY);
    for (size_t i = 0; i < fbx->model_count && is_added; i++) {
        is_added = fbx->models[i].is_left_out || add_part(&writer, &fbx->models[i]);
    }
    is_added = is_added && tr_part_builder_finish(&writer.builder);
    free(writer.posed.points.items);
    tr_triangulator_release(&writer.triangulator);
    tr_part_builder_release(&writer.builder);
    tr_materials_destroy(writer.materials, fbx->scene);
    return is_added;
}
