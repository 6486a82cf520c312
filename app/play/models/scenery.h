/* A level's parts, as triangles to draw. */
#ifndef TREAD_APP_PLAY_MODELS_SCENERY_H
#define TREAD_APP_PLAY_MODELS_SCENERY_H

#include "game/game.h"
#include "play/gl/vertex_batch.h"

#define WATER_COLOR 0x2A8CD878U

/* The grid is fixed to the world, so it would slide over a part that moves. */
#define WITH_GRID 0xFFU
#define WITHOUT_GRID 0x01U

/* As 0xRRGGBB. */
uint32_t triangle_color(const TreadPart *part, size_t triangle);
void draw_triangle(VertexBatch *batch, const TreadVec3 *corners, uint32_t color, uint32_t grid);

void draw_static_parts(VertexBatch *batch, const Game *game);

/* These two are as they are at a time. Volumes are to be seen through, and are not lit. */
void draw_moving_parts(VertexBatch *batch, const Game *game, double time, double blend);
void draw_volumes(VertexBatch *batch, const TreadLevel *level, double time);

#endif
