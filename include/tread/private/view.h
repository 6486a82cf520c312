/* What cameras and smoothing remember from frame to frame. Nothing here is API, and any release may
 * change it. */
#ifndef TREAD_PRIVATE_VIEW_H
#define TREAD_PRIVATE_VIEW_H

#include "../controller.h"

/* An angle that a camera follows with a lag. */
typedef struct TreadSmoothedAngle {
    double angle;  /* The followed angle at the last frame, in rad. */
    double behind; /* How far the camera's own angle is behind the followed angle, in rad. */
} TreadSmoothedAngle;

typedef struct TreadCameraMemory {
    bool has_started;              /* False until the camera's first frame. */
    uint32_t teleports;            /* The motion's count of teleports at the last frame. */
    double eye_height;             /* The smoothed height of the eye above the feet, in m. */
    double step_offset;            /* The motion's `step_offset` at the last frame, in m. */
    double step_lag;               /* Metres that the eye is below where steps have put the body. */
    double ground_distance;        /* The motion's `ground_distance` at the last frame, in m. */
    double bob_strength;           /* How far the head bob has faded in, 0 to 1. */
    TreadSmoothedAngle yaw, pitch; /* The angles of the car that the camera follows. */
    double pulled_in;              /* How far a wall has pulled the chase camera in, 0 to 1. */
    double tuck_offset;            /* The motion's `tuck_offset` at the last frame, in m. */
    TreadQuat frame;               /* The frame in which the chase camera's angles are measured. */
    TreadVec3 car_up;              /* The up of the car's frame at the last frame. */
} TreadCameraMemory;

typedef struct TreadCorrectionMemory {
    /* The hidden rotations of the pose and of the frame. Each is its axis in world space times the
     * tangent of a quarter of its angle. */
    TreadVec3 turn, frame_turn;
    double ground_distance, step_offset; /* Metres that rollbacks took from the motion's totals. */
    uint32_t teleports;                  /* The motion's count of teleports when last seen. */
    uint32_t jumps;                      /* The number of corrections too large to hide. */
    double tuck_offset;                  /* Metres that rollbacks took from the motion's total. */
} TreadCorrectionMemory;

#define TREAD_MAX_SNAPSHOTS 16

/* A remote body's motion, as it was received for one tick. */
typedef struct TreadSnapshot {
    uint32_t tick;
    TreadMotion motion;
} TreadSnapshot;

typedef struct TreadRemoteMemory {
    bool has_started;                             /* False until playback has begun. */
    uint32_t count;                               /* The number of snapshots in the buffer. */
    TreadSnapshot snapshots[TREAD_MAX_SNAPSHOTS]; /* The buffered snapshots, oldest first. */
} TreadRemoteMemory;

#endif
