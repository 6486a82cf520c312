/* Explores a level in rounds. All batches of a round read the same graph, and their results are
 * added in the order that the batches were chosen, so threads cannot change the result. */
#ifndef TREAD_APP_CHECK_SEARCH_SEARCH_H
#define TREAD_APP_CHECK_SEARCH_SEARCH_H

#include "check/search/reach_graph.h"
#include "check/simulation/worker_pool.h"

typedef struct SearchOptions {
    uint64_t seed;
    uint64_t budget; /* The number of runs after which the search stops. */
    uint64_t threads;
    bool finds_traps, finds_goals;
} SearchOptions;

/* Fills in the graph. A failure is printed. */
bool search(ReachGraph *graph, const WorkerPool *pool, const SearchOptions *search_options);

/* Returns how many batches must fail to lead back to the spawn before a place may count as a
 * trap. */
uint32_t batches_to_give_up(const ReachGraph *graph);

#endif
