/* A run is one short burst of input, which starts from rest. */
#ifndef TREAD_APP_CHECK_SIMULATION_RUN_H
#define TREAD_APP_CHECK_SIMULATION_RUN_H

#include <tread/script.h>

#define NEVER INT32_MAX

/* Apart from `start`, times are in ticks from the run's start. After `length` ticks, every input is
 * released. */
typedef struct Run {
    int64_t start; /* The game tick at which the run starts. Until then the walker waits. */
    int32_t length;
    double forward;
    double yaw, pitch; /* The look direction, in degrees. */
    bool sprints;
    int32_t crouch_at, jump_at, dash_at, turn_at;
    /* The number of further jump presses, and the ticks between them. */
    int32_t air_jumps, jump_gap;
    double turn; /* The change of yaw at `turn_at`, in degrees. */
} Run;

/* Returns a run that goes straight ahead and presses no buttons. */
Run straight_run(int64_t start, double yaw, int64_t length);

/* The values of the inputs that a run uses, indexed by TreadCueKind. */
#define RUN_INPUT_COUNT (TREAD_CUE_DASH + 1)
typedef struct RunInputs {
    double values[RUN_INPUT_COUNT];
} RunInputs;

/* Returns the inputs for the tick that follows game tick `tick`. */
RunInputs run_inputs(const Run *run, int64_t tick);

/* Returns the yaw that faces a point, in degrees, rounded so that it is short in a script. */
double yaw_toward(TreadVec3 from, TreadVec3 to);

#endif
