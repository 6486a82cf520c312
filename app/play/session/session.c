#include "play/session/session.h"

#include <time.h>

double seconds_now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + (double)time.tv_nsec * 1e-9;
}

void session_notify(Session *session, const char *text, bool is_error, double seconds) {
    snprintf(session->notice, sizeof session->notice, "%s", text);
    session->notice_is_error = is_error;
    session->notice_seconds = seconds;
}

/* A headset's look is relative to its room, and the rig already turns the room by the spawn's
 * yaw. The follow camera starts at the pitch that it would settle to. */
TreadLook starting_look(const Session *session) {
    const Game *game = &session->game;
    const bool follows = session->controls.shows[SHOW_ORBIT] && !is_xr(game) && !is_car(game);
    return (TreadLook){is_xr(game) ? 0 : spawn_yaw(game, player_of(game).motion),
                       follows ? -game->settings.tunings.camera.recentre_degrees * TREAD_DEGREES
                               : 0};
}

bool session_is_tied_to_level(const Session *session) {
    return session->game.recording != NULL || session->playback.script != NULL;
}

bool session_can_change_demo(const Session *session) {
    return !session_is_tied_to_level(session) && session->trace == NULL;
}

bool session_has_ended(const Session *session) {
    return session->game.tick >= session->last_tick ||
           (session->playback.script != NULL &&
            playback_has_ended(&session->playback, &session->game));
}
