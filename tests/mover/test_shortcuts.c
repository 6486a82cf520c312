/* The mover's shortcuts give the same results as a full search. */
#include "mover/ground/ground.h"
#include "mover/move/substep.h"
#include "support/random/arena.h"
#include "support/scene/testbed.h"

/* Either method may end anywhere within the slop of each of two walls. */
#define SAME_PLACE (4 * SLOP)

static void forget_walls(TreadWalker *walker) {
    walker->mover.memory.walls[0] = walker->mover.memory.walls[1] = xyz(0, 0, 0);
}

SCENE_TEST(a_warm_start_ends_where_a_full_search_does_among_flat_walls) {
    add_floor(testbed);
    add_wall(testbed, -2, -2, 2, -1);
    add_wall(testbed, 2, -1, 0, 2);
    add_wall(testbed, 0, 2, -2, -2);
    spawn(testbed, xyz(0, 0, -0.3));
    walk_at(testbed, 5);
    testbed->command.forward = 1;
    Random random = {3};
    int warm_starts = 0;
    for (int i = 0; i < 1200; i++) {
        testbed->yaw_degrees = i % 40 == 0 ? random_between(&random, 0, 360) : testbed->yaw_degrees;
        TreadWalker fresh = testbed->walker;
        warm_starts += tread_length(fresh.mover.memory.walls[0]) > 0;
        forget_walls(&fresh);
        tick(testbed);
        assert_ok(tread_walker_step(&fresh, &testbed->tuning, &testbed->command, testbed->query,
                                    1 / testbed->hz));
        assert_vec_near(testbed->walker.mover.position, fresh.mover.position, SAME_PLACE);
        assert_int_equal(testbed->walker.events, fresh.events);
    }
    assert_between(warm_starts, 400, 1200);
}

static void wander_with_false_walls(Arena *arena) {
    RandomWalker random_walker = random_walker_spawn(arena, 5);
    TreadWalker *walker = &random_walker.walker;
    for (int i = 0; i < 4000; i++) {
        describe_case("%s, tick %d", arena->name, i);
        const double angle = random_between(&random_walker.random, 0, 2 * TREAD_PI);
        const double length = i % 3 == 0 ? random_between(&random_walker.random, 0, 1) : 1;
        walker->mover.memory.walls[i % 2] = xyz(length * sin(angle), 0, length * cos(angle));
        random_walker_step(&random_walker, arena->query);
        assert_between(checker_overlap(&arena->checker, walker->mover.position,
                                       random_walker.tuning.radius, walker->height),
                       0, 0);
    }
}

TEST(walls_that_are_not_there_lead_into_nothing) {
    on_generated_levels(2, wander_with_false_walls);
}

static void probe_open_ground(Arena *arena) {
    const TreadMoverTuning capsule = {0.4, 1.8, 0.35, 45, false};
    RandomWalker random_walker = random_walker_spawn(arena, 7);
    int open = 0;
    for (int i = 0; i < 8000; i++) {
        describe_case("%s, tick %d", arena->name, i);
        random_walker_step(&random_walker, arena->query);
        const TreadMover *mover = &random_walker.walker.mover;
        const CapsulePose from = {.ground = mover->ground, .face = mover->ground_face};
        TreadMover copy = *mover;
        Collider collider;
        tr_collider_open(&collider, &(MoverContext){&copy, capsule, arena->query, 1});
        CapsulePose found;
        tr_find_ground(&collider, &from, random_point(&random_walker.random, 0.3), false, &found);
        if (found.is_clear) {
            open++;
            assert_between(checker_overlap(&arena->checker, tread_add(mover->position, found.feet),
                                           capsule.radius, capsule.height),
                           0, 0);
        }
    }
    assert_between(open, 100, 7900);
}

TEST(nothing_touches_a_capsule_on_open_ground) { on_generated_levels(3, probe_open_ground); }

/* Takes a substep after a tight gather from the height `guess`, or after a whole one if that is
 * NaN. */
static Substep substep_after_gather(const Arena *arena, TreadMover mover, bool flat_foot,
                                    Vec3 delta, double guess, bool *stays_tight) {
    const CapsulePose from = {.ground = mover.ground, .face = mover.ground_face};
    Collider collider;
    tr_collider_open(&collider,
                     &(MoverContext){&mover, {0.4, 1.8, 0.35, 45, flat_foot}, arena->query, 1});
    collider.scene.ahead = delta;
    if (isnan(guess)) {
        tr_collider_gather(&collider, from.feet);
    } else {
        begin_tight_gather(&collider, from.feet, at_height(delta, guess),
                           flat_foot_depth(&collider.capsule, &from));
        tr_collider_finish_tight(&collider, from.feet);
    }
    Substep substep;
    tr_substep(&collider, &from, delta, NULL, &substep);
    *stays_tight = is_tight(&collider.scene);
    return substep;
}

/* In a corner, rounding decides between a blocked substep and one that goes nowhere. */
static double run_of(const Substep *substep) {
    return substep->outcome == SUBSTEP_MOVED ? horizontal_length(substep->end.feet) : 0;
}

static void compare_gathers(Arena *arena) {
    RandomWalker random_walker = random_walker_spawn(arena, 11);
    int tight = 0;
    for (int i = 0; i < 10000; i++) {
        describe_case("%s, tick %d", arena->name, i);
        random_walker_step(&random_walker, arena->query);
        const TreadMover *mover = &random_walker.walker.mover;
        if (random_walker.walker.height < 1.8 || mover->is_wedged) {
            continue;
        }
        Vec3 delta = random_point(&random_walker.random, 0.1);
        delta.y = mover->ground.touching ? 0 : delta.y;
        const double guess = delta.y + random_between(&random_walker.random, -0.05, 0.01);
        bool stays_tight = false;
        const Substep whole =
            substep_after_gather(arena, *mover, i % 4 == 0, delta, NAN, &stays_tight);
        const Substep quick =
            substep_after_gather(arena, *mover, i % 4 == 0, delta, guess, &stays_tight);
        tight += stays_tight;
        assert_near(run_of(&quick), run_of(&whole), SLOP);
        if (run_of(&whole) > 2 * SLOP) {
            assert_int_equal(quick.end.ground.touching, whole.end.ground.touching);
            assert_vec_near(quick.end.feet, whole.end.feet, SLOP);
        }
    }
    assert_between(tight, 500, 9900);
}

TEST(a_tight_gather_gives_the_substep_of_a_whole_one_on_generated_levels) {
    on_generated_levels(6, compare_gathers);
}

TEST(a_tight_gather_gives_the_substep_of_a_whole_one_on_real_levels) {
    on_real_levels(compare_gathers);
}

#define GRAVEL_CELLS 200

/* Covers 2 by 2 m with bumpy ground of 1 cm triangles. */
static TreadMesh *make_gravel(Checker *checker) {
    static float corners[GRAVEL_CELLS * GRAVEL_CELLS * 6][3];
    static const size_t offsets[6][2] = {{0, 0}, {0, 1}, {1, 0}, {1, 0}, {0, 1}, {1, 1}};
    TreadVec3 triangle[3];
    for (size_t i = 0; i < COUNT_OF(corners); i++) {
        const size_t column = i / 6 % GRAVEL_CELLS + offsets[i % 6][0];
        const size_t row = i / 6 / GRAVEL_CELLS + offsets[i % 6][1];
        const double x = 0.01 * (double)column - 1;
        const double z = 0.01 * (double)row - 1;
        vec_store(corners[i], xyz(x, 0.1 * x * z + 0.004 * sin(x / 0.013) * sin(z / 0.017), z));
        triangle[i % 3] = vec_load(corners[i]);
        if (i % 3 == 2) {
            checker_add(checker, (CheckerTriangle){triangle[0], triangle[1], triangle[2], 0});
        }
    }
    TreadMesh *mesh = NULL;
    assert_ok(tread_mesh_create(&(TreadTriangles){*corners, .vertex_count = COUNT_OF(corners)},
                                NULL, &mesh));
    return mesh;
}

TEST(on_fine_triangles_a_walker_rests_exactly_and_gathers_few) {
    Checker checker = {0};
    TreadMesh *mesh = make_gravel(&checker);
    const TreadBody body = tread_default_body();
    const TreadWalkerTuning tuning = tread_walker_default_tuning();
    TreadWorld *world = NULL;
    TreadQuery *query = NULL;
    TreadWalker walker;
    assert_ok(tread_world_create(NULL, &world));
    assert_ok(tread_world_add_mesh(world, &body, mesh, xyz(1, 1, 1), NULL));
    assert_ok(tread_query_create(tread_world_scene(world), NULL, &query));
    assert_ok(tread_walker_spawn(&walker, &tuning, tread_spawn_at(xyz(0.3, 0.2, 0.3)), query));
    for (int i = 0; i < 240; i++) {
        describe_case("tick %d", i);
        const TreadWalkerCommand command = {.forward = 0.5, .yaw = 0.12 * i, .jump.held = i == 90};
        assert_ok(tread_walker_step(&walker, &tuning, &command, query, 1.0 / 60));
        const TreadVec3 feet = walker.mover.position;
        assert_between(checker_overlap(&checker, feet, 0.4, 1.8), 0, 0);
        assert_int_equal(
            checker_overlap(&checker, at_height(feet, feet.y - 1.2 * FLOOR_SKIN), 0.4, 1.8) > 0,
            walker.mover.ground.touching);
        assert_between(query->cache.count, 0, 2000);
    }
    tread_query_destroy(query);
    tread_world_destroy(world);
    tread_mesh_destroy(mesh);
    checker_release(&checker);
}
