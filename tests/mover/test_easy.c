/* A tick with easy substeps ends as it does with none. Each tick is played both ways from one
 * state. TREAD_SOAK_TICKS sets the ticks for each level and shape. */
#include "collide/query.h"
#include "mover/tolerances.h"
#include "support/random/moving_arena.h"
#include "support/scene/testbed.h"

/* Either method may end anywhere within the slop of each of two walls. */
#define SAME_PLACE (4 * SLOP)

/* Velocities may differ by this fraction of the walking speed. */
#define SAME_VELOCITY 0.01

#define NUDGES 400
#define EPISODE_TICKS 2000

typedef struct Shape {
    double radius, step_height, max_slope_degrees, flat_foot;
    TreadVec3 up;
} Shape;

static const Shape SHAPES[] = {{0.4, 0.35, 45, 0, {0, 1, 0}},
                               {0.4, 0.35, 45, 1, {0, 1, 0}},
                               {0.2, 0.45, 60, 0, {0, 1, 0}},
                               {0.5, 0, 30, 0, {0, 1, 0}},
                               {0.3, 0.25, 50, 0, {0.1, 1, 0.05}}};

typedef struct Comparison {
    RandomWalker player;
    TreadQuery *thorough;
    Random random;
    long ticks, close_calls, faults;
    long inexact_ticks; /* Rounding shows that the two ways of playing these were not the same. */
} Comparison;

static TreadWalker step_thoroughly(const Comparison *comparison, TreadWalker walker) {
    const RandomWalker *player = &comparison->player;
    assert_ok(tread_walker_step(&walker, &player->tuning, &player->command, comparison->thorough,
                                player->dt));
    return walker;
}

static bool agrees(const RandomWalker *player, const TreadWalker *other, double slack) {
    const TreadMover *a = &player->walker.mover;
    const TreadMover *b = &other->mover;
    return tread_length(tread_sub(a->position, b->position)) <= SAME_PLACE + slack &&
           tread_length(tread_sub(a->velocity, b->velocity)) <=
               SAME_VELOCITY * player->tuning.walk_speed &&
           a->ground.touching == b->ground.touching &&
           a->obstacle.touching == b->obstacle.touching && player->walker.events == other->events;
}

/* Where something is just at the edge of a skin, rounding decides whether it is met in this tick or
 * the next. Returns whether the thorough tick agrees once its start is moved within that skin. */
static bool is_close_call(Comparison *comparison, const TreadWalker *before) {
    for (int i = 1; i <= NUDGES; i++) {
        const TreadVec3 nudge = random_point(&comparison->random, FLOOR_SKIN * i / NUDGES);
        TreadWalker nudged = *before;
        nudged.mover.position = tread_add(before->mover.position, nudge);
        nudged = step_thoroughly(comparison, nudged);
        if (agrees(&comparison->player, &nudged, tread_length(nudge))) {
            return true;
        }
    }
    return false;
}

static void compare_tick(Comparison *comparison, TreadQuery *query) {
    RandomWalker *player = &comparison->player;
    const TreadWalker before = player->walker;
    assert_ok(
        tread_walker_step(&player->walker, &player->tuning, &player->command, query, player->dt));
    const TreadWalker general = step_thoroughly(comparison, before);
    comparison->ticks++;
    comparison->inexact_ticks +=
        tread_length(tread_sub(general.mover.position, player->walker.mover.position)) > 0;
    if (!agrees(player, &general, 0)) {
        comparison->close_calls++;
        comparison->faults += !is_close_call(comparison, &before);
    }
}

static void compare_shape(Comparison *comparison, const Arena *arena, const Shape *shape) {
    RandomWalker *player = &comparison->player;
    player->tuning.radius = shape->radius;
    player->tuning.step_height = shape->step_height;
    player->tuning.max_slope_degrees = shape->max_slope_degrees;
    player->tuning.flat_foot = shape->flat_foot;
    TreadSpawn spawn = tread_spawn_at(arena->spawn);
    spawn.up = shape->up;
    const long ticks = environment_number("TREAD_SOAK_TICKS", 4000);
    for (long i = 0; i < ticks; i++) {
        describe_case("%s, radius %g, flat foot %g, tick %ld", arena->name, shape->radius,
                      shape->flat_foot, i);
        if (i % EPISODE_TICKS == 0 || player->walker.mover.position.y < arena->bottom - 3) {
            assert_ok(tread_walker_spawn(&player->walker, &player->tuning, spawn, arena->query));
        }
        random_walker_choose_input(player);
        compare_tick(comparison, arena->query);
    }
}

static Comparison begin_comparison(const Arena *arena) {
    Comparison comparison = {random_walker_spawn(arena, 13), .random = {17}};
    assert_ok(tread_query_create(tread_world_scene(arena->world), NULL, &comparison.thorough));
    comparison.thorough->is_thorough = true;
    return comparison;
}

/* A fault is a difference that no nudge was found for. */
static void end_comparison(const Comparison *comparison, const Arena *arena) {
    tread_query_destroy(comparison->thorough);
    print_message("%-35s %8ld ticks, %ld close calls, %ld faults\n", arena->name, comparison->ticks,
                  comparison->close_calls, comparison->faults);
    assert_that(comparison->inexact_ticks > 0);
    assert_that(comparison->close_calls <= comparison->ticks / 5000);
    assert_int_equal(comparison->faults, 0);
}

static void compare_alone(Arena *arena) {
    Comparison comparison = begin_comparison(arena);
    for (size_t i = 0; i < COUNT_OF(SHAPES); i++) {
        compare_shape(&comparison, arena, &SHAPES[i]);
    }
    end_comparison(&comparison, arena);
}

/* The walker goes along a kerb whose edge is in its floor skin. */
SCENE_TEST(both_methods_take_a_step_from_the_same_overlap) {
    const double reach = 0.4 + FLOOR_SKIN;
    const double height = 0.2;
    EACH(bool, is_thorough, false, true)
        EACH(double, flat_foot, 0, 1)
            EACH(double, overlap, MIN_STEP_OVERLAP / 2, 2 * MIN_STEP_OVERLAP) {
                testbed_reset(testbed, "thorough %d, flat foot %g, an overlap of %g m",
                              *is_thorough, *flat_foot, *overlap);
                const double x = sqrt(pow(reach - *overlap, 2) - pow(reach - height, 2));
                testbed->tuning.flat_foot = *flat_foot;
                add_floor(testbed);
                add_box(testbed, xyz(x, 0, -3), xyz(3, height, -1));
                spawn(testbed, xyz(0, 0, 0));
                testbed->query->is_thorough = *is_thorough;
                walk_at(testbed, 2);
                run_for(testbed, 1);
                assert_int_equal((testbed->events & TREAD_EVENT_STEP) != 0,
                                 *overlap > MIN_STEP_OVERLAP);
            }
}

TEST(easy_substeps_change_no_outcome_on_generated_levels) { on_generated_levels(6, compare_alone); }

TEST(easy_substeps_change_no_outcome_on_real_levels) { on_real_levels(compare_alone); }

static void compare_in_crowd(Arena *arena) {
    static MovingArena moving;
    Comparison comparison = begin_comparison(arena);
    moving_arena_open(&moving, arena, 19);
    while (comparison.ticks < 5 * environment_number("TREAD_SOAK_TICKS", 4000)) {
        moving_arena_begin_tick(&moving);
        for (size_t i = 0; i < moving.crowd.count; i++) {
            describe_case("%s, walker %zu at %.6f s", arena->name, i, moving.time);
            comparison.player = moving.crowd.members[i];
            comparison.player.dt = moving.dt;
            compare_tick(&comparison, moving.crowd.query);
            moving.crowd.members[i] = comparison.player;
        }
        crowd_publish(&moving.crowd);
    }
    moving_arena_close(&moving);
    end_comparison(&comparison, arena);
}

TEST(easy_substeps_change_no_outcome_in_a_crowd_among_moving_bodies) {
    on_generated_levels(3, compare_in_crowd);
}
