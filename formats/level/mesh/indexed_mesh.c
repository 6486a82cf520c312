#include "level/mesh/indexed_mesh.h"

#include "level/mesh/vertex.h"

#include <stdlib.h>

bool tr_mesh_add_vertex(IndexedMesh *mesh, TreadVec3 point, const float *tint) {
    TreadError *error = mesh->builder.load->error;
    return tr_check_vertex(point, error) && tr_check_counts(0, mesh->points.count + 1, 0, error) &&
           tr_list_append(&mesh->points, &point, 1, sizeof point, error) &&
           (tint == NULL || tr_list_append(&mesh->tints, tint, 3, sizeof *tint, error));
}

static size_t face_start(const IndexedMesh *mesh, size_t face) {
    return face > 0 ? ((const uint32_t *)mesh->face_ends.items)[face - 1] : 0;
}

bool tr_mesh_add_corner(IndexedMesh *mesh, uint32_t vertex) {
    TreadError *error = mesh->builder.load->error;
    return mesh->corners.count - face_start(mesh, mesh->face_ends.count) < MAX_FACE_CORNERS
               ? tr_list_append(&mesh->corners, &vertex, 1, sizeof vertex, error)
               : FAIL(error, "a face has more than the limit of 10,000 corners");
}

bool tr_mesh_end_face(IndexedMesh *mesh) {
    TreadError *error = mesh->builder.load->error;
    const uint32_t end = (uint32_t)mesh->corners.count;
    if (end - face_start(mesh, mesh->face_ends.count) < 3) {
        return FAIL(error, "a face needs at least 3 vertices; is the file truncated?");
    }
    return tr_list_append(&mesh->face_ends, &end, 1, sizeof end, error) &&
           tr_check_counts(end - 2 * mesh->face_ends.count, 0, 0, error);
}

static bool triangulate_face(IndexedMesh *mesh, size_t face) {
    TreadError *error = mesh->builder.load->error;
    for (size_t i = face_start(mesh, face); i < face_start(mesh, face + 1); i++) {
        const uint32_t vertex = ((const uint32_t *)mesh->corners.items)[i];
        const FaceCorner corner = {((const TreadVec3 *)mesh->points.items)[vertex], vertex};
        if (!tr_add_face_corner(&mesh->triangulator, corner, error)) {
            return false;
        }
    }
    return tr_triangulate(&mesh->triangulator, error) || FAIL_IN(error, "face %zu", face + 1);
}

static bool build_triangles(IndexedMesh *mesh, const BaseColor *material) {
    const LoadContext *load = mesh->builder.load;
    const List *triangles = &mesh->triangulator.triangles;
    const bool is_tinted = mesh->tints.count == 3 * mesh->points.count;
    bool is_built = tr_part_reserve(&mesh->builder, triangles->count / 3);
    for (size_t i = 0; i < triangles->count && is_built; i += 3) {
        const FaceCorner *corners = (const FaceCorner *)triangles->items + i;
        const TreadVec3 points[] = {corners[0].point, corners[1].point, corners[2].point};
        const float *tint =
            is_tinted ? (const float *)mesh->tints.items + 3 * (size_t)corners->vertex : NO_TINT;
        is_built =
            tr_part_add_triangle(&mesh->builder, &load->root, points,
                                 load->with_colors ? tr_triangle_color(material, tint, NULL) : 0);
    }
    return is_built;
}

bool tr_mesh_build_faces(IndexedMesh *mesh, size_t first, size_t end, const BaseColor *material) {
    bool is_built = true;
    for (size_t face = first; face < end && is_built; face++) {
        is_built = triangulate_face(mesh, face) && build_triangles(mesh, material);
    }
    return is_built;
}

void tr_mesh_release(IndexedMesh *mesh) {
    free(mesh->points.items);
    free(mesh->tints.items);
    free(mesh->corners.items);
    free(mesh->face_ends.items);
    tr_part_builder_release(&mesh->builder);
    tr_triangulator_release(&mesh->triangulator);
}
