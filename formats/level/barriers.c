#include "level/barriers.h"

#include <stdlib.h>

bool tr_add_barrier(Barriers *barriers, const Face *face, TreadError *error) {
    const TreadVec3 points[] = {face->a, face->b, face->c};
    bool is_added = true;
    for (size_t i = 0; i < 3 && is_added; i++) {
        const TreadVec3 p = tread_sub(points[i], barriers->origin);
        is_added = tr_list_append(&barriers->corners, (float[]){(float)p.x, (float)p.y, (float)p.z},
                                  3, sizeof(float), error);
    }
    return is_added;
}

static bool has_worked(TreadStatus status, TreadError *error) {
    return status.code == TREAD_OK || FAIL(error, "%s", status.message);
}

bool tr_finish_barriers(Barriers *barriers, TreadError *error) {
    const TreadTriangles triangles = {.vertices = barriers->corners.items,
                                      .vertex_count = (uint32_t)(barriers->corners.count / 3)};
    const TreadBody body = tread_default_body();
    return has_worked(tread_mesh_create(&triangles, NULL, &barriers->mesh), error) &&
           has_worked(tread_world_create(NULL, &barriers->world), error) &&
           has_worked(tread_world_add_mesh(barriers->world, &body, barriers->mesh,
                                           tread_vec3(1, 1, 1), NULL),
                      error) &&
           has_worked(
               tread_query_create(tread_world_scene(barriers->world), NULL, &barriers->query),
               error);
}

void tr_release_barriers(Barriers *barriers) {
    tread_query_destroy(barriers->query);
    tread_world_destroy(barriers->world);
    tread_mesh_destroy(barriers->mesh);
    free(barriers->corners.items);
}

bool tr_is_way_open(const Barriers *barriers, TreadVec3 from, TreadVec3 step) {
    TreadHit hit;
    return tread_cast_ray(barriers->query, from, step, tread_default_filter(), &hit).code ==
               TREAD_OK &&
           !hit.found;
}
