/* Drives at random on real and generated levels, while the checker tests every tick.
 * TREAD_SOAK_TICKS sets the ticks for each level and car, and TREAD_SEED chooses the input and the
 * generated levels. */
#include "support/random/arena.h"
#include "support/scene/car_fixture.h"
#include "support/scene/stunts.h"

#define TOP_SPEED 100.0
#define SMALL_HOP 0.5 /* The speed that a landing may give back after a small hop, in m/s. */
#define GENERATED_LEVELS 3

/* A car that moves less than this fraction of its length in IDLE_TICKS is tested for being
 * stuck. */
#define MOVING_FRACTION 0.1
#define IDLE_TICKS 150

/* A car on the handbrake has this many seconds to stay still for this many ticks. */
#define PARKING_SECONDS 20
#define STILL_TICKS 30

/* A car hangs if it counts as falling, but moves less than this distance, in m, in this time. */
#define HANGING_DISTANCE 0.01
#define HANGING_SECONDS 0.5

/* A checkpoint is a state in which the car has been at rest, kept to restart from. */
#define MAX_CHECKPOINTS 256

typedef struct Soak {
    Arena *arena;
    const char *preset;
    bool has_tricks; /* Every option is on, and the game turns the car at random. */
    Random random;
    TreadCarTuning tuning;
    TreadCarCommand command;
    TreadCar car;
    double dt;
    int ticks_to_change, idle_ticks;
    TreadCar checkpoints[MAX_CHECKPOINTS];
    size_t checkpoint_count;
    TreadVec3 anchor, fall_start;
    double hanging_seconds;
    long ticks, hits, landings, idle_spells, shafts, parkings, rests;
    double distance, fastest;
} Soak;

static void describe_car(const char *what, const Soak *soak, const TreadCar *car) {
    const TreadVec3 p = car->position;
    describe_case("%s, %s%s, tick %ld: %s %.6f,%.6f,%.6f, yaw %.6f, %g m/s, %g Hz",
                  soak->arena->name, soak->preset, soak->has_tricks ? " with tricks" : "",
                  soak->ticks, what, p.x, p.y, p.z, car->yaw / TREAD_DEGREES, car->speed,
                  1 / soak->dt);
}

static void change_input(Soak *soak) {
    static const double rates[] = {30, 60, 60, 120, 240};
    Random *random = &soak->random;
    soak->dt = 1 / rates[random_below(random, COUNT_OF(rates))];
    soak->ticks_to_change = (int)(random_between(random, 0.1, 1.2) / soak->dt);
    soak->command = (TreadCarCommand){random_chance(random, 0.85),
                                      random_chance(random, 0.25),
                                      fmin(fmax(random_between(random, -1.5, 1.5), -1), 1),
                                      {random_chance(random, 0.08), 0}};
    if (soak->has_tricks && random_chance(random, 0.1)) {
        assert_ok(tread_car_turn(&soak->car,
                                 xyz(random_between(random, -3, 3), random_between(random, -3, 3),
                                     random_between(random, -3, 3))));
    }
    if (soak->car.ground.touching && random_chance(random, 0.25)) {
        const double speed = random_between(random, 0, 1) * random_between(random, 0, 1.5);
        const TreadVec3 boosted =
            tread_rotate(soak->car.motion.current.rotation, xyz(0, 0, -fmin(speed, 1) * TOP_SPEED));
        assert_ok(tread_car_push(&soak->car, tread_sub(boosted, soak->car.velocity)));
    }
}

static void step(const Soak *soak, TreadCar *car, TreadCarCommand command, double dt) {
    assert_ok(tread_car_step(car, &soak->tuning, &command, soak->arena->query, dt));
}

static void check_tick(Soak *soak, const TreadCar *before) {
    const TreadCarTuning *tuning = &soak->tuning;
    const OrientedBox from = chassis_of(before->motion.current, tuning);
    const OrientedBox to = chassis_of(soak->car.motion.current, tuning);
    const double speed =
        fmax(tread_length(before->velocity), hypot(before->speed, before->side_speed));
    const double gain = tread_length(soak->car.velocity) - speed;
    const bool overlaps = checker_touches(&soak->arena->checker, to);
    /* A turn by the game can roll the chassis round an edge, by as far as its ends swing. */
    const double swing = tread_length(before->memory.turn) * tuning->length / 2;
    const bool is_crossed =
        checker_is_crossed(&soak->arena->checker, from.pose.position, to.pose.position, to.half.y,
                           1.5 * speed * soak->dt + tuning->length / 2 + swing);
    /* Only the pedals, gravity, a hop and a boost may add speed, and a landing may give back what a
     * small hop took. */
    const double hop = soak->car.events & TREAD_EVENT_JUMP ? tuning->hop_speed : 0;
    const double boost =
        soak->car.events & TREAD_EVENT_BOOST ? tuning->boost_speed + fabs(before->side_speed) : 0;
    const double max_gain = (fmax(tuning->engine, tuning->brake) + 2 * tuning->gravity) * soak->dt +
                            SMALL_HOP + hop + boost;
    if (overlaps || is_crossed || soak->car.is_crushed || gain > max_gain + 0.02 * speed) {
        describe_car("from", soak, before);
        FAIL_TEST("overlap %d, crossed %d, crushed %d, gained %g m/s", overlaps, is_crossed,
                  soak->car.is_crushed, gain);
    }
}

static bool can_escape(const Soak *soak) {
    Random random = {1};
    for (int attempt = 0; attempt < 24; attempt++) {
        TreadCar car = soak->car;
        TreadCarCommand command = {0};
        for (int i = 0; i < 240; i++) {
            if (i % 60 == 0) {
                command = (TreadCarCommand){.throttle = 1,
                                            .brake = random_chance(&random, 0.5),
                                            .steer = (double)random_below(&random, 3) - 1};
            }
            step(soak, &car, command, 1.0 / 60);
            if (tread_length(tread_sub(car.position, soak->car.position)) >=
                MOVING_FRACTION * soak->tuning.length) {
                return true;
            }
        }
    }
    return false;
}

/* Returns whether the checker finds room for the chassis straight ahead or behind, on a slope that
 * the car can drive. If there is none, the car has dropped into a shaft, which is the level's
 * fault. */
static bool has_escape_path(const Soak *soak) {
    for (int sign = -1; sign <= 1; sign += 2) {
        const TreadVec3 increment =
            tread_rotate(soak->car.motion.current.rotation,
                         xyz(0, 0, sign * MOVING_FRACTION * soak->tuning.length / 10));
        OrientedBox chassis = chassis_of(soak->car.motion.current, &soak->tuning);
        int clear = 0;
        for (; clear < 10 && increment.y < 0.7 * tread_length(increment); clear++) {
            chassis.pose.position = tread_add(chassis.pose.position, increment);
            if (checker_touches(&soak->arena->checker, chassis)) {
                break;
            }
        }
        if (clear == 10) {
            return true;
        }
    }
    return false;
}

static void restart_at_checkpoint(Soak *soak) {
    soak->car = soak->checkpoints[random_below(&soak->random, soak->checkpoint_count)];
}

/* Teleports the car to just above a random triangle, if there is room. */
static void restart_anywhere(Soak *soak) {
    const Checker *checker = &soak->arena->checker;
    const CheckerTriangle *triangle =
        &checker->triangles[random_below(&soak->random, checker->count)];
    const TreadVec3 middle =
        tread_scale(tread_add(tread_add(triangle->a, triangle->b), triangle->c), 1.0 / 3);
    const TreadStatus status = tread_car_teleport(
        &soak->car, &soak->tuning, tread_add(middle, xyz(0, soak->tuning.height, 0)),
        random_between(&soak->random, -TREAD_PI, TREAD_PI), soak->arena->query);
    assert_that(status.code == TREAD_OK || status.code == TREAD_NO_ROOM);
    assert_that(!checker_touches(&soak->arena->checker,
                                 chassis_of(soak->car.motion.current, &soak->tuning)));
}

static void check_not_stuck(Soak *soak) {
    if (tread_length(tread_sub(soak->car.position, soak->anchor)) >=
        MOVING_FRACTION * soak->tuning.length) {
        soak->anchor = soak->car.position;
        soak->idle_ticks = 0;
    } else if (++soak->idle_ticks == IDLE_TICKS) {
        soak->idle_ticks = 0;
        soak->idle_spells++;
        if (!can_escape(soak)) {
            describe_car("stuck at", soak, &soak->car);
            assert_that(!has_escape_path(soak));
            soak->shafts++;
            restart_at_checkpoint(soak);
        }
    }
}

static void add_checkpoint(Soak *soak, const TreadCar *car) {
    soak->checkpoints[soak->checkpoint_count < MAX_CHECKPOINTS
                          ? soak->checkpoint_count++
                          : 1 + random_below(&soak->random, MAX_CHECKPOINTS - 1)] = *car;
}

/* A parked car is grounded, and stays exactly where it is when the handbrake is released. */
static void check_parked(Soak *soak, const TreadCar *parked) {
    TreadCar car = *parked;
    for (int i = 0; i < STILL_TICKS; i++) {
        step(soak, &car, (TreadCarCommand){0}, soak->dt);
        if (!car.ground.touching || !same_bits(car.position, parked->position) ||
            tread_length(car.velocity) > 0 || car.events != 0) {
            describe_car("parked at", soak, parked);
            FAIL_TEST("grounded %d, %g m/s, events %u", car.ground.touching,
                      tread_length(car.velocity), car.events);
        }
    }
}

/* Leaves a copy of the car on the handbrake. The copy must come to rest, unless it is falling out
 * of the level. */
static void try_parking(Soak *soak) {
    TreadCar car = soak->car;
    int still = 0;
    for (int i = 0; i * soak->dt < PARKING_SECONDS && still < STILL_TICKS; i++) {
        step(soak, &car, (TreadCarCommand){.handbrake.held = true}, soak->dt);
        still = same_bits(car.position, car.motion.previous.position) ? still + 1 : 0;
        if (car.position.y < soak->arena->bottom - 2) {
            return;
        }
    }
    soak->parkings++;
    if (still == STILL_TICKS) {
        soak->rests++;
        check_parked(soak, &car);
        add_checkpoint(soak, &car);
    } else {
        print_message("%s, %s: restless at %.6f,%.6f,%.6f\n", soak->arena->name, soak->preset,
                      car.position.x, car.position.y, car.position.z);
    }
}

/* A car that counts as falling must go somewhere. */
static void check_not_hanging(Soak *soak) {
    const TreadCar *car = &soak->car;
    if (car->ground.touching ||
        tread_length(tread_sub(car->position, soak->fall_start)) > HANGING_DISTANCE) {
        soak->fall_start = car->position;
        soak->hanging_seconds = 0;
    } else if ((soak->hanging_seconds += soak->dt) > HANGING_SECONDS) {
        describe_car("hanging at", soak, car);
        FAIL_TEST("the car counts as falling, but has not moved for %g s", HANGING_SECONDS);
    }
}

/* Any state that a step leaves can be saved and loaded. */
static void check_encoding(const Soak *soak) {
    uint8_t bytes[TREAD_MAX_ENCODED];
    size_t size = 0;
    TreadCar decoded;
    if (soak->ticks % 16 == 0) {
        assert_ok(tread_car_encode(&soak->car, bytes, sizeof bytes, &size));
        assert_ok(tread_car_decode(&decoded, bytes, size, NULL));
        assert_that(tread_car_hash(&decoded) == tread_car_hash(&soak->car));
    }
}

static void soak_tick(Soak *soak) {
    if (soak->ticks_to_change-- <= 0) {
        change_input(soak);
    }
    const TreadCar before = soak->car;
    const TreadCar *car = &soak->car;
    step(soak, &soak->car, soak->command, soak->dt);
    check_tick(soak, &before);
    check_not_hanging(soak);
    check_encoding(soak);
    soak->ticks++;
    soak->hits += (car->events & TREAD_EVENT_HIT) != 0;
    soak->landings += (car->events & TREAD_EVENT_LAND) != 0;
    soak->distance += car->motion.tick_ground_distance;
    soak->fastest = fmax(soak->fastest, fabs(before.speed));
    if (car->ground.touching && random_chance(&soak->random, 0.004)) {
        try_parking(soak);
    }
    /* A car that has fallen out, or has strayed far over empty ground, restarts near obstacles. */
    if (car->position.y < soak->arena->bottom - 2 ||
        xz_length(tread_sub(car->position, soak->arena->spawn)) > 300) {
        restart_at_checkpoint(soak);
    }
    if (random_chance(&soak->random, 0.002)) {
        restart_anywhere(soak);
    }
    check_not_stuck(soak);
}

static long parkings;
static long rests;

static TreadCarTuning with_every_option(TreadCarTuning tuning) {
    const TreadCarTuning kart = preset_car("kart");
    tuning.stick_speed = kart.stick_speed;
    tuning.air_turn_rate = kart.air_turn_rate;
    tuning.suspension_travel = tuning.kerb_height;
    tuning.hop_speed = kart.hop_speed;
    tuning.boost_speed = kart.boost_speed;
    tuning.boost_time = 0.5;
    tuning.pivot_rate = kart.pivot_rate;
    return tuning;
}

static void soak_with(Arena *arena, const char *preset, bool has_tricks) {
    static Soak soak;
    soak = (Soak){arena,
                  preset,
                  has_tricks,
                  {(uint64_t)environment_number("TREAD_SEED", 1)},
                  has_tricks ? with_every_option(preset_car(preset)) : preset_car(preset),
                  .checkpoint_count = 1};
    assert_ok(tread_car_spawn(&soak.car, &soak.tuning, tread_spawn_at(arena->spawn), arena->query));
    soak.checkpoints[0] = soak.car;
    for (const long ticks = environment_number("TREAD_SOAK_TICKS", 30000); soak.ticks < ticks;) {
        soak_tick(&soak);
    }
    print_message(
        "%-32s %-7s %-6s %8ld ticks %7.0f m, up to %.0f m/s; %ld hits, %ld landings; idle %ld "
        "times, %ld in shafts\n",
        arena->name, preset, has_tricks ? "tricks" : "", soak.ticks, soak.distance, soak.fastest,
        soak.hits, soak.landings, soak.idle_spells, soak.shafts);
    assert_that(soak.hits + soak.landings > 0 && soak.fastest > TOP_SPEED / 2);
    parkings += soak.parkings;
    rests += soak.rests;
}

static void soak_in(Arena *arena) {
    soak_with(arena, "default", false);
    soak_with(arena, "default", true);
    if (strstr(arena->name, "truck") || strstr(arena->name, "track") ||
        strstr(arena->name, "stunt") || strstr(arena->name, "undulating")) {
        soak_with(arena, "sedan", false);
        soak_with(arena, "drift", false);
        soak_with(arena, "sedan", true);
        soak_with(arena, "kart", true);
    }
}

static void assert_parked_cars_rest(void) {
    print_message("%ld of %ld parked cars came to an exact rest\n", rests, parkings);
    assert_between((double)rests / (double)parkings, 0.999, 1);
    parkings = rests = 0;
}

LONG_TEST(never_overlaps_crosses_or_sticks_on_real_levels) {
    on_real_levels(soak_in);
    assert_parked_cars_rest();
}

LONG_TEST(never_overlaps_crosses_or_sticks_on_generated_levels) {
    on_generated_levels(GENERATED_LEVELS, soak_in);
    assert_parked_cars_rest();
}

/* Builds a half-pipe with a loop and a corkscrew in it, and a planet overhead. */
static void build_stunt_park(Arena *arena) {
    *arena = (Arena){"a stunt park", .spawn = {0, 0, 20}};
    Checker *checker = &arena->checker;
    const TreadVec3 planet = {-40, 32, 0};
    add_globe(checker, 12, 32);
    for (CheckerTriangle *t = checker->triangles; t < checker->triangles + checker->count; t++) {
        *t = (CheckerTriangle){tread_add(t->a, planet), tread_add(t->b, planet),
                               tread_add(t->c, planet), 0};
    }
    checker_add(checker, (CheckerTriangle){{-200, 0, -40}, {200, 0, -40}, {200, 0, 30}, 0});
    checker_add(checker, (CheckerTriangle){{-200, 0, -40}, {200, 0, 30}, {-200, 0, 30}, 0});
    add_quarter_pipe(checker, (PipeDef){7, 90, 3, 12}, 30, 1);
    add_quarter_pipe(checker, (PipeDef){9, 110, 0, 24}, -40, -1);
    add_loop(checker, 7, 16, 16.2, 32);
    add_corkscrew(checker, 5, 8, 40, 30);
    float *corners = malloc(9 * checker->count * sizeof *corners);
    assert_that(corners != NULL);
    for (size_t i = 0; i < 3 * checker->count; i++) {
        const CheckerTriangle *t = &checker->triangles[i / 3];
        const TreadVec3 point = (TreadVec3[]){t->a, t->b, t->c}[i % 3];
        memcpy(corners + 3 * i, (float[]){(float)point.x, (float)point.y, (float)point.z},
               3 * sizeof *corners);
    }
    const TreadBody body = tread_default_body();
    const TreadTriangles triangles = {.vertices = corners,
                                      .vertex_count = 3 * (uint32_t)checker->count};
    assert_ok(tread_mesh_create(&triangles, NULL, arena->meshes));
    free(corners);
    assert_ok(tread_world_create(NULL, &arena->world));
    assert_ok(tread_world_add_mesh(arena->world, &body, *arena->meshes, xyz(1, 1, 1), NULL));
    add_gravity_ball(arena->world, pose_at(planet), 19);
    assert_ok(tread_query_create(tread_world_scene(arena->world), NULL, &arena->query));
}

LONG_TEST(never_overlaps_crosses_or_sticks_among_loops_pipes_and_a_planet) {
    static Arena arena;
    build_stunt_park(&arena);
    soak_in(&arena);
    arena_close(&arena);
    assert_parked_cars_rest();
}

TEST(the_checker_sees_a_box_touch_a_triangle_and_a_ball) {
    Checker checker = {0};
    checker_add(&checker, (CheckerTriangle){{0, -9, -9}, {0, -9, 9}, {0, 9, 0}, 0});
    checker_add(&checker, (CheckerTriangle){{5, 0, 0}, {5, 0, 0}, {5, 0, 0}, 1});
    const TreadQuat rotation = rotation_about(xyz(0, 1, 0), 45);
    EACH(double, x, 1.413, 1.415, 2.585, 2.587) {
        assert_int_equal(
            checker_touches(&checker, (OrientedBox){{{*x, 0, 0}, rotation}, {1, 1, 1}}),
            *x < sqrt(2) || *x > 4 - sqrt(2));
    }
    checker_release(&checker);
}
