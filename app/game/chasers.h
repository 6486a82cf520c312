/* The chasers of the parkour course: walkers that pilots steer after the player. */
#ifndef TREAD_APP_GAME_CHASERS_H
#define TREAD_APP_GAME_CHASERS_H

#include "settings/settings.h"

#include <tread/engine.h>
#include <tread/pilot.h>

typedef struct Chaser {
    TreadWalker walker;
    TreadWalkerCommand command;
    TreadPilot runner, hunter; /* The pilots for the route, and for a player who is near. */
    double wait;               /* The time left before it sets off, in s. */
    double lost_time;          /* The time for which it has been stuck or off the route, in s. */
} Chaser;

typedef struct Chasers {
    Chaser items[MAX_OPPONENTS];
    size_t count;
    bool have_started; /* The player has crossed the start line. */
} Chasers;

/* The surroundings that a chase runs in. */
typedef struct ChaseContext {
    const Settings *settings;
    const TreadRoute *route; /* Its first point is the start line. */
    TreadWorld *world;
    TreadQuery *query;
    TreadEngine *engine; /* The physics engine, or NULL for the built-in scene. */
    const TreadWalker *player;
} ChaseContext;

/* Lines up as many chasers as the settings have opponents. They take the ids after the player's. */
TreadStatus chasers_start(Chasers *chasers, const ChaseContext *context);

/* Call chasers_step and the player's step in any order, and then chasers_publish, which publishes
 * the player too. */
TreadStatus chasers_step(Chasers *chasers, const ChaseContext *context, double dt);
TreadStatus chasers_publish(const Chasers *chasers, const ChaseContext *context);

#endif
