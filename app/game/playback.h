/* Plays a script's cues into a game. */
#ifndef TREAD_APP_GAME_PLAYBACK_H
#define TREAD_APP_GAME_PLAYBACK_H

#include "game/game.h"

typedef struct Playback {
    const TreadScript *script;
    const char *path;
    size_t next_cue;
} Playback;

bool playback_has_ended(const Playback *playback, const Game *game);

/* Applies the cues that are due, and runs one tick. A failure is printed. */
bool playback_tick(Playback *playback, Game *game);

#endif
