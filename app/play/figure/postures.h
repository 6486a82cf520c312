/* The figure's animations, as functions that give a posture for a movement. Lengths are in m on a
 * model that is MODEL_HEIGHT tall, along its own axes: +X is right, +Y is up and -Z is forward. */
#ifndef TREAD_APP_PLAY_FIGURE_POSTURES_H
#define TREAD_APP_PLAY_FIGURE_POSTURES_H

#include <tread/walker.h>

#define MODEL_HEIGHT 1.8

/* The model's bones. An arm and a leg are each two bones of one length. */
#define SPINE_LENGTH 0.53
#define ARM_BONE 0.29
#define LEG_BONE 0.44

/* The indices of a pair of limbs. */
enum { LEFT, RIGHT, SIDE_COUNT };

/* Returns the sign of X on a side. */
static inline double sign_of(int side) { return side == LEFT ? -1 : 1; }

/* Where the body and the ends of its limbs should be. Elbows and knees follow from that. */
typedef struct Posture {
    TreadVec3 hips;
    double lean, roll; /* The spine's tilt forward and to the right, in rad. */
    TreadVec3 hands[SIDE_COUNT];
    TreadVec3 feet[SIDE_COUNT]; /* The soles, under the ankles. */
    double footing; /* 1 if the feet's heights are above the ground under them, and 0 if not. */
    double wings;   /* How far the wings are open, from 0 to 1. */
} Posture;

/* What the character is doing in one frame. */
typedef struct Movement {
    TreadGait gait;
    bool is_grounded, is_carrying;
    TreadVec3 velocity; /* Smoothed, in m/s. */
    double crouch;      /* 0 at the full height, and 1 at the default crouch's. */
    double impact;      /* How far a landing bends the knees, as a crouch. */
    double stride_phase;
    double distance; /* The whole distance moved, which times every cycle but the walk's. */
    double time;     /* In s. */
    double radius;   /* The capsule's radius, which is the distance to a wall that it touches. */
    TreadVec3 hold;  /* The nearest point of the ledge or the wall, or the rope's anchor. */
} Movement;

/* Returns the distance that two footsteps cover. A runner's are longer than a walker's. */
double stride_of(const Movement *movement);

Posture posture_of(const Movement *movement);

/* Returns the rotation that takes +Y along the spine. */
TreadQuat spine_rotation(const Posture *posture);

/* Returns the posture that is the fraction `t` of the way from `a` to `b`. */
Posture posture_between(const Posture *a, const Posture *b, double t);

#endif
