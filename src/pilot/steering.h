/* Following a straight segment and acting on the result, which every autopilot on foot does. */
#ifndef TREAD_PILOT_STEERING_H
#define TREAD_PILOT_STEERING_H

#include "base/vec.h"

#include <tread/pilot.h>

/* The stick eases off within this distance of where the character is to stop, in m. */
#define EASING_DISTANCE 1.0

/* A pilot that has made no progress for this long, in s, is blocked. */
#define BLOCKED_TIME 0.5

/* What a pilot wants in one tick. The vectors are horizontal, in world space. */
typedef struct Steering {
    Vec3 move;    /* The stick, of length 1 at most. */
    Vec3 facing;  /* The direction to turn to, or zero. */
    double slope; /* The angle by which to tilt the look up, for the ground ahead, in rad. */
    bool sprint, crouch, carry;
    bool jumps;      /* True to press jump anew. */
    bool holds_jump; /* True to keep jump down, for a jump's full height. */
} Steering;

/* Returns the part of a world offset that is horizontal for a mover. */
static inline Vec3 horizontal_part(const TreadMover *mover, Vec3 offset) {
    const Vec3 up = axes_of(mover->frame).y;
    return vec_reject(offset, up);
}

/* Returns the horizontal unit direction of an offset. It is zero if there is less than a millimetre
 * to go by, since the rounding errors of a vertical offset point nowhere. */
static inline Vec3 horizontal_direction(const TreadMover *mover, Vec3 offset) {
    const Vec3 part = horizontal_part(mover, offset);
    return vec_length(part) < 1e-3 ? vec_all(0) : vec_normalize(part);
}

TreadStatus tr_check_pilot(const TreadPilot *pilot, const TreadMover *mover, TreadLook look,
                           double dt);

void tr_begin_segment(TreadPilot *pilot, Vec3 from, Vec3 to);

/* Replaces the segment but not the record of progress, so that a pilot whose goal keeps changing
 * still notices that it is blocked. */
void tr_move_segment(TreadPilot *pilot, const TreadMover *mover, Vec3 from, Vec3 to);

/* Returns the horizontal distance left along the segment, in m. It is negative past the end. */
double tr_segment_remaining(const TreadPilot *pilot, const TreadMover *mover);

/* Returns the steering that follows the segment, and either stops at its end or runs through. */
Steering tr_follow_segment(const TreadPilot *pilot, const TreadMover *mover, bool stops);

/* Updates the stall timer. `effort` is the tick's length in s, or less while the pilot eases off,
 * so that this is not taken for being blocked. */
void tr_track_progress(TreadPilot *pilot, const TreadMover *mover, double effort);

/* The two ways to act on a steering: through a person's actions, or straight into a command. */
void tr_press_steering(const TreadPilot *pilot, const TreadMover *mover, Steering steering,
                       TreadLook look, TreadInput *input);
void tr_command_steering(const TreadPilot *pilot, const TreadMover *mover, Steering steering,
                         TreadWalkerCommand *command, double dt);

#endif
