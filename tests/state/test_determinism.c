/* The same input must give the same bits on any instruction set, on any thread, and when
 * replayed. */
#include "support/random/moving_arena.h"

#include <pthread.h>

#define TICKS 8000

typedef struct Run {
    const Arena *arena;
    TreadSimd simd;
    RandomWalker random_walker;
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

/* Each run has its own query, so that nothing can carry over from another run. */
static void *play(void *context) {
    Run *run = context;
    TreadQuery *query = NULL;
    assert_ok(tread_query_create(tread_world_scene(run->arena->world), NULL, &query));
    run->simd = tread_query_limit_simd(query, run->simd);
    for (int i = 0; i < TICKS; i++) {
        random_walker_step(&run->random_walker, query);
        run->hash = hash_walker(run->hash, &run->random_walker.walker);
    }
    tread_query_destroy(query);
    return NULL;
}

static void check_instruction_sets(Arena *arena) {
    describe_case("%s", arena->name);
    Run plain = {arena, TREAD_SIMD_NONE, random_walker_spawn(arena, 1), 0};
    play(&plain);
    assert_int_equal(plain.simd, TREAD_SIMD_NONE);
    EACH(TreadSimd, simd, TREAD_SIMD_SSE2, TREAD_SIMD_AVX2) {
        Run run = {arena, *simd, random_walker_spawn(arena, 1), 0};
        play(&run);
        assert_int_equal(run.hash, plain.hash);
#if defined(__x86_64__)
        assert_int_equal(run.simd, __builtin_cpu_supports("avx2") ? *simd : TREAD_SIMD_SSE2);
#endif
    }
}

TEST(every_instruction_set_gives_the_same_bits_on_generated_levels) {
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
        runs[i] = (Run){&arena, TREAD_SIMD_AVX2, random_walker_spawn(&arena, i), 0};
        assert_int_equal(pthread_create(&threads[i], NULL, play, &runs[i]), 0);
    }
    for (size_t i = 0; i < COUNT_OF(runs); i++) {
        Run alone = {&arena, TREAD_SIMD_AVX2, random_walker_spawn(&arena, i), 0};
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
    RandomWalker first = random_walker_spawn(&arena, 1);
    for (int round = 0; round < 100; round++) {
        RandomWalker saved = first;
        for (int i = 0; i < 100; i++) {
            random_walker_step(i < 50 ? &first : &saved, arena.query);
        }
        assert_int_equal(hash_walker(0, &saved.walker), hash_walker(0, &first.walker));
    }
    arena_close(&arena);
}

static uint64_t hash_of_moving_arena(MovingArena *moving, int ticks) {
    uint64_t hash = 0;
    for (int tick = 0; tick < ticks; tick++) {
        moving_arena_tick(moving);
        for (size_t i = 0; i < moving->crowd.count; i++) {
            hash = hash_walker(hash, &moving->crowd.members[i].walker);
        }
    }
    return hash;
}

TEST(a_crowd_on_platforms_rolls_back_to_the_same_bits_on_any_instruction_set) {
    static MovingArena moving;
    static MovingArena saved;
    Arena arena;
    arena_generate(&arena, 4);
    moving_arena_open(&moving, &arena, 1);
    for (int round = 0; round < 12; round++) {
        TreadBody bodies[MOVING_ARENA_BODIES];
        for (size_t i = 0; i < MOVING_ARENA_BODIES; i++) {
            assert_ok(tread_world_get(arena.world, moving.bodies[i].id, &bodies[i]));
        }
        saved = moving;
        const uint64_t first = hash_of_moving_arena(&moving, 50);
        moving = saved;
        for (size_t i = 0; i < MOVING_ARENA_BODIES; i++) {
            assert_ok(tread_world_set(arena.world, &bodies[i]));
        }
        crowd_publish(&moving.crowd);
        tread_query_limit_simd(arena.query, (TreadSimd)(round % 3));
        assert_int_equal(hash_of_moving_arena(&moving, 50), first);
    }
    moving_arena_close(&moving);
    arena_close(&arena);
}
