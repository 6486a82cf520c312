/* What a walker remembers from tick to tick. Directions are in the axes of the body's frame, with
 * +Y up. Nothing here is API, and any release may change it. */
#ifndef TREAD_PRIVATE_WALKER_H
#define TREAD_PRIVATE_WALKER_H

#include "moves.h"

typedef struct TreadDash {
    TreadVec3 direction;
    double time_left, cooldown_left; /* In s. */
    TreadButton button;              /* The dash button in the last tick. */
    bool is_spent;                   /* The body has not been supported since the last dash. */
} TreadDash;

typedef struct TreadWallJump {
    TreadVec3 normal; /* The horizontal normal of the wall that was touched last. */
    double time_left; /* Seconds for which that wall can still be jumped from. */
    TreadVec3
        spent;     /* The normal of the wall of the last jump, until the body is below that jump. */
    double gained; /* Metres that the body has risen since that jump. */
} TreadWallJump;

typedef struct TreadWallRun {
    TreadVec3
        normal;   /* The horizontal normal of the last run's wall, until the body is supported. */
    double speed; /* The running speed, in m/s. */
    double time;  /* Seconds that the body has run on walls that face that way. */
    bool has_jumped; /* The body has risen through the air since its last run or support. */
} TreadWallRun;

typedef struct TreadHang {
    TreadVec3 toward; /* The horizontal direction from the body to the ledge. */
    TreadVec3 stick;  /* The stick's direction when `side` was chosen. */
    double side;      /* The body moves along the ledge: 1 to its right, -1 to its left, or 0. */
    double cooldown_left; /* Seconds until a body that let go can catch a ledge again. */
} TreadHang;

typedef struct TreadStairs {
    TreadVec3 step;     /* From the feet to the contact of the last step up, or zero. */
    TreadVec3 gradient; /* The horizontal direction up the stairs, times their rise over run. */
    double run;         /* The horizontal distance between the last two steps, in m. */
    TreadVec3 slope;    /* The gradient of the face that the body last stood on. */
} TreadStairs;

typedef struct TreadLedgeGuard {
    double
        fall_left; /* How much farther the body may fall in a drop that the guard allowed, in m. */
    bool is_knocked_back; /* A push moves the body faster than its stick asks. */
} TreadLedgeGuard;

typedef struct TreadWalkerMemory {
    TreadJump jump;
    TreadDash dash;
    TreadClimb climb;
    TreadMantle mantle;
    TreadGrab grab;
    bool is_thrown; /* A push or a slide has put the walker in the air, so nothing brakes it until
                       it lands. */
    bool is_diving; /* The walker swims where it looks, and does not float up. */
    TreadWallJump wall_jump;
    TreadWallRun wall_run;
    TreadHang hang;
    TreadStairs stairs;
    TreadLedgeGuard ledge_guard;
    double
        rope_length; /* The rope's length as far as it has been reeled, in m, or 0 for no rope. */
    double tuck;     /* Metres by which a crouch has drawn the feet up in this flight. */
    double look_offset; /* The last command's yaw less the body's, in rad. */
} TreadWalkerMemory;

#endif
