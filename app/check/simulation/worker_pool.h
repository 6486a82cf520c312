/* A thread pool in which each thread has its own worker. */
#ifndef TREAD_APP_CHECK_SIMULATION_WORKER_POOL_H
#define TREAD_APP_CHECK_SIMULATION_WORKER_POOL_H

#include "check/simulation/worker.h"

typedef struct WorkerPool {
    Worker *workers;
    size_t count;
} WorkerPool;

/* A failure is printed. Call pool_close afterwards, whether this succeeds or not. */
bool pool_open(WorkerPool *pool, const SearchSetup *setup, size_t count);
void pool_close(WorkerPool *pool);

typedef void Job(void *context, size_t index, Worker *worker);

/* Calls `job` once for each index below `job_count`, in no fixed order. A worker's failure is
 * printed. */
bool pool_run(const WorkerPool *pool, Job *job, void *context, size_t job_count);

#endif
