/* What the stand-in for a headset shows: the play area, the arc, the vignette and the fade. */
#ifndef TREAD_APP_PLAY_MODELS_XR_ROOM_H
#define TREAD_APP_PLAY_MODELS_XR_ROOM_H

#include "game/headset.h"
#include "play/gl/font.h"

#define ROOM_REACH 1.5 /* m from the middle of the play area to each side */

typedef struct Room {
    Headset worn, cued; /* as it is in this frame, and as the game last heard of it */
    TreadXrView view;
    TreadPose eyes; /* in the level */
    TreadXrArc arc;
    TreadVec3 arc_shift; /* from the last tick's origin to this frame's */
} Room;

/* Flat triangles. */
void model_play_area(Batch *batch, const Room *room);
void model_arc(Batch *batch, const Room *room, TreadVec3 camera);
void draw_comfort(const Page *page, double width, double height, const TreadXrView *view);

/* Lines. */
void outline_head(Batch *batch, const Room *room);

#endif
