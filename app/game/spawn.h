/* Chooses where the player starts, and puts the player there. */
#ifndef TREAD_APP_GAME_SPAWN_H
#define TREAD_APP_GAME_SPAWN_H

#include "game/controller.h"

/* Fills in the settings' spawn and yaw from the level, unless the user gave them, and spawns the
 * player. If `resumed` is not NULL, and there is room and ground at that player's place, the player
 * starts there instead. */
bool spawn_player(Game *game, const ControllerOps *ops, const PlayerState *resumed,
                  TreadError *error);

/* Returns whether `status`, from putting the player at `feet`, is a success. If there was no room,
 * `error` names the object in the way. */
bool has_placed_player(const Game *game, const ControllerOps *ops, TreadVec3 feet,
                       TreadStatus status, TreadError *error);

#endif
