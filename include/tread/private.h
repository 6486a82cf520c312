/* What states remember from tick to tick. These types are in a header only so that a state can be
 * copied. Nothing here is API, nor is any member named `memory`: any release may change them.
 * Directions are in the axes of the body's frame, with +Y up. */
#ifndef TREAD_PRIVATE_H
#define TREAD_PRIVATE_H

#include "controller.h"

/* ---- The mover ---- */

/* A body that has run into a crushed character or car. */
typedef struct TreadCrusher {
    TreadBodyId body;
    TreadVec3
        point; /* Where the crushed body's centre then was, in the crusher's own coordinates. */
} TreadCrusher;

#define TREAD_MAX_CRUSHERS 4

typedef struct TreadCrush {
    TreadCrusher by[TREAD_MAX_CRUSHERS]; /* Unused slots are all zero. */
    /* Dynamic bodies that squeeze the capsule, ending with TREAD_NO_BODY. The capsule passes
     * through them, and their physics engine moves them out. */
    TreadBodyId ignored[TREAD_MAX_CRUSHERS + 1];
} TreadCrush;

typedef struct TreadMoverMemory {
    TreadCrush crush;
    TreadBodyId pusher;   /* A dynamic body that pushed the capsule in the last ride. */
    bool was_airborne;    /* Nothing supported the capsule in the last ride. */
    bool on_one_way;      /* The ground is a one-way platform. */
    bool on_dynamic;      /* The ground is a dynamic body. */
    bool against_dynamic; /* The obstacle is a dynamic body. */
    TreadVec3 walls[2];   /* The normals of the walls that deflected the last move, or zero. */
} TreadMoverMemory;

/* ---- The moves ---- */

typedef struct TreadJump {
    double coyote_left; /* Seconds for which a jump still works off the ground. */
    double buffer_left; /* Seconds for which the last press still counts. */
    uint32_t air_jumps; /* Air jumps made since the body was last supported. */
    TreadButton button; /* The jump button in the last tick. */
    bool button_seen;   /* False until the first tick, so that earlier taps of any button do not
                           count. */
    bool can_cut; /* The body is rising from a jump that releasing the button would shorten. */
} TreadJump;

typedef struct TreadDash {
    TreadVec3 direction;
    double time_left, cooldown_left; /* In s. */
    TreadButton button;              /* The dash button in the last tick. */
    bool is_spent;                   /* The body has not been supported since the last dash. */
} TreadDash;

typedef struct TreadClimb {
    TreadBodyId ladder;
    TreadVec3 toward;     /* The horizontal direction from the climber to the ladder. */
    double cooldown_left; /* Seconds until a climber that jumped off can take hold again. */
} TreadClimb;

typedef struct TreadMantle {
    TreadBodyId ledge;
    TreadVec3 direction;        /* Horizontal, onto the ledge. */
    double rise_left, run_left; /* Metres still to go: first up, and then along the direction. */
} TreadMantle;

typedef struct TreadGrab {
    TreadBodyId body; /* The load, or TREAD_NO_BODY. */
    TreadBodyId
        last_ground; /* The body last stood on. Lifting it would be flying, so it is refused. */
    double distance; /* Metres from the shoulder at which the load's centre is held. */
    double slack;    /* Metres that the load may be from there before it is dropped. */
    double load;     /* The weight that the character supports, in N. */
    double held_for; /* Seconds for which the grab button has been down. */
    TreadButton grab, throw_load; /* The buttons in the last tick. */
    bool is_reaching;             /* The grab button is down, and nothing has been caught yet. */
} TreadGrab;

/* ---- The controllers ---- */

typedef struct TreadWalkerMemory {
    TreadJump jump;
    TreadDash dash;
    TreadClimb climb;
    TreadMantle mantle;
    TreadGrab grab;
    bool is_diving; /* The walker swims where it looks, and does not float up. */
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
