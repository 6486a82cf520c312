/* What a renderer needs to draw and animate a character's body. Nothing here changes a
 * controller's state. */
#ifndef TREAD_FIGURE_H
#define TREAD_FIGURE_H

#include "hover.h"
#include "private/figure.h"
#include "view.h"
#include "walker.h"

/* A character after a tick, as a figure or a follow camera sees it. In a networked game, replace
 * `motion` with the motion to show. For a controller of your own, fill in every member. */
typedef struct TreadSubject {
    TreadMotion motion; /* The last two poses. */
    TreadVec3 velocity; /* Velocity in world space, relative to `drift`, in m/s. */
    TreadVec3 drift; /* Platform velocity in m/s, or in the air the velocity inherited from it. */
    TreadContact ground; /* The ground contact. */
    double radius;       /* Radius of the body, 0 to 1,000, in m. */
    TreadGait gait;      /* The movement mode. */
} TreadSubject;

/* These describe a walker and a hover character. Given NULL, they return a subject that every call
 * refuses. */
TREAD_API TreadSubject tread_walker_subject(const TreadWalker *walker,
                                            const TreadWalkerTuning *tuning);
TREAD_API TreadSubject tread_hover_subject(const TreadHover *hover, const TreadHoverTuning *tuning);

/* A character's drawn body in one frame. Start with all zero, and keep one for each character from
 * frame to frame; its members are read only. */
typedef struct TreadFigure {
    TreadPose pose; /* Where to draw the model's feet, interpolated and smoothed over stair steps.
                       Its -Z is the facing. */
    double height;  /* Height of the body, eased through a crouch, in m. */
    TreadVec3 velocity;  /* Velocity relative to the ground, in m/s along the body's own axes: +X is
                            right, +Y is up and -Z is forward. */
    TreadGait gait;      /* The movement mode. */
    bool is_grounded;    /* Whether the body stands on the ground. */
    double air_time;     /* Time so far in this jump or fall, in s. It is 0 while anything holds the
                            body: the ground, a ladder, a wall, a ledge, a rope, water or flight. */
    double landed_after; /* In the frame of a landing, the `air_time` that it ended, in s. Otherwise
                            0. */
    double stride_phase; /* Place in the walk cycle, from 0 to 1, by the distance walked. The right
                            foot comes down at 0, and the left at 0.5. */
    TreadFootstep footstep; /* The foot that came down in this frame, if any. */
    TreadFigureMemory memory;
} TreadFigure;

/* Updates a figure, with the tuning's `step_rate`, `crouch_rate` and `stride`. Call it once a
 * frame, after the frame's ticks. */
TREAD_API TreadStatus tread_figure_update(TreadFigure *figure, const TreadCameraTuning *tuning,
                                          const TreadSubject *subject, const TreadClock *clock);

/* Finds where a foot should stand, for inverse kinematics. `foot` is where the animation has put
 * it, in m along the figure's own axes. `hit` receives the ground under or over that point, in
 * world space. The search goes from the middle of the body to below its pose by half its height, or
 * by its width if that is more. A foot stops short of a wall, stands on no published character, and
 * follows a moving platform as tread_body_pose draws it. A miss is no error. */
TREAD_API TreadStatus tread_figure_foothold(const TreadFigure *figure, TreadVec3 foot,
                                            TreadQuery *query, TreadFilter filter, TreadHit *hit);

#endif
