/* What the program needs from each kind of body. */
#ifndef TREAD_APP_GAME_CONTROLLER_H
#define TREAD_APP_GAME_CONTROLLER_H

#include "common/status.h"
#include "game/state.h"

/* What every body can say of itself. */
typedef struct PlayerState {
    const TreadMotion *motion;
    TreadVec3 feet, velocity;
    TreadContact ground, obstacle;
    const TreadVolumes *volumes;
    uint32_t events;
    double radius, height; /* of its capsule, or of one as wide as it is */
    double yaw;            /* rad */
    double gravity;        /* m/s² */
} PlayerState;

typedef struct ControllerOps {
    const char *columns; /* that it adds to a trace */

    /* A walker that needs as much room, for finding a place to spawn. */
    TreadWalkerTuning (*spawn_proxy)(const TreadTunings *tunings);
    PlayerState (*get_state)(const Game *game);
    void (*write_columns)(FILE *file, const Game *game);

    TreadStatus (*spawn)(Game *game, TreadSpawn spawn);
    TreadStatus (*shift)(Game *game, TreadVec3 displacement);
    TreadStatus (*push)(Game *game, TreadVec3 velocity);
    TreadStatus (*respawn)(Game *game); /* optional; without it, it is shifted to the spawn */

    /* Its part of a tick before the level moves, which is optional, and after. */
    TreadStatus (*early_step)(Game *game, double dt);
    TreadStatus (*late_step)(Game *game, double dt);

    /* Returns false for an input that this body does not have. */
    bool (*apply_input)(Game *game, const TreadCue *cue);
} ControllerOps;

extern const ControllerOps WALKER_OPS, HOVER_OPS, XR_OPS, CAR_OPS;

/* A controller ignores a tap in its first tick, because the tap could date from before the spawn. A
 * game's taps cannot, so in the first tick this turns a tap into a held button. */
static inline void keep_first_tap(const Game *game, TreadButton *button) {
    button->held |= game->tick == 1 && button->presses != 0;
}

#endif
