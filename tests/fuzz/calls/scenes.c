/* Changes the world, answers as a custom scene, and runs casts and overlap tests on either. */
#include "calls.h"

static TreadStatus make_mesh(Game *game, TreadMesh **mesh) {
    FuzzInput *fuzz = &game->fuzz;
    Points points;
    any_points(fuzz, &points);
    const TreadMaterial table[] = {{1, 1, 0}, {2, any_size(fuzz), 1}};
    const uint8_t indices[3 * MAX_POINTS] = {1, 0, (uint8_t)choose(fuzz, 3)};
    const TreadMaterials materials =
        choose(fuzz, 2) ? (TreadMaterials){table, 2, indices} : (TreadMaterials){0};
    if (choose(fuzz, 2)) {
        const bool holes[3 * MAX_POINTS] = {false, true};
        TreadHeightField field = {.heights = points.numbers, .columns = choose(fuzz, 7)};
        field.rows = choose(fuzz, 7);
        field.holes = choose(fuzz, 2) ? holes : NULL;
        return tread_mesh_create_height_field_with_materials(&field, materials, &game->allocator,
                                                             mesh);
    }
    TreadTriangles triangles = {points.numbers, .vertex_count = choose(fuzz, MAX_POINTS + 1)};
    triangles.index_count = choose(fuzz, COUNT_OF(points.indices) + 1);
    triangles.indices32 = triangles.index_count > 0 ? points.indices : NULL;
    return tread_mesh_create_with_materials(&triangles, materials, &game->allocator, mesh);
}

static TreadVec3 any_scale(FuzzInput *fuzz) {
    return choose(fuzz, 2) ? any_vector(fuzz) : tread_vec3(1, 1, 1);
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

static void add_compound(Game *game) {
    FuzzInput *fuzz = &game->fuzz;
    const TreadBody body = any_body(fuzz);
    Points points;
    TreadShape shapes[2] = {{.pose = any_pose(fuzz)}};
    shapes[0].convex = any_convex(fuzz, &points);
    shapes[1] = (TreadShape){.pose = any_pose(fuzz), .mesh = game->meshes[0]};
    shapes[1].scale = any_scale(fuzz);
    is_ok(tread_world_add_compound(game->world, &body, shapes,
                                   choose(fuzz, game->mesh_count > 0 ? 3 : 2), NULL));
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
    const unsigned choice = choose(fuzz, 10);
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
    } else if (choice == 7) {
        const TreadCharacter character = any_character(fuzz);
        is_ok(tread_world_publish(game->world, &character));
    } else if (choice == 9) {
        add_compound(game);
    } else {
        is_ok(tread_world_remove(game->world, any_id(fuzz)));
    }
}

static void send_any_geometry(FuzzInput *fuzz, TreadSink *sink) {
    Points points;
    TreadBox wanted;
    const unsigned choice = choose(fuzz, 16);
    if (choice < 5) {
        const TreadBody body = any_body(fuzz);
        const TreadConvex convex = any_convex(fuzz, &points);
        tread_sink_convex(sink, choice < 4 || choose(fuzz, 2) ? &body : NULL, &convex);
    } else if (choice < 8) {
        const TreadBody body = any_body(fuzz);
        tread_sink_mesh(sink, &body, any_scale(fuzz), choice < 7 ? &wanted : NULL);
    } else if (choice < 12) {
        any_points(fuzz, &points);
        tread_sink_triangles(sink, choice < 11 ? points.numbers : NULL,
                             choose(fuzz, MAX_POINTS / 3));
    } else if (choice < 14) {
        const TreadCharacter character = any_character(fuzz);
        tread_sink_character(sink, &character);
    } else if (choice == 14) {
        tread_sink_place(sink, any_pose(fuzz));
    } else {
        tread_sink_fail(sink, NULL);
    }
}

/* The game's scenes fail after this many gathers, which keeps a run short. */
#define MAX_GATHERS 1500

static bool may_gather(Game *game, TreadSink *sink) {
    return ++game->gathers <= MAX_GATHERS || tread_sink_fail(sink, "that is enough");
}

static void gather_world(void *context, const TreadBox *box, const TreadFilter *filter,
                         TreadSink *sink) {
    const TreadScene scene = tread_world_scene(((Game *)context)->world);
    EXPECT(box->min.x <= box->max.x && box->min.y <= box->max.y && box->min.z <= box->max.z);
    if (may_gather(context, sink)) {
        scene.gather(scene.context, box, filter, sink);
    }
}

static uint32_t world_holds(void *context) {
    const TreadScene scene = tread_world_scene(((Game *)context)->world);
    return scene.holds(scene.context);
}

TreadScene world_scene(Game *game) { return (TreadScene){gather_world, game, world_holds}; }

/* This gather ignores the box, the filter and the sink's answers, and may differ from call to
 * call. */
static void gather(void *context, const TreadBox *box, const TreadFilter *filter, TreadSink *sink) {
    (void)box;
    (void)filter;
    Game *game = context;
    FuzzInput fuzz = game->scene_input;
    const bool is_changing = choose(&fuzz, 4) == 3;
    for (unsigned count = may_gather(game, sink) ? choose(&fuzz, 6) : 0; count > 0; count--) {
        send_any_geometry(&fuzz, sink);
    }
    game->scene_input = is_changing ? fuzz : game->scene_input;
}

TreadScene fuzzed_scene(Game *game) { return (TreadScene){gather, game, NULL}; }

void query_scene(Game *game) {
    FuzzInput *fuzz = &game->fuzz;
    Points points;
    const TreadConvex convex = any_convex(fuzz, &points);
    const TreadPose pose = any_pose(fuzz);
    const TreadVec3 displacement = any_vector(fuzz);
    const TreadFilter filter = any_filter(fuzz);
    TreadHit hit = {0};
    TreadBodyId bodies[2];
    uint32_t count = 0;
    double volume = 0;
    TreadVec3 corners[3];
    switch (choose(fuzz, 4)) {
    case 0:
        ATTEMPT(hit, tread_cast_ray(game->query, pose.position, displacement, filter, &hit));
        break;
    case 1:
        ATTEMPT(hit, tread_cast_convex(game->query, &convex, pose, displacement, filter, &hit));
        break;
    case 2:
        ATTEMPT(count, tread_overlap(game->query, &convex, pose, filter, bodies, 2, &count));
        break;
    default:
        ATTEMPT(volume, tread_convex_measure(&convex, &volume, corners));
    }
    EXPECT(hit.fraction >= 0 && hit.fraction <= 1 && volume >= 0);
    EXPECT(isfinite(tread_length(hit.point) + tread_length(hit.normal)));
    tread_query_gathered(game->query, choose(fuzz, 8), corners);
}
