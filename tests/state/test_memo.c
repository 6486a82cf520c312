/* A query's memo skips ticks that change nothing, and never changes a result. */
#include "collide/query.h"
#include "support/random/arena.h"

#define WALKERS 6
#define BODIES 4
#define FIRST_WALKER_ID 100

typedef struct Yard {
    Random random;
    TreadWorld *world;
    TreadQuery *query;
    TreadWalkerTuning tuning;
    TreadWalker walkers[WALKERS], saved[WALKERS];
    TreadWalkerCommand commands[WALKERS];
    bool is_published[WALKERS];
    double dt;
    long skipped;
} Yard;

static void add_block(Yard *yard, TreadBodyId id, TreadKind kind, TreadVec3 centre,
                      TreadVec3 size) {
    TreadBody body = tread_default_body();
    const TreadConvex box = tread_box(size);
    body.id = id;
    body.kind = kind;
    body.pose.position = centre;
    assert_ok(tread_world_add_convex(yard->world, &body, &box, NULL));
}

static void open_yard(Yard *yard, uint64_t seed) {
    *yard = (Yard){.random = {seed}, .tuning = tread_walker_default_tuning(), .dt = 1.0 / 60};
    assert_ok(tread_world_create(NULL, &yard->world));
    assert_ok(tread_query_create(tread_world_scene(yard->world), NULL, &yard->query));
    add_block(yard, 50, TREAD_KIND_SOLID, xyz(0, -1, 0), xyz(40, 2, 40));
    for (int side = -1; side <= 1; side += 2) {
        add_block(yard, TREAD_NO_BODY, TREAD_KIND_SOLID, xyz(5 * side, 2, 0), xyz(2, 9, 12));
        add_block(yard, TREAD_NO_BODY, TREAD_KIND_SOLID, xyz(0, 2, 5 * side), xyz(12, 9, 2));
    }
    for (int i = 0; i < WALKERS; i++) {
        TreadSpawn start = tread_spawn_at(xyz(i - 2.5, 0, 6 * (i % 2) - 3));
        start.id = FIRST_WALKER_ID + (TreadBodyId)i;
        assert_ok(tread_walker_spawn(&yard->walkers[i], &yard->tuning, start, yard->query));
        yard->saved[i] = yard->walkers[i];
    }
}

static void close_yard(Yard *yard) {
    tread_query_destroy(yard->query);
    tread_world_destroy(yard->world);
}

/* Adds, removes, moves or changes a body, at or near a walker. */
static void edit_body(Yard *yard, TreadVec3 place) {
    static const TreadKind kinds[] = {TREAD_KIND_SOLID, TREAD_KIND_SOLID, TREAD_KIND_WATER,
                                      TREAD_KIND_ONE_WAY};
    const TreadBodyId id = 1 + random_below(&yard->random, BODIES);
    TreadBody body;
    if (tread_world_get(yard->world, id, &body).code != TREAD_OK) {
        add_block(yard, id, kinds[id - 1], place, xyz(1, id == 3 ? 4 : 0.4, 1));
    } else if (random_chance(&yard->random, 0.4)) {
        assert_ok(tread_world_remove(yard->world, id));
    } else if (random_chance(&yard->random, 0.5)) {
        assert_ok(tread_world_move(yard->world, id, (TreadPose){place, body.pose.rotation}));
    } else {
        body.pose.position = place;
        body.flow = random_point(&yard->random, 1);
        assert_ok(tread_world_set(yard->world, &body));
    }
}

static void change_something(Yard *yard) {
    Random *random = &yard->random;
    const size_t i = random_below(random, WALKERS);
    switch (random_below(random, 8)) {
    case 0:
        yard->commands[i] = (TreadWalkerCommand){.forward = random_chance(random, 0.5),
                                                 .yaw = random_between(random, -3, 3)};
        break;
    case 1:
        yard->tuning.radius = random_between(random, 0.3, 0.45);
        break;
    case 2:
        yard->dt = random_chance(random, 0.5) ? 1.0 / 60 : 1.0 / 30;
        break;
    case 3:
        yard->saved[i] = yard->walkers[i];
        break;
    case 4:
        yard->walkers[i] = yard->saved[i]; /* A rollback. */
        break;
    case 5:
        yard->is_published[i] = !yard->is_published[i];
        (void)tread_world_remove(yard->world, yard->walkers[i].mover.id);
        break;
    default:
        edit_body(yard, tread_add(yard->walkers[i].mover.position, random_point(random, 0.8)));
    }
}

/* Steps a walker, and a copy of it with a new query. A tick that is skipped gathers nothing. */
static void step_both_ways(Yard *yard, int i) {
    TreadWalker *walker = &yard->walkers[i];
    TreadWalker copy = *walker;
    TreadQuery *fresh = NULL;
    assert_ok(tread_query_create(tread_world_scene(yard->world), NULL, &fresh));
    assert_ok(tread_walker_step(&copy, &yard->tuning, &yard->commands[i], fresh, yard->dt));
    tread_query_destroy(fresh);
    yard->query->cache.shape_count = 0;
    assert_ok(tread_walker_step(walker, &yard->tuning, &yard->commands[i], yard->query, yard->dt));
    yard->skipped += yard->query->cache.shape_count == 0 && walker->mover.ground.touching;
    assert_int_equal(tread_walker_hash(walker), tread_walker_hash(&copy));
    if (yard->is_published[i]) {
        const TreadCharacter character = tread_walker_character(walker, &yard->tuning);
        assert_ok(tread_world_publish(yard->world, &character));
    }
}

TEST(a_warm_query_gives_the_results_of_a_new_one_whatever_changes) {
    for (uint64_t seed = 1; seed <= 4; seed++) {
        Yard yard;
        open_yard(&yard, seed);
        for (int tick = 0; tick < 3000; tick++) {
            describe_case("seed %d, tick %d", (int)seed, tick);
            assert_ok(tread_world_begin_tick(yard.world));
            if (random_chance(&yard.random, 0.1)) {
                change_something(&yard);
            }
            for (int i = 0; i < WALKERS; i++) {
                step_both_ways(&yard, i);
            }
        }
        assert_between((double)yard.skipped, 2000, 17000);
        close_yard(&yard);
    }
}

/* The car stands clear of the walkers, and its body is in the world. */
TEST(a_parked_car_is_skipped_until_something_comes_near) {
    Yard yard;
    open_yard(&yard, 1);
    const TreadCarTuning tuning = tread_car_default_tuning();
    const TreadCarCommand command = {0};
    TreadSpawn start = tread_spawn_at(xyz(12, 0, 0));
    start.id = 200;
    TreadCar car;
    assert_ok(tread_car_spawn(&car, &tuning, start, yard.query));
    TreadBody body = tread_car_body(&car, &tuning);
    const TreadConvex shape = tread_car_shape(&tuning);
    assert_ok(tread_world_add_convex(yard.world, &body, &shape, NULL));
    add_block(&yard, 1, TREAD_KIND_SOLID, xyz(17, 1, 0), xyz(1, 2, 6));
    for (int tick = 0; tick < 180; tick++) {
        assert_ok(tread_world_begin_tick(yard.world));
        assert_ok(tread_world_move(yard.world, 1, pose_at(xyz(17 - tick / 30.0, 1, 0))));
        TreadCar copy = car;
        TreadQuery *fresh = NULL;
        assert_ok(tread_query_create(tread_world_scene(yard.world), NULL, &fresh));
        assert_ok(tread_car_step(&copy, &tuning, &command, fresh, yard.dt));
        tread_query_destroy(fresh);
        yard.query->cache.shape_count = 0;
        assert_ok(tread_car_step(&car, &tuning, &command, yard.query, yard.dt));
        yard.skipped += yard.query->cache.shape_count == 0;
        assert_int_equal(tread_car_hash(&car), tread_car_hash(&copy));
        body = tread_car_body(&car, &tuning);
        assert_ok(tread_world_set(yard.world, &body));
    }
    assert_between((double)yard.skipped, 20, 110);
    assert_near(car.motion.current.position.x, 16.5 - 179 / 30.0 - tuning.width / 2, 2e-3);
    close_yard(&yard);
}

static void gather_wrapped(void *context, const TreadBox *box, const TreadFilter *filter,
                           TreadSink *sink) {
    tread_world_scene(context).gather(context, box, filter, sink);
}

TEST(no_tick_is_skipped_in_a_scene_that_only_wraps_a_world) {
    Yard yard;
    open_yard(&yard, 1);
    TreadScene scene = tread_world_scene(yard.world);
    scene.gather = gather_wrapped;
    tread_query_destroy(yard.query);
    assert_ok(tread_query_create(scene, NULL, &yard.query));
    for (int tick = 0; tick < 30; tick++) {
        step_both_ways(&yard, 0);
    }
    assert_int_equal(yard.skipped, 0);
    close_yard(&yard);
}
