/* The things that are drawn in the level, as vertices. */
#ifndef TREAD_APP_PLAY_MODELS_H
#define TREAD_APP_PLAY_MODELS_H

#include "play/font.h"
#include "play/session.h"

/* Triangles. */
void model_player(Batch *batch, const Session *session);
void model_labels(Batch *batch, const Font *font, const Session *session);

/* Lines: whichever of the capsule, the contacts and the gathered triangles are switched on. */
void model_overlays(Batch *batch, const Session *session);

#endif
