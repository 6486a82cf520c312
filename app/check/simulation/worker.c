#include "check/simulation/worker.h"
#include "check/util/distances.h"

#include <stdlib.h>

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
    const double reach = reach_in(setup, state, 1);
    tread_world_begin_tick(worker->world);
    for (size_t i = 0; i < setup->platforms.count; i++) {
        if (box_distance(&setup->platforms.items[i].swept_bounds, feet_of(state),
                         setup->tuning.height) < reach) {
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

static void extend_air_path(Worker *worker, TreadVec3 feet) {
    const size_t count = worker->air_path.count;
    if (count == 0 || horizontal_distance(worker->air_path.items[count - 1], feet) >
                          AIR_PATH_SPACING * worker->setup->grid.min_size) {
        LIST_ADD(worker->air_path, feet);
    }
}

void worker_record(Worker *worker, SimState *state, TreadVec3 last_feet, int64_t ticks) {
    const SearchSetup *setup = worker->setup;
    worker->ticks += (uint64_t)ticks;
    for (size_t i = 0; i < setup->goals.count; i++) {
        worker->touched_goals[i] =
            worker->touched_goals[i] || touches(setup, state, &setup->goals.items[i]);
    }
    if (is_supported(state) || state->walker.mover.ground.touching) {
        state->last_support = feet_of(state);
        worker->air_path.count = 0;
        return;
    }
    const TreadVec3 moved = tread_sub(feet_of(state), last_feet);
    for (int64_t left = ticks - 1; left >= 0; left--) {
        extend_air_path(
            worker, tread_sub(feet_of(state), tread_scale(moved, (double)left / (double)ticks)));
    }
}

static void track_jump_buffer(const SearchSetup *setup, SimState *state, bool is_pressed,
                              double dt) {
    state->jump_buffer_left =
        is_pressed ? setup->tuning.jump_buffer_time : fmax(state->jump_buffer_left - dt, 0);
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

void worker_step(Worker *worker, SimState *state, const Run *run, int64_t ticks) {
    const SearchSetup *setup = worker->setup;
    const double dt = (double)ticks / setup->hz;
    const RunInputs inputs = run_inputs(run, state->tick);
    const uint8_t presses = state->command.jump.presses;
    apply_inputs(state, &inputs);
    if (setup->platforms.count > 0) {
        move_platforms(worker, state);
    }
    worker_check(worker, tread_walker_step(&state->walker, &setup->tuning, &state->command,
                                           worker->query, dt));
    track_jump_buffer(setup, state, state->command.jump.presses != presses, dt);
    state->tick += ticks;
}
