/* What the phases of one XR tick share. */
#ifndef TREAD_XR_TICK_H
#define TREAD_XR_TICK_H

#include "moves/context.h"
#include "moves/jump.h"
#include "xr/rig.h"

/* Stick values come from floats, in which 0.2 is a little more than 0.2. Comparisons allow this
 * much for that rounding. */
#define STICK_ROUNDING 1e-6

typedef struct XrTick {
    TreadXr *rig;
    const TreadXr *before; /* The rig as it was at the start of the tick. */
    const TreadXrTuning *tuning;
    const TreadXrCommand *command;
    MoverContext context;
    Axes axes;        /* The axes of the mover's frame. */
    Vec3 start;       /* The feet in world space, at the start of the tick or after a teleport. */
    double walked;    /* Horizontal distance moved so far, in the room and by the stick, in m. */
    double step_rise; /* Height gained on steps so far, in m. */
    bool has_stepped; /* One of the tick's moves has taken a step. */
    TreadContact obstacle; /* The last obstacle that any of the tick's moves hit. */
    bool was_airborne;     /* The capsule has been off the ground in this tick. */
    double view_speed; /* How fast the sticks moved the view, 0 to 1, which closes the vignette. */
    bool has_jolted;   /* The view has snapped or tipped over, which closes the vignette at once. */
    double gravity;    /* The gravity where the rig is, in m/s². */
    JumpKind jump;     /* The jump that is due, if any. */

    TreadBody held[2];      /* The body that each hand holds, as it is in this tick. */
    Vec3 hold_displacement; /* The world displacement of the leading hand's hold in this tick. */
    TreadXrHold last_hold;  /* The hold that was let go in this tick, if it was the last. */
} XrTick;

static inline bool stick_exceeds(double stick, double threshold) {
    return stick > threshold + STICK_ROUNDING;
}

static inline bool stick_reaches(double stick, double threshold) {
    return stick >= threshold - STICK_ROUNDING;
}

static inline double move_stick_length(const TreadXrCommand *command) {
    return vec_length(vec(command->right, 0, command->forward));
}

/* Returns the horizontal direction in which a part points, in the axes of the mover's frame. */
static inline Vec3 local_heading(const XrTick *tick, TreadQuat part) {
    const Vec3 in_world = tread_rotate(tick->rig->origin.rotation, heading_of(part));
    return horizontal(axes_to_local(&tick->axes, in_world));
}

/* Moves the origin by a displacement that the view interpolates over the tick. */
static inline void move_origin_smoothly(TreadXr *rig, Vec3 displacement) {
    rig->origin.position = vec_add(rig->origin.position, displacement);
    rig->memory.tick_displacement = vec_add(rig->memory.tick_displacement, displacement);
}

/* Adds the mover's last move to the tick's totals. `moved` is in the axes of the mover's frame. */
static inline void record_move(XrTick *tick, Vec3 moved) {
    const TreadMover *mover = &tick->rig->mover;
    tick->walked += horizontal_length(moved);
    tick->step_rise += mover->step_rise;
    tick->has_stepped |= mover->has_stepped;
    tick->obstacle = mover->obstacle.touching ? mover->obstacle : tick->obstacle;
}

#endif
