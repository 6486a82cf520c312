/* The player's car and its opponents, with their laps. */
#ifndef TREAD_APP_GAME_RACE_H
#define TREAD_APP_GAME_RACE_H

#include "settings/settings.h"

#include <tread/driver.h>
#include <tread/engine.h>

typedef struct Racer {
    TreadCar car;
    TreadCarCommand command;
    TreadDriver driver; /* the player's is not used */
    TreadProgress progress;
    double start_distance; /* m of progress that it began with, less where it stood in the grid */
    unsigned laps;
    bool is_timed;                        /* it has crossed the line, or began on it */
    double lap_start, last_lap, best_lap; /* s; the last two are 0 until it has done one */
} Racer;

typedef struct Race {
    Racer racers[1 + MAX_OPPONENTS]; /* the player is first */
    size_t count;
} Race;

/* The surroundings that a race runs in. */
typedef struct RaceContext {
    const Settings *settings;
    const TreadLevel *level;
    const TreadRoute *route; /* The route of a lap. With under two points, laps are not counted. */
    TreadWorld *world;
    TreadQuery *query;
    TreadEngine *engine;  /* The physics engine, or NULL for the built-in scene. */
    TreadBodyId first_id; /* The body id of the player's car. Opponents take the ids after it. */
    double time;          /* Time at the end of the current tick, in s. */
} RaceContext;

/* The opponents line up ahead of the player, along the route. */
TreadStatus race_start(Race *race, const RaceContext *context, TreadSpawn spawn);
TreadStatus race_tick(Race *race, const RaceContext *context, double dt);

/* On the route, or else at the spawn. */
TreadStatus race_respawn(const RaceContext *context, Racer *racer);

/* The player's, from 1. */
size_t race_rank(const Race *race);

#endif
