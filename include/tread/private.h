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

/* A slide down a steep face. It is all zero if there is none. */
typedef struct TreadSlide {
    TreadVec3 downhill; /* The unit vector in which gravity takes the capsule along the face. */
    double speed;       /* The horizontal speed in that direction, in m/s. */
    double height; /* Metres of fall that steep contacts have deflected, up to a radius. This may be
                      all that is set. */
    bool is_surfing; /* The controller lets its next move push against the slide. */
} TreadSlide;

typedef struct TreadMoverMemory {
    TreadCrush crush;
    TreadBodyId pusher;   /* A dynamic body that pushed the capsule in the last ride. */
    bool was_airborne;    /* Nothing supported the capsule in the last ride. */
    bool on_one_way;      /* The ground is a one-way platform. */
    bool on_dynamic;      /* The ground is a dynamic body. */
    bool against_dynamic; /* The obstacle is a dynamic body. */
    TreadVec3 walls[2];   /* The normals of the walls that deflected the last move, or zero. */
    TreadSlide slide;
    double pushed_rise; /* Metres by which the last ride pushed the capsule up in the air. The next
                           move deducts them. */
    double inherited_rise; /* The upward speed that the capsule took from the platform that it left,
                              in m/s. */
    double ridge_rise; /* Metres that the capsule has climbed on steep contacts with no tread. */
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
    bool is_thrown; /* A push or a slide has put the walker in the air, so nothing brakes it until
                       it lands. */
    bool is_diving; /* The walker swims where it looks, and does not float up. */
} TreadWalkerMemory;

typedef struct TreadHoverMemory {
    /* The body's world velocity after the last tick's forces, if it hits nothing, in m/s. */
    TreadVec3 expected_velocity;
    double tick_ground_distance; /* Metres that the body covers on the ground in this tick. */
    bool is_jumping;             /* The body is rising from a jump or a push, off the spring. */
    TreadJump jump;
    TreadGrab grab;
    bool is_thrown;      /* A push or a slide has put the body in the air, and nothing brakes it. */
    double slide_height; /* Metres that the body has descended while it touches steep surfaces. */
    double uphill_boost; /* The speed that rising ground added to the last jump, in m/s. */
} TreadHoverMemory;

typedef struct TreadCarMemory {
    TreadVec3 up;               /* The chassis' up axis, which gives its pitch and roll. */
    TreadVec3 path_normal;      /* The normal of the plane that the velocity follows. */
    TreadVec3 surface_velocity; /* The velocity of a conveyor under the car, in m/s. */
    TreadBodyId platform;       /* The body whose velocity is in the car's `drift`. */
    TreadCrusher crusher;
    double front_rolled;  /* Metres that the front wheels have rolled; reversing subtracts. */
    double rear_rolled;   /* Metres that the rear wheels have rolled; the handbrake locks them. */
    double mass_scale;    /* How many times heavier a pinned dynamic body seems to the car, or 0. */
    bool is_supported;    /* The ground carries the car, and is not merely within its reach. */
    bool is_bottomed_out; /* The ground carries the car by its chassis, and not by its wheels. */
    uint8_t overhangs;    /* A bit for each corner with no ground near, in the wheels' order. */
    double fine_distance_left; /* Metres for which substeps stay short, after abrupt ground. */
    TreadVec3 downhill; /* The horizontal direction off a bank that the tyres cannot hold, or 0. */
    bool is_skimming; /* The car is in a hop, but one end has stayed within reach of the ground. */
    uint8_t idle_rises; /* How often the ground has raised the car since it was last moving. */
} TreadCarMemory;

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

typedef struct TreadXrMemory {
    TreadVec3 tick_displacement; /* The origin's smooth world movement in the last tick, in m. */
    double tick_turn;            /* The origin's smooth turn in the last tick, in rad. */
    double tick_vignette;        /* The vignette's smooth change in the last tick. */
    TreadJump jump;
    TreadXrControls controls;
    TreadVec3 momentum; /* The horizontal velocity that a slide has given the rig, in m/s. */
} TreadXrMemory;

/* ---- Views and pilots ---- */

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
} TreadCameraMemory;

typedef struct TreadFollowMemory {
    TreadCameraMemory eye;
    TreadVec3 eye_position, feet; /* Where the eye and the feet were at the last frame, in m. */
    TreadVec3 lag;                /* How far the followed point is behind the eye, in m. */
    double distance, shoulder;    /* The eased length of the boom and its offset, in m. */
    double yaw, pitch;            /* The look after the last frame, in rad. */
    double facing;                /* The body's yaw at the last frame, in rad. */
    double idle_time;             /* Time since the player turned the look, in s. */
} TreadFollowMemory;

typedef struct TreadFigureMemory {
    TreadCameraMemory eye;
    TreadQuat frame;    /* The rotation that takes +Y to up, at the last frame. */
    TreadVec3 lead;     /* How far the ground's collider is ahead of where it is drawn, in m. */
    TreadBodyId ground; /* Id of the body that the figure stands on, or TREAD_NO_BODY. */
    double lift;        /* How far steps down have left the figure above the capsule, in m. */
    double reach;       /* How far below the figure a foot may stand, in m. */
} TreadFigureMemory;

typedef struct TreadCorrectionMemory {
    /* The hidden rotations of the pose and of the frame. Each is its axis in world space times the
     * tangent of a quarter of its angle. */
    TreadVec3 turn, frame_turn;
    double ground_distance, step_offset; /* Metres that rollbacks took from the motion's totals. */
    uint32_t teleports;                  /* The motion's count of teleports when last seen. */
    uint32_t jumps;                      /* The number of corrections too large to hide. */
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

typedef struct TreadPilotMemory {
    bool has_started;   /* False until the autopilot has a line to follow. */
    TreadVec3 from, to; /* The ends of the line that the autopilot follows, in world space. */
    double nearest;     /* The shortest distance that has been left to `to`, in m. */
    double stalled;     /* Seconds since the character last came nearer to `to`. */
    bool is_on_path;    /* The route is a path from a navigation mesh, or a target. */
    bool must_join;     /* The path is new, and the character's place on it is yet to be found. */
    double leap_left;   /* Seconds for which a jump on a path may still last. */
    bool has_gone_back; /* The character has gone back to a corner since it last tried a jump. */
} TreadPilotMemory;

typedef struct TreadDriverMemory {
    uint32_t teleports;  /* The car's count of teleports when last seen. */
    uint32_t attempts;   /* How many times the car has backed out without getting free. */
    double chosen_lane;  /* The lane that the driver steers for, in m to the right of the route. */
    double clear_until;  /* The progress distance at which that lane is blocked, in m. */
    bool faces_a_fall;   /* The lane ends at an edge with a fall, and not at an obstacle. */
    double plan_left;    /* Seconds until the driver plans again. */
    double best;         /* The greatest progress so far, in m. */
    double stalled;      /* Seconds since the car last beat `best`. */
    double stuck_at;     /* The progress at which the car last began to back out, in m. */
    double backing_left; /* Seconds for which the car will go on backing out. */
    TreadVec3 line[2];   /* The ends of the line that a wandering car follows, in world space. */
} TreadDriverMemory;

#endif
