/* The same input gives the same bits: on any instruction set, on any thread, and when replayed. */
#include "support/fair.h"

#include <pthread.h>

#define TICKS 8000

typedef struct Run {
    const Arena *arena;
    TreadSimd simd;
    Wanderer wanderer;
    uint64_t hash;
} Run;

static uint64_t hash_walker(uint64_t hash, const TreadWalker *walker) {
    const TreadMover *mover = &walker->mover;
    const TreadVec3 vectors[] = {mover->position,
                                 mover->velocity,
                                 mover->ground.normal,
                                 mover->obstacle.normal,
                                 {walker->height, walker->motion.step_offset, walker->events}};
    for (size_t i = 0; i < sizeof vectors; i++) {
        hash = (hash ^ ((const unsigned char *)vectors)[i]) * 0x100000001B3U;
    }
    return hash;
}

/* With a query of its own, so nothing can carry over from another run. */
static void *play(void *context) {
    Run *run = context;
    TreadQuery *query = NULL;
    assert_ok(tread_query_create(tread_world_scene(run->arena->world), NULL, &query));
    run->simd = tread_query_limit_simd(query, run->simd);
    for (int i = 0; i < TICKS; i++) {
        wander(&run->wanderer, query);
        run->hash = hash_walker(run->hash, &run->wanderer.walker);
    }
    tread_query_destroy(query);
    return NULL;
}

static void check_instruction_sets(Arena *arena) {
    describe_case("%s", arena->name);
    Run plain = {arena, TREAD_SIMD_NONE, wanderer_in(arena, 1), 0};
    play(&plain);
    assert_int_equal(plain.simd, TREAD_SIMD_NONE);
    EACH(TreadSimd, simd, TREAD_SIMD_SSE2, TREAD_SIMD_AVX2) {
        Run run = {arena, *simd, wanderer_in(arena, 1), 0};
        play(&run);
        assert_int_equal(run.hash, plain.hash);
#if defined(__x86_64__)
        assert_int_equal(run.simd, __builtin_cpu_supports("avx2") ? *simd : TREAD_SIMD_SSE2);
#endif
    }
}

TEST(every_instruction_set_gives_the_same_bits_in_clutter) {
    Arena arena;
    arena_generate(&arena, 1);
    check_instruction_sets(&arena);
    arena_close(&arena);
}

TEST(every_instruction_set_gives_the_same_bits_on_real_levels) {
    on_real_levels(check_instruction_sets);
}

TEST(threads_that_share_a_world_each_get_the_bits_of_a_lone_run) {
    Arena arena;
    arena_generate(&arena, 2);
    Run runs[4];
    pthread_t threads[COUNT_OF(runs)];
    for (size_t i = 0; i < COUNT_OF(runs); i++) {
        runs[i] = (Run){&arena, TREAD_SIMD_AVX2, wanderer_in(&arena, i), 0};
        assert_int_equal(pthread_create(&threads[i], NULL, play, &runs[i]), 0);
    }
    for (size_t i = 0; i < COUNT_OF(runs); i++) {
        Run alone = {&arena, TREAD_SIMD_AVX2, wanderer_in(&arena, i), 0};
        play(&alone);
        assert_int_equal(pthread_join(threads[i], NULL), 0);
        assert_int_equal(runs[i].hash, alone.hash);
    }
    assert_int_not_equal(runs[0].hash, runs[1].hash);
    arena_close(&arena);
}

TEST(a_copied_state_replays_to_the_same_bits) {
    Arena arena;
    arena_generate(&arena, 3);
    Wanderer first = wanderer_in(&arena, 1);
    for (int round = 0; round < 100; round++) {
        Wanderer saved = first;
        for (int i = 0; i < 100; i++) {
            wander(i < 50 ? &first : &saved, arena.query);
        }
        assert_int_equal(hash_walker(0, &saved.walker), hash_walker(0, &first.walker));
    }
    arena_close(&arena);
}

static uint64_t hash_of_fair(Fair *fair, int ticks) {
    uint64_t hash = 0;
    for (int tick = 0; tick < ticks; tick++) {
        fair_tick(fair);
        for (size_t i = 0; i < fair->throng.count; i++) {
            hash = hash_walker(hash, &fair->throng.members[i].walker);
        }
    }
    return hash;
}

TEST(a_crowd_on_platforms_rolls_back_to_the_same_bits_on_any_instruction_set) {
    static Fair fair;
    static Fair saved;
    Arena arena;
    arena_generate(&arena, 4);
    fair_open(&fair, &arena, 1);
    for (int round = 0; round < 12; round++) {
        TreadBody bodies[FAIR_PROPS];
        for (size_t i = 0; i < FAIR_PROPS; i++) {
            assert_ok(tread_world_get(arena.world, fair.props[i].id, &bodies[i]));
        }
        saved = fair;
        const uint64_t first = hash_of_fair(&fair, 50);
        fair = saved;
        for (size_t i = 0; i < FAIR_PROPS; i++) {
            assert_ok(tread_world_set(arena.world, &bodies[i]));
        }
        throng_publish(&fair.throng);
        tread_query_limit_simd(arena.query, (TreadSimd)(round % 3));
        assert_int_equal(hash_of_fair(&fair, 50), first);
    }
    fair_close(&fair);
    arena_close(&arena);
}
