/* Turns a level's parts into triangles to draw. */
#ifndef TREAD_APP_PLAY_MODELS_SCENERY_H
#define TREAD_APP_PLAY_MODELS_SCENERY_H

#include "game/game.h"
#include "play/gl/vertex_batch.h"

#define WATER_COLOR 0x2A8CD878U

/* Alpha values that switch the surface grid on or off. The grid is fixed to the world, so it would
 * slide over a moving part. A part that is not solid has none either. */
#define WITH_GRID 0xFFU
#define WITHOUT_GRID 0x01U

/* Returns the colour as 0xRRGGBB. */
uint32_t triangle_color(const TreadPart *part, size_t triangle);
void draw_triangle(VertexBatch *batch, const TreadVec3 *corners, uint32_t color, uint32_t grid);

void draw_static_parts(VertexBatch *batch, const Game *game);

/* Moving parts and volumes are interpolated by the clock, as their riders are. Volumes are
 * translucent and unlit. */
void draw_moving_parts(VertexBatch *batch, const Game *game, const TreadClock *clock);
void draw_volumes(VertexBatch *batch, const Game *game, const TreadClock *clock);

#endif
