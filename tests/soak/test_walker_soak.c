/* Steps a walker with random input on real and generated levels, while the checker tests every
 * tick. TREAD_SOAK_TICKS sets the ticks for each level, and TREAD_SEED chooses the input and the
 * generated levels. */
#include "support/random/arena.h"

#include <stdio.h>

#define MAX_OVERLAP 1e-3
#define GENERATED_LEVELS 4

/* A walker that moves less than this many metres horizontally in IDLE_TICKS is tested for being
 * stuck. */
#define MOVING_DISTANCE 0.25
#define IDLE_TICKS 150

/* A checkpoint is a state in which the walker has stood, kept to restart from after a fall. */
#define MAX_CHECKPOINTS 256

typedef struct Soak {
    Arena *arena;
    RandomWalker random_walker;
    TreadWalker checkpoints[MAX_CHECKPOINTS];
    size_t checkpoint_count;
    TreadVec3 anchor;
    int idle_ticks;
    long ticks, air_ticks; /* Ticks in the air are added to `ticks` only on landing. */
    long idle_spells, shafts;
    double distance, air_distance, deepest;
} Soak;

static void describe_walker(const char *what, const Soak *soak, const TreadWalker *walker) {
    const TreadVec3 p = walker->mover.position;
    describe_case("%s, tick %ld: %s %.9f,%.9f,%.9f, height %g, yaw %.9f, %g m/s, %g Hz",
                  soak->arena->name, soak->ticks, what, p.x, p.y, p.z, walker->height,
                  soak->random_walker.command.yaw / TREAD_DEGREES,
                  soak->random_walker.tuning.walk_speed, 1 / soak->random_walker.dt);
}

static TreadVec3 above(TreadVec3 feet, double height) {
    return xyz(feet.x, feet.y + height, feet.z);
}

static void check_tick(Soak *soak, const TreadWalker *before) {
    const RandomWalker *random_walker = &soak->random_walker;
    const TreadWalker *walker = &random_walker->walker;
    const double radius = random_walker->tuning.radius;
    const double overlap =
        checker_overlap(&soak->arena->checker, walker->mover.position, radius, walker->height);
    const double speed =
        fmax(tread_length(before->mover.velocity), random_walker->tuning.walk_speed);
    const bool is_crossed =
        checker_is_crossed(&soak->arena->checker, above(before->mover.position, radius),
                           above(walker->mover.position, radius), radius,
                           1.5 * speed * random_walker->dt + random_walker->tuning.step_height);
    if (!(overlap <= MAX_OVERLAP) || is_crossed) {
        describe_walker("from", soak, before);
        FAIL_TEST("overlap %g m, crossed %d", overlap, is_crossed);
    }
    soak->deepest = fmax(soak->deepest, overlap);
}

/* Returns how far one second of a command moves a copy of the walker horizontally. */
static double try_input(const Soak *soak, TreadWalkerCommand command) {
    const TreadWalkerTuning tuning = tread_walker_default_tuning();
    TreadWalker walker = soak->random_walker.walker;
    const bool jumps = command.jump.held;
    double farthest = 0;
    for (int i = 0; i < 60 && farthest < MOVING_DISTANCE; i++) {
        tread_button_set(&command.jump, jumps && i % 8 == 1);
        assert_ok(tread_walker_step(&walker, &tuning, &command, soak->arena->query, 1.0 / 60));
        farthest = fmax(farthest, xz_length(tread_sub(walker.mover.position,
                                                      soak->random_walker.walker.mover.position)));
    }
    return farthest;
}

static bool can_escape(const Soak *soak) {
    for (int style = 0; style < 4; style++) {
        for (int heading = 0; heading < 32; heading++) {
            const TreadWalkerCommand command = {.forward = 1,
                                                .yaw = heading * TREAD_PI / 16,
                                                .jump.held = style % 2,
                                                .crouch.held = style / 2};
            if (try_input(soak, command) >= MOVING_DISTANCE) {
                return true;
            }
        }
    }
    return false;
}

/* Returns whether the checker finds a straight path for the crouched capsule, at any height of a
 * jump. If there is none, the walker has dropped into a shaft, which is the level's fault. */
static bool has_escape_path(const Soak *soak) {
    Checker *checker = &soak->arena->checker;
    const TreadWalkerTuning *tuning = &soak->random_walker.tuning;
    const TreadVec3 feet = soak->random_walker.walker.mover.position;
    for (int rise = 0; rise <= 20 && checker_overlap(checker, above(feet, rise * 0.05),
                                                     tuning->radius, tuning->crouch_height) == 0;
         rise++) {
        for (int heading = 0; heading < 32; heading++) {
            const TreadVec3 direction =
                xyz(sin(heading * TREAD_PI / 16), 0, cos(heading * TREAD_PI / 16));
            int clear = 0;
            while (clear < 10 &&
                   checker_overlap(
                       checker,
                       tread_add(above(feet, rise * 0.05),
                                 tread_scale(direction, (clear + 1) * MOVING_DISTANCE / 10)),
                       tuning->radius, tuning->crouch_height) == 0) {
                clear++;
            }
            if (clear == 10) {
                return true;
            }
        }
    }
    return false;
}

static void restart_at_checkpoint(Soak *soak) {
    soak->random_walker.walker =
        soak->checkpoints[random_below(&soak->random_walker.random, soak->checkpoint_count)];
    soak->air_ticks = 0;
    soak->air_distance = 0;
}

static void check_not_stuck(Soak *soak) {
    const TreadWalker *walker = &soak->random_walker.walker;
    if (xz_length(tread_sub(walker->mover.position, soak->anchor)) >= MOVING_DISTANCE) {
        soak->anchor = walker->mover.position;
        soak->idle_ticks = 0;
    } else if (++soak->idle_ticks == IDLE_TICKS) {
        soak->idle_ticks = 0;
        soak->idle_spells++;
        if (!can_escape(soak)) {
            describe_walker("stuck at", soak, walker);
            assert_that(!has_escape_path(soak));
            soak->shafts++;
            restart_at_checkpoint(soak);
        }
    }
}

static void add_checkpoint(Soak *soak) {
    const size_t slot = soak->checkpoint_count < MAX_CHECKPOINTS
                            ? soak->checkpoint_count++
                            : 1 + random_below(&soak->random_walker.random, MAX_CHECKPOINTS - 1);
    soak->checkpoints[slot] = soak->random_walker.walker;
    soak->checkpoints[slot].mover.velocity = xyz(0, 0, 0);
}

static void soak_tick(Soak *soak) {
    const TreadWalker before = soak->random_walker.walker;
    const TreadMover *mover = &soak->random_walker.walker.mover;
    random_walker_step(&soak->random_walker, soak->arena->query);
    check_tick(soak, &before);
    soak->air_ticks++;
    soak->air_distance += xz_length(tread_sub(mover->position, before.mover.position));
    if (mover->ground.touching) {
        soak->ticks += soak->air_ticks;
        soak->distance += soak->air_distance;
        soak->air_ticks = 0;
        soak->air_distance = 0;
        if (random_chance(&soak->random_walker.random, 0.005)) {
            add_checkpoint(soak);
        }
    }
    /* The walker also restarts now and then, or it would stray over empty ground with no
     * obstacles. */
    if (mover->position.y < soak->arena->bottom - 2 ||
        random_chance(&soak->random_walker.random, 5e-4)) {
        restart_at_checkpoint(soak);
    }
    check_not_stuck(soak);
}

static void soak_in(Arena *arena) {
    static Soak soak;
    soak = (Soak){.arena = arena,
                  .random_walker =
                      random_walker_spawn(arena, (uint64_t)environment_number("TREAD_SEED", 1))};
    add_checkpoint(&soak);
    for (const long ticks = environment_number("TREAD_SOAK_TICKS", 30000); soak.ticks < ticks;) {
        soak_tick(&soak);
    }
    print_message(
        "%-32s %8ld ticks %8.0f m; deepest %.3f mm; idle %ld times, %ld of them in shafts\n",
        arena->name, soak.ticks, soak.distance, soak.deepest * 1000, soak.idle_spells, soak.shafts);
    assert_between(soak.distance / (double)soak.ticks, 0.01, 1);
}

typedef enum Outcome { AT_REST, JITTERING, MOVING } Outcome;

static Outcome push_for_a_second(Arena *arena, TreadWalker *walker, double yaw) {
    const TreadWalkerTuning tuning = tread_walker_default_tuning();
    const TreadWalkerCommand command = {.forward = 1, .yaw = yaw};
    const TreadVec3 start = walker->mover.position;
    double path = 0;
    double max_distance = 0;
    for (int i = 0; i < 60; i++) {
        assert_ok(tread_walker_step(walker, &tuning, &command, arena->query, 1.0 / 60));
        const double distance =
            tread_length(tread_sub(walker->mover.position, walker->motion.previous.position));
        path += distance;
        max_distance = fmax(max_distance, distance);
    }
    const double progress = tread_length(tread_sub(walker->mover.position, start));
    if (max_distance < 1e-4) {
        return AT_REST;
    }
    return progress > path / 2 || progress > MOVING_DISTANCE ? MOVING : JITTERING;
}

/* Walks in one direction for six seconds. The second in which the walker arrives at an obstacle can
 * look like jitter, so a push that ends in such a second gets one more. */
static Outcome push(Arena *arena, TreadWalker walker, double yaw) {
    Outcome before = MOVING;
    for (int second = 0; second < 5; second++) {
        before = push_for_a_second(arena, &walker, yaw);
    }
    Outcome outcome = push_for_a_second(arena, &walker, yaw);
    if (outcome == JITTERING && before == MOVING) {
        outcome = push_for_a_second(arena, &walker, yaw);
    }
    if (outcome == JITTERING) {
        const TreadVec3 p = walker.mover.position;
        print_message("%s: jitter at %.9f,%.9f,%.9f with yaw %.9f\n", arena->name, p.x, p.y, p.z,
                      yaw / TREAD_DEGREES);
    }
    return outcome;
}

static long pushes;
static long rests;

static void push_in(Arena *arena) {
    RandomWalker random_walker =
        random_walker_spawn(arena, (uint64_t)environment_number("TREAD_SEED", 1));
    const TreadWalker spawned = random_walker.walker;
    for (long left = environment_number("TREAD_SOAK_TICKS", 30000) / 30; left > 0; left--) {
        for (int i = 0; i < 60; i++) {
            random_walker_step(&random_walker, arena->query);
        }
        if (random_walker.walker.mover.position.y < arena->bottom || left % 50 == 0) {
            random_walker.walker = spawned;
        }
        const Outcome outcome = push(arena, random_walker.walker,
                                     random_between(&random_walker.random, -TREAD_PI, TREAD_PI));
        pushes += outcome != MOVING;
        rests += outcome == AT_REST;
    }
}

LONG_TEST(never_overlaps_crosses_or_sticks_on_real_levels) { on_real_levels(soak_in); }

LONG_TEST(never_overlaps_crosses_or_sticks_on_generated_levels) {
    on_generated_levels(GENERATED_LEVELS, soak_in);
}

LONG_TEST(comes_to_rest_in_999_of_1000_pushes_on_real_levels) {
    on_real_levels(push_in);
    print_message("%ld of %ld sustained pushes came to rest\n", rests, pushes);
    assert_that(pushes >= 1000);
    assert_between((double)rests / (double)pushes, 0.999, 1);
}

TEST(the_checker_sees_an_overlap_and_a_crossing) {
    Checker checker = {0};
    checker_add(&checker, (CheckerTriangle){{0, -9, -9}, {0, -9, 0}, {0, 9, 0}, 0});
    assert_near(checker_overlap(&checker, xyz(0.398, 0, -1), 0.4, 1.8), 0.002, 1e-12);
    assert_near(checker_overlap(&checker, xyz(0.401, 0, -1), 0.4, 1.8), 0, 0);
    assert_that(checker_is_crossed(&checker, xyz(0.4, 0, -2), xyz(-0.4, 0, -2), 0.4, 1.6));
    /* A short path leads round the triangle's end, so this move is no crossing. */
    assert_that(!checker_is_crossed(&checker, xyz(0.4, 0, -0.1), xyz(-0.4, 0, -0.1), 0.4, 1.6));
    checker_release(&checker);
}
