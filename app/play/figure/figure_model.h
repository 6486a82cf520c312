/* Draws a jointed figure and its rope, as lit triangles. */
#ifndef TREAD_APP_PLAY_FIGURE_FIGURE_MODEL_H
#define TREAD_APP_PLAY_FIGURE_FIGURE_MODEL_H

#include "play/figure/skeleton.h"
#include "play/gl/vertex_batch.h"

/* `shirt` is the colour of the trunk and the upper arms, as 0xRRGGBB. */
void draw_figure(VertexBatch *batch, const Skeleton *skeleton, uint32_t shirt);

/* Draws a rope from its anchor to the figure, sagging if it is slack. No rope draws nothing. */
void draw_rope(VertexBatch *batch, const Skeleton *skeleton, const TreadRope *rope);

#endif
