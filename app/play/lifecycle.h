/* Opens and closes a session, and changes its level. Failures are printed. */
#ifndef TREAD_APP_PLAY_LIFECYCLE_H
#define TREAD_APP_PLAY_LIFECYCLE_H

#include "play/session/session.h"

/* Call session_close afterwards, whether this succeeds or not. */
bool session_open(Session *session, const Options *options);

/* Opens the trace and the recording, if they were asked for, and writes their first lines. */
bool session_start_files(Session *session);

/* Returns whether the trace and the recording were written in full. */
bool session_close(Session *session);

/* Changes to another level. After a failure the old level stays, and the window shows why. */
bool session_load(Session *session, const char *path);

/* Changes to the next demo or, on a level from a file, to the next body. After a failure the game
 * stays as it is, and the window shows why. */
bool session_next(Session *session);

/* Loads the level again if its file has been saved since, and returns whether it did. After a
 * failure the old level stays, and the window shows why until an export succeeds. */
bool session_reload_if_exported(Session *session);

#endif
