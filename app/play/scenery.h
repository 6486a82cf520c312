/* A level's parts, as triangles to draw. */
#ifndef TREAD_APP_PLAY_SCENERY_H
#define TREAD_APP_PLAY_SCENERY_H

#include "game.h"
#include "play/batch.h"

#define WATER_COLOR 0x2A8CD878U

void model_still_parts(Batch *batch, const Game *game);

/* These two are as they are at a time. Volumes are to be seen through, and are not lit. */
void model_moving_parts(Batch *batch, const Game *game, double time, double blend);
void model_volumes(Batch *batch, const TreadLevel *level, double time);

#endif
