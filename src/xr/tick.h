/* One tick's work on a rig. */
#ifndef TREAD_XR_TICK_H
#define TREAD_XR_TICK_H

#include "xr/rig.h"

/* Sticks come as floats, in which 0.2 is a little more than 0.2. */
#define STICK_ROUNDING 1e-6

typedef struct XrTick {
    TreadXr *rig;
    const TreadXr *before; /* as the tick found it */
    const TreadXrTuning *tuning;
    const TreadXrCommand *command;
    MoverContext context;
    Axes axes;             /* of the mover's frame */
    Vec3 start;            /* the feet, at the start of the tick or after a teleport */
    double walked;         /* m, level, in the room and by the stick */
    double step_rise;      /* m, likewise */
    bool has_stepped;      /* in any of its moves */
    TreadContact obstacle; /* the last that any of them met */
    bool has_flown;
    double flow; /* 0 to 1: how fast the sticks moved the view */
} XrTick;

/* Without focus or tracking, time stands still for the body. */
static inline bool is_paused(const TreadXr *rig) {
    return (rig->halts & ~(uint32_t)TREAD_XR_BLOCKED) != 0;
}

static inline bool is_past(double stick, double mark) { return stick > mark + STICK_ROUNDING; }
static inline bool reaches(double stick, double mark) { return stick >= mark - STICK_ROUNDING; }

static inline double move_stick_length(const TreadXrCommand *command) {
    return vec_length(vec(command->right, 0, command->forward));
}

/* Moves the room in a way that the view blends. */
static inline void glide(TreadXr *rig, Vec3 by) {
    rig->origin.position = vec_add(rig->origin.position, by);
    rig->memory.tick_travel = vec_add(rig->memory.tick_travel, by);
}

/* Adds the mover's last move, which was along the frame's axes, to the tick's record. */
static inline void note_move(XrTick *tick, Vec3 moved) {
    const TreadMover *mover = &tick->rig->mover;
    tick->walked += horizontal_length(moved);
    tick->step_rise += mover->step_rise;
    tick->has_stepped |= mover->has_stepped;
    tick->obstacle = mover->obstacle.touching ? mover->obstacle : tick->obstacle;
}

/* room.c: takes the head's pose, and recentres or calibrates by it. */
void tr_xr_take_head(XrTick *tick);

/* room.c: brings the body under the head, and finds whether it is blocked. */
TreadStatus tr_xr_follow_head(XrTick *tick);

/* teleport.c */
TreadStatus tr_xr_watch_teleport(XrTick *tick);

/* turn.c */
void tr_xr_turn(XrTick *tick);

/* walk.c: moves the body and the room together. */
TreadStatus tr_xr_walk(XrTick *tick);

#endif
