/* The command that the walker and the hover character share. */
#ifndef TREAD_APP_GAME_WALKER_COMMAND_H
#define TREAD_APP_GAME_WALKER_COMMAND_H

#include "game/state.h"

/* Returns the game's command as the controller should see it in this tick. */
TreadWalkerCommand walker_command_of(const Game *game);

/* Applies a cue to the game's command. Returns false if the cue is not one of the command's inputs.
 */
bool apply_walker_input(Game *game, const TreadCue *cue);

/* Returns the member of a command that a row of tread_walker_buttons describes. */
static inline TreadButton *walker_button(TreadWalkerCommand *command,
                                         const TreadButtonField *field) {
    return (TreadButton *)((char *)command + field->offset);
}

#endif
