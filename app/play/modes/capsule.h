/* The things that are drawn in the level, as vertices. */
#ifndef TREAD_APP_PLAY_MODES_CAPSULE_H
#define TREAD_APP_PLAY_MODES_CAPSULE_H

#include "play/gl/font.h"
#include "play/session/session.h"

#define CAPSULE_COLOR 0x20E0FFFFU
#define GROUND_COLOR 0x30FF60FFU
#define OBSTACLE_COLOR 0xFF3040FFU

/* Triangles. */
void model_capsule(Batch *batch, const Session *session);
void model_labels(Batch *batch, const Font *font, const Session *session);

/* The rest are lines. */
void add_line(Batch *batch, TreadVec3 from, TreadVec3 to, uint32_t color);

/* A spike along the normal, on a small cross. */
void mark_contact(Batch *batch, TreadVec3 point, const TreadContact *contact, uint32_t color);

/* Whichever of the capsule and its contacts are switched on. */
void outline_capsule(Batch *batch, const Session *session);
void outline_gathered(Batch *batch, const Session *session);

#endif
