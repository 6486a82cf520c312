/* What states remember from tick to tick. It is in a header only so that a state can be copied.
 * Nothing here is API, nor is any member named `memory`: any release may change them.
 * Directions are along the axes of the body's frame. */
#ifndef TREAD_PRIVATE_H
#define TREAD_PRIVATE_H

#include "controller.h"

/* ---- The mover ---- */

/* A body that has run into a crushed one. */
typedef struct TreadCrusher {
    TreadBodyId body;
    TreadVec3 point; /* where the crushed one's centre then was, in this body's own coordinates */
} TreadCrusher;

#define TREAD_MAX_CRUSHERS 4

typedef struct TreadCrush {
    TreadCrusher by[TREAD_MAX_CRUSHERS]; /* unused ones are all zero */
    /* Loose bodies that squeeze it. It passes through these, and their engine moves them out. */
    TreadBodyId ignored[TREAD_MAX_CRUSHERS + 1];
} TreadCrush;

typedef struct TreadMoverMemory {
    TreadCrush crush;
    TreadBodyId pusher;           /* a loose body that pushed it in the last ride */
    bool is_adrift;               /* nothing carried it in that ride */
    bool on_one_way;              /* the ground is a one-way body */
    bool on_loose, against_loose; /* the ground is a loose body; the obstacle is */
    TreadVec3 walls[2];           /* level normals of what last turned it aside; zero if unused */
} TreadMoverMemory;

/* ---- The moves ---- */

typedef struct TreadJump {
    double coyote_left; /* s for which a jump still works, off the ground */
    double buffer_left; /* s for which the last press still counts */
    uint32_t air_jumps; /* made since it last had a footing */
    TreadButton button; /* as it was last tick */
    bool button_seen;   /* false until the first tick, so presses before a spawn do not count */
    bool can_cut;       /* it is rising from a jump, which letting go would shorten */
} TreadJump;

typedef struct TreadDash {
    TreadVec3 way;
    double time_left, cooldown_left; /* s */
    TreadButton button;
    bool is_spent; /* it has had no footing since the last dash */
} TreadDash;

typedef struct TreadClimb {
    TreadBodyId ladder;
    TreadVec3 toward; /* level, from the climber to the ladder */
    double rest_left; /* s until it takes hold again, after jumping off */
} TreadClimb;

typedef struct TreadMantle {
    TreadBodyId ledge;
    TreadVec3 way;
    double rise_left, run_left; /* m; it goes up, and then along the way */
} TreadMantle;

typedef struct TreadGrab {
    TreadBodyId body;    /* that it holds, or TREAD_NO_BODY */
    TreadBodyId footing; /* that it last stood on, which it cannot take: that would be flying */
    double distance;     /* m from the shoulder, at which it holds that body's centre */
    double slack;        /* m that the body may be from there */
    double load;         /* N that it bears */
    double held_for;     /* s for which the button has been down */
    TreadButton grab, throw_load;
    bool is_reaching; /* the button is down, and it has caught nothing yet */
} TreadGrab;

/* ---- The controllers ---- */

typedef struct TreadWalkerMemory {
    TreadJump jump;
    TreadDash dash;
    TreadClimb climb;
    TreadMantle mantle;
    TreadGrab grab;
    bool is_diving; /* it swims where it looks, and does not float up */
} TreadWalkerMemory;

typedef struct TreadHoverMemory {
    TreadVec3 expected; /* m/s that its body will have after its forces, if it hits nothing */
    double walking;     /* m that it is covering on the ground in this tick */
    bool is_jumping;    /* it is rising from a jump, and the spring has let go */
    TreadJump jump;
    TreadGrab grab;
} TreadHoverMemory;

typedef struct TreadCarMemory {
    TreadVec3 up;      /* of the chassis */
    TreadVec3 course;  /* normal of the plane that it is driving in */
    TreadVec3 flow;    /* m/s of the belt under it */
    TreadBodyId rider; /* the body that `drift` is of */
    TreadCrusher crusher;
    double rolled;      /* m that the front wheels have turned through; it falls in reverse */
    double rear_rolled; /* the same for the rear wheels, which the handbrake locks */
    double jam;         /* how many times its own mass a prop seems, that will not give way */
    bool is_seated;     /* the ground bears its weight, and is not just within the wheels' reach */
    bool is_on_belly;   /* by the chassis, and not the wheels */
    uint8_t
        overhangs; /* a bit for each corner with no ground near it, in the order of the wheels */
    double careful_for; /* m for which its strides stay short */
} TreadCarMemory;

typedef struct TreadXrControls {
    TreadButton teleport, recentre, calibrate;
    double snap_wait;     /* s until a snap repeats */
    double landing_turn;  /* rad from the arc's heading to the facing that the stick chose */
    bool has_landing;     /* the stick has chosen one */
    bool can_turn;        /* the turn stick is armed */
    bool is_snapping;     /* it has snapped, and is still over */
    bool is_stick_spent;  /* the move stick chose a landing, and has not been let go since */
    bool awaits_recentre; /* until there is a head to do it by */
    bool is_seated;       /* the lift comes from a seated calibration */
} TreadXrControls;

typedef struct TreadXrMemory {
    TreadVec3 tick_travel;           /* m that the origin glided in the last tick */
    double tick_turn, tick_vignette; /* rad that it turned smoothly; the change in the vignette */
    TreadJump jump;
    TreadXrControls controls;
} TreadXrMemory;

/* ---- Views and pilots ---- */

/* An angle that a camera follows, in radians. */
typedef struct TreadLag {
    double angle, behind;
} TreadLag;

typedef struct TreadCameraMemory {
    bool has_started;
    uint32_t teleports;
    double eye_height;      /* m above the feet */
    double step_offset;     /* the motion's, at the last frame */
    double step_lag;        /* m that the eye is below where steps have put the body */
    double ground_distance; /* the motion's, at the last frame */
    double bob_strength;    /* 0 to 1 */
    TreadLag yaw, pitch;    /* of a car */
    double pulled_in;       /* 0 to 1: how far a wall has brought the chase camera in */
} TreadCameraMemory;

typedef struct TreadCorrectionMemory {
    TreadVec3 turn, frame_turn;          /* the rotations that are hidden, as vectors */
    double ground_distance, step_offset; /* m by which rollbacks have changed those totals */
    uint32_t teleports;                  /* the motion's, when it was last seen */
    uint32_t jumps;                      /* corrections that were too large to hide */
} TreadCorrectionMemory;

#define TREAD_MAX_SNAPSHOTS 16

typedef struct TreadSnapshot {
    uint32_t tick;
    TreadMotion motion;
} TreadSnapshot;

typedef struct TreadRemoteMemory {
    bool has_started;
    uint32_t count;
    TreadSnapshot snapshots[TREAD_MAX_SNAPSHOTS]; /* oldest first */
} TreadRemoteMemory;

typedef struct TreadPilotMemory {
    bool has_started;
    TreadVec3 from, to; /* the line that it holds */
    double nearest;     /* m: the nearest that it has been to `to` */
    double stalled;     /* s since it last came nearer */
} TreadPilotMemory;

typedef struct TreadDriverMemory {
    uint32_t teleports, attempts;
    double chosen_lane;   /* m to the right of the route */
    double clear_until;   /* the progress' distance, at which something is in its way */
    bool faces_a_fall;    /* that something is an edge */
    double plan_left;     /* s until it looks ahead again */
    double best, stalled; /* m of progress that it has to beat, and s for which it has not */
    double stuck_at;      /* m of progress, when it last began to back out */
    double backing_left;  /* s */
    TreadVec3 line[2];    /* that a wanderer follows */
} TreadDriverMemory;

#endif
