/* Draws the player's capsule, as the XR rig's body and as debug lines. */
#ifndef TREAD_APP_PLAY_MODES_CAPSULE_H
#define TREAD_APP_PLAY_MODES_CAPSULE_H

#include "play/session/session.h"

/* Adds the capsule as lit triangles. */
void draw_capsule(VertexBatch *batch, const Session *session);

/* Adds debug lines for the capsule and for its contacts, if they are switched on. */
void outline_capsule(VertexBatch *batch, const Session *session);

#endif
