/* What a figure and a follow camera remember from frame to frame. Nothing here is API, and any
 * release may change it. */
#ifndef TREAD_PRIVATE_FIGURE_H
#define TREAD_PRIVATE_FIGURE_H

#include "view.h"

typedef struct TreadFollowMemory {
    TreadCameraMemory eye;
    TreadVec3 eye_position, feet; /* Where the eye and the feet were at the last frame, in m. */
    TreadVec3 lag;                /* How far the followed point is behind the eye, in m. */
    double distance, shoulder;    /* The eased length of the boom and its offset, in m. */
    double yaw, pitch;            /* The look after the last frame, in rad. */
    double facing;                /* The body's yaw at the last frame, in rad. */
    double idle_time;             /* Time since the player turned the look, in s. */
    TreadVec3 position; /* Where the camera was at the last frame, among the colliders, in m. */
} TreadFollowMemory;

typedef struct TreadFigureMemory {
    TreadCameraMemory eye;
    TreadQuat frame;    /* The rotation that takes +Y to up, at the last frame. */
    TreadVec3 lead;     /* How far the ground's collider is ahead of where it is drawn, in m. */
    TreadBodyId ground; /* Id of the body that the figure stands on, or TREAD_NO_BODY. */
    double lift;        /* How far steps down have left the figure above the capsule, in m. */
    double reach;       /* How far below the figure a foot may stand, in m. */
    double tuck_lag;    /* How far the figure's feet are below where a tuck has put them, in m. */
} TreadFigureMemory;

#endif
