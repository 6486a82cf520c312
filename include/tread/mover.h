/* Moves an upright capsule through a scene: it slides along walls, climbs steps and keeps to the
 * ground. The walker is built on it, and so can a controller of your own be. */
#ifndef TREAD_MOVER_H
#define TREAD_MOVER_H

#include "private.h"
#include "query.h"

typedef struct TreadMoverTuning {
    double radius;            /* m, 0.05 to 10 */
    double height;            /* m, caps included; from twice the radius to 50 */
    double step_height;       /* m; acts as no more than height - radius */
    double max_slope_degrees; /* 0 to 85: the steepest ground that can be stood on */
    bool flat_foot; /* it keeps its height on a ledge, where a round base would sink and slip */
} TreadMoverTuning;

/* Something that the capsule touches. All zero if it touches nothing. */
typedef struct TreadContact {
    bool touching;    /* whether there is anything */
    uint32_t surface; /* that body's */
    TreadBodyId body; /* that it touches */
    TreadVec3 normal; /* length 1, toward the capsule. On a rim it leans as the round base does */
} TreadContact;

/* How the scene moves the capsule. Read only, apart from the carrier. */
typedef struct TreadRide {
    TreadBodyId carrier; /* each move sets it to the ground; set it yourself to hang on to a body */
    TreadVec3 drift;     /* m/s: the carrier's velocity, or in the air what it has kept of that */
    TreadVec3 shift;     /* m that the last ride carried and pushed it */
    double turn;         /* rad that the carrier turned about up in that ride */
} TreadRide;

/* A volume that the capsule is in, or has just left. One that it passed right through is both. */
typedef struct TreadVisit {
    TreadBodyId body;           /* the volume */
    TreadKind kind;             /* one of TREAD_VOLUME_KINDS */
    bool has_entered, has_left; /* in the last tick */
} TreadVisit;

#define TREAD_MAX_VISITS 8

typedef struct TreadVolumes {
    uint32_t kinds; /* the TreadKind bits of all that it is in */
    uint32_t count; /* of the visits in use */
    bool has_more;  /* there was no room for some; each is entered as soon as there is */
    TreadVisit visits[TREAD_MAX_VISITS]; /* oldest first */
} TreadVolumes;

/* Plain data: copy it to save, and copy it back to restore. */
typedef struct TreadMover {
    TreadVec3 position; /* the feet: the lowest point of the capsule */
    TreadVec3 velocity; /* m/s, on top of ride.drift. A move takes away what runs into something */
    TreadQuat frame;    /* turns +Y to the capsule's up, and -Z to where yaw 0 faces */
    TreadFilter filter; /* what it collides with */
    TreadBodyId id;     /* its own, as a character. Without one it passes through characters */
    TreadVec3 heading;  /* for right of way. Set it to where the stick points, after the move */

    /* What the last move found. Read only. */
    TreadContact ground;   /* what it stands on */
    TreadContact obstacle; /* the last wall or ceiling that it ran into */
    TreadVec3 ground_face; /* normal of the face that it stands on: level on a stair's rim */
    TreadVec3 ground_flow; /* m/s of that ground's belt */
    double ground_grip;    /* that ground's grip; 1 in the air */
    double step_rise;      /* m that steps raised it, or lowered it if negative; not slopes */
    bool is_wedged;        /* the ground is two steep faces, which bear it between them */
    bool has_stepped;      /* it took a step up or down */

    TreadRide ride; /* platforms and belts */

    /* Read only. */
    bool is_crushed;      /* it has no way out, and is held until the bodies draw back */
    TreadBodyId crusher;  /* the body that began that */
    TreadVolumes volumes; /* as of the last sense */
    TreadMoverMemory memory;
} TreadMover;

/* At the origin and at rest, with +Y up, colliding with everything. */
TREAD_API TreadMover tread_default_mover(void);

/* Turns the frame the shortest way to a new up direction, about the feet. */
TREAD_API TreadStatus tread_mover_set_up(TreadMover *mover, TreadVec3 up);

/* Puts the feet at a point, frees the capsule from any overlap by the shortest way, and finds
 * ground within 2 cm. Keeps the velocity. Gives TREAD_NO_ROOM if the capsule does not fit. */
TREAD_API TreadStatus tread_mover_place(TreadMover *mover, const TreadMoverTuning *tuning,
                                        TreadVec3 feet, TreadQuery *query);

/* A tick of `dt` seconds is a ride, a move and a sense. In a scene where nothing moves and there
 * are no volumes, the move is enough. */

/* Lets platforms and belts carry the capsule, and moving bodies push it. */
TREAD_API TreadStatus tread_mover_ride(TreadMover *mover, const TreadMoverTuning *tuning,
                                       TreadQuery *query, double dt);

/* Moves by `displacement`, of at most 10 km, or as near to it as the scene allows. On the ground
 * a downward part is ignored, and an upward part leaves the ground. If something has been put in
 * the capsule's place, it is freed first, or else crushed. */
TREAD_API TreadStatus tread_mover_move(TreadMover *mover, const TreadMoverTuning *tuning,
                                       TreadVec3 displacement, TreadQuery *query, double dt);

/* Finds the volumes that the capsule has touched since its feet were at `from`. */
TREAD_API TreadStatus tread_mover_sense(TreadMover *mover, const TreadMoverTuning *tuning,
                                        TreadVec3 from, TreadQuery *query);

/* What to publish after each tick, so that other movers meet this one. It is on the first layer. */
TREAD_API TreadCharacter tread_mover_character(const TreadMover *mover,
                                               const TreadMoverTuning *tuning);

/* Whether a capsule of this tuning has room where the mover is, as when standing up. */
TREAD_API TreadStatus tread_mover_fits(const TreadMover *mover, const TreadMoverTuning *tuning,
                                       TreadQuery *query, bool *fits);

#endif
