/* A batch is cut into chunks, which go to the tasks round-robin. That needs no atomics, and
 * balances a list whose costly bodies lie together. */
#include "base/status.h"
#include "collide/query.h"

#include <tread/jobs.h>

/* The number of bodies in a chunk: enough that two threads seldom write to one cache line. */
#define CHUNK_SIZE 16U

/* The number of tasks is limited because check_jobs compares every pair of queries. */
#define MAX_TASKS 1024U

typedef struct Batch {
    const TreadJobs *jobs;
    uint32_t count;
    TreadStep *step;
    void *context;
} Batch;

static void run_task(void *context, uint32_t task) {
    const Batch *batch = context;
    TreadQuery *query = batch->jobs->queries[task];
    TreadStatus first = success();
    const uint64_t chunk_spacing = (uint64_t)CHUNK_SIZE * batch->jobs->query_count;
    for (uint64_t chunk_start = (uint64_t)CHUNK_SIZE * task; chunk_start < batch->count;
         chunk_start += chunk_spacing) {
        for (uint64_t index = chunk_start; index < chunk_start + CHUNK_SIZE && index < batch->count;
             index++) {
            const TreadStatus status = batch->step(batch->context, (uint32_t)index, query);
            if (status.code != TREAD_OK && first.code == TREAD_OK) {
                first = (TreadStatus){status.code, (uint32_t)index, status.message};
            }
        }
    }
    query->task_status = first;
}

static TreadStatus check_jobs(const TreadJobs *jobs) {
    REQUIRE(jobs);
    REQUIRE(jobs->queries);
    if (jobs->query_count == 0 || jobs->query_count > MAX_TASKS) {
        return bad_value("the jobs' query_count must be from 1 to the limit of 1,024");
    }
    for (uint32_t i = 0; i < jobs->query_count; i++) {
        REQUIRE(jobs->queries[i]);
        for (uint32_t k = 0; k < i; k++) {
            if (jobs->queries[k] == jobs->queries[i]) {
                return bad_value("the jobs name one query twice; each task needs its own");
            }
        }
    }
    return success();
}

static TreadStatus first_failure(const TreadJobs *jobs, uint32_t tasks) {
    TreadStatus first = success();
    for (uint32_t task = 0; task < tasks; task++) {
        const TreadStatus status = jobs->queries[task]->task_status;
        if (status.code != TREAD_OK && (first.code == TREAD_OK || status.item < first.item)) {
            first = status;
        }
    }
    return first;
}

TreadStatus tread_jobs_run(const TreadJobs *jobs, uint32_t count, TreadStep *step, void *context) {
    TRY(check_jobs(jobs));
    REQUIRE(step);
    Batch batch = {jobs, count, step, context};
    const uint32_t chunks = count / CHUNK_SIZE + (count % CHUNK_SIZE != 0);
    const uint32_t tasks = chunks < jobs->query_count ? chunks : jobs->query_count;
    const bool is_parallel = jobs->run != NULL && tasks > 1;
    for (uint32_t task = 0; task < tasks; task++) {
        jobs->queries[task]->task_status =
            (TreadStatus){TREAD_BAD_VALUE, CHUNK_SIZE * task,
                          "the jobs' run returned without calling every task"};
        if (!is_parallel) {
            run_task(&batch, task);
        }
    }
    if (is_parallel) {
        jobs->run(jobs->context, run_task, &batch, tasks);
    }
    return first_failure(jobs, tasks);
}
