/* The pieces of Tread's controllers, for a controller of your own on the mover: button presses,
 * jump timing, the motion record that cameras follow, and forces on dynamic bodies. */
#ifndef TREAD_CUSTOM_H
#define TREAD_CUSTOM_H

#include "mover.h"
#include "private/moves.h"

/* Returns whether `button` has been pressed since `last`, even by a tap between two ticks, and then
 * copies it to `last`. Keep `last` in your state, so that it rolls back. */
TREAD_API bool tread_button_take_press(TreadButton *last, TreadButton button);

/* When a jump is allowed. */
typedef struct TreadJumpRules {
    double coyote_time; /* Time for which a jump still works off the ground, 0 to 10, in s. */
    double buffer_time; /* Time for which a press waits for a landing, 0 to 10, in s. */
    double air_jumps;   /* Number of extra jumps in the air, 0 to 1,000. */
} TreadJumpRules;

/* The state of jump timing. It is plain data: start with all zero, and keep it in your state. */
typedef struct TreadJumpTimer {
    bool jumps; /* Whether to jump in this tick. Read only. */
    bool cuts;  /* Whether this tick is the first of a jump with the button released. For a variable
                 * jump height, reduce the upward speed then, if there is any. Read only. */
    TreadJump memory;
} TreadJumpTimer;

/* Runs coyote time, the jump buffer and air jumps through a tick of `dt` seconds. Call it once at
 * the start of each tick. */
TREAD_API TreadStatus tread_jump_update(TreadJumpTimer *timer, TreadJumpRules rules,
                                        TreadButton button, bool is_grounded, double dt);

/* Starts a motion record at the mover's pose, with nothing to interpolate from. Call it after each
 * tread_mover_place, on a record that is all zero the first time. `yaw` is the facing in rad. */
TREAD_API TreadStatus tread_motion_place(TreadMotion *motion, const TreadMover *mover,
                                         const TreadMoverTuning *capsule, double yaw);

/* Adds a tick to a motion record, for cameras and figures. Call it once at the end of each tick. */
TREAD_API TreadStatus tread_motion_record(TreadMotion *motion, const TreadMover *mover,
                                          const TreadMoverTuning *capsule, double yaw);

/* How a mover bears on dynamic bodies. */
typedef struct TreadPush {
    TreadVec3 velocity; /* The mover's `velocity` before the move clipped it, in m/s. */
    double max_force;   /* Maximum force with which it pushes a body, 0 to 1e9, in N. */
    double gravity;     /* Gravity, which with the mover's `mass` gives its weight, in m/s². */
} TreadPush;

/* Finds the forces of the last ride and move on dynamic bodies: the mover's weight on the body
 * under it, its push on the body in its way, and its resistance to a body that pushes it. Pass them
 * to tread_engine_apply. */
TREAD_API TreadStatus tread_mover_forces(const TreadMover *mover, const TreadMoverTuning *capsule,
                                         TreadPush push, TreadQuery *query, double dt,
                                         TreadForces *forces);

#endif
