/* Fuzzes sequences of calls, with any values, any refused allocation and any answer from a
 * scene. */
#include "calls/calls.h"

#include <stdlib.h>

bool is_ok(TreadStatus status) {
    EXPECT(status.message != NULL && *status.message != '\0');
    return status.code == TREAD_OK;
}

static void *allocate(void *context, size_t size) {
    Game *game = context;
    if (game->refuses_in > 0 && --game->refuses_in == 0) {
        return NULL;
    }
    game->allocated += size;
    return malloc(size);
}

static void release(void *context, void *memory, size_t size) {
    ((Game *)context)->allocated -= size;
    free(memory);
}

static void refuse_an_allocation(Game *game) { game->refuses_in = 1 + choose(&game->fuzz, 4); }

static void change_scene(Game *game) {
    game->query = game->queries[choose(&game->fuzz, 2)];
    game->scene_input = game->fuzz;
}

/* Creates a world with a floor, and spawns every controller on the floor. */
static void open_game(Game *game) {
    game->allocator = (TreadAllocator){allocate, release, game};
    EXPECT(is_ok(tread_world_create(&game->allocator, &game->world)));
    EXPECT(is_ok(tread_query_create(world_scene(game), &game->allocator, &game->queries[0])));
    EXPECT(is_ok(tread_query_create(fuzzed_scene(game), &game->allocator, &game->queries[1])));
    game->query = game->queries[0];
    TreadBody floor = tread_default_body();
    floor.id = 1;
    floor.pose.position.y = -0.5;
    const TreadConvex slab = tread_box(tread_vec3(12, 1, 12));
    const TreadSpawn spawn = tread_spawn_at(tread_vec3(0, 0, 0));
    TreadPose pose;
    EXPECT(is_ok(tread_world_add_convex(game->world, &floor, &slab, NULL)));
    EXPECT(is_ok(tread_walker_spawn(&game->walker, &game->walker_tuning, spawn, game->query)));
    EXPECT(is_ok(tread_hover_spawn(&game->hover, &game->hover_tuning, spawn, game->query, &pose)));
    EXPECT(
        is_ok(tread_xr_spawn(&game->rig, &game->xr_tuning, spawn, (TreadXrPose){0}, game->query)));
    EXPECT(is_ok(tread_car_spawn(&game->car, &game->car_tuning, spawn, game->query)));
}

static void close_game(Game *game) {
    tread_query_destroy(game->queries[0]);
    tread_query_destroy(game->queries[1]);
    tread_world_destroy(game->world);
    while (game->mesh_count > 0) {
        tread_mesh_destroy(game->meshes[--game->mesh_count]);
    }
    EXPECT(game->allocated == 0);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static void (*const operations[])(Game *) = {
        change_world,        change_world, change_world, query_scene,
        change_tuning,       use_mover,    use_pieces,   use_walker,
        use_walker,          use_hover,    use_rig,      use_car,
        use_views,           use_pilots,   use_input,    change_scene,
        refuse_an_allocation};
    Game game = {.fuzz = {data, data + size},
                 .walker_tuning = tread_walker_default_tuning(),
                 .hover_tuning = tread_hover_default_tuning(),
                 .xr_tuning = tread_xr_default_tuning(),
                 .car_tuning = tread_car_default_tuning(),
                 .camera_tuning = tread_camera_default_tuning(),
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
