/* Scouts that share a list of jobs, each on a thread. */
#ifndef TREAD_APP_CHECK_SIMULATION_WORKER_POOL_H
#define TREAD_APP_CHECK_SIMULATION_WORKER_POOL_H

#include "check/simulation/worker.h"

typedef struct WorkerPool {
    Worker *workers;
    size_t count;
} WorkerPool;

/* Close it whether this succeeds or not. A failure is printed. */
bool pool_open(WorkerPool *pool, const SearchSetup *setup, size_t count);
void pool_close(WorkerPool *pool);

typedef void Job(void *context, size_t index, Worker *worker);

/* Does each job once, in no fixed order. A scout's failure is printed. */
bool pool_run(const WorkerPool *pool, Job *job, void *context, size_t job_count);

#endif
