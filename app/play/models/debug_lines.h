/* Debug drawing. Each function adds pairs of vertices, to be drawn as GL_LINES. */
#ifndef TREAD_APP_PLAY_MODELS_DEBUG_LINES_H
#define TREAD_APP_PLAY_MODELS_DEBUG_LINES_H

#include "play/gl/vertex_batch.h"

#include <tread/mover.h>
#include <tread/query.h>

#define CAPSULE_COLOR 0x20E0FFFFU
#define GROUND_COLOR 0x30FF60FFU
#define OBSTACLE_COLOR 0xFF3040FFU

void add_line(VertexBatch *batch, TreadVec3 from, TreadVec3 to, uint32_t color);

/* Draws a contact as a spike along its normal, standing on a small cross. */
void outline_contact(VertexBatch *batch, TreadVec3 point, const TreadContact *contact,
                     uint32_t color);

/* Draws the triangles that a query last gathered. */
void outline_gathered(VertexBatch *batch, const TreadQuery *query);

#endif
