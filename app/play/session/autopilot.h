/* The playground's autopilot: on the park's route, on a level's own, or wandering. */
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

/* Presses the actions for the next tick of a body that is on foot. */
void autopilot_tick(Autopilot *autopilot, Game *game, TreadLook look, TreadInput *input);

/* Lets go if a person has pressed anything. */
void autopilot_yield(Autopilot *autopilot, TreadInput *input);

#endif
