/* Runs batches. The tasks run on this thread, in reverse order. */
#include "calls.h"

#define MAX_BATCH 64

static void run_backward(void *context, TreadTask *task, void *batch, uint32_t count) {
    (void)context;
    while (count > 0) {
        task(batch, --count);
    }
}

typedef struct Tally {
    uint32_t first_failure;
    unsigned calls[MAX_BATCH];
} Tally;

static TreadStatus count_call(void *context, uint32_t index, TreadQuery *query) {
    Tally *tally = context;
    EXPECT(query != NULL);
    tally->calls[index]++;
    return (TreadStatus){index < tally->first_failure ? TREAD_OK : TREAD_LIMIT, 0, "counted"};
}

static void run_batch(FuzzInput *fuzz, const TreadJobs *jobs) {
    const uint32_t count = choose(fuzz, MAX_BATCH + 1);
    Tally tally = {.first_failure = choose(fuzz, MAX_BATCH)};
    const TreadStatus status = tread_jobs_run(jobs, count, count_call, &tally);
    const bool has_run = jobs->query_count > 0;
    EXPECT(is_ok(status) == (has_run && tally.first_failure >= count));
    EXPECT(status.code != TREAD_LIMIT || status.item == tally.first_failure);
    for (uint32_t i = 0; i < MAX_BATCH; i++) {
        EXPECT(tally.calls[i] == (has_run && i < count));
    }
}

static void step_walkers(Game *game, const TreadJobs *jobs) {
    TreadWalker walkers[2] = {game->walker, game->walker};
    const TreadWalkerCommand commands[2] = {any_walker_command(&game->fuzz), game->command};
    const TreadStatus status = tread_walker_step_all(walkers, &game->walker_tuning, commands, 2,
                                                     jobs, any_dt(&game->fuzz));
    if (is_ok(status)) {
        EXPECT_STORABLE(walker, walkers[0]);
    } else {
        EXPECT(status.item < 2);
        EXPECT(tread_walker_hash(&walkers[status.item]) == tread_walker_hash(&game->walker));
    }
    game->walker = walkers[0];
}

void use_jobs(Game *game) {
    TreadQuery *const queries[] = {game->query, game->twin_query};
    TreadJobs jobs = {.run = choose(&game->fuzz, 2) ? run_backward : NULL, .queries = queries};
    jobs.query_count = choose(&game->fuzz, 3);
    if (choose(&game->fuzz, 2)) {
        run_batch(&game->fuzz, &jobs);
    } else {
        step_walkers(game, &jobs);
    }
}
