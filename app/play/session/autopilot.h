/* The playground's autopilot: on the park's route, on a level's own, or wandering. */
#ifndef TREAD_APP_PLAY_SESSION_AUTOPILOT_H
#define TREAD_APP_PLAY_SESSION_AUTOPILOT_H

#include "game/game.h"

#include <tread/driver.h>

typedef struct Driver {
    bool is_driving;
    uint32_t presses_at_start;
    TreadPilot pilot;
    TreadDriver car_driver;
} Driver;

void driver_start(Driver *driver, const Game *game, const TreadInput *input);

/* Presses the actions for the next tick of a body that is on foot. */
void driver_tick(Driver *driver, Game *game, TreadLook look, TreadInput *input);

/* Lets go if a person has pressed anything. */
void driver_yield(Driver *driver, TreadInput *input);

#endif
