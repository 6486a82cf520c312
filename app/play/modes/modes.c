#include "play/modes/modes.h"

const PlayMode *play_mode_of(const Session *session) {
    static const PlayMode *const modes[CONTROLLER_COUNT] = {[CONTROLLER_WALKER] = &CHARACTER_MODE,
                                                            [CONTROLLER_HOVER] = &CHARACTER_MODE,
                                                            [CONTROLLER_XR] = &XR_MODE,
                                                            [CONTROLLER_CAR] = &CAR_MODE};
    return modes[session->game.settings.controller];
}
