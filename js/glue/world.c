/* Exports the world. A new body is `io.body`, and its size or scale is `io.vector`. */
#include "glue.h"

EXPORT(TreadCode, world_create, (World * world)) {
    TreadStatus status = tread_world_create(NULL, &world->bodies);
    if (status.code == TREAD_OK) {
        status = tread_query_create(tread_world_scene(world->bodies), NULL, &world->query);
    }
    return js_report(status);
}

EXPORT(void, world_destroy, (World * world)) {
    tread_query_destroy(world->query);
    tread_world_destroy(world->bodies);
}

static TreadCode add_new_mesh(World *world, TreadStatus creation) {
    if (js_report(creation) == TREAD_OK &&
        js_report(tread_world_add_mesh(world->bodies, &io.body, world->new_mesh, io.vector,
                                       NULL)) != TREAD_OK) {
        tread_mesh_destroy(world->new_mesh);
    }
    return io.status.code;
}

EXPORT(TreadCode, add_mesh,
       (World * world, const float *vertices, uint32_t vertex_count, const uint32_t *indices,
        uint32_t index_count)) {
    const TreadTriangles triangles = {.vertices = vertices,
                                      .vertex_count = vertex_count,
                                      .indices32 = indices,
                                      .index_count = index_count};
    return add_new_mesh(world, tread_mesh_create(&triangles, NULL, &world->new_mesh));
}

EXPORT(TreadCode, add_height_field,
       (World * world, const float *heights, uint32_t columns, uint32_t rows, const bool *holes)) {
    const TreadHeightField field = {heights, columns, rows, holes};
    return add_new_mesh(world, tread_mesh_create_height_field(&field, NULL, &world->new_mesh));
}

static TreadCode add_convex(World *world, TreadConvex convex) {
    world->new_mesh = NULL;
    return js_report(tread_world_add_convex(world->bodies, &io.body, &convex, NULL));
}

EXPORT(TreadCode, add_box, (World * world)) { return add_convex(world, tread_box(io.vector)); }

EXPORT(TreadCode, add_sphere, (World * world)) {
    return add_convex(world, tread_sphere(io.radius));
}

EXPORT(TreadCode, add_capsule, (World * world)) {
    return add_convex(world, tread_capsule(io.radius, io.height));
}

EXPORT(TreadCode, add_hull, (World * world, const float *points, uint32_t count)) {
    return add_convex(world, tread_hull(points, count));
}

EXPORT(void, body_remove, (World * world, uint32_t id, TreadMesh *mesh)) {
    tread_world_remove(world->bodies, id);
    tread_mesh_destroy(mesh);
}

EXPORT(TreadCode, body_move, (World * world, uint32_t id)) {
    return js_report(tread_world_move(world->bodies, id, io.pose));
}

EXPORT(TreadCode, body_get, (World * world, uint32_t id)) {
    return js_report(tread_world_get(world->bodies, id, &io.body));
}

EXPORT(TreadCode, body_set, (World * world)) {
    return js_report(tread_world_set(world->bodies, &io.body));
}

EXPORT(TreadCode, begin_tick, (World * world)) {
    return js_report(tread_world_begin_tick(world->bodies));
}

EXPORT(TreadCode, cast_ray, (World * world)) {
    return js_report(tread_cast_ray(world->query, io.pose.position, io.vector, io.filter, &io.hit));
}
