/* The clock, the look and the cameras. Ticks come at a fixed rate and frames at any. Position is
 * interpolated between ticks; the look lives outside them, so the mouse shows in the same frame. */
#ifndef TREAD_VIEW_H
#define TREAD_VIEW_H

#include "private.h"
#include "query.h"

typedef struct TreadClock {
    double tick_seconds;  /* the `dt` for every step */
    double longest_frame; /* s. A longer frame counts as this, which bounds the catching up */
    double frame_seconds; /* of the last frame, as it was counted. Read only */
    double blend;         /* 0 to 1: how far that frame is past the last tick. Read only */
} TreadClock;

/* With a longest frame of 0.25 s, or of one tick if that is longer. With a rate that is not above 0
 * it never ticks, and every view refuses it. */
TREAD_API TreadClock tread_clock(double ticks_per_second);

/* Call once a frame. Returns how many ticks to run. A negative or NaN time counts as none. */
TREAD_API int tread_clock_advance(TreadClock *clock, double frame_seconds);

/* Where to draw a body's feet in this frame. */
TREAD_API TreadVec3 tread_motion_position(const TreadMotion *motion, const TreadClock *clock);

/* The same with its rotation, for a body that tilts or turns by itself. */
TREAD_API TreadPose tread_motion_pose(const TreadMotion *motion, const TreadClock *clock);

/* Start from tread_camera_default_tuning. A rate is exponential: 14 closes half of a gap in 0.05 s.
 */
typedef struct TreadCameraTuning {
    double mouse_sensitivity; /* rad for each pixel */
    double stick_turn_rate;   /* rad/s, with the stick fully over */
    double eye_drop;          /* m from the top of the body down to the eye */
    double crouch_rate;       /* 1/s at which the eye follows a change of height */
    double step_rate;         /* 1/s at which the eye follows a step */
    double bob_height;        /* m that the head rises in each step; 0 for none */
    double bob_sway;          /* m that it sways to each side; 0 for none */
    double stride;            /* m for two steps */
    double orbit_distance;    /* m behind the body */
    double orbit_radius; /* m of room that the orbit camera keeps; less than the body's radius */
    double orbit_return_rate; /* 1/s at which it backs out again after a wall */
    double chase_distance;    /* m behind a car. It keeps the orbit's room */
    double chase_height;      /* m above it */
    double chase_rate;        /* 1/s at which it swings round after the car */
    double bonnet_ahead;      /* m from the car's centre to the bonnet camera */
    double overhead_height;   /* m */
} TreadCameraTuning;

/* As for the walker. */
TREAD_API TreadCameraTuning tread_camera_default_tuning(void);
TREAD_API const TreadField *tread_camera_fields(size_t *count);
TREAD_API TreadStatus tread_camera_check_tuning(const TreadCameraTuning *tuning);

/* Where the player looks. Copy the angles into each tick's command. */
typedef struct TreadLook {
    double yaw;   /* rad, from -pi to pi; turning right lowers it */
    double pitch; /* rad, within 89 degrees of level; positive is up */
} TreadLook;

/* By mouse motion, in pixels to the right and down. */
TREAD_API TreadStatus tread_look_turn(TreadLook *look, const TreadCameraTuning *tuning,
                                      double right, double down);

/* By a stick, from -1 to 1 to the right and up, held for a frame. */
TREAD_API TreadStatus tread_look_steer(TreadLook *look, const TreadCameraTuning *tuning,
                                       double right, double up, double frame_seconds);

/* Turns -Z to the way that it looks, with no roll. The angles may be of any finite size. */
TREAD_API TreadQuat tread_look_rotation(TreadLook look);

/* What a camera remembers between frames. Start with all zero; the rest is read only. One can
 * serve each kind of view in turn. */
typedef struct TreadCamera {
    double boom; /* m from the body to the orbit camera */
    TreadCameraMemory memory;
} TreadCamera;

typedef enum TreadFootstep {
    TREAD_NO_FOOTSTEP,
    TREAD_LEFT_FOOTSTEP,
    TREAD_RIGHT_FOOTSTEP
} TreadFootstep;

typedef struct TreadView {
    TreadPose pose;         /* the camera looks along its own -Z, with +Y up */
    TreadFootstep footstep; /* the foot that came down in this frame */
} TreadView;

/* Call one of these once a frame, after its ticks. */
TREAD_API TreadStatus tread_first_person_view(TreadCamera *camera, const TreadCameraTuning *tuning,
                                              const TreadMotion *motion, TreadLook look,
                                              const TreadClock *clock, TreadView *view);

/* From behind the body, and never inside what the filter sees. */
TREAD_API TreadStatus tread_orbit_view(TreadCamera *camera, const TreadCameraTuning *tuning,
                                       const TreadMotion *motion, TreadLook look,
                                       const TreadClock *clock, TreadQuery *query,
                                       TreadFilter filter, TreadView *view);

typedef enum TreadChaseMode {
    TREAD_CHASE_VIEW,
    TREAD_BONNET_VIEW,
    TREAD_OVERHEAD_VIEW
} TreadChaseMode;

/* For a car. It is never inside what the filter sees, apart from cars. */
TREAD_API TreadStatus tread_chase_view(TreadCamera *camera, const TreadCameraTuning *tuning,
                                       const TreadMotion *motion, TreadChaseMode mode,
                                       const TreadClock *clock, TreadQuery *query,
                                       TreadFilter filter, TreadView *view);

#endif
