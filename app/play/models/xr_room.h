/* What the stand-in for a headset shows: the play area, the arc, the vignette and the fade. */
#ifndef TREAD_APP_PLAY_MODELS_XR_ROOM_H
#define TREAD_APP_PLAY_MODELS_XR_ROOM_H

#include "game/headset.h"
#include "play/gl/font.h"

#define PLAY_AREA_HALF_SIZE 1.5 /* m from the middle of the play area to each side */

typedef struct XrRoom {
    Headset current, last_cued; /* as it is in this frame, and as the game last heard of it */
    TreadXrView view;
    TreadPose eyes; /* in the level */
    TreadXrArc arc;
    TreadVec3 arc_offset; /* from the last tick's origin to this frame's */
} XrRoom;

/* Flat triangles. */
void draw_play_area(VertexBatch *batch, const XrRoom *room);
void draw_teleport_arc(VertexBatch *batch, const XrRoom *room, TreadVec3 camera);
void draw_vignette_and_fade(const Canvas *canvas, double width, double height,
                            const TreadXrView *view);

/* Lines. */
void outline_head(VertexBatch *batch, const XrRoom *room);

#endif
