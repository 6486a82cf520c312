/* The state of a game: a level, a scene and a player. The controllers' files work on it, and game.h
 * opens and ticks it. */
#ifndef TREAD_APP_GAME_STATE_H
#define TREAD_APP_GAME_STATE_H

#include "common/geometry.h"
#include "game/chasers.h"
#include "game/engine_level.h"
#include "game/headset.h"
#include "game/race.h"
#include "settings/settings.h"

/* The player's body id. Opponents take the ids after it. No part of a level has any of them. */
#define PLAYER_ID ((TreadBodyId)1 << 61U)

typedef struct Game {
    Settings settings; /* The settings, with the spawn filled in and the current tunings. */
    TreadLevel *level;
    EngineLevel engine_level;
    /* The world. With a physics engine, the engine owns this world, and holds the solids itself. */
    TreadWorld *world;
    TreadQuery *query;
    TreadRoute route;            /* The route for autopilots and races, which may have no points. */
    TreadWaypoint *route_points; /* The route's points if the game must free them, or NULL. */
    /* Of the controllers' states below, only the one that the settings choose is in use. */
    TreadWalker walker;
    TreadReport report; /* The report of the walker's last step. */
    TreadHover hover;
    TreadBody hover_body;
    TreadXr rig;
    Headset headset;
    Race race;
    Chasers chasers;
    TreadWalkerCommand command;
    bool has_resumed; /* The player started at an earlier game's place, and not at the spawn. */
    int64_t tick;     /* The number of ticks that have ended. */
    FILE *recording;  /* The file to which every cue is written, or NULL. */
} Game;

static inline bool is_hover(const Game *game) {
    return game->settings.controller == CONTROLLER_HOVER;
}
static inline bool is_xr(const Game *game) { return game->settings.controller == CONTROLLER_XR; }
static inline bool is_car(const Game *game) { return game->settings.controller == CONTROLLER_CAR; }

/* Returns the time at the end of the last tick, in s. */
static inline double game_time(const Game *game) { return (double)game->tick / game->settings.hz; }

/* Returns the physics engine, or NULL if the game uses the built-in scene. */
static inline TreadEngine *engine_of(const Game *game) {
    return game->engine_level.physics != NULL ? physics_engine(game->engine_level.physics) : NULL;
}

/* Returns the spawn's yaw in rad, relative to the frame that moving platforms have turned the
 * player to. */
static inline double spawn_yaw(const Game *game, const TreadMotion *motion) {
    return game->settings.yaw_degrees * TREAD_DEGREES - frame_yaw(motion->frame);
}

#endif
