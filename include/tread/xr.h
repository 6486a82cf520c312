/* The XR rig: VR locomotion with sticks, snap and smooth turning, room-scale walking, teleporting,
 * climbing by hand, ladders, swimming and comfort options.
 *
 * The headset gives the poses of the head and the hands in the room (the tracking space), where +Y
 * is up and the floor is at 0. Tread moves the origin (the XR origin), which is the room's pose in
 * the world, and keeps a capsule under the head. */
#ifndef TREAD_XR_H
#define TREAD_XR_H

#include "mover.h"
#include "private/xr.h"
#include "view.h"
#include "walker.h"

/* The XR rig's settings. Start from tread_xr_default_tuning. They may change between steps. A
 * stick's deflection is from 0 to 1. */
typedef struct TreadXrTuning {
    double radius;            /* Radius of the capsule, in m. */
    double height;            /* Height of the capsule when `follow_head` is 0, in m. */
    double follow_head;       /* 1 to make the capsule's height follow the height of the eyes. */
    double step_height;       /* Highest step that the rig walks up, in m. */
    double max_slope_degrees; /* Steepest walkable slope, inclusive, in degrees. */
    double gravity;           /* Downward acceleration, in m/s². */
    double terminal_speed;    /* Maximum falling speed, in m/s. */

    double walk_speed;       /* Top speed by the stick, in m/s. The rig starts and stops at once. */
    double dead_zone;        /* Stick deflection up to which a stick does nothing. */
    double move_by;          /* The TreadXrPart whose direction is forward for the move stick. */
    double jump_speed;       /* Upward speed at take-off, in m/s, or 0 for no jump. */
    double coyote_time;      /* Time for which a jump still works after leaving the ground, in s. */
    double jump_buffer_time; /* Time for which a jump press waits for a landing, in s. */

    double snap_degrees;        /* Angle of one snap turn, in degrees. */
    double snap_repeat_time;    /* Time between the snaps of a held stick, in s; 0 for no repeat. */
    double snap_press;          /* Stick deflection that makes a snap turn. */
    double snap_release;        /* Stick deflection to return to before the next snap turn. */
    double smooth_turn_degrees; /* Top rate of smooth turning, in degrees/s; 0 for snap turns. */
    double turn_with_ground;    /* 1 to turn the room with a rotating platform. */

    double teleport_range; /* Horizontal reach of the teleport arc, in m, or 0 for no teleport. */
    double teleport_by;    /* The TreadXrPart that aims the teleport arc. */

    double needs_head, needs_left_hand, needs_right_hand; /* 1 to halt the rig while the named part
                                                           * is lost, or the head only inferred. */

    double eye_height; /* Height above the feet at which calibration puts the eyes, in m. */
    double seated; /* 1 for seated play, which calibrates at the start and on each recentring. */
    double lean_limit; /* Maximum horizontal distance from the capsule's axis to the head, in m. */

    double fade_start, fade_full; /* Distances from the eyes to a surface at which the view starts
                                   * to fade, and is black, in m. */
    double blink_time;        /* Time that the view takes to fade back in after a teleport, in s. */
    double vignette_strength; /* Strength of the comfort vignette at top speed, 0 to 1. */
    double vignette_time;     /* Time that the vignette takes to close or to open, in s. */
    double step_rate;         /* Exponential rate at which the view follows a stair step, in 1/s. */

    double grip_reach;   /* Distance from which a hand grips a climbable body, in m; 0 for never. */
    double fling_speed;  /* Highest speed that the rig keeps when the hands let go, in m/s. */
    double climb_speed;  /* Speed by the stick on a ladder, and onto a ledge, in m/s. */
    double swim_speed;   /* Top speed in deep water, in m/s. */
    double bank_height;  /* Highest bank that the rig climbs out on, in m above the water. */
    double up_turn_rate; /* Rate at which the rig turns to a new gravity, in rad/s. */
    double mass;         /* Mass in kg, which sets the weight on dynamic bodies. */
    double push_force;   /* Hardest push by the stick on a dynamic body, in N. */
} TreadXrTuning;

/* Returns a tuning for standing play: 2 m/s, 30-degree snap turns, an 8 m teleport and no jump. */
TREAD_API TreadXrTuning tread_xr_default_tuning(void);

/* Lists the members of TreadXrTuning, with units and ranges. `count` receives how many. */
TREAD_API const TreadField *tread_xr_fields(size_t *count);

/* Validates an XR rig's tuning, as every step does. Gives TREAD_BAD_VALUE, naming the member, if a
 * value is out of its range or conflicts with another. */
TREAD_API TreadStatus tread_xr_check_tuning(const TreadXrTuning *tuning);

/* A part is a tracked device. */
typedef enum TreadXrPart {
    TREAD_XR_HEAD,      /* The headset. */
    TREAD_XR_LEFT_HAND, /* The left hand's motion controller. */
    TREAD_XR_RIGHT_HAND /* The right hand's motion controller. */
} TreadXrPart;

/* The number of TreadXrPart values. */
#define TREAD_XR_PARTS 3

/* The tracking state of a device. */
typedef enum TreadXrTracking {
    TREAD_XR_LOST,     /* The device has no pose, and Tread does not read the one given. */
    TREAD_XR_INFERRED, /* The pose is the runtime's estimate, as for a hand that is out of view. The
                        * rig uses it, except for a head that the tuning needs. */
    TREAD_XR_TRACKED   /* The pose is measured. */
} TreadXrTracking;

/* The pose of a tracked device. */
typedef struct TreadXrPose {
    TreadPose pose; /* The pose in the room, within 1 km of the room's origin. The device looks or
                     * points along its local -Z. */
    TreadXrTracking tracking; /* How far the pose can be trusted. */
} TreadXrPose;

/* The XR rig's input for one tick. All zero is nothing pressed, nothing tracked and no focus. */
typedef struct TreadXrCommand {
    TreadXrPose parts[TREAD_XR_PARTS]; /* The tracked poses, indexed by TreadXrPart. */
    bool has_focus; /* Whether the XR session has input focus. Without focus, the rig halts. */
    double forward, right; /* The move stick's raw axes, -1 to 1, with no dead zone applied. */
    double turn;           /* The turn stick's raw axis, -1 to 1; positive is right. */
    TreadButton jump;      /* Press to jump, if the tuning has a `jump_speed`. */
    TreadButton teleport;  /* Hold to aim the teleport arc, and release to teleport. */
    TreadButton recentre;  /* Press to move the room so that the head is over the capsule. */
    TreadButton calibrate; /* Press to raise or lower the room so that the eyes are at the tuning's
                            * `eye_height`. */
    TreadButton grips[2];  /* Hold to grip a climbable body or a ladder. The left hand is first. */
} TreadXrCommand;

/* The reasons for a halt, in which the rig ignores the sticks, as bits. */
typedef enum TreadXrHalt {
    TREAD_XR_HEAD_UNTRACKED = 1,       /* The tuning needs the head, which is not tracked. */
    TREAD_XR_LEFT_HAND_UNTRACKED = 2,  /* The tuning needs the left hand, which is lost. */
    TREAD_XR_RIGHT_HAND_UNTRACKED = 4, /* The tuning needs the right hand, which is lost. */
    TREAD_XR_NO_FOCUS = 8,             /* The XR session has no input focus. */
    TREAD_XR_BLOCKED = 16              /* The head has gone where the capsule cannot follow. */
} TreadXrHalt;

/* A hand's hold on a climbable body or a ladder. Every member is zero while the hand is free. */
typedef struct TreadXrHold {
    bool is_held;     /* Whether the hand holds on. */
    TreadBodyId body; /* Id of the body that it holds. */
    TreadVec3 point;  /* Where the hand belongs on that body, in m in world space. */
} TreadXrHold;

/* An XR rig's state. It is plain data: copy it to save it, and copy it back to restore it. */
typedef struct TreadXr {
    TreadMover mover; /* The player's capsule. Its velocity leaves out room-scale walking. */
    double lift; /* Height of the room's floor above the feet, in m. Calibration sets this offset,
                  * and you may save it and set it. */

    /* The remaining members are read only. */
    TreadMotion motion; /* The feet, the rig's facing and the capsule's height. */
    TreadPose origin;   /* The room's world pose at the last tick. Draw with TreadXrView.origin. */
    double yaw;         /* Yaw of the origin in `mover.frame`, in rad from -pi to pi. */
    TreadPose head;     /* The last known pose of the head, in the room. */
    TreadVec3 eyes;     /* The last known position of the head, in m in world space. */
    uint32_t halts;     /* The TreadXrHalt bits of the last tick. */
    uint32_t events;    /* The TreadEvent bits of the last tick. */
    bool is_aiming;     /* Whether the player is aiming a teleport, whose arc tread_xr_aim gives. */
    double vignette;    /* How far the vignette has closed, 0 to 1, before `vignette_strength`. */
    TreadXrMemory memory;
    TreadGait gait; /* TREAD_WALKING, TREAD_CLIMBING (by hand or on a ladder), TREAD_SWIMMING or
                     * TREAD_MANTLING. */
    TreadXrHold holds[2]; /* What each hand holds. The left hand is first. */
    TreadForces forces;   /* The last tick's forces on dynamic bodies, for tread_engine_apply. */
} TreadXr;

/* Initialises a rig at rest, and places the room so that `head` is over the spawn. If `head` is not
 * tracked, the room is placed by the first head pose that a command brings. Gives TREAD_NO_ROOM if
 * the capsule does not fit. */
TREAD_API TreadStatus tread_xr_spawn(TreadXr *rig, const TreadXrTuning *tuning, TreadSpawn spawn,
                                     TreadXrPose head, TreadQuery *query);

/* Teleports a rig's feet to a point, with the head over them and the origin turned to `yaw`, in
 * rad. The hands let go. Gives TREAD_NO_ROOM if the capsule does not fit. */
TREAD_API TreadStatus tread_xr_teleport(TreadXr *rig, const TreadXrTuning *tuning, TreadVec3 feet,
                                        double yaw, TreadQuery *query);

/* Teleports the room to a scene node's column-major world matrix, and puts the capsule under the
 * head. Gives TREAD_BAD_VALUE if the matrix is tilted or scaled, and TREAD_NO_ROOM if the capsule
 * does not fit. */
TREAD_API TreadStatus tread_xr_set_origin(TreadXr *rig, const TreadXrTuning *tuning,
                                          const double matrix[16], TreadQuery *query);

/* Call this after loading a saved game, but not to begin a rollback. The next step then takes no
 * button as pressed, whether it was pressed since the save or is still down. A teleport's aim ends.
 */
TREAD_API TreadStatus tread_xr_resume(TreadXr *rig);

/* Returns a rig's capsule. Pass it to tread_world_publish or tread_engine_publish after each tick,
 * so that other characters collide with it. */
TREAD_API TreadCharacter tread_xr_character(const TreadXr *rig, const TreadXrTuning *tuning);

/* Advances a rig by one tick of `dt` seconds, which must be above 0 and at most 1. Lost tracking is
 * no error: it sets a bit of `halts`. */
TREAD_API TreadStatus tread_xr_step(TreadXr *rig, const TreadXrTuning *tuning,
                                    const TreadXrCommand *command, TreadQuery *query, double dt);

/* Whether a teleport's target is valid, or why it is not. */
typedef enum TreadXrVerdict {
    TREAD_XR_NO_AIM,       /* Teleporting is off, the rig is halted, or the aiming part is lost. */
    TREAD_XR_HAND_IN_WALL, /* The aiming hand is through a wall. */
    TREAD_XR_NO_GROUND,    /* The arc ends in the air. */
    TREAD_XR_TOO_STEEP,    /* The arc ends on a surface that is too steep to stand on. */
    TREAD_XR_NO_ROOM,      /* The capsule does not fit at the end of the arc. */
    TREAD_XR_CAN_LAND      /* The target is valid. */
} TreadXrVerdict;

/* The most points in a teleport arc. */
#define TREAD_XR_ARC_POINTS 33

/* A teleport arc and its target, in world space. `feet` and `facing` are valid only with
 * TREAD_XR_CAN_LAND. */
typedef struct TreadXrArc {
    TreadXrVerdict verdict; /* Whether the target is valid, or why it is not. */
    uint32_t point_count;   /* Number of points; 0 with TREAD_XR_NO_AIM or TREAD_XR_HAND_IN_WALL. */
    TreadVec3 points[TREAD_XR_ARC_POINTS]; /* The arc's points, from the hand onward, in m. */
    TreadVec3 feet;   /* The landing position, in m, within about a radius of the last point,
                       * and up to a step above it. */
    TreadVec3 facing; /* Horizontal unit direction in which the player will look after landing. */
} TreadXrArc;

/* Computes the teleport that releasing the button would make now, for drawing. Call it in each
 * frame while `rig->is_aiming`. An invalid target is no error: the arc's `verdict` reports it. */
TREAD_API TreadStatus tread_xr_aim(const TreadXr *rig, const TreadXrTuning *tuning,
                                   const TreadXrCommand *command, TreadQuery *query,
                                   TreadXrArc *arc);

/* What to draw for a rig in one frame. Start with all zero, and keep the struct from frame to
 * frame. */
typedef struct TreadXrView {
    TreadPose origin; /* The room's interpolated world pose: the parent of the eyes and hands. */
    double fade;      /* How far to darken the whole picture, 0 to 1. */
    double vignette;  /* How far to darken the edges of the picture, 0 to 1. */
    struct {
        double blink;
        TreadCamera camera;
    } memory;
} TreadXrView;

/* Updates a rig's view. Call it once a frame, after the frame's ticks, with a command that holds
 * the head pose from which the frame is drawn. */
TREAD_API TreadStatus tread_xr_view(const TreadXr *rig, const TreadXrTuning *tuning,
                                    const TreadXrCommand *command, const TreadClock *clock,
                                    TreadQuery *query, TreadXrView *view);

#endif
