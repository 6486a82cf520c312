/* Multithreading: stepping many controllers on the game's own job system. Tread starts no
 * threads. */
#ifndef TREAD_JOBS_H
#define TREAD_JOBS_H

#include "query.h"

/* A function of Tread's that runs one task of a batch. TreadJobs.run must call it. */
typedef void TreadTask(void *batch, uint32_t task);

/* The game's parallel-for, and a query for each task. */
typedef struct TreadJobs {
    /* Calls `task(batch, i)` once for each i below `count`, on any threads and in any order, and
     * returns when all have finished. If `run` is NULL, the tasks run in turn on the caller's
     * thread. */
    void (*run)(void *context, TreadTask *task, void *batch, uint32_t count);
    void *context; /* User data, passed to `run`. */

    TreadQuery *const *queries; /* Distinct queries of one scene. The array is borrowed. */
    uint32_t query_count; /* Number of queries, 1 to 1,024, and so the most tasks in a batch. */
} TreadJobs;

/* The game's callback that steps controller `index` of a batch, using `query`. It must change
 * nothing that another controller's step reads. */
typedef TreadStatus TreadStep(void *context, uint32_t index, TreadQuery *query);

/* Calls `step` once for each index below `count`, in parallel. A step that fails does not stop the
 * others. The failure with the lowest index is returned, with that index as the status's `item`. */
TREAD_API TreadStatus tread_jobs_run(const TreadJobs *jobs, uint32_t count, TreadStep *step,
                                     void *context);

#endif
