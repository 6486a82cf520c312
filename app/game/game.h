/* A level with a player in it, and the one tick that every command shares. */
#ifndef TREAD_APP_GAME_GAME_H
#define TREAD_APP_GAME_GAME_H

#include "game/engine_level.h"
#include "game/headset.h"
#include "game/race.h"
#include "settings/settings.h"

typedef struct Game {
    Settings settings; /* with the spawn filled in, and the tuning as it is now */
    TreadLevel *level;
    Props props;
    TreadWorld *world; /* with an engine, it is the engine's, and has no solids */
    TreadQuery *query;
    TreadRoute route;            /* it may have no points */
    TreadWaypoint *route_points; /* if they are the game's to free */
    TreadWalker walker;          /* one of these plays */
    TreadHover hover;
    TreadBody hover_body;
    TreadXr rig;
    Headset headset;
    Race race;
    TreadWalkerCommand command;
    int64_t tick;    /* how many have ended */
    FILE *recording; /* optional: every cue is written to it */
} Game;

bool is_park(const Settings *settings);
bool is_cargo(const Settings *settings);
bool is_circuit(const Settings *settings);

/* Loads a file, or makes a built-in level. */
bool open_level(const Settings *settings, TreadLevel **level, TreadError *error);

/* Copies the message of a status that is a failure. */
bool succeeded(TreadStatus status, TreadError *error);

/* In seconds, at the end of the last tick. */
double game_time(const Game *game);

/* How far platforms have turned an upright frame, in radians. */
double frame_yaw(TreadQuat frame);

/* Close the game whether this succeeds or not. */
bool game_open(Game *game, const Settings *settings, TreadError *error);
void game_close(Game *game);

TreadScene game_scene(const Game *game);

/* Where a body is put back from. */
bool has_fallen_out(const Game *game, TreadVec3 feet);
bool is_in_kill_volume(const Game *game, const TreadVolumes *volumes);

/* Cues are the only way in which anything reaches the game, which is why a recording replays. */
bool game_apply(Game *game, const TreadCue *cue, TreadError *error);
bool game_tick(Game *game, TreadError *error);

#endif
