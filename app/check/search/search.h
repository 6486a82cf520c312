/* Exploring a level in rounds. A round's volleys all read the same survey, and are added to it in
 * the order that they were chosen, so threads cannot change the result. */
#ifndef TREAD_APP_CHECK_SEARCH_SEARCH_H
#define TREAD_APP_CHECK_SEARCH_SEARCH_H

#include "check/search/reach_graph.h"
#include "check/simulation/worker_pool.h"

typedef struct Effort {
    uint64_t seed;
    uint64_t budget; /* runs */
    uint64_t threads;
    bool seeks_traps, seeks_goals;
} Effort;

/* A failure is printed. */
bool search(Survey *survey, const Crew *crew, const Effort *effort);

/* How many volleys must fail to find a way home before a place counts as having none. */
uint32_t volleys_to_give_up(const Survey *survey);

#endif
