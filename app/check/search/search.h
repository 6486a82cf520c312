/* Exploring a level in rounds. A round's volleys all read the same survey, and are added to it in
 * the order that they were chosen, so threads cannot change the result. */
#ifndef TREAD_APP_CHECK_SEARCH_SEARCH_H
#define TREAD_APP_CHECK_SEARCH_SEARCH_H

#include "check/search/reach_graph.h"
#include "check/simulation/worker_pool.h"

typedef struct SearchOptions {
    uint64_t seed;
    uint64_t budget; /* runs */
    uint64_t threads;
    bool finds_traps, finds_goals;
} SearchOptions;

/* A failure is printed. */
bool search(ReachGraph *graph, const WorkerPool *pool, const SearchOptions *search_options);

/* How many volleys must fail to find a way home before a place counts as having none. */
uint32_t batches_to_give_up(const ReachGraph *graph);

#endif
