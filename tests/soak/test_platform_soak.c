/* A crowd with random input among moving platforms, watched by the checker. The only excuse for an
 * overlap is a reported crush, which the checker must confirm. */
#include "support/random/moving_arena.h"

#define MAX_OVERLAP 1e-3
#define CLUTTER_LEVELS 4

/* In seconds: a hold outlasts its overlap only until the crusher is back, and the slowest takes 30
 * s there and back. */
#define LONGEST_HOLD 30

/* A crush is confirmed at one of this many moments of its tick, by trying this many ways out. */
#define MOMENTS 64
#define WAYS_OUT 200

typedef struct Watch {
    MovingArena moving;
    Checker faces[MOVING_ARENA_BODIES];
    long ticks, crushes, crushed_ticks, riding_ticks;
    double held[MOVING_ARENA_WALKERS], longest_hold; /* s, crushed but overlapping nothing */
    uint32_t gaits;
} Watch;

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

/* A mere push has a clear pose as near as its overlap is deep. A squeeze has none twice as far. */
static bool is_squeezed(const MovingArena *moving, const RandomWalker *member, double time) {
    const TreadVec3 feet = member->walker.mover.position;
    const double depth = body_depth(moving, member, feet, time);
    Random random = {1};
    for (int i = 0; i < WAYS_OUT && depth > 0; i++) {
        const TreadVec3 moved = tread_add(feet, tread_scale(random_direction(&random), 2 * depth));
        if (body_depth(moving, member, moved, time) == 0 &&
            level_depth(moving, member, moved) == 0) {
            return false;
        }
    }
    return depth > 0;
}

/* The walker keeps half a millimetre from everything, so its squeeze begins that much earlier. */
static bool confirms_crush(const MovingArena *moving, RandomWalker member, double height) {
    member.tuning.radius += MAX_OVERLAP;
    member.walker.height = height + 2 * MAX_OVERLAP;
    member.walker.mover.position.y -= MAX_OVERLAP;
    for (int i = 0; i < MOMENTS; i++) {
        if (is_squeezed(moving, &member, moving->time - moving->dt * i / MOMENTS)) {
            return true;
        }
    }
    return false;
}

static void check_crossings(Watch *watch, const RandomWalker *member, const TreadWalker *before) {
    const MovingArena *moving = &watch->moving;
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
                &watch->faces[i], box_body_local_point(box_body, moving->time - moving->dt, from),
                box_body_local_point(box_body, moving->time, to), radius, longest));
        }
    }
}

static void check_walker(Watch *watch, const RandomWalker *member, const TreadWalker *before) {
    const MovingArena *moving = &watch->moving;
    const TreadWalker *walker = &member->walker;
    assert_between(level_depth(moving, member, walker->mover.position), 0, MAX_OVERLAP);
    check_crossings(watch, member, before);
    if (!(walker->events & TREAD_EVENT_CRUSH)) {
        assert_between(body_depth(moving, member, walker->mover.position, moving->time), 0,
                       MAX_OVERLAP);
    } else if (!before->mover.is_crushed) {
        assert_that(confirms_crush(moving, *member, before->height));
        watch->crushes++;
    }
    double *held = &watch->held[member - moving->crowd.members];
    const bool is_only_held = walker->mover.is_crushed &&
                              body_depth(moving, member, walker->mover.position, moving->time) == 0;
    *held = is_only_held ? *held + moving->dt : 0;
    watch->longest_hold = fmax(watch->longest_hold, *held);
    watch->ticks++;
    watch->crushed_ticks += walker->mover.is_crushed;
    watch->riding_ticks += tread_length(walker->mover.ride.shift) > 0;
    watch->gaits |= 1U << walker->gait;
}

static uint32_t gaits_seen;
static long crushes_seen;

/* Each arena has the next seed: first the generated levels, and then the real ones. */
static uint64_t arena_index;

static void soak_in(Arena *arena) {
    static Watch watch;

    MovingArena *moving = &watch.moving;
    memset(&watch, 0, sizeof watch);
    moving_arena_open(moving, arena,
                      (uint64_t)environment_number("TREAD_SEED", 1) * 100 + arena_index++);
    for (size_t i = 0; i < MOVING_ARENA_BODIES; i++) {
        box_body_add_faces(&moving->bodies[i], &watch.faces[i]);
    }
    for (const long ticks = environment_number("TREAD_SOAK_TICKS", 30000); watch.ticks < ticks;) {
        TreadWalker before[MOVING_ARENA_WALKERS];
        for (size_t i = 0; i < MOVING_ARENA_WALKERS; i++) {
            before[i] = moving->crowd.members[i].walker;
        }
        moving_arena_tick(moving);
        for (size_t i = 0; i < MOVING_ARENA_WALKERS; i++) {
            describe_case("%s, walker %zu at %.6f s", arena->name, i, moving->time);
            check_walker(&watch, &moving->crowd.members[i], &before[i]);
        }
    }
    print_message("%-32s %8ld ticks; carried or pushed in %ld; %ld crushes, held for %ld; clear "
                  "for at most %.1f s of one\n",
                  arena->name, watch.ticks, watch.riding_ticks, watch.crushes, watch.crushed_ticks,
                  watch.longest_hold);
    assert_between(watch.longest_hold, 0, LONGEST_HOLD);
    gaits_seen |= watch.gaits;
    crushes_seen += watch.crushes;
    for (size_t i = 0; i < MOVING_ARENA_BODIES; i++) {
        checker_release(&watch.faces[i]);
    }
    moving_arena_close(moving);
}

LONG_TEST(overlaps_only_in_a_true_crush_in_clutter) {
    arena_index = 0;
    on_generated_levels(CLUTTER_LEVELS, soak_in);
    assert_int_equal(gaits_seen, (2U << TREAD_MANTLING) - 1);
    assert_that(crushes_seen > 0);
}

LONG_TEST(overlaps_only_in_a_true_crush_on_real_levels) {
    arena_index = CLUTTER_LEVELS;
    on_real_levels(soak_in);
}
