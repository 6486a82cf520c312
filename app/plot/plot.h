/* Plots a run as SVG: the path over a map of the level, and speed and height against time. */
#ifndef TREAD_APP_PLOT_PLOT_H
#define TREAD_APP_PLOT_PLOT_H

#include "game/game.h"

typedef struct Plot Plot;

Plot *plot_create(void);
void plot_destroy(Plot *plot);

/* Call this after the spawn and after every tick. */
void plot_add(Plot *plot, const Game *game);

bool plot_write(const Plot *plot, const Game *game, FILE *file);

#endif
