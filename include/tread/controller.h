/* The parts that every controller's tuning, command and state are made of. */
#ifndef TREAD_CONTROLLER_H
#define TREAD_CONTROLLER_H

#include "scene.h"

/* Describes one number in a tuning, for files, editors and bindings. */
typedef struct TreadField {
    const char *name;        /* as in the struct, and in a file */
    const char *unit;        /* such as "m/s" */
    const char *description; /* a sentence, without its full stop */
    size_t offset;           /* of the double, in bytes from the start of the tuning */
    double min, max;         /* inclusive */
    const char *range_error; /* the message for a value outside them */
} TreadField;

/* A button in a command. It counts its presses, so a tap between two ticks is not lost. */
typedef struct TreadButton {
    bool held;       /* it is down now */
    uint8_t presses; /* 0 until the first press; then it runs from 1 to 255 and round again */
} TreadButton;

/* Call this every frame, on a command that you keep from frame to frame. */
TREAD_API void tread_button_set(TreadButton *button, bool held);

/* What happened in a tick, as bits. */
typedef enum TreadEvent {
    TREAD_EVENT_JUMP = 1,
    TREAD_EVENT_LAND = 2,
    TREAD_EVENT_STEP = 4,   /* went up or down a step */
    TREAD_EVENT_HIT = 8,    /* ran into a wall or a ceiling, having touched none the tick before */
    TREAD_EVENT_CRUSH = 16, /* is being crushed; this repeats for as long as it lasts */
    TREAD_EVENT_ENTER = 32, /* entered a volume; the mover's `volumes` says which */
    TREAD_EVENT_LEAVE = 64,
    TREAD_EVENT_DASH = 128,
    TREAD_EVENT_MANTLE = 256, /* began to pull itself onto a ledge, a bank or a ladder's top */
    TREAD_EVENT_GRAB = 512,
    TREAD_EVENT_DROP = 1024, /* let go of its load, or lost it */
    TREAD_EVENT_THROW = 2048,
    TREAD_EVENT_TELEPORT = 4096, /* went to the end of its arc */
    TREAD_EVENT_SNAP_TURN = 8192
} TreadEvent;

/* Returns an event's name as traces print it, such as "snap_turn". Returns NULL unless the value is
 * exactly one event. */
TREAD_API const char *tread_event_name(TreadEvent event);

/* Where and how a controller starts. */
typedef struct TreadSpawn {
    TreadVec3 feet;     /* m: the lowest point of the body */
    TreadVec3 up;       /* any length but zero */
    double yaw;         /* rad. On foot each command sets the yaw, so start the look from this */
    TreadFilter filter; /* unless it ignores another body, the controller's copy ignores its id */
    TreadBodyId id;     /* give it one, unlike any body's, and it meets other characters or cars */
} TreadSpawn;

/* With +Y up, facing -Z, colliding with everything. */
TREAD_API TreadSpawn tread_spawn_at(TreadVec3 feet);

/* How a body has moved: all that a camera or a renderer needs. Read only. */
typedef struct TreadMotion {
    TreadPose previous;       /* the feet and the facing, a tick ago */
    TreadPose current;        /* and now. The rotation turns +Y to up and -Z to the facing */
    TreadQuat frame;          /* what a yaw is measured in: it turns +Y to up */
    TreadQuat previous_frame; /* a tick ago. It changes on a planet, and can on a turntable */
    double height;            /* m, of the body */
    double ground_distance;   /* m walked since the spawn, for head bob and footsteps */
    double step_offset;       /* m that steps have raised it since the spawn, for smoothing them */
    double tick_ground_distance, tick_step_offset; /* the last tick's share of those two */
    uint32_t teleports; /* when this changes, do not blend from the old place */
} TreadMotion;

/* For a physics engine to apply throughout its next step. */
typedef struct TreadForce {
    TreadBodyId body; /* that it acts on. A load that has just been removed is named once more */
    TreadVec3 force;  /* N, at its centre of mass */
    TreadVec3 torque; /* N m */
} TreadForce;

#define TREAD_MAX_FORCES 4

typedef struct TreadForces {
    double dt;                          /* s, of that step */
    uint32_t count;                     /* of the items in use */
    TreadForce items[TREAD_MAX_FORCES]; /* two may act on one body */
} TreadForces;

#endif
