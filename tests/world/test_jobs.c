/* Batches, on threads that the test starts. */
#include "support/random/arena.h"

#include <pthread.h>
#include <string.h>

#define WALKERS 150
#define MOST_TASKS 7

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
    pthread_t threads[MOST_TASKS];
    Call calls[MOST_TASKS];
    (void)context;
    for (uint32_t i = count; i-- > 0;) {
        calls[i] = (Call){task, batch, i};
        assert_int_equal(pthread_create(&threads[i], NULL, make_call, &calls[i]), 0);
    }
    for (uint32_t i = 0; i < count; i++) {
        assert_int_equal(pthread_join(threads[i], NULL), 0);
    }
}

/* Walkers that collide, in clutter. */
typedef struct Herd {
    Arena arena;
    TreadWalkerTuning tuning;
    TreadWalker walkers[WALKERS];
    TreadWalkerCommand commands[WALKERS];
    TreadQuery *queries[MOST_TASKS];
} Herd;

static Herd herd;

static TreadJobs open_herd(uint32_t tasks) {
    memset(&herd, 0, sizeof herd);
    arena_generate(&herd.arena, 5);
    herd.tuning = tread_walker_default_tuning();
    for (uint32_t i = 0; i < WALKERS; i++) {
        TreadSpawn spawn = tread_spawn_at(herd.arena.spawn);
        spawn.id = 1000000 + i;
        assert_ok(tread_walker_spawn(&herd.walkers[i], &herd.tuning, spawn, herd.arena.query));
        herd.commands[i] = (TreadWalkerCommand){.forward = 1, .yaw = i};
    }
    for (uint32_t i = 0; i < MOST_TASKS; i++) {
        assert_ok(tread_query_create(tread_world_scene(herd.arena.world), NULL, &herd.queries[i]));
    }
    return (TreadJobs){run_on_threads, NULL, herd.queries, tasks};
}

static void close_herd(void) {
    for (uint32_t i = 0; i < MOST_TASKS; i++) {
        tread_query_destroy(herd.queries[i]);
    }
    arena_close(&herd.arena);
}

static TreadStatus step_herd(const TreadJobs *jobs) {
    return tread_walker_step_all(herd.walkers, &herd.tuning, herd.commands, WALKERS, jobs,
                                 1.0 / 60);
}

/* With no tasks, it steps each by itself. */
static uint64_t hash_after_a_second(uint32_t tasks, bool has_threads) {
    TreadJobs jobs = open_herd(tasks);
    jobs.run = has_threads ? jobs.run : NULL;
    uint64_t hash = 0;
    for (int tick = 0; tick < 60; tick++) {
        for (uint32_t i = 0; i < WALKERS && tasks == 0; i++) {
            assert_ok(tread_walker_step(&herd.walkers[i], &herd.tuning, &herd.commands[i],
                                        herd.arena.query, 1.0 / 60));
        }
        assert_that(tasks == 0 || step_herd(&jobs).code == TREAD_OK);
        for (uint32_t i = 0; i < WALKERS; i++) {
            const TreadCharacter character = tread_walker_character(&herd.walkers[i], &herd.tuning);
            assert_ok(tread_world_publish(herd.arena.world, &character));
            hash = 31 * hash + tread_walker_hash(&herd.walkers[i]);
        }
    }
    assert_that(herd.walkers[WALKERS - 1].motion.ground_distance > 0);
    close_herd();
    return hash;
}

TEST(any_number_of_threads_gives_the_bits_of_a_plain_loop) {
    const uint64_t plain = hash_after_a_second(0, false);
    assert_int_equal(hash_after_a_second(3, false), plain);
    EACH(uint32_t, tasks, 1, 2, MOST_TASKS) {
        assert_int_equal(hash_after_a_second(*tasks, true), plain);
    }
}

TEST(the_first_failure_is_returned_with_its_index_and_the_rest_still_step) {
    EACH(uint32_t, tasks, 1, 2, MOST_TASKS) {
        const TreadJobs jobs = open_herd(*tasks);
        herd.commands[21].yaw = herd.commands[35].forward = herd.commands[140].yaw = NAN;
        const uint64_t before = tread_walker_hash(herd.walkers);
        const TreadStatus status = step_herd(&jobs);
        assert_int_equal(status.item, 21);
        assert_contains(status.message, "yaw");
        for (uint32_t i = 0; i < WALKERS; i++) {
            const bool has_moved = tread_length(herd.walkers[i].mover.velocity) > 0;
            assert_int_equal(has_moved, i != 21 && i != 35 && i != 140);
        }
        assert_int_not_equal(tread_walker_hash(herd.walkers), before);
        close_herd();
    }
}

static TreadStatus count_call(void *context, uint32_t index, TreadQuery *query) {
    (void)query;
    ((int *)context)[index]++;
    return (TreadStatus){TREAD_OK, 0, ""};
}

TEST(every_index_is_stepped_once_whatever_the_count) {
    TreadJobs jobs = open_herd(1);
    for (uint32_t count = 0; count < 260; count++) {
        int calls[260] = {0};
        jobs.query_count = 1 + count % MOST_TASKS;
        assert_ok(tread_jobs_run(&jobs, count, count_call, calls));
        for (uint32_t i = 0; i < COUNT_OF(calls); i++) {
            assert_int_equal(calls[i], i < count);
        }
    }
    close_herd();
}

static void forget_the_last(void *context, TreadTask *task, void *batch, uint32_t count) {
    run_on_threads(context, task, batch, count - 1);
}

TEST(bad_jobs_are_refused) {
    TreadJobs jobs = open_herd(0);
    assert_contains(step_herd(&jobs).message, "query_count");
    assert_contains(step_herd(NULL).message, "jobs is NULL");
    assert_contains(
        step_herd(&(TreadJobs){NULL, NULL, (TreadQuery *[]){herd.queries[0], NULL}, 2}).message,
        "is NULL");
    assert_contains(
        step_herd(&(TreadJobs){NULL, NULL, (TreadQuery *[]){herd.queries[0], herd.queries[0]}, 2})
            .message,
        "twice");
    assert_contains(step_herd(&(TreadJobs){forget_the_last, NULL, herd.queries, 3}).message,
                    "every task");
    close_herd();
}
