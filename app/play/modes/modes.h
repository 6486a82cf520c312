/* Chooses the play mode for a controller. */
#ifndef TREAD_APP_PLAY_MODES_MODES_H
#define TREAD_APP_PLAY_MODES_MODES_H

#include "play/modes/play_mode.h"

const PlayMode *play_mode_of(const Session *session);

#endif
