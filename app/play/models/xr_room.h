/* Draws what the simulated headset shows: the play area, the hands, the teleport arc, the vignette
 * and the fade. */
#ifndef TREAD_APP_PLAY_MODELS_XR_ROOM_H
#define TREAD_APP_PLAY_MODELS_XR_ROOM_H

#include "game/headset.h"
#include "play/gl/font.h"

#define PLAY_AREA_HALF_SIZE 1.5 /* Distance from the play area's centre to each side, in m. */

/* What the rig's autopilot remembers. It is all zero at the start. */
typedef struct XrPilot {
    bool is_active;
    size_t stop;        /* The index of the stop on the park's tour that it heads for. */
    double stop_time;   /* Time since the last stop, or since a wanderer last teleported, in s. */
    double aim_time;    /* Time for which it has aimed a teleport, in s. */
    double turn_time;   /* Time since its last snap turn, in s. */
    uint32_t teleports; /* The rig's count of teleports at the last frame. */
    int hand;           /* The hand that reaches or pulls in a climb: 0 for left, 1 for right. */
    bool grips[2];      /* Whether it holds each grip key. */
} XrPilot;

typedef struct XrRoom {
    /* The headset in this frame, and as it was last sent to the game. */
    Headset current, last_cued;
    TreadXrView view;
    TreadPose eyes;     /* The pose of the eyes, in world space. */
    TreadPose hands[2]; /* The poses of the left and the right hand, in world space. */
    TreadXrArc arc;
    TreadVec3 arc_offset; /* The displacement from the last tick's rig origin to this frame's. */
    XrPilot pilot;
} XrRoom;

/* The next four functions add unlit triangles. */
void draw_play_area(VertexBatch *batch, const XrRoom *room);
void draw_hands(VertexBatch *batch, const XrRoom *room, const TreadXr *rig);
void draw_teleport_arc(VertexBatch *batch, const XrRoom *room, TreadVec3 camera);
void draw_vignette_and_fade(const Canvas *canvas, double width, double height,
                            const TreadXrView *view);

/* Adds debug lines that show where the head is and where it looks. */
void outline_head(VertexBatch *batch, const XrRoom *room);

#endif
