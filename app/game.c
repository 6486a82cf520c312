#include "game.h"
#include "cargo.h"
#include "park.h"
#include "player.h"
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

bool is_cargo(const Settings *settings) { return strcmp(settings->level, "cargo") == 0; }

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
    if (!is_park(settings) && !is_cargo(settings)) {
        if (!tread_level_load(settings->level, &settings->level_options, level, error)) {
            return false;
        }
        warn_of_stretching(settings->level, *level);
        return true;
    }
    if (settings->level_options.scale != 1 || settings->level_options.z_is_up) {
        snprintf(error->message, sizeof error->message,
                 "%s: scale and up are for level files; a built-in level is in metres, with +Y up",
                 settings->level);
        return false;
    }
    return is_park(settings) ? park_create(level, error) : cargo_create(level, error);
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
    const TreadStatus status = player_spawn(game, spawn);
    snprintf(error->message, sizeof error->message, "%.400s: cannot spawn at %g,%g,%g: %s",
             settings->level, spawn.feet.x, spawn.feet.y, spawn.feet.z, status.message);
    game->command = (TreadWalkerCommand){.yaw = spawn.yaw};
    return status.code == TREAD_OK;
}

double game_time(const Game *game) { return (double)game->tick / game->settings.hz; }

double frame_yaw(TreadQuat frame) { return 2 * atan2(frame.y, frame.w); }

TreadScene game_scene(const Game *game) {
    return game->props.physics != NULL ? tread_engine_scene(physics_engine(game->props.physics))
                                       : tread_world_scene(game->world);
}

static bool open_world(Game *game, TreadError *error) {
    Settings *settings = &game->settings;
    if (settings->physics == NULL) {
        settings->physics = is_hover(game) || level_has_props(game->level) ? "bullet" : "builtin";
    }
    if (strcmp(settings->physics, "builtin") == 0) {
        snprintf(error->message, sizeof error->message,
                 "the hover body needs a physics engine: give --physics bullet, box3d or jolt");
        return !is_hover(game) && succeeded(tread_world_create(NULL, &game->world), error) &&
               tread_level_populate(game->level, game->world, error);
    }
    const double gravity =
        is_hover(game) ? settings->tunings.hover.gravity : settings->tunings.walker.gravity;
    if (!props_open(&game->props, game->level, settings->physics, gravity, error)) {
        return false;
    }
    game->world = tread_engine_world(physics_engine(game->props.physics));
    return succeeded(tread_engine_sync(physics_engine(game->props.physics)), error);
}

bool game_open(Game *game, const Settings *settings, TreadError *error) {
    *game = (Game){.settings = *settings};
    return open_level(settings, &game->level, error) && open_world(game, error) &&
           succeeded(tread_query_create(game_scene(game), NULL, &game->query), error) &&
           spawn_player(game, error);
}

void game_close(Game *game) {
    tread_query_destroy(game->query);
    tread_world_destroy(game->props.physics == NULL ? game->world : NULL);
    props_close(&game->props);
    tread_level_destroy(game->level);
    *game = (Game){0};
}

static bool change_tuning(Game *game, const char *assignment, TreadError *error) {
    const TreadHoverTuning *before = &game->settings.tunings.hover;
    TreadTunings after = game->settings.tunings;
    if (!tread_tunings_set(&after, assignment, error)) {
        return false;
    }
    if (is_hover(game) &&
        (after.hover.radius != before->radius || after.hover.height != before->height ||
         after.hover.mass != before->mass || after.hover.gravity != before->gravity)) {
        snprintf(
            error->message, sizeof error->message,
            "%.100s: the hover's radius, height, mass and gravity are fixed once it has spawned",
            assignment);
        return false;
    }
    game->settings.tunings = after;
    return true;
}

static bool apply(Game *game, const TreadCue *cue, TreadError *error) {
    switch (cue->kind) {
    case TREAD_CUE_SET:
        return change_tuning(game, cue->assignment, error);
    case TREAD_CUE_SHIFT:
        return succeeded(player_shift(game, cue->vector), error);
    case TREAD_CUE_PUSH:
        return succeeded(player_push(game, cue->vector), error);
    default:
        tread_cue_to_walker(cue, &game->command);
        return true;
    }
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
    const double dt = 1 / game->settings.hz;
    const double start = game_time(game);
    game->tick++;
    return succeeded(player_lead(game, dt), error) &&
           succeeded(tread_world_begin_tick(game->world), error) &&
           tread_level_animate(game->level, game->world, start, game_time(game), error) &&
           (game->props.physics == NULL ||
            succeeded(props_step(&game->props, game_time(game), dt), error)) &&
           succeeded(player_follow(game, dt), error);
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
