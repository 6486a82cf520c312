/* The mover's shortcuts, against the long way round. */
#include "mover/support.h"
#include "support/arena.h"
#include "support/stage.h"

/* Either way may end anywhere within the play of each of two walls. */
#define SAME_PLACE (4 * PLAY)

static void forget_walls(TreadWalker *walker) {
    walker->mover.memory.walls[0] = walker->mover.memory.walls[1] = xyz(0, 0, 0);
}

SCENE(habit_ends_where_a_full_search_does_among_flat_walls) {
    add_floor(stage);
    add_wall(stage, -2, -2, 2, -1);
    add_wall(stage, 2, -1, 0, 2);
    add_wall(stage, 0, 2, -2, -2);
    spawn(stage, xyz(0, 0, -0.3));
    walk_at(stage, 5);
    stage->command.forward = 1;
    Random random = {3};
    int habits = 0;
    for (int i = 0; i < 1200; i++) {
        stage->yaw_degrees = i % 40 == 0 ? random_between(&random, 0, 360) : stage->yaw_degrees;
        TreadWalker fresh = stage->walker;
        habits += tread_length(fresh.mover.memory.walls[0]) > 0;
        forget_walls(&fresh);
        tick(stage);
        assert_ok(tread_walker_step(&fresh, &stage->tuning, &stage->command, stage->query,
                                    1 / stage->hz));
        assert_vec_near(stage->walker.mover.position, fresh.mover.position, SAME_PLACE);
        assert_int_equal(stage->walker.events, fresh.events);
    }
    assert_between(habits, 400, 1200);
}

static void wander_with_false_walls(Arena *arena) {
    Wanderer wanderer = wanderer_in(arena, 5);
    TreadWalker *walker = &wanderer.walker;
    for (int i = 0; i < 4000; i++) {
        describe_case("%s, tick %d", arena->name, i);
        const double angle = random_between(&wanderer.random, 0, 2 * TREAD_PI);
        const double length = i % 3 == 0 ? random_between(&wanderer.random, 0, 1) : 1;
        walker->mover.memory.walls[i % 2] = xyz(length * sin(angle), 0, length * cos(angle));
        wander(&wanderer, arena->query);
        assert_between(checker_overlap(&arena->checker, walker->mover.position,
                                       wanderer.tuning.radius, walker->height),
                       0, 0);
    }
}

TEST(walls_that_are_not_there_lead_into_nothing) { in_clutter(2, wander_with_false_walls); }

static void probe_open_ground(Arena *arena) {
    const TreadMoverTuning capsule = {0.4, 1.8, 0.35, 45, false};
    Wanderer wanderer = wanderer_in(arena, 7);
    int open = 0;
    for (int i = 0; i < 8000; i++) {
        describe_case("%s, tick %d", arena->name, i);
        wander(&wanderer, arena->query);
        const TreadMover *mover = &wanderer.walker.mover;
        const Stance from = {.ground = mover->ground, .face = mover->ground_face};
        Nearby nearby;
        tr_nearby_open(&nearby, mover, &capsule, arena->query);
        Stance found;
        tr_find_stance(&nearby, &from, random_point(&wanderer.random, 0.3), &found);
        if (found.is_clear) {
            open++;
            assert_between(checker_overlap(&arena->checker, tread_add(mover->position, found.feet),
                                           capsule.radius, capsule.height),
                           0, 0);
        }
    }
    assert_between(open, 100, 7900);
}

TEST(nothing_touches_a_capsule_on_open_ground) { in_clutter(3, probe_open_ground); }
