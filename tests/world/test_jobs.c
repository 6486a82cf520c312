/* Tests stepping in batches, on threads that the test starts. */
#include "support/random/arena.h"

#include <pthread.h>
#include <string.h>

#define WALKERS 150
#define MAX_TASKS 7

typedef struct Call {
    TreadTask *task;
    void *batch;
    uint32_t index;
} Call;

static void *make_call(void *context) {
    const Call *call = context;
    call->task(call->batch, call->index);
    return NULL;
}

static void run_on_threads(void *context, TreadTask *task, void *batch, uint32_t count) {
    pthread_t threads[MAX_TASKS];
    Call calls[MAX_TASKS];
    (void)context;
    for (uint32_t i = count; i-- > 0;) {
        calls[i] = (Call){task, batch, i};
        assert_int_equal(pthread_create(&threads[i], NULL, make_call, &calls[i]), 0);
    }
    for (uint32_t i = 0; i < count; i++) {
        assert_int_equal(pthread_join(threads[i], NULL), 0);
    }
}

/* Walkers that collide with each other, on a generated level. */
typedef struct WalkerBatch {
    Arena arena;
    TreadWalkerTuning tuning;
    TreadWalker walkers[WALKERS];
    TreadWalkerCommand commands[WALKERS];
    TreadQuery *queries[MAX_TASKS];
} WalkerBatch;

static WalkerBatch fixture;

static TreadJobs open_fixture(uint32_t tasks) {
    memset(&fixture, 0, sizeof fixture);
    arena_generate(&fixture.arena, 5);
    fixture.tuning = tread_walker_default_tuning();
    for (uint32_t i = 0; i < WALKERS; i++) {
        TreadSpawn spawn = tread_spawn_at(fixture.arena.spawn);
        spawn.id = 1000000 + i;
        assert_ok(
            tread_walker_spawn(&fixture.walkers[i], &fixture.tuning, spawn, fixture.arena.query));
        fixture.commands[i] = (TreadWalkerCommand){.forward = 1, .yaw = i};
    }
    for (uint32_t i = 0; i < MAX_TASKS; i++) {
        assert_ok(
            tread_query_create(tread_world_scene(fixture.arena.world), NULL, &fixture.queries[i]));
    }
    return (TreadJobs){run_on_threads, NULL, fixture.queries, tasks};
}

static void close_fixture(void) {
    for (uint32_t i = 0; i < MAX_TASKS; i++) {
        tread_query_destroy(fixture.queries[i]);
    }
    arena_close(&fixture.arena);
}

static TreadStatus step_walkers(const TreadJobs *jobs) {
    return tread_walker_step_all(fixture.walkers, &fixture.tuning, fixture.commands, WALKERS, jobs,
                                 1.0 / 60);
}

/* With 0 tasks, each walker is stepped in a plain loop instead of a batch. */
static uint64_t hash_after_a_second(uint32_t tasks, bool has_threads) {
    TreadJobs jobs = open_fixture(tasks);
    jobs.run = has_threads ? jobs.run : NULL;
    uint64_t hash = 0;
    for (int tick = 0; tick < 60; tick++) {
        for (uint32_t i = 0; i < WALKERS && tasks == 0; i++) {
            assert_ok(tread_walker_step(&fixture.walkers[i], &fixture.tuning, &fixture.commands[i],
                                        fixture.arena.query, 1.0 / 60));
        }
        assert_that(tasks == 0 || step_walkers(&jobs).code == TREAD_OK);
        for (uint32_t i = 0; i < WALKERS; i++) {
            const TreadCharacter character =
                tread_walker_character(&fixture.walkers[i], &fixture.tuning);
            assert_ok(tread_world_publish(fixture.arena.world, &character));
            hash = 31 * hash + tread_walker_hash(&fixture.walkers[i]);
        }
    }
    assert_that(fixture.walkers[WALKERS - 1].motion.ground_distance > 0);
    close_fixture();
    return hash;
}

TEST(any_number_of_threads_gives_the_bits_of_a_plain_loop) {
    const uint64_t plain = hash_after_a_second(0, false);
    assert_int_equal(hash_after_a_second(3, false), plain);
    EACH(uint32_t, tasks, 1, 2, MAX_TASKS) {
        assert_int_equal(hash_after_a_second(*tasks, true), plain);
    }
}

TEST(the_first_failure_is_returned_with_its_index_and_the_others_still_step) {
    EACH(uint32_t, tasks, 1, 2, MAX_TASKS) {
        const TreadJobs jobs = open_fixture(*tasks);
        fixture.commands[21].yaw = fixture.commands[35].forward = fixture.commands[140].yaw = NAN;
        const uint64_t before = tread_walker_hash(fixture.walkers);
        const TreadStatus status = step_walkers(&jobs);
        assert_int_equal(status.item, 21);
        assert_contains(status.message, "yaw");
        for (uint32_t i = 0; i < WALKERS; i++) {
            const bool has_moved = tread_length(fixture.walkers[i].mover.velocity) > 0;
            assert_int_equal(has_moved, i != 21 && i != 35 && i != 140);
        }
        assert_int_not_equal(tread_walker_hash(fixture.walkers), before);
        close_fixture();
    }
}

static TreadStatus count_call(void *context, uint32_t index, TreadQuery *query) {
    (void)query;
    ((int *)context)[index]++;
    return (TreadStatus){TREAD_OK, 0, ""};
}

TEST(every_index_is_stepped_once_whatever_the_count) {
    TreadJobs jobs = open_fixture(1);
    for (uint32_t count = 0; count < 260; count++) {
        int calls[260] = {0};
        jobs.query_count = 1 + count % MAX_TASKS;
        assert_ok(tread_jobs_run(&jobs, count, count_call, calls));
        for (uint32_t i = 0; i < COUNT_OF(calls); i++) {
            assert_int_equal(calls[i], i < count);
        }
    }
    close_fixture();
}

static void forget_the_last(void *context, TreadTask *task, void *batch, uint32_t count) {
    run_on_threads(context, task, batch, count - 1);
}

TEST(bad_jobs_are_refused) {
    TreadJobs jobs = open_fixture(0);
    assert_contains(step_walkers(&jobs).message, "query_count");
    assert_contains(step_walkers(NULL).message, "jobs is NULL");
    assert_contains(
        step_walkers(&(TreadJobs){NULL, NULL, (TreadQuery *[]){fixture.queries[0], NULL}, 2})
            .message,
        "is NULL");
    assert_contains(
        step_walkers(
            &(TreadJobs){NULL, NULL, (TreadQuery *[]){fixture.queries[0], fixture.queries[0]}, 2})
            .message,
        "twice");
    assert_contains(step_walkers(&(TreadJobs){forget_the_last, NULL, fixture.queries, 3}).message,
                    "every task");
    close_fixture();
}
