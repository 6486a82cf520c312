/* Scouts that share a list of jobs, each on a thread. */
#ifndef TREAD_APP_CHECK_SIMULATION_WORKER_POOL_H
#define TREAD_APP_CHECK_SIMULATION_WORKER_POOL_H

#include "check/simulation/worker.h"

typedef struct Crew {
    Scout *scouts;
    size_t count;
} Crew;

/* Close it whether this succeeds or not. A failure is printed. */
bool crew_open(Crew *crew, const Site *site, size_t count);
void crew_close(Crew *crew);

typedef void Job(void *context, size_t index, Scout *scout);

/* Does each job once, in no fixed order. A scout's failure is printed. */
bool crew_work(const Crew *crew, Job *job, void *context, size_t job_count);

#endif
