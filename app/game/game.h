/* Opens a level with a player in it, and runs the tick that `sim`, `play` and `check` share. */
#ifndef TREAD_APP_GAME_GAME_H
#define TREAD_APP_GAME_GAME_H

#include "game/controller.h"

/* Call game_close afterwards, whether this succeeds or not. */
bool game_open(Game *game, const Settings *settings, TreadError *error);

/* Opens a game that takes over from another after `tick` ticks. If `resumed` is not NULL, the
 * player keeps that player's place where the level allows. */
bool game_open_at(Game *game, const Settings *settings, int64_t tick, const PlayerState *resumed,
                  TreadError *error);
void game_close(Game *game);

/* Returns the part of the level that a body of the scene was made from, or NULL. */
const TreadPart *game_part_of(const Game *game, TreadBodyId id);

TreadScene game_scene(const Game *game);

/* Returns the operations of the controller that the player uses. */
const ControllerOps *controller_ops(const Game *game);

/* Returns the player's present state, whichever controller it uses. */
PlayerState player_of(const Game *game);

/* Applies a cue, and records it. Only cues can affect the game, which is why a recording
 * replays. */
bool game_apply(Game *game, const TreadCue *cue, TreadError *error);
bool game_tick(Game *game, TreadError *error);

#endif
