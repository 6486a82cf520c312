#include "game/game.h"
#include "game/spawn.h"
#include "levels/cargo.h"
#include "levels/load.h"
#include "levels/park.h"
#include "levels/parkour.h"
#include "levels/routes.h"

#include <stdlib.h>
#include <string.h>
#include <tread/vector.h>

#define CIRCUIT_OPPONENTS 5
#define PARKOUR_CHASERS 3

/* The longest rope that a command takes, in m. */
#define MAX_ROPE_LENGTH 1000

const ControllerOps *controller_ops(const Game *game) {
    static const ControllerOps *const ops[CONTROLLER_COUNT] = {[CONTROLLER_WALKER] = &WALKER_OPS,
                                                               [CONTROLLER_HOVER] = &HOVER_OPS,
                                                               [CONTROLLER_XR] = &XR_OPS,
                                                               [CONTROLLER_CAR] = &CAR_OPS};
    return ops[game->settings.controller];
}

PlayerState player_of(const Game *game) { return controller_ops(game)->get_state(game); }

const TreadPart *game_part_of(const Game *game, TreadBodyId id) {
    const TreadPart *part =
        game->engine_level.physics != NULL ? engine_level_part_of(&game->engine_level, id) : NULL;
    return part != NULL ? part : tread_level_part_of(game->level, id);
}

TreadScene game_scene(const Game *game) {
    return game->engine_level.physics != NULL ? tread_engine_scene(engine_of(game))
                                              : tread_world_scene(game->world);
}

static bool open_scene(Game *game, TreadError *error) {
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
    if (!engine_level_open(&game->engine_level, game->level, settings->physics,
                           player_of(game).gravity, error)) {
        return false;
    }
    game->world = tread_engine_world(engine_of(game));
    return succeeded(tread_engine_sync(engine_of(game)), error);
}

static bool find_route(Game *game, TreadError *error) {
    Settings *settings = &game->settings;
    if (settings->controller == CONTROLLER_WALKER && is_parkour(settings)) {
        settings->opponents = settings->opponents < 0 ? PARKOUR_CHASERS : settings->opponents;
        game->route = parkour_route();
        return true;
    }
    if (settings->opponents > 0 && !is_car(game)) {
        snprintf(error->message, sizeof error->message,
                 "opponents are for --body car, or for the walker on the level 'parkour'");
        return false;
    }
    if (settings->opponents < 0) {
        settings->opponents = is_car(game) && is_circuit(settings) ? CIRCUIT_OPPONENTS : 0;
    }
    /* The park's and the cargo yard's routes need jumping and carrying, so the car and the rig
     * cannot follow them. */
    if (!is_car(game) && !is_xr(game) && (is_park(settings) || is_cargo(settings))) {
        game->route = is_park(settings) ? park_route() : cargo_route();
        return true;
    }
    snprintf(error->message, sizeof error->message, "out of memory");
    return read_route(game->level, &game->route, &game->route_points);
}

/* Puts the moving platforms where they are at the game's time. They are made as they are at 0. */
static bool place_platforms(Game *game, TreadError *error) {
    const double time = game_time(game);
    return game->tick == 0 ||
           (tread_level_animate(game->level, game->world, time, time, error) &&
            (game->engine_level.physics == NULL ||
             succeeded(engine_level_set_time(&game->engine_level, time), error)));
}

bool game_open_at(Game *game, const Settings *settings, int64_t tick, const PlayerState *resumed,
                  TreadError *error) {
    *game = (Game){.settings = *settings, .tick = tick};
    return open_level(settings, &game->level, error) && find_route(game, error) &&
           open_scene(game, error) && place_platforms(game, error) &&
           succeeded(tread_query_create(game_scene(game), NULL, &game->query), error) &&
           spawn_player(game, controller_ops(game), resumed, error);
}

bool game_open(Game *game, const Settings *settings, TreadError *error) {
    return game_open_at(game, settings, 0, NULL, error);
}

void game_close(Game *game) {
    tread_query_destroy(game->query);
    tread_world_destroy(game->engine_level.physics == NULL ? game->world : NULL);
    engine_level_close(&game->engine_level);
    tread_level_destroy(game->level);
    free(game->route_points);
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
    const TreadCarTuning *car = &game->settings.tunings.car;
    if (game->race.count > 1 &&
        (after.car.length != car->length || after.car.width != car->width ||
         after.car.height != car->height || after.car.kerb_height != car->kerb_height)) {
        snprintf(error->message, sizeof error->message,
                 "%.100s: a car's size is fixed while it has opponents", assignment);
        return false;
    }
    game->settings.tunings = after;
    return true;
}

static TreadStatus respawn(Game *game) {
    const ControllerOps *ops = controller_ops(game);
    return ops->respawn != NULL
               ? ops->respawn(game)
               : ops->shift(game, tread_sub(game->settings.spawn, player_of(game).feet));
}

static bool shift(Game *game, TreadVec3 displacement, TreadError *error) {
    const ControllerOps *ops = controller_ops(game);
    const TreadVec3 feet = tread_add(player_of(game).feet, displacement);
    return has_placed_player(game, ops, feet, ops->shift(game, displacement), error);
}

/* Refuses here what the step would refuse or ignore, so that the message can name the cue. */
static bool change_rope(Game *game, const TreadCue *cue, TreadError *error) {
    const TreadRope before = game->command.rope;
    if (cue->kind == TREAD_CUE_ROPE_LENGTH && before.length == 0) {
        snprintf(error->message, sizeof error->message,
                 "rope_length: there is no rope to reel; tie one first with 'rope X,Y,Z'");
        return false;
    }
    controller_ops(game)->apply_input(game, cue);
    if (game->command.rope.length > MAX_ROPE_LENGTH) {
        snprintf(error->message, sizeof error->message,
                 "rope: the anchor is %.0f m away, beyond the limit of 1,000 m",
                 game->command.rope.length);
        game->command.rope = before;
        return false;
    }
    return true;
}

static bool apply(Game *game, const TreadCue *cue, TreadError *error) {
    switch (cue->kind) {
    case TREAD_CUE_SET:
        return change_tuning(game, cue->assignment, error);
    case TREAD_CUE_SHIFT:
        return shift(game, cue->vector, error);
    case TREAD_CUE_PUSH:
        return succeeded(controller_ops(game)->push(game, cue->vector), error);
    case TREAD_CUE_ROPE:
    case TREAD_CUE_ROPE_LENGTH:
        return change_rope(game, cue, error);
    case TREAD_CUE_RESPAWN:
        return has_placed_player(game, controller_ops(game), game->settings.spawn, respawn(game),
                                 error);
    default:
        controller_ops(game)->apply_input(game, cue);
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
    const ControllerOps *ops = controller_ops(game);
    game->tick++;
    return (ops->early_step == NULL || succeeded(ops->early_step(game, dt), error)) &&
           succeeded(tread_world_begin_tick(game->world), error) &&
           tread_level_animate(game->level, game->world, start, game_time(game), error) &&
           (game->engine_level.physics == NULL ||
            (engine_level_animate(&game->engine_level, start, game_time(game), dt, error) &&
             succeeded(physics_step(game->engine_level.physics, dt), error))) &&
           succeeded(ops->late_step(game, dt), error);
}
