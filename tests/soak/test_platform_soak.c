/* Steps a crowd with random input among moving platforms, while the checker tests every tick. An
 * overlap is allowed only during a reported crush, which the checker must confirm. */
#include "support/random/moving_arena.h"

#define MAX_OVERLAP 1e-3
#define GENERATED_LEVELS 4

/* A walker may stay crushed, with no overlap, for this many seconds. A crush outlasts its overlap
 * only until the crusher returns, and the slowest crusher's round trip takes 30 s. */
#define MAX_CLEAR_CRUSH_TIME 30

/* To confirm a crush, the test samples this many times within the tick, and tries this many
 * directions of escape at each. */
#define CRUSH_TIME_SAMPLES 64
#define ESCAPE_DIRECTIONS 200

typedef struct Soak {
    MovingArena moving;
    Checker faces[MOVING_ARENA_BODIES];
    long ticks, crushes, crushed_ticks, riding_ticks;
    /* Each walker's present time, and the longest time, spent crushed with no overlap, in s. */
    double clear_time[MOVING_ARENA_WALKERS], longest_clear_time;
    uint32_t gaits;
} Soak;

static TreadVec3 above(TreadVec3 feet, double height) {
    return xyz(feet.x, feet.y + height, feet.z);
}

static double body_depth(const MovingArena *moving, const RandomWalker *member, TreadVec3 feet,
                         double time) {
    double deepest = 0;
    for (const BoxBody *box_body = moving->bodies; box_body < moving->bodies + MOVING_ARENA_BODIES;
         box_body++) {
        deepest = fmax(deepest, box_body_overlap(box_body, time, feet, member->tuning.radius,
                                                 member->walker.height));
    }
    return deepest;
}

static double level_depth(const MovingArena *moving, const RandomWalker *member, TreadVec3 feet) {
    return checker_overlap(&moving->arena->checker, feet, member->tuning.radius,
                           member->walker.height);
}

/* A walker that is merely pushed has a clear pose as near as its overlap is deep. A squeezed walker
 * has no clear pose even twice as far away. */
static bool is_squeezed(const MovingArena *moving, const RandomWalker *member, double time) {
    const TreadVec3 feet = member->walker.mover.position;
    const double depth = body_depth(moving, member, feet, time);
    Random random = {1};
    for (int i = 0; i < ESCAPE_DIRECTIONS && depth > 0; i++) {
        const TreadVec3 candidate =
            tread_add(feet, tread_scale(random_direction(&random), 2 * depth));
        if (body_depth(moving, member, candidate, time) == 0 &&
            level_depth(moving, member, candidate) == 0) {
            return false;
        }
    }
    return depth > 0;
}

/* The walker keeps half a millimetre from everything, so the test grows the capsule to match. */
static bool confirms_crush(const MovingArena *moving, RandomWalker member, double height) {
    member.tuning.radius += MAX_OVERLAP;
    member.walker.height = height + 2 * MAX_OVERLAP;
    member.walker.mover.position.y -= MAX_OVERLAP;
    for (int i = 0; i < CRUSH_TIME_SAMPLES; i++) {
        if (is_squeezed(moving, &member, moving->time - moving->dt * i / CRUSH_TIME_SAMPLES)) {
            return true;
        }
    }
    return false;
}

static void check_crossings(Soak *soak, const RandomWalker *member, const TreadWalker *before) {
    const MovingArena *moving = &soak->moving;
    const TreadMotion *motion = &member->walker.motion;
    const double radius = member->tuning.radius;
    const TreadVec3 from = above(motion->previous.position, radius);
    const TreadVec3 to = above(motion->current.position, radius);
    const double speed =
        fmax(tread_length(before->mover.velocity), fmax(member->tuning.walk_speed, 20));
    const double longest = 1.5 * (speed + 30) * moving->dt + member->tuning.step_height;
    assert_that(!checker_is_crossed(&moving->arena->checker, from, to, radius, longest));
    for (size_t i = 0;
         i < MOVING_ARENA_BODIES && !before->mover.is_crushed && !member->walker.mover.is_crushed;
         i++) {
        const BoxBody *box_body = &moving->bodies[i];
        if (box_body->def.kind == TREAD_KIND_SOLID &&
            tread_length(box_body_local_point(box_body, moving->time, to)) < 6) {
            assert_that(!checker_is_crossed(
                &soak->faces[i], box_body_local_point(box_body, moving->time - moving->dt, from),
                box_body_local_point(box_body, moving->time, to), radius, longest));
        }
    }
}

static void check_walker(Soak *soak, const RandomWalker *member, const TreadWalker *before) {
    const MovingArena *moving = &soak->moving;
    const TreadWalker *walker = &member->walker;
    assert_between(level_depth(moving, member, walker->mover.position), 0, MAX_OVERLAP);
    check_crossings(soak, member, before);
    if (!(walker->events & TREAD_EVENT_CRUSH)) {
        assert_between(body_depth(moving, member, walker->mover.position, moving->time), 0,
                       MAX_OVERLAP);
    } else if (!before->mover.is_crushed) {
        assert_that(confirms_crush(moving, *member, before->height));
        soak->crushes++;
    }
    double *clear_time = &soak->clear_time[member - moving->crowd.members];
    const bool is_crushed_but_clear =
        walker->mover.is_crushed &&
        body_depth(moving, member, walker->mover.position, moving->time) == 0;
    *clear_time = is_crushed_but_clear ? *clear_time + moving->dt : 0;
    soak->longest_clear_time = fmax(soak->longest_clear_time, *clear_time);
    soak->ticks++;
    soak->crushed_ticks += walker->mover.is_crushed;
    soak->riding_ticks += tread_length(walker->mover.ride.shift) > 0;
    soak->gaits |= 1U << walker->gait;
}

static uint32_t gaits_seen;
static long crushes_seen;

/* Each arena has the next seed: first the generated levels, and then the real ones. */
static uint64_t arena_index;

static void soak_in(Arena *arena) {
    static Soak soak;

    MovingArena *moving = &soak.moving;
    memset(&soak, 0, sizeof soak);
    moving_arena_open(moving, arena,
                      (uint64_t)environment_number("TREAD_SEED", 1) * 100 + arena_index++);
    for (size_t i = 0; i < MOVING_ARENA_BODIES; i++) {
        box_body_add_faces(&moving->bodies[i], &soak.faces[i]);
    }
    for (const long ticks = environment_number("TREAD_SOAK_TICKS", 30000); soak.ticks < ticks;) {
        TreadWalker before[MOVING_ARENA_WALKERS];
        for (size_t i = 0; i < MOVING_ARENA_WALKERS; i++) {
            before[i] = moving->crowd.members[i].walker;
        }
        moving_arena_tick(moving);
        for (size_t i = 0; i < MOVING_ARENA_WALKERS; i++) {
            describe_case("%s, walker %zu at %.6f s", arena->name, i, moving->time);
            check_walker(&soak, &moving->crowd.members[i], &before[i]);
        }
    }
    print_message(
        "%-32s %8ld ticks; carried or pushed in %ld; %ld crushes, lasting %ld ticks; crushed but "
        "clear for at most %.1f s\n",
        arena->name, soak.ticks, soak.riding_ticks, soak.crushes, soak.crushed_ticks,
        soak.longest_clear_time);
    assert_between(soak.longest_clear_time, 0, MAX_CLEAR_CRUSH_TIME);
    gaits_seen |= soak.gaits;
    crushes_seen += soak.crushes;
    for (size_t i = 0; i < MOVING_ARENA_BODIES; i++) {
        checker_release(&soak.faces[i]);
    }
    moving_arena_close(moving);
}

LONG_TEST(overlaps_only_in_a_true_crush_on_generated_levels) {
    arena_index = 0;
    on_generated_levels(GENERATED_LEVELS, soak_in);
    /* These walkers neither fly, nor have a rope or a drive. */
    assert_int_equal(gaits_seen, (2U << TREAD_GLIDING) - 1);
    assert_that(crushes_seen > 0);
}

LONG_TEST(overlaps_only_in_a_true_crush_on_real_levels) {
    arena_index = GENERATED_LEVELS;
    on_real_levels(soak_in);
}
