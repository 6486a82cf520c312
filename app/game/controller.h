/* What the program needs from each kind of body. */
#ifndef TREAD_APP_GAME_CONTROLLER_H
#define TREAD_APP_GAME_CONTROLLER_H

#include "game/game.h"

#include <tread/vector.h>

/* What every body can say of itself. */
typedef struct Player {
    const TreadMotion *motion;
    TreadVec3 feet, velocity;
    TreadContact ground, obstacle;
    const TreadVolumes *volumes;
    uint32_t events;
    double radius, height; /* of its capsule, or of one as wide as it is */
    double yaw;            /* rad */
    double gravity;        /* m/s² */
} Player;

typedef struct BodyRules {
    const char *name;  /* also of its section in the tunings */
    const char *level; /* the built-in one that it starts in */
    size_t tuning_offset;
    const TreadField *(*fields)(size_t *count);
    const char *columns; /* that it adds to a trace */

    /* A walker that needs as much room, for finding a place to spawn. */
    TreadWalkerTuning (*stand_in)(const TreadTunings *tunings);
    Player (*describe)(const Game *game);
    void (*write_columns)(FILE *file, const Game *game);

    TreadStatus (*spawn)(Game *game, TreadSpawn spawn);
    TreadStatus (*shift)(Game *game, TreadVec3 shift);
    TreadStatus (*push)(Game *game, TreadVec3 velocity);
    TreadStatus (*respawn)(Game *game); /* optional; without it, it is shifted to the spawn */

    /* Its part of a tick before the level moves, which is optional, and after. */
    TreadStatus (*lead)(Game *game, double dt);
    TreadStatus (*follow)(Game *game, double dt);

    /* Returns false for an input that this body does not have. */
    bool (*take_input)(Game *game, const TreadCue *cue);
} BodyRules;

extern const BodyRules WALKER_RULES, HOVER_RULES, XR_RULES, CAR_RULES;

const BodyRules *rules_for(Body body);

static inline const BodyRules *rules_of(const Game *game) { return rules_for(game->settings.body); }
static inline Player player_of(const Game *game) { return rules_of(game)->describe(game); }
static inline bool is_hover(const Game *game) { return game->settings.body == BODY_HOVER; }
static inline bool is_xr(const Game *game) { return game->settings.body == BODY_XR; }
static inline bool is_car(const Game *game) { return game->settings.body == BODY_CAR; }

/* No part of a level has this id, or those after it. */
#define PLAYER_ID ((TreadBodyId)1 << 61U)

static inline TreadStatus done(void) { return (TreadStatus){TREAD_OK, 0, ""}; }

/* The second is only evaluated if the first, which must be a variable, is a success. */
#define THEN(status, next) ((status).code == TREAD_OK ? (next) : (status))

static inline TreadEngine *engine_of(const Game *game) {
    return physics_engine(game->props.physics);
}

/* In its first tick a controller takes a tap for one from before its spawn. Here none can be.
 * The list ends with NULL. */
static inline void hear_at_once(const Game *game, TreadButton *const *buttons) {
    for (; *buttons != NULL; buttons++) {
        (*buttons)->held |= game->tick == 1 && (*buttons)->presses != 0;
    }
}

/* The spawn's yaw, in the frame that platforms have turned the player to. */
static inline double spawn_yaw(const Game *game) {
    return game->settings.yaw_degrees * TREAD_DEGREES - frame_yaw(player_of(game).motion->frame);
}

/* For the bodies that go on foot. */
TreadWalkerCommand walking_command(const Game *game);
bool take_walking_input(Game *game, const TreadCue *cue);

#endif
