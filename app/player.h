/* The game's player, whichever body it has. */
#ifndef TREAD_APP_PLAYER_H
#define TREAD_APP_PLAYER_H

#include "game.h"

/* What every body can say of itself. */
typedef struct Player {
    const TreadMotion *motion;
    TreadVec3 feet, velocity;
    TreadContact ground;
    uint32_t events;
    double radius, height; /* of its capsule */
    double yaw;            /* rad */
} Player;

Player player_of(const Game *game);

static inline bool is_hover(const Game *game) { return game->settings.body == BODY_HOVER; }

/* From upright, in radians. */
double hover_tilt(const Game *game);

TreadStatus player_spawn(Game *game, TreadSpawn spawn);
TreadStatus player_shift(Game *game, TreadVec3 shift);
TreadStatus player_push(Game *game, TreadVec3 velocity);

/* Its part of a tick before the level moves, and after. */
TreadStatus player_lead(Game *game, double dt);
TreadStatus player_follow(Game *game, double dt);

#endif
