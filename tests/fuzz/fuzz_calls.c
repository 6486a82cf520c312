/* Fuzzes sequences of calls, with any values, any refused allocation and any answer from a
 * scene. */
#include "calls/calls.h"

static void *allocate(void *context, size_t size) {
    Game *game = context;
    if (game->refuses_in > 0 && --game->refuses_in == 0) {
        return NULL;
    }
    game->allocated += size;
    return pool_allocate(NULL, size);
}

static void release(void *context, void *memory, size_t size) {
    ((Game *)context)->allocated -= size;
    pool_release(NULL, memory, size);
}

static void refuse_an_allocation(Game *game) { game->refuses_in = 1 + choose(&game->fuzz, 8); }

static void change_scene(Game *game) {
    game->query = game->queries[choose(&game->fuzz, SCENE_COUNT)];
    game->scene_input = game->fuzz;
    const TreadSimd most = (TreadSimd)choose(&game->fuzz, TREAD_SIMD_WASM + 2);
    EXPECT(tread_query_limit_simd(game->twin_query, most) <= TREAD_SIMD_WASM);
}

/* Makes and frees a second world and a query of it, for which memory may be refused. */
static void create_and_destroy(Game *game) {
    TreadWorld *world = NULL;
    TreadQuery *query = NULL;
    EXPECT(is_ok(tread_world_create(&game->allocator, &world)) == (world != NULL));
    EXPECT(is_ok(tread_query_create(tread_world_scene(world), &game->allocator, &query)) ==
           (query != NULL));
    tread_query_destroy(query);
    tread_world_destroy(world);
}

static void open_scenes(Game *game) {
    const TreadHost host = mock_host(&game->host);
    game->allocator = (TreadAllocator){allocate, release, game};
    EXPECT_OK(tread_engine_create(&host, &game->allocator, &game->engine));
    game->world = tread_engine_world(game->engine);
    const TreadScene scenes[SCENE_COUNT] = {world_scene(game), fuzzed_scene(game),
                                            engine_scene(game)};
    for (size_t i = 0; i < SCENE_COUNT; i++) {
        EXPECT_OK(tread_query_create(scenes[i], &game->allocator, &game->queries[i]));
    }
    EXPECT_OK(tread_query_create(tread_world_scene(game->world),
                                 &(TreadAllocator){pool_allocate, pool_release, NULL},
                                 &game->twin_query));
    game->query = game->queries[WORLD_SCENE];
}

/* Creates a world with a floor, and spawns every controller on the floor. */
static void open_game(Game *game) {
    open_scenes(game);
    TreadBody floor = tread_default_body();
    floor.id = 1;
    floor.pose.position.y = -0.5;
    const TreadConvex slab = tread_box(tread_vec3(12, 1, 12));
    const TreadSpawn spawn = tread_spawn_at(tread_vec3(0, 0, 0));
    TreadBody *body = &game->hover_body;
    EXPECT_OK(tread_world_add_convex(game->world, &floor, &slab, NULL));
    EXPECT_OK(tread_walker_spawn(&game->walker, &game->walker_tuning, spawn, game->query));
    EXPECT_OK(
        tread_hover_spawn(&game->hover, &game->hover_tuning, spawn, game->query, &body->pose));
    EXPECT_OK(tread_xr_spawn(&game->rig, &game->xr_tuning, spawn, (TreadXrPose){0}, game->query));
    EXPECT_OK(tread_car_spawn(&game->car, &game->car_tuning, spawn, game->query));
    /* With ids, which no random body has, the controllers meet published characters and cars. */
    game->walker.mover.id = 100;
    game->rig.mover.id = 101;
    game->car.id = 102;
    body->id = 7;
    body->kind = TREAD_KIND_LOOSE;
    body->rigid =
        (TreadRigid){.centre = body->pose.position, .inverse_mass = 1 / game->hover_tuning.mass};
}

static void close_game(Game *game) {
    for (size_t i = 0; i < SCENE_COUNT; i++) {
        tread_query_destroy(game->queries[i]);
    }
    tread_query_destroy(game->twin_query);
    tread_engine_destroy(game->engine);
    while (game->mesh_count > 0) {
        tread_mesh_destroy(game->meshes[--game->mesh_count]);
    }
    EXPECT(game->allocated == 0 && game->host.proxies == 0);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static void (*const operations[])(Game *) = {change_world,
                                                 change_world,
                                                 change_world,
                                                 change_world,
                                                 use_engine,
                                                 use_engine,
                                                 query_scene,
                                                 change_tuning,
                                                 change_tuning,
                                                 use_mover,
                                                 use_pieces,
                                                 use_walker,
                                                 use_walker,
                                                 use_walker,
                                                 use_hover,
                                                 use_rig,
                                                 use_car,
                                                 use_jobs,
                                                 use_views,
                                                 use_views,
                                                 use_pilots,
                                                 use_input,
                                                 use_names,
                                                 change_scene,
                                                 create_and_destroy,
                                                 refuse_an_allocation};
    Game game = {.fuzz = {data, data + size},
                 .walker_tuning = tread_walker_default_tuning(),
                 .hover_tuning = tread_hover_default_tuning(),
                 .xr_tuning = tread_xr_default_tuning(),
                 .car_tuning = tread_car_default_tuning(),
                 .camera_tuning = tread_camera_default_tuning(),
                 .hover_body = tread_default_body(),
                 .follow = tread_default_follow_camera(),
                 .clock = tread_clock(60),
                 .correction = tread_default_correction(),
                 .remote = tread_default_remote(),
                 .input = tread_default_input(),
                 .driver = tread_default_driver()};
    open_game(&game);
    while (game.fuzz.next < game.fuzz.end) {
        operations[choose(&game.fuzz, COUNT_OF(operations))](&game);
    }
    close_game(&game);
    return 0;
}
