/* The playground's autopilot, which follows the level's route or, without a route, wanders. */
#ifndef TREAD_APP_PLAY_SESSION_AUTOPILOT_H
#define TREAD_APP_PLAY_SESSION_AUTOPILOT_H

#include "game/game.h"
#include "levels/shot.h"

#include <tread/driver.h>

typedef struct Autopilot {
    bool is_active;
    uint32_t presses_at_start;
    TreadPilot pilot;
    TreadDriver car_driver;
    double rest_time; /* Time for which it has stood at the end of its route, in s. */
} Autopilot;

void autopilot_start(Autopilot *autopilot, const Game *game, const TreadInput *input);

/* Presses the actions for the next tick of a walker, a hover character or an XR rig. */
void autopilot_tick(Autopilot *autopilot, Game *game, TreadLook look, TreadInput *input);

/* Returns how the camera is to show what the autopilot does now, or NULL if the level does not
 * say. */
const Shot *autopilot_shot(const Autopilot *autopilot, const Game *game);

/* Returns whether the autopilot has finished the parkour course, and should start it again. */
bool autopilot_has_finished(const Autopilot *autopilot, const Game *game);

/* Stops the autopilot if the user has pressed anything. */
void autopilot_yield(Autopilot *autopilot, TreadInput *input);

#endif
