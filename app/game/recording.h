/* Writes the lines of a recorded script that are not cues. game_apply writes the cues. */
#ifndef TREAD_APP_GAME_RECORDING_H
#define TREAD_APP_GAME_RECORDING_H

#include "game/state.h"

/* The text SECTION.KEY=VALUE, as tread_tunings_set reads it. */
typedef struct Assignment {
    char text[96];
} Assignment;

/* Returns the assignment that gives a field of the player's tuning the value that it has in
 * `tunings`. */
Assignment assignment_of(const Game *game, const TreadTunings *tunings, const TreadField *field);

/* Writes the settings that a replay needs to `game->recording`. */
void record_start(const Game *game);

/* Writes the script's last line to `game->recording`. */
void record_end(const Game *game);

#endif
