#include "check/simulation/play.h"
#include "check/simulation/long_tick.h"
#include "check/simulation/wall_reflex.h"
#include "check/util/distances.h"

/* A run that touches a wall and is slower than this is blocked, in m/s. */
#define BLOCKED_SPEED 0.02

/* A run that keeps less than this fraction of its speed in one tick has met the ledge guard. */
#define GUARDED_SPEED_FRACTION 0.8

/* A walker that is slower than this is at rest, in m/s. */
#define RESTING_SPEED 1e-3

/* Ground whose normal has less Y than this, a slope of about 8 degrees, counts as an obstacle. */
#define HORIZONTAL_NORMAL_Y 0.99

/* A swimmer floats up for a long time, so its vertical speed is ignored. */
static bool is_at_rest(const SimState *state) {
    TreadVec3 velocity = state->walker.mover.velocity;
    velocity.y = state->walker.gait == TREAD_SWIMMING ? 0 : velocity.y;
    return is_supported(state) && tread_length(velocity) < RESTING_SPEED &&
           state->jump_buffer_left == 0;
}

/* The walker has fallen out once its head and its hands are below everything. */
static bool has_fatal_ending(const SearchSetup *setup, const SimState *state, RunEnding *ending) {
    const TreadWalkerTuning *tuning = &setup->tuning;
    const double reach = fmax(tuning->height, tuning->hang_reach + tuning->radius);
    if (is_killed(setup, &state->walker)) {
        *ending = ENDS_KILLED;
    } else if (feet_of(state).y + reach < setup->bounds.min.y && !is_supported(state)) {
        *ending = ENDS_FALLEN;
    }
    return *ending != ENDS_INCONCLUSIVE || state->walker.mover.is_crushed;
}

void worker_wait(Worker *worker, SimState *state, const Run *run) {
    const SearchSetup *setup = worker->setup;
    worker_set_time(worker, state->tick);
    while (state->tick < run->start && !worker->has_failed) {
        SimState next = *state;
        RunEnding ending = ENDS_INCONCLUSIVE;
        worker_step(worker, &next, run, 1);
        worker_record(worker, &next, feet_of(state), 1);
        if (!is_supported(&next) || has_fatal_ending(setup, &next, &ending)) {
            return;
        }
        /* A walker at rest with no platform near stays exactly as it is, so the wait can be
         * skipped. */
        if (distance(feet_of(&next), feet_of(state)) == 0 && next.walker.dash_wait == 0 &&
            platform_period_near(setup, &next, 2 * setup->tuning.radius) == 0) {
            next.tick = run->start;
        }
        *state = next;
    }
}

/* The state of one run while it is being played. */
typedef struct RunProgress {
    const SearchSetup *setup;
    SimState *state;
    Run *run;
    const HashMap *known;
    RunOutcome outcome;
    uint64_t key; /* The key of the last cell in which the walker was supported. */
    double speed; /* The horizontal speed in the last tick that was supported, in m/s. */
    bool is_preview;
    int64_t next_long_tick; /* No long tick is tried before this game tick. */
    bool has_jumped_off;
    bool is_on_known_ground;
} RunProgress;

/* Records the cell that the walker is in, and returns whether it has just entered an unknown
 * cell. */
static bool enters_new_place(RunProgress *progress) {
    const uint64_t key = cell_of(progress->setup, progress->state).key;
    if (key == progress->key) {
        return false;
    }
    progress->key = key;
    const uint32_t place = hash_map_get(progress->known, key);
    progress->is_on_known_ground = place != NO_INDEX;
    if (place != NO_INDEX) {
        progress->outcome.passed[progress->outcome.passed_count++ % MAX_PASSED] = place;
    }
    return place == NO_INDEX;
}

/* `last_feet` is where the walker was `seconds` ago. */
static void update_progress(RunProgress *progress, TreadVec3 last_feet, double seconds) {
    const SimState *state = progress->state;
    const TreadMover *mover = &state->walker.mover;
    RunOutcome *outcome = &progress->outcome;
    Run *run = progress->run;
    const int64_t age = state->tick - run->start;
    const bool has_jumped = age > run->jump_at;
    outcome->has_obstacles |=
        !has_jumped && (mover->obstacle.touching || mover->volumes.count > 0 ||
                        mover->ground.normal.y < HORIZONTAL_NORMAL_Y);
    if (!is_supported(state)) {
        outcome->takeoff = outcome->takeoff == NEVER ? age - 1 : outcome->takeoff;
        progress->has_jumped_off = has_jumped;
        return;
    }
    /* The ledge guard stops a run at an edge that it would have gone over. */
    const double speed = horizontal_distance(last_feet, mover->position) / seconds;
    if (progress->setup->tuning.ledge_guard > 0 && outcome->takeoff == NEVER && age < run->length &&
        !mover->obstacle.touching && speed < GUARDED_SPEED_FRACTION * progress->speed) {
        outcome->takeoff = age - 1;
    }
    progress->speed = speed;
    const bool is_new = progress->known != NULL && enters_new_place(progress);
    outcome->ending = is_new && progress->is_preview ? ENDS_ON_NEW_GROUND : outcome->ending;
    const bool is_blocked =
        mover->obstacle.touching && distance(last_feet, mover->position) / seconds < BLOCKED_SPEED;
    const bool awaits_jump = run->jump_at != NEVER && !has_jumped;
    if (age > 0 && age < run->length && !awaits_jump &&
        (is_new || is_blocked || progress->has_jumped_off)) {
        run->length = (int32_t)age;
    }
}

/* A run may stop early on known ground, because coming to rest there would show nothing that the
 * runs from that place do not. */
static bool stops_on_known_ground(const RunProgress *progress) {
    const TreadMover *mover = &progress->state->walker.mover;
    return progress->is_on_known_ground && mover->ground.touching && mover->ground_grip >= 1 &&
           progress->state->jump_buffer_left == 0;
}

/* Plays the run's next tick, or in a preview several as one if it can. Returns how many. */
static int64_t advance(Worker *worker, RunProgress *progress) {
    SimState *state = progress->state;
    const int64_t start = state->tick;
    if (!progress->is_preview ||
        !try_long_tick(worker, state, progress->run, &progress->next_long_tick)) {
        worker_step(worker, state, progress->run, 1);
    }
    return state->tick - start;
}

static RunOutcome play(Worker *worker, SimState *state, Run *run, const HashMap *known,
                       bool is_preview) {
    const SearchSetup *setup = worker->setup;
    worker_wait(worker, state, run);
    worker->air_path.count = 0;
    RunProgress progress = {setup,
                            state,
                            run,
                            known,
                            {.takeoff = NEVER},
                            .key = cell_of(setup, state).key,
                            .is_preview = is_preview};
    RunEnding *ending = &progress.outcome.ending;
    WallReflex reflex = {0};
    run->walls.count = 0;
    const int64_t max_settle_ticks = ticks_in(setup, setup->max_settle_time);
    while (!worker->has_failed && *ending == ENDS_INCONCLUSIVE &&
           state->tick < run->start + run->length + max_settle_ticks) {
        const TreadVec3 last_feet = feet_of(state);
        const int64_t ticks = advance(worker, &progress);
        worker_record(worker, state, last_feet, ticks);
        if (has_fatal_ending(setup, state, ending)) {
            break;
        }
        update_progress(&progress, last_feet, (double)ticks / setup->hz);
        react_to_walls(&reflex, state, run);
        if (state->tick >= run->start + run->length && stops_on_known_ground(&progress)) {
            break;
        }
        if (state->tick > run->start + run->length && is_at_rest(state)) {
            *ending = ENDS_AT_REST;
        }
    }
    return progress.outcome;
}

RunOutcome worker_play(Worker *worker, SimState *state, Run *run, const HashMap *known) {
    return play(worker, state, run, known, false);
}

RunOutcome worker_preview(Worker *worker, SimState *state, Run *run, const HashMap *known) {
    return play(worker, state, run, known, true);
}
