/* Poses a jointed figure from what the library's TreadFigure says, with its feet on the ground. */
#ifndef TREAD_APP_PLAY_FIGURE_SKELETON_H
#define TREAD_APP_PLAY_FIGURE_SKELETON_H

#include "play/figure/postures.h"

#include <tread/figure.h>

/* A character as the figure sees it. */
typedef struct Actor {
    TreadSubject subject;
    TreadFilter filter;     /* What the feet may stand on. */
    double standing_height; /* In m. */
    bool is_carrying;
    /* The world position of the ledge, the wall or the rope's anchor that the gait holds on to. */
    bool has_hold;
    TreadVec3 hold;
} Actor;

/* Describes a walker, and probes for the ledge or the wall that it is on. */
Actor walker_actor(const TreadWalker *walker, const TreadWalkerTuning *tuning,
                   const TreadWalkerCommand *command, TreadQuery *query);

/* An arm from the shoulder to the hand, or a leg from the hip to the ankle. */
typedef struct Limb {
    TreadVec3 root, joint, end;
} Limb;

/* The joints, in world space. */
typedef struct Joints {
    TreadVec3 hips, neck, head, face;
    Limb arms[SIDE_COUNT], legs[SIDE_COUNT];
    TreadVec3 heels[SIDE_COUNT], toes[SIDE_COUNT]; /* Each is FOOT_RADIUS above the sole. */
} Joints;

#define FOOT_RADIUS 0.05
#define HEAD_RADIUS 0.125

/* Start with all zero. */
typedef struct Skeleton {
    Joints joints;
    double scale;    /* The character's size over the model's. */
    Posture posture; /* The posture that is shown, before it is fitted to the ground. */

    TreadFigure figure;
    TreadFilter filter;
    Movement movement;
    TreadVec3 hold;  /* The movement's hold, in world space. */
    Posture faded;   /* The posture at the last change of animation, which fades out. */
    double fade;     /* The weight that is left to `faded`. */
    double hip_drop; /* How far the hips are lowered for a foot to reach the ground. */
} Skeleton;

/* Call this once a frame. */
TreadStatus skeleton_update(Skeleton *skeleton, const Actor *actor, TreadCameraTuning tuning,
                            const TreadClock *clock, TreadQuery *query);

#endif
