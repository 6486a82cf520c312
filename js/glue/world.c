/* Exports the world and its queries. A new body is `io.body`, and a new shape is `io.shape`. */
#include "glue.h"

EXPORT(TreadCode, world_create, (WorldBlock * world)) {
    TreadStatus status = tread_world_create(NULL, &world->bodies);
    if (status.code == TREAD_OK) {
        status = tread_query_create(tread_world_scene(world->bodies), NULL, &world->query);
    }
    return js_report(status);
}

EXPORT(void, world_destroy, (WorldBlock * world)) {
    tread_query_destroy(world->query);
    tread_world_destroy(world->bodies);
}

/* These two leave the new mesh in `io.shape`, and JavaScript then owns the mesh. */
EXPORT(TreadCode, mesh_create,
       (const float *vertices, uint32_t vertex_count, const uint32_t *indices,
        uint32_t index_count)) {
    const TreadTriangles triangles = {.vertices = vertices,
                                      .vertex_count = vertex_count,
                                      .indices32 = indices,
                                      .index_count = index_count};
    TreadMesh *mesh = NULL;
    js_report(tread_mesh_create(&triangles, NULL, &mesh));
    io.shape.mesh = mesh;
    return io.status.code;
}

EXPORT(TreadCode, mesh_create_height_field,
       (const float *heights, uint32_t columns, uint32_t rows, const bool *holes)) {
    const TreadHeightField field = {heights, columns, rows, holes};
    TreadMesh *mesh = NULL;
    js_report(tread_mesh_create_height_field(&field, NULL, &mesh));
    io.shape.mesh = mesh;
    return io.status.code;
}

EXPORT(void, mesh_destroy, (TreadMesh * mesh)) { tread_mesh_destroy(mesh); }

static void set_convex(TreadConvex convex) { io.shape = (TreadShape){.convex = convex}; }

EXPORT(void, shape_box, (void)) { set_convex(tread_box(io.vector)); }
EXPORT(void, shape_sphere, (void)) { set_convex(tread_sphere(io.radius)); }
EXPORT(void, shape_capsule, (void)) { set_convex(tread_capsule(io.radius, io.height)); }
EXPORT(void, shape_hull, (const float *points, uint32_t count)) {
    set_convex(tread_hull(points, count));
}
EXPORT(void, shape_mesh, (const TreadMesh *mesh)) { io.shape = (TreadShape){.mesh = mesh}; }

/* Adds a body with one shape, whose pose is not used. */
EXPORT(TreadCode, body_add, (WorldBlock * world, const TreadShape *shape)) {
    return js_report(
        shape->mesh != NULL
            ? tread_world_add_mesh(world->bodies, &io.body, shape->mesh, shape->scale, NULL)
            : tread_world_add_convex(world->bodies, &io.body, &shape->convex, NULL));
}

EXPORT(TreadCode, body_add_compound,
       (WorldBlock * world, const TreadShape *shapes, uint32_t count)) {
    return js_report(tread_world_add_compound(world->bodies, &io.body, shapes, count, NULL));
}

EXPORT(void, body_remove, (WorldBlock * world, uint32_t id)) {
    tread_world_remove(world->bodies, id);
}

EXPORT(TreadCode, body_move, (WorldBlock * world, uint32_t id)) {
    return js_report(tread_world_move(world->bodies, id, io.pose));
}

EXPORT(TreadCode, body_get, (WorldBlock * world, uint32_t id)) {
    return js_report(tread_world_get(world->bodies, id, &io.body));
}

EXPORT(TreadCode, body_set, (WorldBlock * world)) {
    return js_report(tread_world_set(world->bodies, &io.body));
}

EXPORT(void, body_pose, (const TreadClock *clock)) { io.pose = tread_body_pose(&io.body, clock); }

EXPORT(TreadCode, begin_tick, (WorldBlock * world)) {
    return js_report(tread_world_begin_tick(world->bodies));
}

EXPORT(TreadCode, cast_ray, (WorldBlock * world)) {
    return js_report(tread_cast_ray(world->query, io.pose.position, io.vector, io.filter, &io.hit));
}

EXPORT(TreadCode, cast_shape, (WorldBlock * world)) {
    return js_report(
        tread_cast_convex(world->query, &io.shape.convex, io.pose, io.vector, io.filter, &io.hit));
}

/* Leaves the number of bodies in `io.size`. */
EXPORT(TreadCode, overlap, (WorldBlock * world, TreadBodyId *bodies, uint32_t capacity)) {
    return js_report(tread_overlap(world->query, &io.shape.convex, io.pose, io.filter, bodies,
                                   capacity, &io.size));
}
