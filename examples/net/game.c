#include "game.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#define FLOOR_ID 1
#define FERRY_SPEED 1.5           /* The ferry's speed, in m/s. */
#define FERRY_LEG (2 * TICK_RATE) /* Ticks that the ferry takes in each direction. */

void quit(const char *message) {
    fprintf(stderr, "%s\n", message);
    exit(1);
}

void check(TreadStatus status) {
    if (status.code != TREAD_OK) {
        quit(status.message);
    }
}

/* The ferry moves linearly, because the last bit of the C library's sine differs between systems.
 */
static TreadPose ferry_pose(uint32_t tick) {
    const uint32_t phase = tick % (2 * FERRY_LEG);
    const uint32_t out = phase < FERRY_LEG ? phase : 2 * FERRY_LEG - phase;
    return (TreadPose){{FERRY_SPEED * out / TICK_RATE, 0.1, -5}, {0, 0, 0, 1}};
}

/* States hold the ids of bodies, so the server and its clients must use the same ids. */
static void add_box(TreadWorld *world, TreadBodyId id, TreadVec3 centre, TreadVec3 size) {
    const TreadConvex box = tread_box(size);
    TreadBody body = tread_default_body();
    body.id = id;
    body.pose.position = centre;
    check(tread_world_add_convex(world, &body, &box, NULL));
}

Game game_open(void) {
    Game game = {.tuning = tread_walker_default_tuning()};
    check(tread_world_create(NULL, &game.world));
    check(tread_query_create(tread_world_scene(game.world), NULL, &game.query));
    add_box(game.world, FLOOR_ID, tread_vec3(0, -0.5, 0), tread_vec3(100, 1, 100));
    add_box(game.world, FERRY_ID, ferry_pose(0).position, tread_vec3(10, 0.2, 6));
    return game;
}

void game_close(Game *game) {
    tread_query_destroy(game->query);
    tread_world_destroy(game->world);
}

/* Without ids the walkers pass through each other, so neither has to guess where the other is. */
Player game_spawn(const Game *game, uint32_t seat) {
    Player player = {0};
    check(tread_walker_spawn(&player.walker, &game->tuning,
                             tread_spawn_at(tread_vec3(2.0 * seat, 0, 0)), game->query));
    return player;
}

/* Moves the ferry through one tick. The ferry is first restored to its pose before that tick, so
 * that ticks can be run in any order. */
static void run_ferry(TreadWorld *world, uint32_t tick) {
    TreadBody ferry;
    check(tread_world_get(world, FERRY_ID, &ferry));
    ferry.pose = ferry_pose(tick - 1);
    check(tread_world_set(world, &ferry));
    check(tread_world_begin_tick(world));
    check(tread_world_move(world, FERRY_ID, ferry_pose(tick)));
}

void game_step(const Game *game, Player *player, const TreadWalkerCommand *command) {
    run_ferry(game->world, ++player->tick);
    check(tread_walker_step(&player->walker, &game->tuning, command, game->query, 1.0 / TICK_RATE));
}

void print_player(uint32_t seat, const Player *player) {
    const TreadVec3 feet = player->walker.mover.position;
    printf("Player %" PRIu32 " is at %.3f, %.3f, %.3f after %" PRIu32 " ticks; hash %016" PRIx64
           "\n",
           seat, feet.x, feet.y, feet.z, player->tick, tread_walker_hash(&player->walker));
}
