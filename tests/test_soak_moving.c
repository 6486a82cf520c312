/* A crowd with random input among moving platforms, watched by the checker. The only excuse for an
 * overlap is a reported crush, which the checker must confirm. */
#include "support/fair.h"

#define MOST_OVERLAP 1e-3
#define CLUTTER_LEVELS 4

/* In seconds: a hold outlasts its overlap only until the crusher is back, and the slowest takes 30
 * s there and back. */
#define LONGEST_HOLD 30

/* A crush is confirmed at one of this many moments of its tick, by trying this many ways out. */
#define MOMENTS 64
#define WAYS_OUT 200

typedef struct Watch {
    Fair fair;
    Checker faces[FAIR_PROPS];
    long ticks, crushes, crushed_ticks, riding_ticks;
    double held[FAIR_WALKERS], longest_hold; /* s, crushed but overlapping nothing */
    uint32_t gaits;
} Watch;

static TreadVec3 above(TreadVec3 feet, double height) {
    return xyz(feet.x, feet.y + height, feet.z);
}

static double prop_depth(const Fair *fair, const Wanderer *member, TreadVec3 feet, double time) {
    double deepest = 0;
    for (const Prop *prop = fair->props; prop < fair->props + FAIR_PROPS; prop++) {
        deepest = fmax(
            deepest, prop_overlap(prop, time, feet, member->tuning.radius, member->walker.height));
    }
    return deepest;
}

static double level_depth(const Fair *fair, const Wanderer *member, TreadVec3 feet) {
    return checker_overlap(&fair->arena->checker, feet, member->tuning.radius,
                           member->walker.height);
}

/* A mere push has a clear pose as near as its overlap is deep. A squeeze has none twice as far. */
static bool is_squeezed(const Fair *fair, const Wanderer *member, double time) {
    const TreadVec3 feet = member->walker.mover.position;
    const double depth = prop_depth(fair, member, feet, time);
    Random random = {1};
    for (int i = 0; i < WAYS_OUT && depth > 0; i++) {
        const TreadVec3 moved = tread_add(feet, tread_scale(random_direction(&random), 2 * depth));
        if (prop_depth(fair, member, moved, time) == 0 && level_depth(fair, member, moved) == 0) {
            return false;
        }
    }
    return depth > 0;
}

/* The walker keeps half a millimetre from everything, so its squeeze begins that much earlier. */
static bool confirms_crush(const Fair *fair, Wanderer member, double height) {
    member.tuning.radius += MOST_OVERLAP;
    member.walker.height = height + 2 * MOST_OVERLAP;
    member.walker.mover.position.y -= MOST_OVERLAP;
    for (int i = 0; i < MOMENTS; i++) {
        if (is_squeezed(fair, &member, fair->time - fair->dt * i / MOMENTS)) {
            return true;
        }
    }
    return false;
}

static void check_crossings(Watch *watch, const Wanderer *member, const TreadWalker *before) {
    const Fair *fair = &watch->fair;
    const TreadMotion *motion = &member->walker.motion;
    const double radius = member->tuning.radius;
    const TreadVec3 from = above(motion->previous.position, radius);
    const TreadVec3 to = above(motion->current.position, radius);
    const double speed =
        fmax(tread_length(before->mover.velocity), fmax(member->tuning.walk_speed, 20));
    const double longest = 1.5 * (speed + 30) * fair->dt + member->tuning.step_height;
    assert_that(!checker_is_crossed(&fair->arena->checker, from, to, radius, longest));
    for (size_t i = 0;
         i < FAIR_PROPS && !before->mover.is_crushed && !member->walker.mover.is_crushed; i++) {
        const Prop *prop = &fair->props[i];
        if (prop->plan.kind == TREAD_KIND_SOLID &&
            tread_length(prop_local(prop, fair->time, to)) < 6) {
            assert_that(!checker_is_crossed(&watch->faces[i],
                                            prop_local(prop, fair->time - fair->dt, from),
                                            prop_local(prop, fair->time, to), radius, longest));
        }
    }
}

static void check_walker(Watch *watch, const Wanderer *member, const TreadWalker *before) {
    const Fair *fair = &watch->fair;
    const TreadWalker *walker = &member->walker;
    assert_between(level_depth(fair, member, walker->mover.position), 0, MOST_OVERLAP);
    check_crossings(watch, member, before);
    if (!(walker->events & TREAD_EVENT_CRUSH)) {
        assert_between(prop_depth(fair, member, walker->mover.position, fair->time), 0,
                       MOST_OVERLAP);
    } else if (!before->mover.is_crushed) {
        assert_that(confirms_crush(fair, *member, before->height));
        watch->crushes++;
    }
    double *held = &watch->held[member - fair->throng.members];
    const bool is_only_held = walker->mover.is_crushed &&
                              prop_depth(fair, member, walker->mover.position, fair->time) == 0;
    *held = is_only_held ? *held + fair->dt : 0;
    watch->longest_hold = fmax(watch->longest_hold, *held);
    watch->ticks++;
    watch->crushed_ticks += walker->mover.is_crushed;
    watch->riding_ticks += tread_length(walker->mover.ride.shift) > 0;
    watch->gaits |= 1U << walker->gait;
}

static uint32_t gaits_seen;
static long crushes_seen;

static void soak_in(Arena *arena) {
    static Watch watch;
    static uint64_t fairs;
    Fair *fair = &watch.fair;
    memset(&watch, 0, sizeof watch);
    fair_open(fair, arena, (uint64_t)environment_number("TREAD_SEED", 1) * 100 + fairs++);
    for (size_t i = 0; i < FAIR_PROPS; i++) {
        prop_add_faces(&fair->props[i], &watch.faces[i]);
    }
    for (const long ticks = environment_number("TREAD_SOAK_TICKS", 30000); watch.ticks < ticks;) {
        TreadWalker before[FAIR_WALKERS];
        for (size_t i = 0; i < FAIR_WALKERS; i++) {
            before[i] = fair->throng.members[i].walker;
        }
        fair_tick(fair);
        for (size_t i = 0; i < FAIR_WALKERS; i++) {
            describe_case("%s, walker %zu at %.6f s", arena->name, i, fair->time);
            check_walker(&watch, &fair->throng.members[i], &before[i]);
        }
    }
    print_message("%-32s %8ld ticks; carried or pushed in %ld; %ld crushes, held for %ld; clear "
                  "for at most %.1f s of one\n",
                  arena->name, watch.ticks, watch.riding_ticks, watch.crushes, watch.crushed_ticks,
                  watch.longest_hold);
    assert_between(watch.longest_hold, 0, LONGEST_HOLD);
    gaits_seen |= watch.gaits;
    crushes_seen += watch.crushes;
    for (size_t i = 0; i < FAIR_PROPS; i++) {
        checker_release(&watch.faces[i]);
    }
    fair_close(fair);
}

TEST(overlaps_only_in_a_true_crush_in_clutter) {
    in_clutter(CLUTTER_LEVELS, soak_in);
    assert_int_equal(gaits_seen, (2U << TREAD_MANTLING) - 1);
    assert_that(crushes_seen > 0);
}

TEST(overlaps_only_in_a_true_crush_on_real_levels) { on_real_levels(soak_in); }
