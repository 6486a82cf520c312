/* A run: one short burst of input, from rest. A route through a level is a list of them. */
#ifndef TREAD_APP_CHECK_SIMULATION_RUN_H
#define TREAD_APP_CHECK_SIMULATION_RUN_H

#include <tread/script.h>

#define NEVER INT32_MAX

/* Times are in ticks from the start. After `length` it lets go of everything. */
typedef struct Run {
    int64_t start; /* the game's tick; until then the walker waits */
    int32_t length;
    double forward;
    double yaw, pitch; /* degrees */
    bool sprints;
    int32_t crouch_at, jump_at, dash_at, turn_at;
    int32_t air_jumps, jump_gap; /* how many more presses follow, and how far apart */
    double turn;                 /* degrees */
} Run;

/* Straight ahead, with no buttons. */
Run straight_run(int64_t start, double yaw, int64_t length);

/* The value of each input, by its TreadCueKind. */
#define RUN_INPUT_COUNT (TREAD_CUE_DASH + 1)
typedef struct RunInputs {
    double values[RUN_INPUT_COUNT];
} RunInputs;

/* For the tick that follows the game's `tick`. */
RunInputs run_inputs(const Run *run, int64_t tick);

/* The yaw that faces a point, in degrees, to as few digits as a script needs. */
double yaw_toward(TreadVec3 from, TreadVec3 to);

#endif
