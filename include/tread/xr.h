/* Locomotion for a headset: sticks, turning, walking in the room, teleporting and comfort.
 *
 * Tracking owns the head and the hands. It gives their poses in the room, where +Y is up and the
 * floor is at 0. Tread owns the origin, which is the room's pose in the world. */
#ifndef TREAD_XR_H
#define TREAD_XR_H

#include "mover.h"
#include "view.h"

/* Start from tread_xr_default_tuning. It may change between steps. */
typedef struct TreadXrTuning {
    double radius;            /* m, of the capsule */
    double height;            /* m, of the capsule unless it follows the head */
    double follow_head;       /* 1: the capsule is as tall as the eyes are high */
    double step_height;       /* m, the highest step that it walks up */
    double max_slope_degrees; /* the steepest ground that it stands on, inclusive */
    double gravity;           /* m/s², against up */
    double terminal_speed;    /* m/s, the fastest fall */

    double walk_speed;       /* m/s, reached and lost at once */
    double dead_zone;        /* a stick that is no farther over than this does nothing */
    double move_by;          /* the TreadXrPart that says which way is forward */
    double jump_speed;       /* m/s, at take-off; 0 for no jump */
    double coyote_time;      /* s for which a jump still works after leaving the ground */
    double jump_buffer_time; /* s for which a press waits for the ground */

    double snap_degrees;        /* of one snap turn */
    double snap_repeat_time;    /* s between snaps while the stick stays over; 0 for only one */
    double snap_press;          /* a stick this far over snaps... */
    double snap_release;        /* ...and one this near the middle is armed again */
    double smooth_turn_degrees; /* a second, with the stick fully over; 0 for snap turns */
    double turn_with_ground;    /* 1: the room turns with a platform */

    double teleport_range; /* m that the arc carries over level ground; 0 for no teleport */
    double teleport_by;    /* the TreadXrPart that aims it */

    double needs_head, needs_left_hand, needs_right_hand; /* 1: it halts unless that is tracked */
    double eye_height; /* m above the feet, at which calibration puts the eyes */
    double seated;     /* 1: it calibrates by itself, at the start and on each recentring */
    double lean_limit; /* m that the head may be from over the body */

    double fade_start, fade_full; /* m from the eyes to a surface */
    double blink_time;            /* s for which the view fades back in after a teleport */
    double vignette_strength;     /* 0 to 1, at full speed */
    double vignette_time;         /* s that the vignette takes to close or to open */
    double step_rate;             /* 1/s at which the view follows a step */
} TreadXrTuning;

/* As for the walker. */
TREAD_API TreadXrTuning tread_xr_default_tuning(void);
TREAD_API const TreadField *tread_xr_fields(size_t *count);
TREAD_API TreadStatus tread_xr_check_tuning(const TreadXrTuning *tuning);

typedef enum TreadXrPart { TREAD_XR_HEAD, TREAD_XR_LEFT_HAND, TREAD_XR_RIGHT_HAND } TreadXrPart;

#define TREAD_XR_PARTS 3

typedef enum TreadXrTracking {
    TREAD_XR_LOST,     /* the pose is not read */
    TREAD_XR_INFERRED, /* the system's guess. It serves only for a part that is not needed */
    TREAD_XR_TRACKED
} TreadXrTracking;

typedef struct TreadXrPose {
    TreadPose pose; /* in the room, within 1 km of its origin. It looks or points along its -Z */
    TreadXrTracking tracking; /* how far the pose can be trusted */
} TreadXrPose;

/* One tick's intent. All zero is nothing pressed, nothing tracked and no focus. */
typedef struct TreadXrCommand {
    TreadXrPose parts[TREAD_XR_PARTS]; /* by TreadXrPart */
    bool has_focus;                    /* without it, the rig halts */
    double forward, right;             /* the move stick, -1 to 1, with no dead zone taken out */
    double turn;                       /* the turn stick, -1 to 1; positive is right */
    TreadButton jump;                  /* if the tuning has a jump_speed */
    TreadButton teleport;              /* hold it to aim, and let go to leave */
    TreadButton recentre;              /* shifts the room, to bring the head over the body */
    TreadButton calibrate; /* lifts the room, to bring the eyes to the tuning's eye_height */
} TreadXrCommand;

/* Why the sticks do nothing, as bits. */
typedef enum TreadXrHalt {
    TREAD_XR_HEAD_UNTRACKED = 1,
    TREAD_XR_LEFT_HAND_UNTRACKED = 2,
    TREAD_XR_RIGHT_HAND_UNTRACKED = 4,
    TREAD_XR_NO_FOCUS = 8,
    TREAD_XR_BLOCKED = 16 /* the head has gone where the body cannot follow */
} TreadXrHalt;

/* Plain data: copy it to save, and copy it back to restore. */
typedef struct TreadXr {
    TreadMover mover; /* the body. Its velocity leaves out walking in the room */
    double lift;      /* m from the feet up to the room's floor; yours to save and to set */

    /* Read only. */
    TreadMotion motion; /* the feet, the rig's facing and the capsule's height */
    TreadPose origin;   /* at the last tick. Draw from the view's */
    double yaw;         /* rad, of the origin in the mover's frame, from -pi to pi */
    TreadPose head;     /* in the room, as it was last known */
    TreadVec3 eyes;     /* where that is in the world */
    uint32_t halts;     /* the TreadXrHalt bits of the last tick */
    uint32_t events;    /* its TreadEvent bits */
    bool is_aiming;     /* draw the arc */
    double vignette;    /* 0 to 1 */
    TreadXrMemory memory;
} TreadXr;

/* Makes a rig at rest, with `head` over the spawn. Unless that is tracked, the first head that a
 * command brings is put there. */
TREAD_API TreadStatus tread_xr_spawn(TreadXr *rig, const TreadXrTuning *tuning, TreadSpawn spawn,
                                     TreadXrPose head, TreadQuery *query);

/* Puts the feet somewhere else, with the head over them and the origin turned to `yaw`. */
TREAD_API TreadStatus tread_xr_teleport(TreadXr *rig, const TreadXrTuning *tuning, TreadVec3 feet,
                                        double yaw, TreadQuery *query);

/* Teleports the room to a scene node's matrix, given column by column. That must be upright and
 * unscaled. The body lands under the head. */
TREAD_API TreadStatus tread_xr_set_origin(TreadXr *rig, const TreadXrTuning *tuning,
                                          const double matrix[16], TreadQuery *query);

/* What to publish after each tick, so that others meet this body. */
TREAD_API TreadCharacter tread_xr_character(const TreadXr *rig, const TreadXrTuning *tuning);

/* Advances one tick of `dt` seconds, which must be above 0 and at most 1. */
TREAD_API TreadStatus tread_xr_step(TreadXr *rig, const TreadXrTuning *tuning,
                                    const TreadXrCommand *command, TreadQuery *query, double dt);

typedef enum TreadXrVerdict {
    TREAD_XR_NO_AIM, /* teleporting is off, the rig is halted, or the part that aims is lost */
    TREAD_XR_HAND_IN_WALL,
    TREAD_XR_NO_GROUND, /* the arc ends in the air */
    TREAD_XR_TOO_STEEP,
    TREAD_XR_NO_ROOM,
    TREAD_XR_CAN_LAND
} TreadXrVerdict;

#define TREAD_XR_ARC_POINTS 33

/* All in the world. */
typedef struct TreadXrArc {
    TreadXrVerdict verdict;                /* whether it can land, or why not */
    uint32_t point_count;                  /* 0 with the first two verdicts */
    TreadVec3 points[TREAD_XR_ARC_POINTS]; /* m, from the hand on */
    TreadVec3 feet; /* if it can land: where. That is within about a radius of the last point... */
    TreadVec3 facing; /* ...and the level way that the player will then look, of length 1 */
} TreadXrArc;

/* The teleport that letting go would make now. Call it in each frame while the rig is aiming. */
TREAD_API TreadStatus tread_xr_aim(const TreadXr *rig, const TreadXrTuning *tuning,
                                   const TreadXrCommand *command, TreadQuery *query,
                                   TreadXrArc *arc);

/* Start with all zero, and keep it from frame to frame. */
typedef struct TreadXrView {
    TreadPose origin; /* draw the eyes and the hands as its children */
    double fade;      /* 0 to 1: how far to darken all of the picture */
    double vignette;  /* 0 to 1: how far to darken its edges */
    struct {
        double blink;
        TreadCamera camera;
    } memory;
} TreadXrView;

/* Call once a frame, after its ticks, with the head that the frame is drawn from. */
TREAD_API TreadStatus tread_xr_view(const TreadXr *rig, const TreadXrTuning *tuning,
                                    const TreadXrCommand *command, const TreadClock *clock,
                                    TreadQuery *query, TreadXrView *view);

#endif
