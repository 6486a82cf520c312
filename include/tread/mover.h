/* Moves an upright capsule through a scene: it slides along walls, climbs steps and keeps to the
 * ground. The walker is built on it, and so can a controller of your own be. */
#ifndef TREAD_MOVER_H
#define TREAD_MOVER_H

#include "query.h"

typedef struct TreadMoverTuning {
    double radius;      /* m, 0.05 to 10 */
    double height;      /* m, caps included; from twice the radius to 50 */
    double step_height; /* m; acts as no more than height - radius */
    double max_slope;   /* rad, 0 to 85 degrees: the steepest ground that can be stood on */
} TreadMoverTuning;

/* Something that the capsule touches. All zero if it touches nothing. */
typedef struct TreadContact {
    bool touching;
    uint32_t surface;
    TreadBodyId body;
    TreadVec3 normal; /* length 1, toward the capsule. On a rim it leans as the round base does */
} TreadContact;

/* Plain data: copy it to save, and copy it back to restore. */
typedef struct TreadMover {
    TreadVec3 position; /* the feet: the lowest point of the capsule */
    TreadVec3 velocity; /* m/s. Yours to set; a move only takes away what runs into something */
    TreadQuat frame;    /* turns +Y to the capsule's up, and -Z to where yaw 0 faces */
    TreadFilter filter; /* what it collides with */

    /* What the last move found. Read only. */
    TreadContact ground;   /* what it stands on */
    TreadContact obstacle; /* the last wall or ceiling that it ran into */
    TreadVec3 ground_face; /* normal of the face that it stands on: level on a stair's rim */
    double step_rise;      /* m that steps raised it, or lowered it if negative; not slopes */
    bool wedged;           /* the ground is two steep faces, which bear it between them */
    bool stepped;          /* it took a step up or down */
} TreadMover;

/* At the origin and at rest, with +Y up, colliding with everything. */
TREAD_API TreadMover tread_default_mover(void);

/* Turns the frame the shortest way to a new up direction, about the feet. */
TREAD_API TreadStatus tread_mover_set_up(TreadMover *mover, TreadVec3 up);

/* Puts the feet at a point, frees the capsule from any overlap by the shortest way, and finds
 * ground within 2 cm. Keeps the velocity. Gives TREAD_NO_ROOM if the capsule does not fit. */
TREAD_API TreadStatus tread_mover_place(TreadMover *mover, const TreadMoverTuning *tuning,
                                        TreadVec3 feet, TreadQuery *query);

/* Moves by `displacement`, of at most 10 km, or as near to it as the scene allows. On the ground
 * a downward part is ignored, and an upward part leaves the ground. If something has been put in
 * the capsule's place, it is freed first, or the call gives TREAD_NO_ROOM. */
TREAD_API TreadStatus tread_mover_move(TreadMover *mover, const TreadMoverTuning *tuning,
                                       TreadVec3 displacement, TreadQuery *query);

/* Whether a capsule of this tuning has room where the mover is, as when standing up. */
TREAD_API TreadStatus tread_mover_fits(const TreadMover *mover, const TreadMoverTuning *tuning,
                                       TreadQuery *query, bool *fits);

#endif
