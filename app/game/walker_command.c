#include "game/walker_command.h"
#include "game/controller.h"

TreadWalkerCommand walker_command_of(const Game *game) {
    TreadWalkerCommand command = game->command;
    size_t count = 0;
    const TreadButtonField *fields = tread_walker_buttons(&count);
    for (const TreadButtonField *field = fields; field < fields + count; field++) {
        TreadButton *button = walker_button(&command, field);
        /* Sprint and crouch act while they are held, so a tap must not hold them. */
        if (button != &command.sprint && button != &command.crouch) {
            keep_first_tap(game, button);
        }
    }
    return command;
}

bool apply_walker_input(Game *game, const TreadCue *cue) {
    return tread_cue_to_walker(cue, &game->command);
}
