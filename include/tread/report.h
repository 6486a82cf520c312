/* The report of one step: how a character really moved, and what it touched. No later step needs a
 * report, so it is no part of a state, and a step makes one only if it is asked to. */
#ifndef TREAD_REPORT_H
#define TREAD_REPORT_H

#include "scene.h"

/* One surface or character that a character ran into, or touches at the end of a step. */
typedef struct TreadCollision {
    TreadVec3 point;   /* Contact point on the other body, in m in world space. */
    TreadVec3 normal;  /* Unit contact normal in world space, toward the reported character. */
    double speed;      /* Speed at which the two closed along the normal, in m/s. */
    TreadBodyId body;  /* Id of the other body or character. */
    uint32_t surface;  /* Material id of the touched surface. */
    bool is_ground;    /* Whether this contact supports the character at the end of the step. */
    bool is_character; /* Whether `body` is a published character. */
} TreadCollision;

/* The most collisions that a report lists. */
#define TREAD_MAX_COLLISIONS 8

/* What happened in one step. The collisions list the ground, then characters, and then other
 * surfaces in the order met. A flat surface is listed once. */
typedef struct TreadReport {
    TreadVec3 velocity; /* The real velocity in world space, in m/s: the tick's whole displacement,
                         * with slopes, steps and platforms, over the tick's length. */
    double land_speed;  /* In a tick that lands, the speed at which the character and the ground
                         * closed along up, in m/s. Otherwise 0. */
    bool has_left_ground; /* Whether the character was on the ground, and now is not. */
    uint32_t count;       /* Number of collisions in use. */
    TreadCollision collisions[TREAD_MAX_COLLISIONS]; /* What the character touched. */
} TreadReport;

#endif
