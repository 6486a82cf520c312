/* A batch is dealt out to the tasks in hands, like cards. That needs no atomics, and evens out a
 * list whose costly bodies lie together. */
#include "base/status.h"
#include "collide/query.h"

#include <tread/jobs.h>

/* Bodies in a hand. Enough that two threads seldom write to one cache line. */
#define HAND 16U

/* Every pair of queries is compared, so their number is bounded. */
#define MAX_TASKS 1024U

typedef struct Deal {
    const TreadJobs *jobs;
    uint32_t count;
    TreadStep *step;
    void *context;
} Deal;

static void play_hands(void *batch, uint32_t task) {
    const Deal *deal = batch;
    TreadQuery *query = deal->jobs->queries[task];
    TreadStatus first = success();
    const uint64_t round = (uint64_t)HAND * deal->jobs->query_count;
    for (uint64_t hand = (uint64_t)HAND * task; hand < deal->count; hand += round) {
        for (uint64_t index = hand; index < hand + HAND && index < deal->count; index++) {
            const TreadStatus status = deal->step(deal->context, (uint32_t)index, query);
            if (status.code != TREAD_OK && first.code == TREAD_OK) {
                first = (TreadStatus){status.code, (uint32_t)index, status.message};
            }
        }
    }
    query->share_status = first;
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
        const TreadStatus status = jobs->queries[task]->share_status;
        if (status.code != TREAD_OK && (first.code == TREAD_OK || status.item < first.item)) {
            first = status;
        }
    }
    return first;
}

TreadStatus tread_jobs_run(const TreadJobs *jobs, uint32_t count, TreadStep *step, void *context) {
    TRY(check_jobs(jobs));
    REQUIRE(step);
    Deal deal = {jobs, count, step, context};
    const uint32_t hands = count / HAND + (count % HAND != 0);
    const uint32_t tasks = hands < jobs->query_count ? hands : jobs->query_count;
    const bool is_shared = jobs->run != NULL && tasks > 1;
    for (uint32_t task = 0; task < tasks; task++) {
        jobs->queries[task]->share_status = (TreadStatus){
            TREAD_BAD_VALUE, HAND * task, "the jobs' run returned without calling every task"};
        if (!is_shared) {
            play_hands(&deal, task);
        }
    }
    if (is_shared) {
        jobs->run(jobs->context, play_hands, &deal, tasks);
    }
    return first_failure(jobs, tasks);
}
