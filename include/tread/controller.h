/* The types that all controllers share. A controller is a tuning (its settings), a command (its
 * input for one tick), a state, and a step function that advances the state by one tick. */
#ifndef TREAD_CONTROLLER_H
#define TREAD_CONTROLLER_H

#include "scene.h"

/* Reflection data for one number in a tuning, for files, editors and language bindings. */
typedef struct TreadField {
    const char *name;        /* The member's name, which is also its key in a tuning file. */
    const char *unit;        /* The member's unit, such as "m/s". */
    const char *description; /* A short description, without a full stop. */
    size_t offset;           /* Bytes from the start of the tuning to the member, a double. */
    double min, max;         /* The valid range, inclusive, in the member's unit. */
    const char *range_error; /* The error message for a value outside the range. */
} TreadField;

/* A button in a command. It counts its presses, so a tap between two ticks is not lost. */
typedef struct TreadButton {
    bool held;       /* Whether the button is down now. */
    uint8_t presses; /* The press counter: 0 until the first press, then 1 to 255, wrapping to 1. */
} TreadButton;

/* Updates a button, and counts a press if it has just gone down. Call this every frame, on a
 * command that you keep from frame to frame. */
TREAD_API void tread_button_set(TreadButton *button, bool held);

/* What happened to a controller in one tick, as the bits of its state's `events`. */
typedef enum TreadEvent {
    TREAD_EVENT_JUMP = 1, /* The character jumped, or the car hopped. */
    TREAD_EVENT_LAND = 2, /* The character or the car landed on the ground. */
    TREAD_EVENT_STEP = 4, /* The character went up or down a stair step. This is no footstep. */
    TREAD_EVENT_HIT = 8, /* The character or the car hit a wall or a ceiling, having touched none in
                          * the tick before. A car also reports any other hit at 1 m/s or more. */
    TREAD_EVENT_CRUSH = 16, /* The character or the car is being crushed. This repeats in every tick
                             * until the crush ends. */
    TREAD_EVENT_ENTER = 32, /* A volume (a trigger) was entered. The state's `volumes` says
                             * which. */
    TREAD_EVENT_LEAVE = 64, /* A volume (a trigger) was left. The state's `volumes` says which. */
    TREAD_EVENT_DASH = 128, /* The walker began a dash. */
    TREAD_EVENT_MANTLE = 256, /* A character began to climb onto a ledge, a bank or a
                               * ladder's top. */
    TREAD_EVENT_GRAB = 512,   /* The character picked up a body, or a rig's hand took hold. */
    TREAD_EVENT_DROP = 1024,  /* The character dropped or lost the body that it was carrying, or an
                                 XR rig's hand let go. */
    TREAD_EVENT_THROW = 2048, /* The character threw the body that it was carrying. */
    TREAD_EVENT_TELEPORT = 4096,  /* The XR rig teleported to the end of its arc. */
    TREAD_EVENT_SNAP_TURN = 8192, /* The XR rig made a snap turn. */
    TREAD_EVENT_BOOST = 16384     /* The car was boosted out of a drift. */
} TreadEvent;

/* Returns an event's name as traces print it, such as "snap_turn". Returns NULL unless the value is
 * exactly one event. */
TREAD_API const char *tread_event_name(TreadEvent event);

/* Where and how a controller starts. Start from tread_spawn_at. */
typedef struct TreadSpawn {
    TreadVec3 feet; /* Lowest point of the character or the car, in m in world space. */
    TreadVec3 up;   /* The up direction, of any length but zero. */
    double yaw; /* Initial facing about up, in rad. Start your TreadLook at this value, since each
                   command sets the yaw of a hover character, and of a walker without
                   `face_movement`. */
    TreadFilter filter; /* The controller's collision filter. If the filter ignores no body, the
                         * controller's copy of it ignores `id`, for cameras and casts. */
    TreadBodyId id;     /* A unique id, which a controller needs to collide with other characters or
                         * cars, or TREAD_NO_BODY. */
} TreadSpawn;

/* Returns a spawn at a position, with +Y up, facing -Z, with the default filter and no id. */
TREAD_API TreadSpawn tread_spawn_at(TreadVec3 feet);

/* A controller's last two poses, with all else that a camera or a renderer needs to interpolate
 * between ticks. A pose's position is the feet, and its rotation takes +Y to the controller's up
 * and -Z to its facing. Every member is read only. */
typedef struct TreadMotion {
    TreadPose previous; /* The world pose one tick ago. */
    TreadPose current;  /* The world pose now. */
    TreadQuat frame; /* The reference frame in which yaw is measured. It takes +Y to up, and changes
                      * on a planet, on a car's loop or with `turn_with_ground`. */
    TreadQuat previous_frame; /* The reference frame one tick ago. */
    double height;            /* Height of the character or the car, in m. */
    double ground_distance;   /* Total distance walked, in m, for head bob and footsteps. */
    double step_offset; /* Net height gained on stair steps, in m, for smoothing the camera. */
    double tick_ground_distance, tick_step_offset; /* The last tick's change in `ground_distance`
                                                    * and `step_offset`, in m. */
    uint32_t teleports; /* Count of teleports. Do not interpolate across a change in the count. */
    double tuck_offset; /* Net height by which crouching in the air has drawn the feet up, in m.
                         * Both poses move by each change at once, so the head stays in place. */
    double slip_angle;  /* Angle from a car's heading to its path, in rad; positive is right. */
} TreadMotion;

/* A force and a torque in world space, for a physics engine to apply throughout its next step. */
typedef struct TreadForce {
    TreadBodyId body; /* Id of the body to act on. A carried body that has just been removed is
                       * named for one more tick. */
    TreadVec3 force;  /* Force at the body's centre of mass, in N. */
    TreadVec3 torque; /* Torque, in N m. */
} TreadForce;

/* The most forces that one step can produce. */
#define TREAD_MAX_FORCES 4

/* The forces that one controller's step puts on dynamic bodies. Pass them to tread_engine_apply. */
typedef struct TreadForces {
    double dt;      /* Length of the physics step that the forces are for, in s. */
    uint32_t count; /* Number of items in use. */
    TreadForce items[TREAD_MAX_FORCES]; /* The forces. Two may act on the same body. */
} TreadForces;

#endif
