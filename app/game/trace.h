/* Writes a run as CSV, with one row for each tick. */
#ifndef TREAD_APP_GAME_TRACE_H
#define TREAD_APP_GAME_TRACE_H

#include "game/game.h"

void trace_header(FILE *file, const Game *game);
void trace_row(FILE *file, const Game *game);

#endif
