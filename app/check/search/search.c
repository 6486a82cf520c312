#include "check/search/search.h"
#include "check/search/progress.h"
#include "check/search/run_batch.h"
#include "cli/messages.h"

#include <math.h>
#include <stdlib.h>

#define BATCHES_IN_ROUND 256

/* The number of batches that a place gets. A place has priority if a platform or an untouched goal
 * is within jumping range. A place with obstacles or priority gets OBSTACLE_BATCHES, and a place
 * with both gets PRIORITY_BATCHES. A place that fits none of these gets one or two. */
#define OPEN_GROUND_BATCHES 2U
#define OBSTACLE_BATCHES 5U
#define PRIORITY_BATCHES 12U
#define PLATFORM_BATCHES 24U

/* The places that are not known to lead back share this many batches, within the limits below. */
#define ESCAPE_BATCHES 20000.0
#define MIN_ESCAPE_BATCHES 12U
#define MAX_ESCAPE_BATCHES 64U

/* The fraction of the budget that is spent on new ground. The remainder is for escaping from
 * traps. */
#define EXPLORING_FRACTION 0.85

/* The cursor advances by this odd number, so it visits every index of a span that is a power of
 * two. A budget that ends within a pass has still been spread over the whole level. */
#define CURSOR_INCREMENT 0x9E3779B1U

typedef struct Search {
    ReachGraph *graph;
    const SearchOptions *search_options;
    RunBatch *batches;
    size_t count;          /* The number of batches in this round. */
    size_t first_new;      /* The index of the first place that has not been considered yet. */
    size_t cursor;         /* The last place that was considered for a further batch. */
    double shown_fraction; /* The fraction that the progress bar shows, which never decreases. */
} Search;

uint32_t batches_to_give_up(const ReachGraph *graph) {
    const double per_place = ESCAPE_BATCHES / (double)(graph->no_return_count + 1);
    return (uint32_t)fmin(fmax(per_place, MIN_ESCAPE_BATCHES), MAX_ESCAPE_BATCHES);
}

static uint32_t batches_to_explore(const Search *search, const Place *place) {
    const SearchSetup *setup = search->graph->setup;
    if (place->cell.is_on_platform) {
        return PLATFORM_BATCHES;
    }

    const bool has_priority =
        platform_period_near(setup, &place->state, setup->jump_range / 2) > 0 ||
        (search->search_options->finds_goals &&
         goal_in_range(search->graph, &place->state) != NULL);
    if (is_on_open_ground(setup, place) && !has_priority) {
        return OPEN_GROUND_BATCHES;
    }
    if (place->has_obstacles) {
        return has_priority ? PRIORITY_BATCHES : OBSTACLE_BATCHES;
    }
    return has_priority ? OBSTACLE_BATCHES : 1 + (uint32_t)(place->cell.key % 2);
}

static bool may_explore(const Search *search) {
    const double fraction = search->search_options->finds_traps ? EXPLORING_FRACTION : 1;
    return (double)search->graph->runs < fraction * (double)search->search_options->budget;
}

/* A new place is not suspected until it has had a batch, unless its parent cannot return either. */
static bool may_be_trap(const ReachGraph *graph, size_t index) {
    const Place *place = &graph->places.items[index];
    return !graph->can_return.items[index] &&
           (place->batches > 0 || !graph->can_return.items[place->parent]);
}

static bool needs_batch(const Search *search, size_t index) {
    const ReachGraph *graph = search->graph;
    const Place *place = &graph->places.items[index];
    return (search->search_options->finds_traps && may_be_trap(graph, index) &&
            place->batches < batches_to_give_up(graph)) ||
           (may_explore(search) && place->batches < batches_to_explore(search, place));
}

static void add_batch(Search *search, size_t place) {
    search->batches[search->count].place = (uint32_t)place;
    search->batches[search->count++].count = 0;
}

/* Chooses the places for the next round. New places come first, and old places get further batches
 * only when no new place is waiting. */
static void choose_round(Search *search) {
    const ReachGraph *graph = search->graph;
    const size_t tried = search->first_new;
    const double affordable =
        ceil((double)(search->search_options->budget - graph->runs) / BATCH_HEADINGS);
    const size_t max_batches = (size_t)fmin(affordable, BATCHES_IN_ROUND);
    search->count = 0;
    for (; search->count < max_batches && search->first_new < graph->places.count;
         search->first_new++) {
        if (needs_batch(search, search->first_new)) {
            add_batch(search, search->first_new);
        }
    }
    if (search->count > 0) {
        return;
    }
    size_t span = 1;
    while (span < tried) {
        span *= 2;
    }
    for (size_t seen = 0; seen < span && search->count < max_batches; seen++) {
        search->cursor = (search->cursor + CURSOR_INCREMENT) % span;
        if (search->cursor < tried && needs_batch(search, search->cursor)) {
            add_batch(search, search->cursor);
        }
    }
}

static void play_batch(void *context, size_t index, Worker *worker) {
    const Search *search = context;
    if (!is_interrupted()) {
        batch_play(&search->batches[index], worker, search->graph, search->search_options->seed);
    }
}

static void collect_from_workers(ReachGraph *graph, const WorkerPool *pool) {
    for (Worker *worker = pool->workers; worker < pool->workers + pool->count; worker++) {
        graph->ticks += worker->ticks;
        worker->ticks = 0;
        for (size_t i = 0; i < graph->setup->goals.count; i++) {
            graph->touched_goals[i] |= worker->touched_goals[i];
        }
    }
}

static void merge_round(const Search *search) {
    for (const RunBatch *batch = search->batches; batch < search->batches + search->count;
         batch++) {
        search->graph->places.items[batch->place].batches += batch->count > 0;
        for (size_t i = 0; i < batch->count; i++) {
            graph_add_run(search->graph, batch->place, &batch->runs[i]);
        }
    }
}

/* The work that remains is estimated from the number of places found so far. */
static void show_progress(Search *search) {
    const ReachGraph *graph = search->graph;
    const double runs = (double)graph->runs;
    const double expected_runs = (double)graph->places.count * OBSTACLE_BATCHES * BATCH_HEADINGS;
    const double fraction =
        fmax(runs / (double)search->search_options->budget, runs / (expected_runs + runs / 4));
    search->shown_fraction = fmin(fmax(search->shown_fraction, fraction), 0.99);
    progress_show(search->shown_fraction, graph->places.count);
}

/* Lets the walker come to rest from its spawn, which creates the first place. In the search without
 * props this may fail harmlessly, because the spawn may be on a prop. */
static bool settle_at_spawn(ReachGraph *graph, const WorkerPool *pool) {
    const SimState *spawn = &graph->setup->spawn;
    PlayedRun played;
    play_run(&played, pool->workers, graph, spawn, straight_run(spawn->tick, 0, 0));
    graph_add_run(graph, NO_INDEX, &played);
    collect_from_workers(graph, pool);
    const RunEnding ending = played.outcome.ending;
    return ending == ENDS_AT_REST || ending == ENDS_FALLEN || graph->setup->removes_props ||
           FAIL("from the spawn at %g,%g,%g the walker %s; give another --spawn",
                spawn->last_support.x, spawn->last_support.y, spawn->last_support.z,
                ending == ENDS_KILLED ? "goes straight into a -kill volume"
                                      : "is crushed, or never comes to rest");
}

static StopReason stop_reason(const Search *search) {
    if (is_interrupted()) {
        return STOP_INTERRUPTED;
    }
    const ReachGraph *graph = search->graph;
    bool is_finished = graph->runs < search->search_options->budget;
    for (size_t i = 0; i < graph->places.count && is_finished; i++) {
        const Place *place = &graph->places.items[i];
        is_finished = place->batches >= batches_to_explore(search, place);
    }
    return is_finished ? STOP_FINISHED : STOP_BUDGET;
}

bool search(ReachGraph *graph, const WorkerPool *pool, const SearchOptions *search_options) {
    Search search = {
        graph, search_options, checked_calloc(BATCHES_IN_ROUND, sizeof(RunBatch)), 0, 0, 0, 0};
    bool is_ok = settle_at_spawn(graph, pool);
    while (is_ok && graph->runs < search_options->budget && !is_interrupted()) {
        choose_round(&search);
        if (search.count == 0) {
            break;
        }
        is_ok = pool_run(pool, play_batch, &search, search.count);
        merge_round(&search);
        collect_from_workers(graph, pool);
        show_progress(&search);
    }
    progress_clear();
    graph->stop = stop_reason(&search);
    free(search.batches);
    return is_ok;
}
