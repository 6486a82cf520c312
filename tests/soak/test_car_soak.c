/* Random driving on real and generated levels, watched by the checker. TREAD_SOAK_TICKS sets the
 * ticks for each level and car, and TREAD_SEED the input and the clutter. */
#include "support/random/arena.h"
#include "support/scene/car_fixture.h"

#define TOP_SPEED 100.0
#define SMALL_HOP 0.5 /* m/s */
#define CLUTTER_LEVELS 3

/* A car that has gone less far than this share of its length in this many ticks is tested. */
#define MOVING_SHARE 0.1
#define IDLE_TICKS 150

/* Places where it has been on the ground, to start again from. */
#define MAX_PLACES 256

typedef struct Soak {
    Arena *arena;
    const char *preset;
    Random random;
    TreadCarTuning tuning;
    TreadCarCommand command;
    TreadCar car;
    double dt;
    int ticks_to_change, idle_ticks;
    TreadCar places[MAX_PLACES];
    size_t place_count;
    TreadVec3 anchor;
    long ticks, hits, landings, escapes, shafts, parkings, rests;
    double distance, fastest;
} Soak;

static void describe_car(const char *what, const Soak *soak, const TreadCar *car) {
    const TreadVec3 p = car->position;
    describe_case("%s, %s, tick %ld: %s %.6f,%.6f,%.6f, yaw %.6f, %g m/s, %g Hz", soak->arena->name,
                  soak->preset, soak->ticks, what, p.x, p.y, p.z, car->yaw / TREAD_DEGREES,
                  car->speed, 1 / soak->dt);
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
    const bool is_crossed =
        checker_is_crossed(&soak->arena->checker, from.pose.position, to.pose.position, to.half.y,
                           1.5 * speed * soak->dt + tuning->length / 2);
    /* Nothing but the pedals and gravity gives speed, and a landing what a small hop took. */
    const double most =
        (fmax(tuning->engine, tuning->brake) + 2 * tuning->gravity) * soak->dt + SMALL_HOP;
    if (overlaps || is_crossed || soak->car.is_crushed || gain > most + 0.02 * speed) {
        describe_car("from", soak, before);
        FAIL_TEST("overlap %d, crossed %d, crushed %d, gained %g m/s", overlaps, is_crossed,
                  soak->car.is_crushed, gain);
    }
}

static bool can_move_on(const Soak *soak) {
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
                MOVING_SHARE * soak->tuning.length) {
                return true;
            }
        }
    }
    return false;
}

/* Whether the checker finds room for the chassis straight ahead or behind, on a slope that the car
 * can drive. If not, it has dropped into a shaft, and that is the level's doing. */
static bool has_way_out(const Soak *soak) {
    for (int way = -1; way <= 1; way += 2) {
        const TreadVec3 pace =
            tread_rotate(soak->car.motion.current.rotation,
                         xyz(0, 0, way * MOVING_SHARE * soak->tuning.length / 10));
        OrientedBox block = chassis_of(soak->car.motion.current, &soak->tuning);
        int clear = 0;
        for (; clear < 10 && pace.y < 0.7 * tread_length(pace); clear++) {
            block.pose.position = tread_add(block.pose.position, pace);
            if (checker_touches(&soak->arena->checker, block)) {
                break;
            }
        }
        if (clear == 10) {
            return true;
        }
    }
    return false;
}

static void start_again(Soak *soak) {
    soak->car = soak->places[random_below(&soak->random, soak->place_count)];
}

/* A little over some facet, if there is room. */
static void start_anywhere(Soak *soak) {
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
        MOVING_SHARE * soak->tuning.length) {
        soak->anchor = soak->car.position;
        soak->idle_ticks = 0;
    } else if (++soak->idle_ticks == IDLE_TICKS) {
        soak->idle_ticks = 0;
        soak->escapes++;
        if (!can_move_on(soak)) {
            describe_car("stuck at", soak, &soak->car);
            assert_that(!has_way_out(soak));
            soak->shafts++;
            start_again(soak);
        }
    }
}

/* A copy is left on the handbrake. Unless it is falling out of the level, it must come to rest. */
static void try_parking(Soak *soak) {
    const TreadCarCommand parked = {.handbrake.held = true};
    TreadCar car = soak->car;
    for (int i = 0, still = 0; i < 1200 && car.position.y > soak->arena->bottom - 2; i++) {
        step(soak, &car, parked, 1.0 / 60);
        still = same_bits(car.position, car.motion.previous.position) ? still + 1 : 0;
        if (still == 30) {
            soak->rests++;
            soak->places[soak->place_count < MAX_PLACES
                             ? soak->place_count++
                             : 1 + random_below(&soak->random, MAX_PLACES - 1)] = car;
            break;
        }
        if (i == 1199) {
            print_message("%s, %s: restless at %.6f,%.6f,%.6f\n", soak->arena->name, soak->preset,
                          car.position.x, car.position.y, car.position.z);
        }
    }
    soak->parkings += car.position.y > soak->arena->bottom - 2;
}

static void soak_tick(Soak *soak) {
    if (soak->ticks_to_change-- <= 0) {
        change_input(soak);
    }
    const TreadCar before = soak->car;
    const TreadCar *car = &soak->car;
    step(soak, &soak->car, soak->command, soak->dt);
    check_tick(soak, &before);
    soak->ticks++;
    soak->hits += (car->events & TREAD_EVENT_HIT) != 0;
    soak->landings += (car->events & TREAD_EVENT_LAND) != 0;
    soak->distance += car->motion.tick_ground_distance;
    soak->fastest = fmax(soak->fastest, fabs(before.speed));
    if (car->ground.touching && random_chance(&soak->random, 0.004)) {
        try_parking(soak);
    }
    /* On a vast plain it is also brought back, to where there is something to meet. */
    if (car->position.y < soak->arena->bottom - 2 ||
        xz_length(tread_sub(car->position, soak->arena->spawn)) > 300) {
        start_again(soak);
    }
    if (random_chance(&soak->random, 0.002)) {
        start_anywhere(soak);
    }
    check_not_stuck(soak);
}

static long parkings;
static long rests;

static void soak_with(Arena *arena, const char *preset) {
    static Soak soak;
    soak = (Soak){arena,
                  preset,
                  {(uint64_t)environment_number("TREAD_SEED", 1)},
                  preset_car(preset),
                  .place_count = 1};
    assert_ok(tread_car_spawn(&soak.car, &soak.tuning, tread_spawn_at(arena->spawn), arena->query));
    soak.places[0] = soak.car;
    for (const long ticks = environment_number("TREAD_SOAK_TICKS", 30000); soak.ticks < ticks;) {
        soak_tick(&soak);
    }
    print_message("%-32s %-7s %8ld ticks %7.0f m, up to %.0f m/s; %ld hits, %ld landings; idle %ld "
                  "times, %ld in shafts\n",
                  arena->name, preset, soak.ticks, soak.distance, soak.fastest, soak.hits,
                  soak.landings, soak.escapes, soak.shafts);
    assert_that(soak.hits + soak.landings > 0 && soak.fastest > TOP_SPEED / 2);
    parkings += soak.parkings;
    rests += soak.rests;
}

static void soak_in(Arena *arena) {
    soak_with(arena, "default");
    if (strstr(arena->name, "truck") || strstr(arena->name, "track") ||
        strstr(arena->name, "stunt") || strstr(arena->name, "undulating")) {
        soak_with(arena, "sedan");
        soak_with(arena, "drift");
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

LONG_TEST(never_overlaps_crosses_or_sticks_in_clutter) {
    on_generated_levels(CLUTTER_LEVELS, soak_in);
    assert_parked_cars_rest();
}

TEST(the_checker_sees_a_block_touch_a_facet_and_a_ball) {
    Checker checker = {0};
    checker_add(&checker, (CheckerTriangle){{0, -9, -9}, {0, -9, 9}, {0, 9, 0}, 0});
    checker_add(&checker, (CheckerTriangle){{5, 0, 0}, {5, 0, 0}, {5, 0, 0}, 1});
    const TreadQuat turned = rotation_about(xyz(0, 1, 0), 45);
    EACH(double, x, 1.413, 1.415, 2.585, 2.587) {
        assert_int_equal(checker_touches(&checker, (OrientedBox){{{*x, 0, 0}, turned}, {1, 1, 1}}),
                         *x < sqrt(2) || *x > 4 - sqrt(2));
    }
    checker_release(&checker);
}
