/* The fixed timestep clock, mouse look and cameras. Ticks come at a fixed rate, and frames at any
 * rate. Positions are interpolated between ticks. The look angles are updated in every frame, so
 * mouse motion shows without a tick's delay. */
#ifndef TREAD_VIEW_H
#define TREAD_VIEW_H

#include "private/view.h"
#include "query.h"

/* A fixed timestep accumulator. Start from tread_clock. */
typedef struct TreadClock {
    double tick_seconds;  /* The fixed timestep, in s: the `dt` for every step. */
    double longest_frame; /* Cap on a frame's time, in s, which bounds the ticks after a stall. */
    double frame_seconds; /* The last frame's time after the cap, in s. It is read only. */
    double blend; /* The interpolation factor (alpha): the fraction of a tick by which the frame is
                   * past the last tick, 0 to 1. It is read only. */
} TreadClock;

/* Returns a clock whose longest frame is 0.25 s, or one tick if that is longer. With a rate that is
 * not above 0, the clock never ticks. The view functions refuse a clock with a rate below 1. */
TREAD_API TreadClock tread_clock(double ticks_per_second);

/* Adds a frame's time to the clock, and returns how many ticks to run. Call it once a frame. A
 * negative or NaN time counts as 0. */
TREAD_API int tread_clock_advance(TreadClock *clock, double frame_seconds);

/* Returns the position at which to draw a controller's feet in this frame, interpolated between the
 * last two ticks. */
TREAD_API TreadVec3 tread_motion_position(const TreadMotion *motion, const TreadClock *clock);

/* Returns the pose at which to draw a controller in this frame, with both position and rotation
 * interpolated between the last two ticks. */
TREAD_API TreadPose tread_motion_pose(const TreadMotion *motion, const TreadClock *clock);

/* Returns the pose at which to draw a moving platform in this frame, interpolated as its riders
 * are. Read `body` after the frame's ticks, as with tread_world_get. */
TREAD_API TreadPose tread_body_pose(const TreadBody *body, const TreadClock *clock);

/* The settings of the look and the cameras. Start from tread_camera_default_tuning. A rate in 1/s
 * is exponential smoothing: a rate of 14 closes half of a gap in 0.05 s. */
typedef struct TreadCameraTuning {
    double mouse_sensitivity; /* Turn for each pixel of mouse motion, in rad. */
    double stick_turn_rate;   /* Turn rate with the look stick fully deflected, in rad/s. */
    double eye_drop;          /* Distance from the top of the character down to the eye, in m. */
    double crouch_rate;       /* Rate at which the eye follows a change of height, in 1/s. */
    double step_rate;         /* Rate at which the eye follows a stair step, in 1/s. */
    double bob_height;        /* Rise of the head bob in each footstep, in m, or 0 for none. */
    double bob_sway;          /* Sway of the head bob to each side, in m, or 0 for none. */
    double stride;            /* Distance covered in two footsteps, in m. */
    double orbit_distance;    /* Distance back to the orbit and follow cameras, in m. */
    double orbit_radius; /* Collision radius of the third-person cameras, in m. Keep it below the
                          * character's radius. */
    double orbit_return_rate; /* Rate at which such a camera backs out after a wall, in 1/s. */
    double chase_distance;    /* Distance of the chase camera behind the car, in m. */
    double chase_height;      /* Height of the chase camera above the car's position, in m. */
    double chase_rate;      /* Rate at which the chase camera swings round after the car, in 1/s. */
    double bonnet_ahead;    /* Distance from the car's centre forward to the bonnet camera, in m. */
    double overhead_height; /* Height of the overhead camera above the car's position, in m. */
    double shoulder_offset; /* Offset of the follow camera to the right, in m; negative for left. */
    double follow_lag; /* Time by which the follow camera trails the body, in s, or 0 for none. */
    double zoom_time; /* Time constant of a zoom, a change of shoulder or a recentring that the game
                       * asks for, in s, or 0 for at once. */
    double recentre_delay;    /* Wait after the player turns the look before it recentres, in s. */
    double recentre_distance; /* Travel in which recentring closes about two thirds of a small
                               * angle, in m, or 0 for no recentring. */
    double recentre_degrees;  /* Angle below the horizontal to which the look recentres. */
} TreadCameraTuning;

/* Returns the camera tuning that suits the default walker and the default car. */
TREAD_API TreadCameraTuning tread_camera_default_tuning(void);

/* Lists the members of TreadCameraTuning, with units and ranges. `count` receives how many. */
TREAD_API const TreadField *tread_camera_fields(size_t *count);

/* Validates a camera tuning, as every call that takes one does. Gives TREAD_BAD_VALUE, naming the
 * member, if a value is out of its range. */
TREAD_API TreadStatus tread_camera_check_tuning(const TreadCameraTuning *tuning);

/* The look: the player's view angles. Copy them into each tick's command. */
typedef struct TreadLook {
    double yaw;   /* Angle about up, in rad from -pi to pi. Turning right lowers it. */
    double pitch; /* Angle above the horizontal, in rad, within 89 degrees either side. */
} TreadLook;

/* Turns the look by mouse motion, in pixels to the right and down. It wraps the yaw, and clamps the
 * pitch. */
TREAD_API TreadStatus tread_look_turn(TreadLook *look, const TreadCameraTuning *tuning,
                                      double right, double down);

/* Turns the look by a gamepad stick that was held for `frame_seconds`. The axes are from -1 to 1,
 * positive to the right and up. */
TREAD_API TreadStatus tread_look_steer(TreadLook *look, const TreadCameraTuning *tuning,
                                       double right, double up, double frame_seconds);

/* Returns the rotation that takes -Z to the look's direction, with +Y up and no roll. The angles
 * may be of any finite size. */
TREAD_API TreadQuat tread_look_rotation(TreadLook look);

/* A camera's smoothing state. Start with all zero, and keep it from frame to frame; its members are
 * read only. One TreadCamera can switch between the kinds of view. */
typedef struct TreadCamera {
    double boom; /* Present length of the orbit camera's boom (spring arm), in m. */
    TreadCameraMemory memory;
} TreadCamera;

/* Which foot came down in a frame, for footstep sounds. */
typedef enum TreadFootstep {
    TREAD_NO_FOOTSTEP,   /* Neither foot came down. */
    TREAD_LEFT_FOOTSTEP, /* The left foot came down. */
    TREAD_RIGHT_FOOTSTEP /* The right foot came down. */
} TreadFootstep;

/* A camera's output for one frame. */
typedef struct TreadView {
    TreadPose pose;         /* The camera's world pose. It looks along its local -Z, with +Y up. */
    TreadFootstep footstep; /* The foot that came down in this frame, if any. */
} TreadView;

/* Computes a first-person camera, with head bob and with smoothing of stairs and crouching. Call
 * one view function once a frame, after the frame's ticks. */
TREAD_API TreadStatus tread_first_person_view(TreadCamera *camera, const TreadCameraTuning *tuning,
                                              const TreadMotion *motion, TreadLook look,
                                              const TreadClock *clock, TreadView *view);

/* Computes a third-person orbit camera, on a spring arm that keeps it out of every body that
 * `filter` sees, other than characters. Call one view function once a frame, after the frame's
 * ticks. */
TREAD_API TreadStatus tread_orbit_view(TreadCamera *camera, const TreadCameraTuning *tuning,
                                       const TreadMotion *motion, TreadLook look,
                                       const TreadClock *clock, TreadQuery *query,
                                       TreadFilter filter, TreadView *view);

/* The cameras for a car. */
typedef enum TreadChaseMode {
    TREAD_CHASE_VIEW,    /* The camera follows from behind, and looks along the path in a drift. */
    TREAD_BONNET_VIEW,   /* The camera is fixed to the car's bonnet (hood). */
    TREAD_OVERHEAD_VIEW, /* The camera looks down from above the car. */
    TREAD_REAR_VIEW      /* The camera looks back from in front of the car. */
} TreadChaseMode;

/* Computes a car's camera, and keeps it out of every body that `filter` sees, other than cars. Call
 * one view function once a frame, after the frame's ticks. */
TREAD_API TreadStatus tread_chase_view(TreadCamera *camera, const TreadCameraTuning *tuning,
                                       const TreadMotion *motion, TreadChaseMode mode,
                                       const TreadClock *clock, TreadQuery *query,
                                       TreadFilter filter, TreadView *view);

#endif
