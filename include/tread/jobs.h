/* Stepping many bodies on the game's own threads. Tread starts none. */
#ifndef TREAD_JOBS_H
#define TREAD_JOBS_H

#include "query.h"

typedef void TreadTask(void *batch, uint32_t task);

typedef struct TreadJobs {
    /* Calls `task(batch, i)` once for each i below `count`, on any threads and in any order, and
     * returns when all have. With NULL they run one after another, on the caller's thread. */
    void (*run)(void *context, TreadTask *task, void *batch, uint32_t count);
    void *context; /* passed to `run` */

    TreadQuery *const *queries; /* borrowed; different queries of one scene */
    uint32_t query_count;       /* 1 to 1,024. There is at most one task for each */
} TreadJobs;

/* Steps one body of a batch, with this query. It must change nothing that another's step reads. */
typedef TreadStatus TreadStep(void *context, uint32_t index, TreadQuery *query);

/* Calls `step` once for each index below `count`, shared among the tasks. A failure does not stop
 * the rest. The one with the lowest index is returned, with that index as its `item`. */
TREAD_API TreadStatus tread_jobs_run(const TreadJobs *jobs, uint32_t count, TreadStep *step,
                                     void *context);

#endif
