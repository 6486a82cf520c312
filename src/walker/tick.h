/* One tick's work on a walker. */
#ifndef TREAD_WALKER_TICK_H
#define TREAD_WALKER_TICK_H

#include "moves/context.h"
#include "moves/jump.h"

#include <tread/walker.h>

typedef struct Tick {
    TreadWalker *walker;
    const TreadWalker *before; /* as the tick found it */
    const TreadWalkerTuning *tuning;
    const TreadWalkerCommand *command;
    MoveContext move;
    double gravity; /* m/s², here */
    TreadQuat yaw;
    JumpChance jump;
    bool dashes; /* a dash begins */
} Tick;

static inline TreadMoverTuning walker_capsule(const TreadWalkerTuning *tuning, double height) {
    return (TreadMoverTuning){tuning->radius, max_d(height, 2 * tuning->radius),
                              tuning->step_height, tuning->max_slope_degrees,
                              tuning->flat_foot != 0};
}

TreadStatus tr_walker_check(const TreadWalker *walker, const TreadWalkerTuning *tuning,
                            TreadQuery *query);

/* Chooses the gait, and works out the velocity and the displacement that it wants. */
TreadStatus tr_walker_propel(Tick *tick);

/* What the gait does once the move is made. */
TreadStatus tr_walker_follow_through(Tick *tick);

/* Works out the forces on loose bodies: its load, its weight and its push. */
TreadStatus tr_walker_act_on_props(Tick *tick);

#endif
