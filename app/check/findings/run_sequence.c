#include "check/findings/run_sequence.h"
#include "check/util/distances.h"

#include <stdlib.h>

/* A shortcut must stop within ARRIVAL_TOLERANCE of where the hops stopped. Each later run must then
 * end within REPLAY_TOLERANCE of where it ended in the search. Both are in walker radii. */
#define ARRIVAL_TOLERANCE 0.025
#define REPLAY_TOLERANCE 0.5

/* The number of times that a shortcut's length and aim are corrected. */
#define CORRECTIONS 4

/* Scripts give the stick to four decimals. */
#define STICK_STEPS 1e4

/* After a shortcut fails, the next attempt spans this fraction of its hops. */
#define BACKOFF_FRACTION 0.7

/* One run of the search, and the place where the run ended. */
typedef struct Hop {
    Run run;
    const Place *place; /* The place where the run ended, or NULL if the run was a fall. */
} Hop;

typedef struct Shortener {
    const SearchSetup *setup;
    Worker *worker;
    const Finding *finding;
    Hop *hops;
    size_t count;
} Shortener;

double replay_tolerance(const SearchSetup *setup) {
    return REPLAY_TOLERANCE * setup->tuning.radius;
}

static void list_hops(Shortener *shortener, const ReachGraph *graph) {
    const Finding *finding = shortener->finding;
    const Place *places = graph->places.items;
    shortener->count = finding->fall != NULL;
    for (uint32_t i = finding->place; i != NO_INDEX; i = places[i].parent) {
        shortener->count++;
    }
    shortener->hops = checked_calloc(shortener->count, sizeof(Hop));
    Hop *hop = shortener->hops + shortener->count;
    if (finding->fall != NULL) {
        *--hop = (Hop){finding->fall->run, NULL};
    }
    for (uint32_t i = finding->place; i != NO_INDEX; i = places[i].parent) {
        *--hop = (Hop){places[i].run, &places[i]};
    }
}

/* Replays a hop from another state and start tick. The outputs change only if the hop ends as it
 * did in the search. */
static bool repeat_at(const Shortener *shortener, const Hop *hop, int64_t start, SimState *state,
                      TimedRun *timed_run) {
    const SearchSetup *setup = shortener->setup;
    SimState end = *state;
    Run run = hop->run;
    run.start = start;
    const RunEnding ending = worker_play(shortener->worker, &end, &run, NULL).ending;
    const Cell cell = cell_of(setup, &end);
    const bool is_last = hop == shortener->hops + shortener->count - 1;
    const bool is_same_ending =
        hop->place == NULL
            ? ending == ENDS_FALLEN &&
                  distance(end.last_support, shortener->finding->position) < replay_tolerance(setup)
            : ending == ENDS_AT_REST && (!is_last || cell.key == hop->place->cell.key) &&
                  distance(cell.feet, hop->place->cell.feet) < replay_tolerance(setup);
    if (is_same_ending) {
        *state = end;
        *timed_run = (TimedRun){run, end.tick};
    }
    return is_same_ending;
}

/* Returns whether the platforms near the walker have the same poses at two ticks. */
static bool is_in_phase(const SearchSetup *setup, const SimState *state, int64_t tick,
                        int64_t other) {
    for (size_t i = 0; i < setup->platforms.count; i++) {
        const Platform *platform = &setup->platforms.items[i];
        if (box_distance(&platform->swept_bounds, feet_of(state), setup->tuning.height) <
                setup->jump_range &&
            platform_displacement(
                platform, tread_level_pose(setup->level, platform->part, (double)tick / setup->hz),
                tread_level_pose(setup->level, platform->part, (double)other / setup->hz)) >
                ARRIVAL_TOLERANCE * setup->tuning.radius) {
            return false;
        }
    }
    return true;
}

/* Replays a hop as early as possible. It tries at once, then when the platforms are next in phase,
 * and then at the hop's original tick. */
static bool repeat(const Shortener *shortener, const Hop *hop, SimState *state,
                   TimedRun *timed_run) {
    const SearchSetup *setup = shortener->setup;
    const int64_t first = hop->run.start;
    if (repeat_at(shortener, hop, state->tick, state, timed_run)) {
        return true;
    }
    if (setup->platforms.count == 0 || first <= state->tick) {
        return false;
    }
    const int64_t span = hop->run.length + ticks_in(setup, setup->air_time);
    int64_t start = state->tick + 1;
    while (start < first && !(is_in_phase(setup, state, start, first) &&
                              is_in_phase(setup, state, start + span, first + span))) {
        start++;
    }
    return repeat_at(shortener, hop, start, state, timed_run) ||
           (start < first && repeat_at(shortener, hop, first, state, timed_run));
}

/* Returns whether the hops from `first` on still work. `timed_runs` receives them as played, and
 * has an element for each hop. */
static bool finishes_from(const Shortener *shortener, size_t first, SimState state,
                          TimedRun *timed_runs) {
    for (size_t i = first; i < shortener->count; i++) {
        if (!repeat(shortener, &shortener->hops[i], &state, &timed_runs[i])) {
            return false;
        }
    }
    return true;
}

/* Tries to reach a place in one straight run, no later than the hops did. The run uses less than
 * the full stick, because a whole number of ticks is too coarse to stop on a point. */
static bool run_straight(const Shortener *shortener, const Place *place, bool crouches,
                         SimState *state, TimedRun *timed_run) {
    const SearchSetup *setup = shortener->setup;
    const TreadWalkerTuning *tuning = &setup->tuning;
    const double speed =
        crouches ? tuning->crouch_speed : fmax(tuning->walk_speed, tuning->sprint_speed);
    const TreadVec3 target = place->cell.feet;
    TreadVec3 aim = target;
    for (int i = 0; i <= CORRECTIONS; i++) {
        const double ticks = horizontal_distance(feet_of(state), aim) / speed * setup->hz;
        if (!(ticks > 0 && ticks < (double)(place->state.tick - state->tick))) {
            return false;
        }
        SimState end = *state;
        Run run = straight_run(state->tick, yaw_toward(feet_of(state), aim), llround(ceil(ticks)));
        run.forward = round(ticks / ceil(ticks) * STICK_STEPS) / STICK_STEPS;
        run.sprints = !crouches && speed > tuning->walk_speed;
        run.crouch_at = crouches ? 0 : NEVER;
        const RunEnding ending = worker_play(shortener->worker, &end, &run, NULL).ending;
        const double miss = distance(feet_of(&end), target);
        if (ending != ENDS_AT_REST || miss > horizontal_distance(feet_of(state), target) / 2) {
            return false;
        }
        if (miss < ARRIVAL_TOLERANCE * setup->tuning.radius) {
            *state = end;
            *timed_run = (TimedRun){run, end.tick};
            return true;
        }
        aim = tread_add(aim, tread_sub(target, feet_of(&end)));
    }
    return false;
}

/* Replaces the hops up to `last` with one straight run, if the later hops still work after it. */
static bool try_shortcut(const Shortener *shortener, size_t last, SimState *state,
                         TimedRun *timed_runs) {
    const Place *place = shortener->hops[last].place;
    if (place == NULL || place->cell.is_on_platform) {
        return false;
    }
    for (int crouches = 0; crouches < 2; crouches++) {
        SimState end = *state;
        if (run_straight(shortener, place, crouches, &end, &timed_runs[last]) &&
            finishes_from(shortener, last + 1, end, timed_runs)) {
            *state = end;
            return true;
        }
    }
    return false;
}

/* Plays the longest shortcut that works, or else the hop `first`. The hops from `first` on must be
 * known to work from `state`. Returns the index of the last hop that was covered. */
static size_t advance(const Shortener *shortener, size_t first, SimState *state,
                      TimedRun *timed_runs) {
    for (size_t span = shortener->count - 1 - first; span > 0 && is_supported(state);
         span = (size_t)(BACKOFF_FRACTION * (double)span)) {
        if (try_shortcut(shortener, first + span, state, timed_runs)) {
            return first + span;
        }
    }
    repeat(shortener, &shortener->hops[first], state, &timed_runs[first]);
    return first;
}

void find_run_sequence(Finding *finding, const ReachGraph *graph, Worker *worker) {
    Shortener shortener = {.setup = graph->setup, .worker = worker, .finding = finding};
    list_hops(&shortener, graph);
    TimedRun *timed_runs = checked_calloc(shortener.count, sizeof *timed_runs);
    SimState state = shortener.setup->spawn;
    size_t next = 0;
    /* Hops keep their original timing until the remaining hops work without their waits. */
    for (; next < shortener.count && !finishes_from(&shortener, next, state, timed_runs); next++) {
        Run run = shortener.hops[next].run;
        worker_play(worker, &state, &run, NULL);
        LIST_ADD(finding->sequence, (TimedRun){run, state.tick});
    }
    for (; next < shortener.count; next++) {
        next = advance(&shortener, next, &state, timed_runs);
        LIST_ADD(finding->sequence, timed_runs[next]);
    }
    free(timed_runs);
    free(shortener.hops);
}
