#include "check/simulation/worker_pool.h"
#include "cli/messages.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>

typedef struct JobQueue {
    Job *job;
    void *context;
    size_t count;
    atomic_size_t next;
} JobQueue;

typedef struct WorkerThread {
    JobQueue *jobs;
    Worker *worker;
    pthread_t handle;
    bool is_started;
} WorkerThread;

static bool is_ok(const WorkerPool *pool) {
    for (size_t i = 0; i < pool->count; i++) {
        const Worker *worker = &pool->workers[i];
        if (worker->has_failed) {
            return FAIL("the search cannot go on: %s", worker->error.message);
        }
    }
    return true;
}

bool pool_open(WorkerPool *pool, const SearchSetup *setup, size_t count) {
    *pool = (WorkerPool){checked_calloc(count, sizeof(Worker)), count};
    for (size_t i = 0; i < count && worker_open(&pool->workers[i], setup); i++) {
    }
    return is_ok(pool);
}

void pool_close(WorkerPool *pool) {
    for (size_t i = 0; i < pool->count; i++) {
        worker_close(&pool->workers[i]);
    }
    free(pool->workers);
}

static void *run_jobs(void *context) {
    const WorkerThread *thread = context;
    JobQueue *jobs = thread->jobs;
    for (size_t index; (index = atomic_fetch_add(&jobs->next, 1)) < jobs->count;) {
        jobs->job(jobs->context, index, thread->worker);
    }
    return NULL;
}

/* The first worker runs on the caller's thread, so the jobs get done even if no thread can
 * start. */
bool pool_run(const WorkerPool *pool, Job *job, void *context, size_t job_count) {
    JobQueue jobs = {job, context, job_count, 0};
    WorkerThread *threads = checked_calloc(pool->count, sizeof *threads);
    for (size_t i = 0; i < pool->count; i++) {
        threads[i] = (WorkerThread){.jobs = &jobs, .worker = &pool->workers[i]};
        threads[i].is_started =
            i > 0 && i < job_count &&
            pthread_create(&threads[i].handle, NULL, run_jobs, &threads[i]) == 0;
    }
    run_jobs(threads);
    for (size_t i = 0; i < pool->count; i++) {
        if (threads[i].is_started) {
            pthread_join(threads[i].handle, NULL);
        }
    }
    free(threads);
    return is_ok(pool);
}
