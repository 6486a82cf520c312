#include "game.h"
#include "park.h"
#include "report.h"

#include <string.h>
#include <tread/vector.h>

bool succeeded(TreadStatus status, TreadError *error) {
    if (status.code != TREAD_OK) {
        snprintf(error->message, sizeof error->message, "%s", status.message);
    }
    return status.code == TREAD_OK;
}

bool is_park(const Settings *settings) { return strcmp(settings->level, "park") == 0; }

static void warn_of_stretching(const char *path, const TreadLevel *level) {
    size_t count = 0;
    const TreadPart *parts = tread_level_parts(level, &count);
    for (size_t i = 0; i < count; i++) {
        if (parts[i].is_stretched) {
            print_message("%s: the scale of '%.100s' is animated, but stays as it is at time 0",
                          path, parts[i].name);
        }
    }
}

bool open_level(const Settings *settings, TreadLevel **level, TreadError *error) {
    if (!is_park(settings)) {
        if (!tread_level_load(settings->level, &settings->level_options, level, error)) {
            return false;
        }
        warn_of_stretching(settings->level, *level);
        return true;
    }
    if (settings->level_options.scale != 1 || settings->level_options.z_is_up) {
        snprintf(error->message, sizeof error->message,
                 "park: scale and up are for level files; the park is in metres, with +Y up");
        return false;
    }
    return park_create(level, error);
}

static bool spawn_player(Game *game, TreadError *error) {
    Settings *settings = &game->settings;
    TreadError cause;
    if (!settings->has_spawn && !tread_level_find_spawn(game->level, &settings->tunings.walker,
                                                        game->query, &settings->spawn, &cause)) {
        snprintf(error->message, sizeof error->message,
                 "%.400s: %.400s; give --spawn, or check --scale and --up", settings->level,
                 cause.message);
        return false;
    }
    TreadSpawn spawn = tread_spawn_at(settings->spawn);
    spawn.yaw = settings->yaw_degrees * TREAD_DEGREES;
    const TreadStatus status =
        tread_walker_spawn(&game->walker, &settings->tunings.walker, spawn, game->query);
    snprintf(error->message, sizeof error->message, "%.400s: cannot spawn at %g,%g,%g: %s",
             settings->level, spawn.feet.x, spawn.feet.y, spawn.feet.z, status.message);
    game->command = (TreadWalkerCommand){.yaw = spawn.yaw};
    game->walker.jump.button_seen = true; /* the command is new, so every press in it counts */
    return status.code == TREAD_OK;
}

double game_time(const Game *game) { return (double)game->tick / game->settings.hz; }

double frame_yaw(TreadQuat frame) { return 2 * atan2(frame.y, frame.w); }

bool game_open(Game *game, const Settings *settings, TreadError *error) {
    *game = (Game){.settings = *settings};
    return open_level(settings, &game->level, error) &&
           succeeded(tread_world_create(NULL, &game->world), error) &&
           tread_level_populate(game->level, game->world, error) &&
           succeeded(tread_query_create(tread_world_scene(game->world), NULL, &game->query),
                     error) &&
           spawn_player(game, error);
}

void game_close(Game *game) {
    tread_query_destroy(game->query);
    tread_world_destroy(game->world);
    tread_level_destroy(game->level);
    *game = (Game){0};
}

static bool apply(Game *game, const TreadCue *cue, TreadError *error) {
    TreadTunings *tunings = &game->settings.tunings;
    if (cue->kind == TREAD_CUE_SET) {
        return tread_tunings_set(tunings, cue->assignment, error);
    }
    if (cue->kind == TREAD_CUE_SHIFT) {
        const TreadVec3 feet = tread_add(game->walker.mover.position, cue->vector);
        return succeeded(tread_walker_teleport(&game->walker, &tunings->walker, feet, game->query),
                         error);
    }
    if (cue->kind == TREAD_CUE_PUSH) {
        return succeeded(tread_walker_push(&game->walker, cue->vector), error);
    }
    tread_cue_to_walker(cue, &game->command);
    return true;
}

bool game_apply(Game *game, const TreadCue *cue, TreadError *error) {
    if (!apply(game, cue, error)) {
        return false;
    }
    if (game->recording != NULL) {
        TreadCue now = *cue;
        now.time = game_time(game);
        tread_cue_write(&now, game->recording);
    }
    return true;
}

bool game_tick(Game *game, TreadError *error) {
    const Settings *settings = &game->settings;
    const double start = game_time(game);
    game->tick++;
    return succeeded(tread_world_begin_tick(game->world), error) &&
           tread_level_animate(game->level, game->world, start, game_time(game), error) &&
           succeeded(tread_walker_step(&game->walker, &settings->tunings.walker, &game->command,
                                       game->query, 1 / settings->hz),
                     error);
}

bool playback_has_ended(const Playback *playback, const Game *game) {
    return game->tick >= tread_script_ticks(playback->script->end, game->settings.hz);
}

bool playback_tick(Playback *playback, Game *game) {
    TreadError error;
    for (; playback->next_cue < playback->script->cue_count; playback->next_cue++) {
        const TreadCue *cue = &playback->script->cues[playback->next_cue];
        if (tread_script_ticks(cue->time, game->settings.hz) > game->tick) {
            break;
        }
        if (!game_apply(game, cue, &error)) {
            return COMPLAIN("%s: line %d: %s", playback->path, cue->line, error.message);
        }
    }
    return game_tick(game, &error) ||
           COMPLAIN("%s: tick %lld: %s", playback->path, (long long)game->tick, error.message);
}
