/* Runs the player's car and its opponents, and counts their laps. */
#ifndef TREAD_APP_GAME_RACE_H
#define TREAD_APP_GAME_RACE_H

#include "settings/settings.h"

#include <tread/driver.h>
#include <tread/engine.h>

typedef struct Racer {
    TreadCar car;
    TreadCarCommand command;
    TreadDriver driver; /* The AI driver. The player's car does not use one. */
    TreadProgress progress;
    /* Progress at the start, less the car's lead on the starting grid, in m. */
    double start_distance;
    unsigned laps;
    bool is_timed; /* The car has crossed the start line, or began on it. */
    /* Times in s. last_lap and best_lap are 0 until the car has completed a lap. */
    double lap_start, last_lap, best_lap;
} Racer;

typedef struct Race {
    Racer racers[1 + MAX_OPPONENTS]; /* The player's car, and then the opponents. */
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

/* Spawns the cars. The opponents line up along the route, ahead of the player. */
TreadStatus race_start(Race *race, const RaceContext *context, TreadSpawn spawn);
TreadStatus race_tick(Race *race, const RaceContext *context, double dt);

/* Puts a car back on the route, or at the spawn if the level has no route. */
TreadStatus race_respawn(const RaceContext *context, Racer *racer);

/* Returns the player's position in the race, where 1 is the leader. */
size_t race_rank(const Race *race);

#endif
