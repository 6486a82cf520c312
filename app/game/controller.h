/* The interface through which the game runs any of the four controllers. */
#ifndef TREAD_APP_GAME_CONTROLLER_H
#define TREAD_APP_GAME_CONTROLLER_H

#include "common/status.h"
#include "game/state.h"

/* The state that every controller can report about the player. */
typedef struct PlayerState {
    const TreadMotion *motion;
    TreadVec3 feet, velocity;
    TreadContact ground, obstacle;
    const TreadVolumes *volumes;
    uint32_t events;
    /* Size of the capsule, in m. A car gives half its width as the radius. */
    double radius, height;
    double yaw;     /* The direction that the player faces, in rad. */
    double gravity; /* The tuning's gravity, in m/s². */
} PlayerState;

typedef struct ControllerOps {
    const char *columns; /* The names of the columns that write_columns adds to a trace. */

    /* Returns the tuning of a walker that needs as much room as this controller, for finding a
     * spawn. */
    TreadWalkerTuning (*spawn_proxy)(const TreadTunings *tunings);
    PlayerState (*get_state)(const Game *game);
    void (*write_columns)(FILE *file, const Game *game);

    TreadStatus (*spawn)(Game *game, TreadSpawn spawn);
    TreadStatus (*shift)(Game *game, TreadVec3 displacement);
    TreadStatus (*push)(Game *game, TreadVec3 velocity);
    /* Optional. Without this function, the player is shifted to the spawn. */
    TreadStatus (*respawn)(Game *game);

    /* The controller's work in a tick. early_step runs before the level moves, and is optional.
     * late_step runs after the level has moved. */
    TreadStatus (*early_step)(Game *game, double dt);
    TreadStatus (*late_step)(Game *game, double dt);

    /* Returns false for an input that this controller does not have. */
    bool (*apply_input)(Game *game, const TreadCue *cue);
} ControllerOps;

extern const ControllerOps WALKER_OPS, HOVER_OPS, XR_OPS, CAR_OPS;

/* A controller ignores a tap in its first tick, because the tap could date from before the spawn. A
 * game's taps cannot, so in the first tick this turns a tap into a held button. */
static inline void keep_first_tap(const Game *game, TreadButton *button) {
    button->held |= game->tick == 1 && button->presses != 0;
}

#endif
