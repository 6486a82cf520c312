#include "check/simulation/long_tick.h"

/* The length of a long tick, in s. Its straight path is within 4 cm of a jump's arc at 30 m/s². */
#define LONG_TICK_TIME 0.1

/* Returns whether the walker is walking, falling or gliding, with no wall or volume to slow it. */
static bool moves_freely(const TreadWalker *walker) {
    return (walker->gait == TREAD_WALKING || walker->gait == TREAD_GLIDING) &&
           !walker->mover.obstacle.touching && walker->mover.volumes.count == 0;
}

/* The ledge guard, a hang and a wall run begin with no contact, so a long tick could hide them. */
static bool probes_surroundings(const TreadWalkerTuning *tuning, bool is_grounded) {
    return is_grounded ? tuning->ledge_guard > 0
                       : tuning->hang_reach > 0 || tuning->wall_run_time > 0;
}

static bool are_same_inputs(const RunInputs *a, RunInputs b) {
    bool are_same = true;
    for (size_t i = 0; i < RUN_INPUT_COUNT; i++) {
        are_same &= a->values[i] == b.values[i];
    }
    return are_same;
}

/* Returns how many ticks a long tick may cover. They all have the last tick's inputs. */
static int64_t ticks_to_cover(const SearchSetup *setup, const SimState *state, const Run *run) {
    const bool is_grounded = state->walker.mover.ground.touching;
    const bool is_braking = is_grounded && state->inputs.values[TREAD_CUE_FORWARD] == 0;
    if (!moves_freely(&state->walker) || is_braking ||
        probes_surroundings(&setup->tuning, is_grounded)) {
        return 0;
    }
    const int64_t most = (int64_t)(LONG_TICK_TIME * setup->hz);
    int64_t ticks = 0;
    while (ticks < most && are_same_inputs(&state->inputs, run_inputs(run, state->tick + ticks))) {
        ticks++;
    }
    return platform_period_near(setup, state, reach_in(setup, state, ticks)) > 0 ? 0 : ticks;
}

static bool is_uneventful(const TreadWalker *before, const TreadWalker *after) {
    return moves_freely(after) && after->events == 0 && after->gait == before->gait &&
           after->mover.ground.touching == before->mover.ground.touching;
}

bool try_long_tick(Worker *worker, SimState *state, const Run *run, int64_t *next_try) {
    const int64_t ticks = state->tick < *next_try ? 0 : ticks_to_cover(worker->setup, state, run);
    if (ticks < 2) {
        return false;
    }
    const SimState before = *state;
    worker_step(worker, state, run, ticks);
    if (is_uneventful(&before.walker, &state->walker)) {
        return true;
    }
    *next_try = state->tick;
    *state = before;
    return false;
}
