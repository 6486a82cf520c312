/* The player's car and its opponents, with their laps. */
#ifndef TREAD_APP_GAME_RACE_H
#define TREAD_APP_GAME_RACE_H

#include <tread/driver.h>

#define MAX_OPPONENTS 15

typedef struct Racer {
    TreadCar car;
    TreadCarCommand command;
    TreadDriver driver; /* the player's is not used */
    TreadProgress progress;
    double head_start; /* m of progress that it began with, less where it stood in the grid */
    unsigned laps;
    bool is_timed;                        /* it has crossed the line, or began on it */
    double lap_start, last_lap, best_lap; /* s; the last two are 0 until it has done one */
} Racer;

typedef struct Race {
    Racer racers[1 + MAX_OPPONENTS]; /* the player is first */
    size_t count;
} Race;

struct Game;

/* The opponents line up ahead of the player, along the route. */
TreadStatus race_start(struct Game *game, TreadSpawn spawn);
TreadStatus race_tick(struct Game *game, double dt);

/* On the route, or else at the spawn. */
TreadStatus race_respawn(struct Game *game, Racer *racer);

/* The player's, from 1. */
size_t race_place(const Race *race);

#endif
