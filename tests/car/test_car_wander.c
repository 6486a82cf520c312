/* Tests that a wandering driver, who reuses its last simulation, still sees what changes. */
#include "support/test.h"

#include <tread/tunings.h>

#define DT (1.0 / 60)

enum { NEAR_FLOOR = 1, FAR_FLOOR, OBSTACLE, CAR };

typedef struct Wanderer {
    TreadWorld *world;
    TreadQuery *query;
    TreadCarTuning tuning;
    TreadCar car;
    TreadDriver driver;
    size_t gathers, driver_gathers; /* All calls to the scene, and those that the driver made. */
    double hardest_hit;
} Wanderer;

static void count_gather(void *context, const TreadBox *box, const TreadFilter *filter,
                         TreadSink *sink) {
    Wanderer *wanderer = context;
    const TreadScene scene = tread_world_scene(wanderer->world);
    wanderer->gathers++;
    scene.gather(scene.context, box, filter, sink);
}

static uint32_t holds(void *context) {
    const TreadScene scene = tread_world_scene(((Wanderer *)context)->world);
    return scene.holds(scene.context);
}

static void add_block(Wanderer *wanderer, TreadBodyId id, TreadVec3 centre, TreadVec3 size) {
    TreadBody body = tread_default_body();
    const TreadConvex box = tread_box(size);
    body.id = id;
    body.pose.position = centre;
    assert_ok(tread_world_add_convex(wanderer->world, &body, &box, NULL));
}

static void drive_for(Wanderer *w, double seconds) {
    for (long tick = lround(seconds / DT); tick > 0; tick--) {
        TreadCarCommand command;
        const size_t before = w->gathers;
        assert_ok(tread_driver_step(&w->driver, NULL, &w->car, &w->tuning, w->query, DT, &command));
        w->driver_gathers += w->gathers - before;
        assert_ok(tread_car_step(&w->car, &w->tuning, &command, w->query, DT));
        w->hardest_hit = fmax(w->hardest_hit, w->car.impact.speed);
    }
}

/* The sedan drives toward -Z at full wandering speed, and is 30 m from the seam of two floors. */
static void open_wanderer(Wanderer *w, uint32_t seed) {
    TreadTunings tunings;
    assert_that(tread_tunings_preset(&tunings, "sedan", NULL));
    *w = (Wanderer){.tuning = tunings.car, .driver = tread_default_driver()};
    w->driver.seed = seed;
    assert_ok(tread_world_create(NULL, &w->world));
    assert_ok(tread_query_create((TreadScene){count_gather, w, holds}, NULL, &w->query));
    add_block(w, NEAR_FLOOR, xyz(0, -1, 500), xyz(2000, 2, 1000));
    add_block(w, FAR_FLOOR, xyz(0, -1, -500), xyz(2000, 2, 1000));
    TreadSpawn spawn = tread_spawn_at(xyz(0, 0, 60 + 3.0 * seed));
    spawn.id = CAR;
    assert_ok(tread_car_spawn(&w->car, &w->tuning, spawn, w->query));
    while (w->car.position.z > 30) {
        drive_for(w, DT);
    }
    assert_between(w->car.speed, 11, 13);
}

static void close_wanderer(Wanderer *w) {
    tread_query_destroy(w->query);
    tread_world_destroy(w->world);
}

static void lose_the_floor(Wanderer *w) { assert_ok(tread_world_remove(w->world, FAR_FLOOR)); }
static void add_a_wall(Wanderer *w) { add_block(w, OBSTACLE, xyz(0, 1, 0), xyz(12, 2, 1)); }

/* The post is in the way of one corner only, and below a ray. */
static void add_a_low_post(Wanderer *w) {
    add_block(w, OBSTACLE, xyz(0.45 * w->tuning.width, 0, 0), xyz(0.1, w->tuning.height, 0.1));
}

static void park_a_car(Wanderer *w) {
    TreadCar parked;
    TreadSpawn spawn = tread_spawn_at(xyz(0, 0, 0));
    spawn.id = OBSTACLE;
    assert_ok(tread_car_spawn(&parked, &w->tuning, spawn, w->query));
    const TreadBody body = tread_car_body(&parked, &w->tuning);
    const TreadConvex shape = tread_car_shape(&w->tuning);
    assert_ok(tread_world_add_convex(w->world, &body, &shape, NULL));
}

/* The wall is too far to the side for the old path's hashes to cover it. */
static void knock_toward_a_wall(Wanderer *w) {
    add_block(w, OBSTACLE, xyz(10, 1, 10), xyz(14, 2, 1));
    drive_for(w, 0.3);
    w->car.position.x += 14;
}

TEST(a_wanderer_avoids_what_appears_on_a_path_that_it_has_already_simulated) {
    void (*const changes[])(Wanderer *) = {lose_the_floor, add_a_wall, add_a_low_post, park_a_car,
                                           knock_toward_a_wall};
    for (size_t i = 0; i < COUNT_OF(changes); i++) {
        for (uint32_t seed = 0; seed < 8; seed++) {
            Wanderer w;
            describe_case("change %zu, seed %u", i, seed);
            open_wanderer(&w, seed);
            changes[i](&w);
            drive_for(&w, 6);
            assert_between(w.hardest_hit, 0, 3);
            assert_between(w.car.position.y, -0.01, 0.01);
            close_wanderer(&w);
        }
    }
}

TEST(on_open_ground_a_wanderer_asks_the_scene_less_often_than_its_car_does) {
    Wanderer w;
    open_wanderer(&w, 0);
    drive_for(&w, 30);
    assert_between((double)w.driver_gathers, 1, (double)(w.gathers - w.driver_gathers));
    close_wanderer(&w);
}

TEST(a_wanderer_that_is_decoded_drives_on_alike) {
    Wanderer w;
    uint8_t bytes[TREAD_MAX_ENCODED];
    size_t size = 0;
    open_wanderer(&w, 1);
    add_a_wall(&w);
    drive_for(&w, 0.5);
    const TreadCar saved_car = w.car;
    assert_ok(tread_driver_encode(&w.driver, bytes, sizeof bytes, &size));
    drive_for(&w, 10);
    const uint64_t hashes[] = {tread_car_hash(&w.car), tread_driver_hash(&w.driver)};
    w.car = saved_car;
    assert_ok(tread_driver_decode(&w.driver, bytes, size, NULL));
    drive_for(&w, 10);
    assert_that(tread_car_hash(&w.car) == hashes[0] && tread_driver_hash(&w.driver) == hashes[1]);
    close_wanderer(&w);
}
