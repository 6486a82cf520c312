#include "game/spawn.h"
#include "cli/messages.h"

/* A player resumes only above ground that is within this depth, in m. */
#define MAX_RESUME_DROP 1000.0

static bool choose_spawn(Game *game, const TreadWalkerTuning *proxy, TreadError *error) {
    Settings *settings = &game->settings;
    const TreadPart *node = tread_level_spawn(game->level);
    TreadError cause;
    if (!settings->has_yaw && node != NULL) {
        /* A node's yaw is a whole number of millidegrees, which a recording then shows as such. */
        settings->yaw_degrees = round(node->yaw / TREAD_DEGREES * 1000) / 1000 + 0;
    }
    if (settings->has_spawn) {
        return true;
    }
    if (!tread_level_find_spawn(game->level, proxy, game->query, &settings->spawn, &cause)) {
        snprintf(error->message, sizeof error->message,
                 "%.400s: %.400s; give --spawn, or check --scale and --up", settings->level,
                 cause.message);
        return false;
    }
    if (node == NULL) {
        print_message(
            "%s: guessed a spawn at %.2f,%.2f,%.2f; to choose one, name an object 'spawn' "
            "or give --spawn",
            settings->level, settings->spawn.x, settings->spawn.y, settings->spawn.z);
    }
    return true;
}

/* A race starts again from its grid, because its opponents are placed from the player. */
static bool resume(Game *game, const ControllerOps *ops, const PlayerState *player) {
    TreadSpawn spawn = tread_spawn_at(player->feet);
    spawn.yaw = player->yaw;
    const TreadVec3 waist = tread_add(player->feet, tread_vec3(0, player->height / 2, 0));
    const TreadConvex probe = tread_sphere(fmin(player->radius, player->height / 2));
    TreadHit ground = {0};
    tread_cast_convex(game->query, &probe, (TreadPose){waist, {0, 0, 0, 1}},
                      tread_vec3(0, -MAX_RESUME_DROP, 0), tread_default_filter(), &ground);
    return ground.found && game->settings.opponents == 0 &&
           ops->spawn(game, spawn).code == TREAD_OK;
}

bool has_placed_player(const Game *game, const ControllerOps *ops, TreadVec3 feet,
                       TreadStatus status, TreadError *error) {
    const TreadWalkerTuning proxy = ops->spawn_proxy(&game->settings.tunings);
    const TreadPart *obstacle =
        status.code == TREAD_NO_ROOM ? tread_level_obstacle(game->level, &proxy, feet) : NULL;
    if (obstacle == NULL) {
        return succeeded(status, error);
    }
    snprintf(error->message, sizeof error->message, "'%.200s' is in the way: %s", obstacle->name,
             status.message);
    return false;
}

bool spawn_player(Game *game, const ControllerOps *ops, const PlayerState *resumed,
                  TreadError *error) {
    const TreadWalkerTuning proxy = ops->spawn_proxy(&game->settings.tunings);
    if (!choose_spawn(game, &proxy, error)) {
        return false;
    }
    TreadSpawn spawn = tread_spawn_at(game->settings.spawn);
    spawn.yaw = game->settings.yaw_degrees * TREAD_DEGREES;
    game->command = (TreadWalkerCommand){.yaw = spawn.yaw};
    game->has_resumed = resumed != NULL && resume(game, ops, resumed);
    const TreadStatus status = game->has_resumed ? status_ok() : ops->spawn(game, spawn);
    TreadError cause;
    if (!has_placed_player(game, ops, spawn.feet, status, &cause)) {
        snprintf(error->message, sizeof error->message, "%.400s: cannot spawn at %g,%g,%g: %.400s",
                 game->settings.level, spawn.feet.x, spawn.feet.y, spawn.feet.z, cause.message);
        return false;
    }
    return true;
}
