/* Advances a session by one frame: the hotkeys, the look, the ticks and the camera. */
#ifndef TREAD_APP_PLAY_FRAME_H
#define TREAD_APP_PLAY_FRAME_H

#include "play/session/session.h"

/* Runs the ticks that are due, and places the camera. A failure is printed. */
bool session_advance(Session *session, double frame_seconds);

#endif
