/* Finds traps. A trap is a group of places that lead to each other and nowhere else. The ledges on
 * the way down into a trap are part of the same finding. */
#include "check/findings/findings.h"
#include "check/search/search.h"

#include <stdlib.h>
#include <string.h>

static bool can_return_without_props(const Place *place, const ReachGraph *without_props) {
    const uint32_t same_place =
        without_props != NULL ? hash_map_get(&without_props->place_at, place->cell.key) : NO_INDEX;
    return same_place != NO_INDEX && without_props->can_return.items[same_place];
}

/* Marks the places that lead back to the spawn, or to ground that has not been tried enough. */
static void mark_possible_escapes(const ReachGraph *graph, const ReachGraph *without_props,
                                  bool *marks) {
    for (uint32_t i = 0; i < graph->places.count; i++) {
        const Place *place = &graph->places.items[i];
        if (graph->can_return.items[i] || place->batches < batches_to_give_up(graph) ||
            can_return_without_props(place, without_props)) {
            graph_mark_sources(graph, i, marks);
        }
    }
}

/* Returns whether a platform would crush a walker that waits at the place, or throw it off. */
static bool is_unsafe_to_wait(const Place *place, Worker *worker) {
    const double period =
        platform_period_near(worker->setup, &place->state, 2 * worker->setup->tuning.radius);
    SimState state = place->state;
    Run waiting = straight_run(state.tick + ticks_in(worker->setup, period), 0, 0);
    return period > 0 && worker_play(worker, &state, &waiting, NULL).ending != ENDS_AT_REST;
}

/* A walker that hangs over the void can only let go, and that fall is the finding. */
static bool hangs_over_void(const Place *place) {
    return place->state.walker.gait == TREAD_HANGING && place->can_fall;
}

static bool *copy_of(const bool *marks, size_t count) {
    return memcpy(checked_calloc(count, sizeof *marks), marks, count * sizeof *marks);
}

/* Marks the first place of each trap. In the forward pass, a place that leads to no earlier
 * candidate becomes a candidate. In the backward pass, a candidate that leads to no later candidate
 * cannot leave its own group, so it is a trap. */
static bool *mark_traps(const ReachGraph *graph, const bool *is_ruled_out) {
    const uint32_t count = (uint32_t)graph->places.count;
    bool *is_trap = checked_calloc(count, sizeof *is_trap);
    bool *forward = copy_of(is_ruled_out, count);
    bool *backward = copy_of(is_ruled_out, count);
    for (uint32_t i = 0; i < count; i++) {
        is_trap[i] = graph_mark_sources(graph, i, forward) > 0;
    }
    for (uint32_t i = count; i-- > 0;) {
        is_trap[i] = is_trap[i] && graph_mark_sources(graph, i, backward) > 0;
    }
    free(forward);
    free(backward);
    return is_trap;
}

static bool was_reached_through(const ReachGraph *graph, uint32_t place, const bool *marks,
                                const bool *is_ruled_out) {
    while (place != NO_INDEX && (!marks[place] || is_ruled_out[place])) {
        place = graph->places.items[place].parent;
    }
    return place != NO_INDEX;
}

/* A trap that the walker can fall from is on the outside of the level. A player who gets onto a
 * roof finds many such ledges. Only the first is kept, because the real mistake is the access to
 * the roof. */
static void unmark_further_ledges(const ReachGraph *graph, const bool *is_ruled_out,
                                  bool *is_trap) {
    const uint32_t count = (uint32_t)graph->places.count;
    bool *can_fall = copy_of(is_ruled_out, count);
    bool *leads_to_ledge = copy_of(is_ruled_out, count);
    for (uint32_t i = 0; i < count; i++) {
        if (graph->places.items[i].can_fall) {
            graph_mark_sources(graph, i, can_fall);
        }
    }
    for (uint32_t i = 0; i < count; i++) {
        if (is_trap[i] && can_fall[i]) {
            is_trap[i] = !was_reached_through(graph, i, leads_to_ledge, is_ruled_out);
            graph_mark_sources(graph, i, leads_to_ledge);
        }
    }
    free(can_fall);
    free(leads_to_ledge);
}

void find_traps(const ReachGraph *graph, const ReachGraph *without_props, Worker *worker,
                Findings *findings) {
    const Place *places = graph->places.items;
    bool *is_ruled_out = checked_calloc(graph->places.count, sizeof *is_ruled_out);
    mark_possible_escapes(graph, without_props, is_ruled_out);
    for (size_t i = 0; i < graph->places.count; i++) {
        is_ruled_out[i] =
            is_ruled_out[i] || hangs_over_void(&places[i]) || is_unsafe_to_wait(&places[i], worker);
    }
    bool *is_trap = mark_traps(graph, is_ruled_out);
    unmark_further_ledges(graph, is_ruled_out, is_trap);
    for (uint32_t i = 0; i < graph->places.count; i++) {
        if (is_trap[i]) {
            LIST_ADD(*findings, (Finding){FINDING_TRAP, places[i].cell.feet, .place = i});
        }
    }
    free(is_trap);
    free(is_ruled_out);
}

bool *mark_trapped(const ReachGraph *graph, const Findings *findings) {
    bool *marks = checked_calloc(graph->places.count, sizeof *marks);
    for (size_t i = 0; i < findings->count; i++) {
        if (findings->items[i].kind == FINDING_TRAP) {
            graph_mark_sources(graph, findings->items[i].place, marks);
        }
    }
    for (size_t i = 0; i < graph->places.count; i++) {
        marks[i] = marks[i] && !graph->can_return.items[i];
    }
    return marks;
}
