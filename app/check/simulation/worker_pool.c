#include "check/simulation/worker_pool.h"
#include "cli/messages.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>

typedef struct Jobs {
    Job *job;
    void *context;
    size_t count;
    atomic_size_t next;
} Jobs;

typedef struct Worker {
    Jobs *jobs;
    Scout *scout;
    pthread_t thread;
    bool has_thread;
} Worker;

static bool is_sound(const Crew *crew) {
    for (size_t i = 0; i < crew->count; i++) {
        const Scout *scout = &crew->scouts[i];
        if (scout->has_failed) {
            return COMPLAIN("the search cannot go on: %s", scout->error.message);
        }
    }
    return true;
}

bool crew_open(Crew *crew, const Site *site, size_t count) {
    *crew = (Crew){zeroed(count, sizeof(Scout)), count};
    for (size_t i = 0; i < count && scout_open(&crew->scouts[i], site); i++) {
    }
    return is_sound(crew);
}

void crew_close(Crew *crew) {
    for (size_t i = 0; i < crew->count; i++) {
        scout_close(&crew->scouts[i]);
    }
    free(crew->scouts);
}

static void *take_jobs(void *context) {
    const Worker *worker = context;
    Jobs *jobs = worker->jobs;
    for (size_t index; (index = atomic_fetch_add(&jobs->next, 1)) < jobs->count;) {
        jobs->job(jobs->context, index, worker->scout);
    }
    return NULL;
}

/* The first scout works on the caller's thread, so the jobs get done even if no other starts. */
bool crew_work(const Crew *crew, Job *job, void *context, size_t job_count) {
    Jobs jobs = {job, context, job_count, 0};
    Worker *workers = zeroed(crew->count, sizeof *workers);
    for (size_t i = 0; i < crew->count; i++) {
        workers[i] = (Worker){.jobs = &jobs, .scout = &crew->scouts[i]};
        workers[i].has_thread =
            i > 0 && i < job_count &&
            pthread_create(&workers[i].thread, NULL, take_jobs, &workers[i]) == 0;
    }
    take_jobs(workers);
    for (size_t i = 0; i < crew->count; i++) {
        if (workers[i].has_thread) {
            pthread_join(workers[i].thread, NULL);
        }
    }
    free(workers);
    return is_sound(crew);
}
