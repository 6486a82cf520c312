/* Makes meshes, and changes the world. */
#include "calls.h"

#define MAX_SHAPES 12

static TreadStatus make_height_field(Game *game, const Points *points,
                                     const TreadMaterials *materials, TreadMesh **mesh) {
    const bool holes[3 * MAX_POINTS] = {false, true};
    TreadHeightField field = {.heights = points->numbers, .columns = choose(&game->fuzz, 7)};
    field.rows = choose(&game->fuzz, 7);
    field.holes = choose(&game->fuzz, 2) ? holes : NULL;
    return materials != NULL ? tread_mesh_create_height_field_with_materials(&field, *materials,
                                                                             &game->allocator, mesh)
                             : tread_mesh_create_height_field(&field, &game->allocator, mesh);
}

static TreadStatus make_triangles(Game *game, const Points *points, const TreadMaterials *materials,
                                  TreadMesh **mesh) {
    TreadTriangles triangles = {points->numbers,
                                .vertex_count = choose(&game->fuzz, MAX_POINTS + 1)};
    triangles.index_count = choose(&game->fuzz, COUNT_OF(points->indices) + 1);
    triangles.indices32 = triangles.index_count > 0 ? points->indices : NULL;
    return materials != NULL
               ? tread_mesh_create_with_materials(&triangles, *materials, &game->allocator, mesh)
               : tread_mesh_create(&triangles, &game->allocator, mesh);
}

static TreadStatus make_mesh(Game *game, TreadMesh **mesh) {
    FuzzInput *fuzz = &game->fuzz;
    Points points;
    any_points(fuzz, &points);
    TreadMaterial table[] = {{1, 1, 0}, {2, any_size(fuzz), 0}, {3, 0.1, 0}};
    table[2].drag = any_size(fuzz);
    table[2].surface = choose(fuzz, 4);
    const uint8_t indices[3 * MAX_POINTS] = {1, 0, (uint8_t)choose(fuzz, 4), 1};
    const TreadMaterials materials = {table, 3 - choose(fuzz, 4), indices};
    const TreadMaterials *given = choose(fuzz, 2) ? &materials : NULL;
    return choose(fuzz, 2) ? make_height_field(game, &points, given, mesh)
                           : make_triangles(game, &points, given, mesh);
}

static void add_body(Game *game) {
    FuzzInput *fuzz = &game->fuzz;
    const TreadBody body = any_body(fuzz);
    Points points;
    if (game->mesh_count > 0 && choose(fuzz, 2)) {
        const TreadMesh *mesh = game->meshes[choose(fuzz, (unsigned)game->mesh_count)];
        is_ok(tread_world_add_mesh(game->world, &body, mesh, any_scale(fuzz), NULL));
    } else {
        const TreadConvex convex = any_convex(fuzz, &points);
        is_ok(tread_world_add_convex(game->world, &body, &convex, NULL));
    }
}

/* More shapes than one leaf of a compound's tree holds are copies of the first two, in a row. */
static void add_compound(Game *game) {
    FuzzInput *fuzz = &game->fuzz;
    const TreadBody body = any_body(fuzz);
    Points points;
    TreadShape shapes[MAX_SHAPES] = {{.pose = any_pose(fuzz)}};
    shapes[0].convex = any_convex(fuzz, &points);
    shapes[1] = (TreadShape){.pose = any_pose(fuzz), .mesh = game->meshes[0]};
    shapes[1].scale = any_scale(fuzz);
    shapes[1].convex = shapes[1].mesh == NULL ? shapes[0].convex : shapes[1].convex;
    for (size_t i = 2; i < MAX_SHAPES; i++) {
        shapes[i] = shapes[i - 2];
        shapes[i].pose.position.x += 1;
    }
    const uint32_t count = choose(fuzz, 8) < 7 ? choose(fuzz, 3) : MAX_SHAPES;
    is_ok(tread_world_add_compound(game->world, &body, shapes, count, NULL));
}

/* Adds a box of any kind and height that stands on the floor, just ahead of the spawn. It makes a
 * stair, a ledge, a wall, a ladder, a pool or a crate, which random bodies seldom do. */
static void add_block(Game *game) {
    TreadBody body = tread_default_body();
    const double height = (1 + choose(&game->fuzz, 32)) / 8.0;
    const unsigned kind = choose(&game->fuzz, 16);
    body.id = any_id(&game->fuzz);
    body.kind = kind < 9 ? (TreadKind)(1U << kind) : TREAD_KIND_SOLID;
    body.is_climbable = true;
    body.pose.position = tread_vec3(0, height / 2, body.kind & TREAD_VOLUME_KINDS ? -1 : -1.75);
    body.rigid = (TreadRigid){.centre = body.pose.position, .inverse_mass = 0.1};
    TreadConvex box = tread_box(tread_vec3(6, height, 2));
    if (kind > 12) { /* This makes a long wall to run along, just beside the spawn. */
        body.pose.position = tread_vec3(1, height, 0);
        box = tread_box(tread_vec3(1, 2 * height, 40));
    }
    is_ok(tread_world_add_convex(game->world, &body, &box, NULL));
}

/* Publishes a character whose head is just under the walker's feet. */
static void add_head(Game *game) {
    TreadCharacter other = tread_walker_character(&game->walker, &game->walker_tuning);
    other.id = any_id(&game->fuzz);
    other.feet = tread_sub(other.feet, tread_scale(other.up, other.height + 0.01));
    other.feet.x += choose(&game->fuzz, 4) / 8.0;
    is_ok(tread_world_publish(game->world, &other));
}

static void move_body(Game *game) {
    TreadBody body;
    const TreadBodyId id = any_id(&game->fuzz);
    TreadPose pose = any_pose(&game->fuzz);
    if (is_ok(tread_world_get(game->world, id, &body)) && choose(&game->fuzz, 4) < 3) {
        pose.position = tread_add(body.pose.position, tread_scale(pose.position, 0.1));
    }
    is_ok(tread_world_move(game->world, id, pose));
}

void change_world(Game *game) {
    FuzzInput *fuzz = &game->fuzz;
    const unsigned choice = choose(fuzz, 12);
    if (choice < 3) {
        add_body(game);
    } else if (choice == 3 && game->mesh_count < MAX_MESHES) {
        game->mesh_count += is_ok(make_mesh(game, &game->meshes[game->mesh_count]));
    } else if (choice == 4) {
        EXPECT(is_ok(tread_world_begin_tick(game->world)));
    } else if (choice == 5) {
        move_body(game);
    } else if (choice == 6) {
        const TreadBody body = any_body(fuzz);
        is_ok(tread_world_set(game->world, &body));
    } else if (choice == 7 && choose(fuzz, 2)) {
        add_head(game);
    } else if (choice == 7) {
        const TreadCharacter character = any_character(fuzz);
        is_ok(tread_world_publish(game->world, &character));
    } else if (choice == 9) {
        add_compound(game);
    } else if (choice > 9) {
        add_block(game);
    } else {
        is_ok(tread_world_remove(game->world, any_id(fuzz)));
    }
}
