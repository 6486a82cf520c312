/* Draws what the simulated headset shows: the play area, the teleport arc, the vignette and the
 * fade. */
#ifndef TREAD_APP_PLAY_MODELS_XR_ROOM_H
#define TREAD_APP_PLAY_MODELS_XR_ROOM_H

#include "game/headset.h"
#include "play/gl/font.h"

#define PLAY_AREA_HALF_SIZE 1.5 /* Distance from the play area's centre to each side, in m. */

typedef struct XrRoom {
    /* The headset in this frame, and as it was last sent to the game. */
    Headset current, last_cued;
    TreadXrView view;
    TreadPose eyes; /* The pose of the eyes, in world space. */
    TreadXrArc arc;
    TreadVec3 arc_offset; /* The displacement from the last tick's rig origin to this frame's. */
} XrRoom;

/* The next three functions add unlit triangles. */
void draw_play_area(VertexBatch *batch, const XrRoom *room);
void draw_teleport_arc(VertexBatch *batch, const XrRoom *room, TreadVec3 camera);
void draw_vignette_and_fade(const Canvas *canvas, double width, double height,
                            const TreadXrView *view);

/* Adds debug lines that show where the head is and where it looks. */
void outline_head(VertexBatch *batch, const XrRoom *room);

#endif
