#include "check/simulation/worker.h"
#include "check/simulation/wall_reflex.h"
#include "check/util/distances.h"

#include <stdlib.h>

/* A run that touches a wall and is slower than this is blocked, in m/s. */
#define BLOCKED_SPEED 0.02

/* A run that keeps less than this fraction of its speed in one tick has met the ledge guard. */
#define GUARDED_SPEED_FRACTION 0.8

/* A walker that is slower than this is at rest, in m/s. */
#define RESTING_SPEED 1e-3

/* Ground whose normal has less Y than this, a slope of about 8 degrees, counts as an obstacle. */
#define HORIZONTAL_NORMAL_Y 0.99

/* The distance between the points of an air path, in multiples of the smallest square. */
#define AIR_PATH_SPACING 0.5

/* A goal this near the capsule is touched, in m. The capsule rests just above the ground, and would
 * otherwise miss a flat goal that lies on the ground. */
#define GOAL_MARGIN 0.005

bool worker_check(Worker *worker, TreadStatus status) {
    worker->has_failed = worker->has_failed || !succeeded(status, &worker->error);
    return !worker->has_failed;
}

static void remove_props(const Worker *worker) {
    size_t count = 0;
    const TreadPart *parts = tread_level_parts(worker->setup->level, &count);
    for (size_t i = 0; i < count; i++) {
        if (parts[i].role == TREAD_ROLE_RIGID) {
            tread_world_remove(worker->world, i + 1);
        }
    }
}

bool worker_open(Worker *worker, const SearchSetup *setup) {
    *worker =
        (Worker){.setup = setup, .touched_goals = checked_calloc(setup->goals.count, sizeof(bool))};
    worker->has_failed = !worker_check(worker, tread_world_create(NULL, &worker->world)) ||
                         !tread_level_populate(setup->level, worker->world, &worker->error) ||
                         !platform_cache_open(&worker->platform_cache, setup, &worker->error);
    if (worker->has_failed) {
        return false;
    }
    if (setup->removes_props) {
        remove_props(worker);
    }
    return worker_check(worker,
                        tread_query_create(tread_world_scene(worker->world), NULL, &worker->query));
}

void worker_close(Worker *worker) {
    tread_query_destroy(worker->query);
    tread_world_destroy(worker->world);
    platform_cache_close(&worker->platform_cache);
    free(worker->air_path.items);
    free(worker->touched_goals);
}

static void move_platform(Worker *worker, size_t platform, int64_t tick) {
    worker->has_failed =
        worker->has_failed || !platform_cache_apply(&worker->platform_cache, platform, tick,
                                                    worker->world, &worker->error);
}

void worker_set_time(Worker *worker, int64_t tick) {
    for (size_t i = 0; i < worker->setup->platforms.count; i++) {
        move_platform(worker, i, tick > 0 ? tick : 1);
    }
    tread_world_begin_tick(worker->world);
}

/* Moves only the platforms that are near enough to affect the walker in the next tick. */
static void move_platforms(Worker *worker, const SimState *state) {
    const SearchSetup *setup = worker->setup;
    const TreadWalkerTuning *tuning = &setup->tuning;
    const TreadMover *mover = &state->walker.mover;
    const double speed = tread_length(mover->velocity) + tread_length(mover->ride.drift) +
                         tuning->walk_speed + tuning->sprint_speed + tuning->jump_speed +
                         tuning->dash_distance / tuning->dash_time;
    const double reach = tuning->height + tuning->radius + tuning->mantle_reach +
                         tuning->hang_reach + speed / setup->hz;
    tread_world_begin_tick(worker->world);
    for (size_t i = 0; i < setup->platforms.count; i++) {
        if (box_distance(&setup->platforms.items[i].swept_bounds, mover->position, tuning->height) <
            reach) {
            move_platform(worker, i, state->tick + 1);
        }
    }
}

bool is_killed(const SearchSetup *setup, const TreadWalker *walker) {
    const TreadVolumes *volumes = &walker->mover.volumes;
    for (uint32_t i = 0; i < volumes->count; i++) {
        const TreadPart *part = tread_level_part_of(setup->level, volumes->visits[i].body);
        if (part != NULL && part->role == TREAD_ROLE_KILL) {
            return true;
        }
    }
    return false;
}

static bool touches(const SearchSetup *setup, const SimState *state, const Goal *goal) {
    const TreadVolumes *volumes = &state->walker.mover.volumes;
    for (uint32_t i = 0; i < volumes->count; i++) {
        if (tread_level_part_of(setup->level, volumes->visits[i].body) == goal->part) {
            return true; /* The visit counts even if the walker passed right through in one tick. */
        }
    }
    const double radius = setup->tuning.radius;
    const TreadVec3 base = point_at_time_zero(
        setup->level, goal->part, (double)state->tick / setup->hz, raised(feet_of(state), radius));
    return box_distance(&goal->box, base, state->walker.height - 2 * radius) <=
           radius + GOAL_MARGIN;
}

static void record_tick(Worker *worker, SimState *state) {
    const SearchSetup *setup = worker->setup;
    for (size_t i = 0; i < setup->goals.count; i++) {
        worker->touched_goals[i] =
            worker->touched_goals[i] || touches(setup, state, &setup->goals.items[i]);
    }
    if (is_supported(state) || state->walker.mover.ground.touching) {
        state->last_support = feet_of(state);
        worker->air_path.count = 0;
    } else if (worker->air_path.count == 0 ||
               horizontal_distance(worker->air_path.items[worker->air_path.count - 1],
                                   feet_of(state)) > AIR_PATH_SPACING * setup->grid.min_size) {
        LIST_ADD(worker->air_path, feet_of(state));
    }
}

static void track_jump_buffer(const SearchSetup *setup, SimState *state, bool is_pressed) {
    state->jump_buffer_left = is_pressed ? setup->tuning.jump_buffer_time
                                         : fmax(state->jump_buffer_left - 1 / setup->hz, 0);
    state->jump_buffer_left = state->walker.events & TREAD_EVENT_JUMP ? 0 : state->jump_buffer_left;
}

/* Applies only the inputs that have changed, as a script would. */
static void apply_inputs(SimState *state, const RunInputs *inputs) {
    for (TreadCueKind kind = 0; kind < RUN_INPUT_COUNT; kind++) {
        if (inputs->values[kind] != state->inputs.values[kind]) {
            tread_cue_to_walker(&(TreadCue){.kind = kind, .value = inputs->values[kind]},
                                &state->command);
        }
    }
    state->inputs = *inputs;
}

static void step(Worker *worker, SimState *state, const Run *run) {
    const SearchSetup *setup = worker->setup;
    const RunInputs inputs = run_inputs(run, state->tick);
    const uint8_t presses = state->command.jump.presses;
    apply_inputs(state, &inputs);
    if (setup->platforms.count > 0) {
        move_platforms(worker, state);
    }
    worker_check(worker, tread_walker_step(&state->walker, &setup->tuning, &state->command,
                                           worker->query, 1 / setup->hz));
    track_jump_buffer(setup, state, state->command.jump.presses != presses);
    state->tick++;
    worker->ticks++;
    record_tick(worker, state);
}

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
        step(worker, &next, run);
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
    const SimState *state;
    Run *run;
    const HashMap *known;
    RunOutcome outcome;
    uint64_t key; /* The key of the last cell in which the walker was supported. */
    double speed; /* The horizontal speed in the last tick that was supported, in m/s. */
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

static void update_progress(RunProgress *progress, TreadVec3 last_feet) {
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
    const double speed = horizontal_distance(last_feet, mover->position) * progress->setup->hz;
    if (progress->setup->tuning.ledge_guard > 0 && outcome->takeoff == NEVER && age < run->length &&
        !mover->obstacle.touching && speed < GUARDED_SPEED_FRACTION * progress->speed) {
        outcome->takeoff = age - 1;
    }
    progress->speed = speed;
    const bool is_new = progress->known != NULL && enters_new_place(progress);
    const bool is_blocked =
        mover->obstacle.touching &&
        distance(last_feet, mover->position) * progress->setup->hz < BLOCKED_SPEED;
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

RunOutcome worker_play(Worker *worker, SimState *state, Run *run, const HashMap *known) {
    const SearchSetup *setup = worker->setup;
    worker_wait(worker, state, run);
    worker->air_path.count = 0;
    RunProgress progress = {
        setup, state, run, known, {.takeoff = NEVER}, .key = cell_of(setup, state).key};
    WallReflex reflex = {0};
    run->walls.count = 0;
    const int64_t max_settle_ticks = ticks_in(setup, setup->max_settle_time);
    while (!worker->has_failed && state->tick < run->start + run->length + max_settle_ticks) {
        const TreadVec3 last_feet = feet_of(state);
        step(worker, state, run);
        if (has_fatal_ending(setup, state, &progress.outcome.ending)) {
            break;
        }
        update_progress(&progress, last_feet);
        react_to_walls(&reflex, state, run);
        if (state->tick >= run->start + run->length && stops_on_known_ground(&progress)) {
            break;
        }
        if (state->tick > run->start + run->length && is_at_rest(state)) {
            progress.outcome.ending = ENDS_AT_REST;
            break;
        }
    }
    return progress.outcome;
}
