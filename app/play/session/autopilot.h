/* The playground's autopilot, which follows the level's route or, without a route, wanders. */
#ifndef TREAD_APP_PLAY_SESSION_AUTOPILOT_H
#define TREAD_APP_PLAY_SESSION_AUTOPILOT_H

#include "game/game.h"

#include <tread/driver.h>

typedef struct Autopilot {
    bool is_active;
    uint32_t presses_at_start;
    TreadPilot pilot;
    TreadDriver car_driver;
} Autopilot;

void autopilot_start(Autopilot *autopilot, const Game *game, const TreadInput *input);

/* Presses the actions for the next tick of a walker, a hover character or an XR rig. */
void autopilot_tick(Autopilot *autopilot, Game *game, TreadLook look, TreadInput *input);

/* Stops the autopilot if the user has pressed anything. */
void autopilot_yield(Autopilot *autopilot, TreadInput *input);

#endif
