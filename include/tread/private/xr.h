/* What an XR rig remembers from tick to tick. Directions are in the axes of the body's frame, with
 * +Y up. Nothing here is API, and any release may change it. */
#ifndef TREAD_PRIVATE_XR_H
#define TREAD_PRIVATE_XR_H

#include "moves.h"

typedef struct TreadXrControls {
    TreadButton teleport, recentre, calibrate; /* The buttons in the last tick. */
    double snap_wait;     /* Seconds until a held stick repeats its snap turn. */
    double landing_yaw;   /* The facing after a teleport, from the arc's heading, in rad. */
    bool has_landing_yaw; /* The move stick has chosen `landing_yaw` during this aim. */
    bool can_turn;        /* The turn stick has been centred since the last snap turn or halt. */
    bool is_snapping;     /* The turn stick has made a snap turn, and is still deflected. */
    bool is_stick_spent;  /* The move stick was used in an aim, and has not been centred since. */
    bool awaits_recentre; /* A recentring waits for a usable pose of the head. */
    bool is_seated;       /* The rig's `lift` comes from a seated calibration. */
} TreadXrControls;

typedef struct TreadXrHand {
    TreadButton grip;  /* The grip button in the last tick. */
    double reach_left; /* Seconds for which the last press can still take hold. */
    TreadVec3 anchor;  /* The hold's point, in the held body's own coordinates. */
    TreadVec3 slack;   /* The world offset from the hold at which the real hand is kept, in m. */
    uint32_t tracking; /* The TreadXrTracking in the last tick, or TREAD_XR_LOST in a pause. */
} TreadXrHand;

typedef struct TreadXrMemory {
    TreadVec3 tick_displacement; /* The origin's smooth world movement in the last tick, in m. */
    double tick_turn;            /* The origin's smooth turn in the last tick, in rad. */
    double tick_vignette;        /* The vignette's smooth change in the last tick. */
    TreadJump jump;
    TreadXrControls controls;
    TreadVec3 momentum; /* The horizontal velocity from a slide, a fling or a push-off, in m/s. */
    TreadClimb climb;
    TreadMantle mantle;
    bool is_diving;       /* The rig swims where the player looks, and does not float up. */
    TreadVec3 home_up;    /* The spawn's up in the world, or zero while the rig stands along it. */
    TreadXrHand hands[2]; /* The left hand is first. */
    bool right_leads;     /* The right hand moves the rig, and not the left. */
    TreadVec3 strain;     /* The part of the pull that is still to be made, in m in the world. */
} TreadXrMemory;

#endif
