/* A run is one short burst of input, which starts from rest. */
#ifndef TREAD_APP_CHECK_SIMULATION_RUN_H
#define TREAD_APP_CHECK_SIMULATION_RUN_H

#include <tread/script.h>

#define NEVER INT32_MAX

#define MAX_WALL_JUMPS 32

/* A press of jump at a wall. Jump is released in tick `at` and pressed in the next. From the tick
 * after that, the yaw is `turn` degrees from the run's own. */
typedef struct WallPress {
    int32_t at, turn;
} WallPress;

/* How a run jumps off the walls that it meets. */
typedef struct WallPlan {
    int32_t jumps;     /* The most presses to make. */
    int32_t patience;  /* The ticks for which to stay in a wall run before a jump. */
    bool follows_jump; /* The stick turns the way of each jump, as in a shaft, and is not held. */
    int32_t last_turn; /* A further turn after the last jump, in degrees, as onto a ledge. */
    /* The presses that were made when the run was last played. */
    int32_t count;
    WallPress presses[MAX_WALL_JUMPS];
} WallPlan;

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
    WallPlan walls;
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
