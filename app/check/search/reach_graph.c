#include "check/search/reach_graph.h"

#include <math.h>
#include <stdlib.h>

ReachGraph graph_create(const SearchSetup *setup) {
    return (ReachGraph){.setup = setup,
                        .touched_goals = checked_calloc(setup->goals.count, sizeof(bool))};
}

void graph_release(ReachGraph *graph) {
    free(graph->places.items);
    free(graph->links.items);
    free(graph->falls.items);
    free(graph->place_at.slots);
    free(graph->fall_at.slots);
    free(graph->touched_goals);
    free(graph->can_return.items);
}

size_t graph_mark_sources(const ReachGraph *graph, uint32_t place, bool *marks) {
    LIST(uint32_t) marked = {0};
    if (marks[place]) {
        return 0;
    }
    marks[place] = true;
    LIST_ADD(marked, place);
    for (size_t next = 0; next < marked.count; next++) {
        for (uint32_t i = graph->places.items[marked.items[next]].last_link; i != NO_INDEX;
             i = graph->links.items[i].previous) {
            const uint32_t from = graph->links.items[i].from;
            if (!marks[from]) {
                marks[from] = true;
                LIST_ADD(marked, from);
            }
        }
    }
    free(marked.items);
    return marked.count;
}

static void mark_can_return(ReachGraph *graph, uint32_t place) {
    graph->no_return_count -= graph_mark_sources(graph, place, graph->can_return.items);
}

static void add_link(ReachGraph *graph, uint32_t from, uint32_t to) {
    Place *target = &graph->places.items[to];
    const bool is_repeat =
        target->last_link != NO_INDEX && graph->links.items[target->last_link].from == from;
    if (graph->can_return.items[to]) {
        mark_can_return(graph, from);
    } else if (!graph->can_return.items[from] && from != to && !is_repeat) {
        LIST_ADD(graph->links, (Link){from, target->last_link});
        target->last_link = (uint32_t)graph->links.count - 1;
    }
}

static void add_place(ReachGraph *graph, uint32_t from, const PlayedRun *played) {
    uint32_t place = hash_map_get(&graph->place_at, played->cell.key);
    if (place == NO_INDEX) {
        place = (uint32_t)graph->places.count;
        hash_map_set(&graph->place_at, played->cell.key, place);
        LIST_ADD(graph->places,
                 (Place){played->end, played->cell, from, played->run, .last_link = NO_INDEX});
        LIST_ADD(graph->can_return, from == NO_INDEX);
        graph->no_return_count += from != NO_INDEX;
    }
    if (from != NO_INDEX) {
        add_link(graph, from, place);
    }
}

bool is_simpler_fall(const Fall *a, const Fall *b) {
    if (a->edge.starts_at_edge != b->edge.starts_at_edge) {
        return a->edge.starts_at_edge;
    }
    if ((a->run.jump_at == NEVER) != (b->run.jump_at == NEVER)) {
        return a->run.jump_at == NEVER;
    }
    return a->run.start < b->run.start;
}

static uint64_t key_of_fall(const SearchSetup *setup, const Fall *fall) {
    const TreadVec3 point = fall->edge.point;
    return hash_combine(hash_combine(0, grid_square(&setup->grid, point).number),
                        (uint64_t)llround(point.y / setup->cell_height));
}

static void add_fall(ReachGraph *graph, const Fall *fall) {
    const uint64_t key = key_of_fall(graph->setup, fall);
    const uint32_t known = hash_map_get(&graph->fall_at, key);
    if (known == NO_INDEX) {
        hash_map_set(&graph->fall_at, key, (uint32_t)graph->falls.count);
        LIST_ADD(graph->falls, *fall);
    } else if (is_simpler_fall(fall, &graph->falls.items[known])) {
        graph->falls.items[known] = *fall;
    }
}

bool graph_would_store(const ReachGraph *graph, const PlayedRun *played) {
    const RunEnding ending = played->outcome.ending;
    if (ending == ENDS_FALLEN) {
        const Fall fall = {NO_INDEX, played->run, played->edge};
        const uint32_t known = hash_map_get(&graph->fall_at, key_of_fall(graph->setup, &fall));
        return known == NO_INDEX || is_simpler_fall(&fall, &graph->falls.items[known]);
    }
    return ending == ENDS_ON_NEW_GROUND ||
           (ending == ENDS_AT_REST && hash_map_get(&graph->place_at, played->cell.key) == NO_INDEX);
}

void graph_add_run(ReachGraph *graph, uint32_t from, const PlayedRun *played) {
    const RunOutcome *outcome = &played->outcome;
    graph->runs++;
    if (outcome->ending == ENDS_AT_REST) {
        add_place(graph, from, played);
    } else if (outcome->ending == ENDS_FALLEN) {
        add_fall(graph, &(Fall){from, played->run, played->edge});
    }
    if (from == NO_INDEX) {
        return;
    }
    graph->places.items[from].has_obstacles |= outcome->has_obstacles;
    graph->places.items[from].can_fall |= outcome->ending == ENDS_FALLEN;
    if (outcome->ending == ENDS_KILLED) {
        mark_can_return(graph, from);
    }
    for (uint32_t i = 0; i < outcome->passed_count && i < MAX_PASSED; i++) {
        add_link(graph, from, outcome->passed[i]);
    }
}

double graph_area(const ReachGraph *graph) {
    bool *is_counted = checked_calloc(graph->setup->grid.children.count, sizeof *is_counted);
    double area = 0;
    for (size_t i = 0; i < graph->places.count; i++) {
        const Square *square = &graph->places.items[i].cell.square;
        area += is_counted[square->number] ? 0 : square->size * square->size;
        is_counted[square->number] = true;
    }
    free(is_counted);
    return area;
}
