/* Tests the AI driver, and its following of a route. */
#include "support/random/arena.h"
#include "support/scene/car_fixture.h"
#include "support/scene/stunts.h"

#define MAX_POINTS 64
#define MAX_CARS 8

typedef struct Course {
    TreadWaypoint points[MAX_POINTS];
    TreadRoute route;
    TreadDriver drivers[MAX_CARS];
    CarFixture cars[MAX_CARS];
    size_t count;
} Course;

static void add_point(Testbed *testbed, Course *course, double x, double z) {
    course->points[course->route.count++].position = point_to_world(testbed, xyz(x, 0, z));
    course->route.points = course->points;
}

static CarFixture *add_car(Testbed *testbed, Course *course, const char *name, TreadVec3 position,
                           double yaw) {
    CarFixture *car = &course->cars[course->count];
    course->drivers[course->count++] = tread_default_driver();
    assert_ok(try_spawn_car(car, testbed, preset_car(name), position, yaw, course->count));
    return car;
}

static void course_tick(Course *course) {
    const Testbed *testbed = course->cars->testbed;
    for (size_t i = 0; i < course->count; i++) {
        CarFixture *car = &course->cars[i];
        assert_ok(tread_driver_step(&course->drivers[i],
                                    course->route.count > 0 ? &course->route : NULL, &car->state,
                                    &car->tuning, testbed->query, 1 / testbed->hz, &car->command));
    }
    tick_cars(course->cars, course->count);
}

/* Builds two straights of 150 m, joined by hairpins of radius 12 m, with walls 5 m to each side. */
static void build_oval(Testbed *testbed, Course *course, int points_per_bend) {
    *course = (Course){.route.loops = true};
    add_large_floor(testbed);
    for (int end = 0; end < 2; end++) {
        const double side = end == 0 ? 1 : -1;
        const double z = end == 0 ? -150 : 0;
        for (int i = 0; i <= points_per_bend; i++) {
            const double angle = TREAD_PI * i / points_per_bend;
            add_point(testbed, course, 12 * side * cos(angle), z - 12 * side * sin(angle));
        }
        for (int i = 0; i < 12; i++) {
            const double a = TREAD_PI * i / 12;
            const double b = TREAD_PI * (i + 1) / 12;
            add_wall(testbed, 17 * side * cos(a), z - 17 * side * sin(a), 17 * side * cos(b),
                     z - 17 * side * sin(b));
        }
        add_wall(testbed, 17 * side, -150 - z, 17 * side, z);
    }
    add_box(testbed, xyz(-7, 0, -153), xyz(7, 1, 3));
}

static bool is_plain_mesh(const Testbed *testbed) {
    return strcmp(testbed->setting->name, "mesh") == 0;
}

SLOW_SCENE_TEST(the_driver_brakes_for_a_hairpin_and_drives_ten_clean_laps) {
    EACH(const char *, name, "default", "sedan", "drift")
        EACH(int, points, 3, 16) {
            static Course course;
            testbed_reset(testbed, "%s, %d points to a bend", *name, *points);
            testbed->hz = *points == 3 ? 30 : 60;
            build_oval(testbed, &course, *points);
            CarFixture *car = add_car(testbed, &course, *name, xyz(12, 0, -5), 0);
            const unsigned laps = is_plain_mesh(testbed) ? 10 : 1;
            double fastest = 0;
            while (course.drivers->progress.passes <= laps) {
                course_tick(&course);
                fastest = fmax(fastest, car->speed);
                assert_between(course.drivers->progress.offset, -3.5, 3.5);
                assert_that(car->hits == 0 && course.drivers->memory.attempts == 0 &&
                            testbed->time < 35 * (laps + 1));
            }
            assert_between(fastest, car->tuning.length > 2 ? 30 : 12.8, 50);
        }
}

SCENE_TEST(started_facing_a_wall_it_backs_out_within_ten_seconds) {
    EACH_CAR(name)
        EACH(double, yaw, -90, -120, 90, 180) {
            static Course course;
            testbed_reset(testbed, "%s, yaw %g", *name, *yaw);
            build_oval(testbed, &course, 8);
            const double gap = preset_car(*name).length * 0.6;
            const CarFixture *car =
                add_car(testbed, &course, *name, xyz(*yaw < 0 ? 17 - gap : 7 + gap, 0, -40), *yaw);
            while (car->position.z > -50) {
                course_tick(&course);
                assert_that(testbed->time < 10 && !course.drivers->is_lost);
            }
        }
}

static void build_straight(Testbed *testbed, Course *course) {
    *course = (Course){0};
    add_large_floor(testbed);
    add_point(testbed, course, 0, 0);
    add_point(testbed, course, 0, -120);
}

static void drive_to_the_end(Course *course, double seconds) {
    while (!course->drivers->has_arrived) {
        course_tick(course);
        assert_that(course->cars->testbed->time < seconds);
    }
}

SCENE_TEST(the_driver_steers_round_whatever_blocks_its_lane_and_stops_at_the_end) {
    EACH_CAR(name)
        EACH(double, half, 0.02, 1, 3)
            EACH(double, kerb_heights, 1.5, 10) {
                static Course course;
                testbed_reset(testbed, "%s, %g m to each side, %g kerbs high", *name, *half,
                              *kerb_heights);
                build_straight(testbed, &course);
                add_box(testbed, xyz(-*half, 0, -61),
                        xyz(*half, *kerb_heights * preset_car(*name).kerb_height, -60));
                const CarFixture *car = add_car(testbed, &course, *name, xyz(0, 0, 0), 0);
                drive_to_the_end(&course, 14);
                for (int i = 0; i < 120; i++) {
                    course_tick(&course);
                }
                assert_that(car->hits == 0 && car->speed == 0);
                assert_vec_near(car->position, xyz(0, 0, -120), car->tuning.length);
            }
}

SCENE_TEST(the_driver_takes_the_open_side_of_a_narrow_road_and_does_not_fall_off) {
    EACH(double, side, -1, 1) {
        static Course course;
        testbed_reset(testbed, "side %g", *side);
        course = (Course){0};
        add_box(testbed, xyz(fmin(-*side, 5 * *side), -1, -140),
                xyz(fmax(-*side, 5 * *side), 0, 9));
        add_box(testbed, xyz(-1, 0, -61), xyz(1, 1, -60));
        add_point(testbed, &course, 0, 0);
        add_point(testbed, &course, 0, -120);
        const CarFixture *car = add_car(testbed, &course, "sedan", xyz(0, 0, 0), 0);
        drive_to_the_end(&course, 14);
        assert_that(car->hits == 0 && car->air_ticks == 0);
    }
}

SCENE_TEST(the_driver_passes_a_parked_car_and_a_slow_one_without_touching) {
    EACH_CAR(name)
        EACH(double, speed, 0, 4) {
            static Course course;
            testbed_reset(testbed, "%s, at %g m/s", *name, *speed);
            build_straight(testbed, &course);
            const CarFixture *car = add_car(testbed, &course, *name, xyz(0, 0, 0), 0);
            const CarFixture *other = add_car(testbed, &course, *name, xyz(0, 0, -25), 0);
            course.drivers[1].top_speed = *speed;
            drive_to_the_end(&course, 14);
            assert_that(car->hits == 0 && other->position.z > -90);
            assert_near(other->speed, *speed, 0.1);
        }
}

SCENE_TEST(the_driver_takes_a_jump_that_is_on_its_route) {
    EACH_CAR(name) {
        static Course course;
        testbed_reset(testbed, "%s", *name);
        build_straight(testbed, &course);
        const TreadVec3 ramp[] = {{-2, 0, -30}, {-2, 0, -36}, {-2, 1, -36}};
        add_prism(testbed, ramp, 3, xyz(4, 0, 0));
        const CarFixture *car = add_car(testbed, &course, *name, xyz(0, 0, 0), 0);
        drive_to_the_end(&course, 14);
        assert_that(car->landings == 1 && car->hits == 0);
    }
}

SCENE_TEST(the_driver_keeps_to_a_waypoints_speed) {
    static Course course;
    testbed_reset(testbed, "8 m/s");
    build_straight(testbed, &course);
    add_point(testbed, &course, 0, -160);
    course.points[2].speed = 8;
    const CarFixture *car = add_car(testbed, &course, "sedan", xyz(0, 0, 0), 0);
    while (car->position.z > -130) {
        course_tick(&course);
        assert_that(car->position.z > -120 || car->speed < 9.5);
    }
    assert_near(car->speed, 8, 0.1);
}

SCENE_TEST(walled_in_it_keeps_trying_and_says_that_it_is_lost) {
    static Course course;
    testbed_reset(testbed, "a wall right across");
    build_straight(testbed, &course);
    add_box(testbed, xyz(-500, 0, -11), xyz(500, 2, -10));
    CarFixture *car = add_car(testbed, &course, "default", xyz(0, 0, 0), 0);
    while (!course.drivers->is_lost) {
        course_tick(&course);
        assert_that(testbed->time < 60);
    }
    TreadProgress *progress = &course.drivers->progress;
    assert_ok(
        tread_progress_respawn(progress, &course.route, &car->state, &car->tuning, testbed->query));
    course_tick(&course);
    assert_that(!course.drivers->is_lost && tread_length(car->position) < 0.01);
}

SLOW_SCENE_TEST(eight_cars_all_finish) {
    EACH(const char *, name, "default", "sedan", "drift") {
        static Course course;
        testbed_reset(testbed, "%s", *name);
        build_oval(testbed, &course, 8);
        for (int i = 0; i < MAX_CARS; i++) {
            add_car(testbed, &course, *name, xyz(i % 2 ? 10.5 : 13.5, 0, -5 - 3 * i), 0);
            course.drivers[i].daring = 0.85 - 0.05 * i;
        }
        const unsigned laps = is_plain_mesh(testbed) ? 3 : 1;
        for (size_t done = 0; done != MAX_CARS;
             done += course.drivers[done].progress.passes > laps) {
            course_tick(&course);
            assert_that(testbed->time < 40 * (laps + 0.5) && !course.drivers[done].is_lost);
        }
    }
}

SLOW_SCENE_TEST(without_a_route_it_wanders_and_stays_on_the_ground) {
    EACH_CAR(name)
        EACH(uint32_t, seed, 0, 1, 2) {
            static Course course;
            testbed_reset(testbed, "%s, seed %u", *name, *seed);
            course = (Course){0};
            add_box(testbed, xyz(-40, -1, -40), xyz(40, 0, 40));
            add_box(testbed, xyz(-5, 0, -20), xyz(5, 2, -15));
            const CarFixture *car = add_car(testbed, &course, *name, xyz(0, 0, 0), 0);
            course.drivers->seed = *seed + (uint32_t)random_below(&testbed->random, 1000);
            while (testbed->time < 40) {
                course_tick(&course);
            }
            assert_that(car->position.y > -0.1);
            assert_between(car->state.motion.ground_distance, 150, 2000);
        }
}

SCENE_TEST(a_driver_can_leave_its_route_to_wander_and_come_back) {
    static Course course;
    course = (Course){0};
    add_large_floor(testbed);
    add_point(testbed, &course, 0, 0);
    add_point(testbed, &course, 0, -80);
    const CarFixture *car = add_car(testbed, &course, "default", xyz(0, 0, 0), 0);
    while (testbed->time < 40 && !course.drivers->has_arrived) {
        course.route.count = testbed->time > 2 && testbed->time < 4 ? 0 : 2;
        course_tick(&course);
    }
    assert_that(course.drivers->has_arrived);
    assert_vec_near(car->position, xyz(0, 0, -80), 5);
}

SCENE_TEST(a_respawn_is_upright_on_the_route_and_the_camera_does_not_sweep) {
    static Course course;
    testbed_reset(testbed, "off the edge");
    build_oval(testbed, &course, 2);
    CarFixture *car = add_car(testbed, &course, "sedan", xyz(12, 0, -140), 0);
    while (course.drivers->progress.last != 2) {
        course_tick(&course);
    }
    const TreadCameraTuning tuning = tread_camera_default_tuning();
    TreadClock clock = tread_clock(60);
    TreadCamera camera = {0};
    TreadView views[2];
    tread_clock_advance(&clock, 0.02);
    assert_ok(tread_chase_view(&camera, &tuning, &car->state.motion, TREAD_CHASE_VIEW, &clock,
                               testbed->query, tread_default_filter(), views));
    assert_ok(tread_progress_respawn(&course.drivers->progress, &course.route, &car->state,
                                     &car->tuning, testbed->query));
    for (int i = 0; i < 2; i++) {
        assert_ok(tread_chase_view(&camera, &tuning, &car->state.motion, TREAD_CHASE_VIEW, &clock,
                                   testbed->query, tread_default_filter(), &views[i]));
    }
    assert_vec_near(point_from_world(testbed, views[0].pose.position), xyz(-12, 1.2, -152.8), 1e-3);
    assert_that(same_bits(views[0].pose.position, views[1].pose.position));
    car->command = (TreadCarCommand){0};
    car_tick(car);
    assert_vec_near(car->position, xyz(-12, 0, -150), 1e-3);
    assert_near(fabs(car->yaw), 180, 1e-6);
    assert_that(fabs(car->pitch) < 1e-3 && car->speed == 0 && car->grounded);
}

SCENE_TEST(a_bad_route_or_driver_is_refused) {
    static Course course;
    testbed_reset(testbed, "one point, twice");
    build_straight(testbed, &course);
    CarFixture *car = add_car(testbed, &course, "default", xyz(0, 0, 0), 0);
    course.points[1] = course.points[0];
    assert_fails(tread_driver_step(course.drivers, &course.route, &car->state, &car->tuning,
                                   testbed->query, 0.1, &car->command),
                 TREAD_BAD_VALUE, "two points");
    course.points[1].position.x = NAN;
    assert_fails(tread_progress_follow(&(TreadProgress){0}, &course.route, &car->state),
                 TREAD_BAD_VALUE, "finite");
    assert_fails(tread_driver_step(&(TreadDriver){0}, NULL, &car->state, &car->tuning,
                                   testbed->query, 0.1, &car->command),
                 TREAD_BAD_VALUE, "daring");
}

/* Returns the centre line of ramptrack's main loop. A row of `turns` holds the end of a straight
 * and the centre of the quarter turn after it, and a row of `ends` holds the end of that turn. */
static TreadRoute ramptrack_route(TreadWaypoint *points) {
    static const double turns[][4] = {{-90, -5, -90, 10},   {-105, 20, -90, 20}, {-90, 35, -90, 60},
                                      {-65, 120, -40, 120}, {20, 145, 20, 130},  {35, 20, 10, 20}};
    static const double ends[][2] = {{-105, 10}, {-90, 35}, {-65, 60},
                                     {-40, 145}, {35, 130}, {10, -5}};
    uint32_t count = 0;
    for (size_t i = 0; i < COUNT_OF(turns); i++) {
        const TreadVec3 centre = {turns[i][2], 0.1, turns[i][3]};
        const TreadVec3 from = {turns[i][0] - centre.x, 0, turns[i][1] - centre.z};
        const TreadVec3 to = {ends[i][0] - centre.x, 0, ends[i][1] - centre.z};
        for (int k = 0; k <= 6; k++) {
            const double angle = TREAD_PI / 12 * k;
            points[count++] = (TreadWaypoint){
                .position = tread_add(
                    centre, tread_add(tread_scale(from, cos(angle)), tread_scale(to, sin(angle))))};
        }
        if (i == 3) {
            points[count++] = (TreadWaypoint){.position = {-20, 0.1, 140}};
            points[count++] = (TreadWaypoint){.position = {0, 0.1, 145}};
        }
    }
    return (TreadRoute){.points = points, .count = count, .loops = true};
}

static void lap_ramptrack(Arena *arena) {
    TreadWaypoint points[MAX_POINTS];
    const TreadRoute route = ramptrack_route(points);
    EACH(const char *, name, "default", "sedan", "drift") {
        const TreadCarTuning tuning = preset_car(*name);
        TreadDriver driver = tread_default_driver();
        TreadCar car;
        TreadCarCommand command;
        int ticks = 0;
        assert_ok(tread_car_spawn(&car, &tuning, tread_spawn_at(arena->spawn), arena->query));
        for (; driver.progress.passes <= 3; ticks++) {
            assert_ok(tread_driver_step(&driver, &route, &car, &tuning, arena->query, 1.0 / 60,
                                        &command));
            assert_ok(tread_car_step(&car, &tuning, &command, arena->query, 1.0 / 60));
            describe_case("%s at %g,%g,%g", *name, car.position.x, car.position.y, car.position.z);
            assert_that(car.position.y > 0 && ticks < 60 * 200 && !driver.is_lost);
            assert_that(driver.progress.passes == 0 || !(car.events & TREAD_EVENT_HIT));
        }
        print_message("%s: to the line and three laps in %.1f s\n", *name, ticks / 60.0);
    }
}

TEST(the_driver_laps_ramptrack) {
    ManifestRow rows[MAX_MANIFEST_ROWS];
    const size_t count = read_manifest(rows);
    const ManifestRow *row = rows;
    while (strstr(row->name, "ramptrack") == NULL) {
        if (++row == rows + count) {
            skip_test("the manifest in TREAD_DATA does not list ramptrack");
        }
    }
    Arena arena;
    arena_load(&arena, row);
    lap_ramptrack(&arena);
    arena_close(&arena);
}

/* Builds a loop of 7 m radius at the origin, and a route through it that ends 60 m farther on. */
static void build_loop_course(Testbed *testbed, Course *course) {
    *course = (Course){0};
    add_large_floor(testbed);
    add_loop(&testbed->checker, 7, 7, 7.2, 48);
    for (int z = 100; z > 0; z -= 20) {
        add_point(testbed, course, 0, z);
    }
    for (int i = 0; i <= 16; i++) {
        course->points[course->route.count++].position =
            point_to_world(testbed, loop_point(7, 7.2, i / 16.0));
    }
    add_point(testbed, course, 7.2, -60);
}

SLOW_SCENE_TEST(the_driver_takes_a_sticking_car_round_a_loop) {
    EACH(const char *, name, "default", "sedan", "kart")
        EACH(double, top_speed, 9, 1000) {
            static Course course;
            testbed_reset(testbed, "%s, up to %g m/s", *name, *top_speed);
            build_loop_course(testbed, &course);
            CarFixture *car = add_car(testbed, &course, *name, xyz(0, 0, 40), 0);
            car->tuning.stick_speed = 8;
            course.drivers->top_speed = *top_speed;
            while (!course.drivers->has_arrived) {
                const double before = course.drivers->progress.distance;
                course_tick(&course);
                assert_between(course.drivers->progress.distance - before, -0.3, 100);
                assert_between(testbed->time, 0, 20);
            }
            assert_that(car->highest > 13.4 && car->hits == 0 && car->air_ticks == 0);
        }
}

SCENE_TEST(a_car_that_is_respawned_on_a_loop_gets_a_run_up_to_it) {
    static Course course;
    testbed_reset(testbed, "kart");
    build_loop_course(testbed, &course);
    CarFixture *car = add_car(testbed, &course, "kart", xyz(0, 0, 40), 0);
    while (car->position.y < 13.5) {
        course_tick(&course);
        assert_between(testbed->time, 0, 20);
    }
    assert_ok(tread_progress_respawn(&course.drivers->progress, &course.route, &car->state,
                                     &car->tuning, testbed->query));
    const TreadPose pose = car->state.motion.current;
    assert_vec_near(point_from_world(testbed, pose.position), xyz(0, 0, 20), 1e-3);
    assert_vec_near(vector_from_world(testbed, tread_rotate(pose.rotation, xyz(0, 0, -1))),
                    xyz(0, 0, -1), 1e-3);
}

SLOW_SCENE_TEST(the_driver_laps_a_planet) {
    static Course course;
    testbed_reset(testbed, "default");
    course = (Course){.route = {course.points, 24, .loops = true}};
    add_globe(&testbed->checker, 20, 96);
    add_gravity_ball(testbed->world, testbed->pose, 40);
    for (int i = 0; i < 24; i++) {
        const double angle = TREAD_PI * i / 12;
        course.points[i].position =
            point_to_world(testbed, xyz(0, 20 * cos(angle), -20 * sin(angle)));
    }
    CarFixture *car = add_car(testbed, &course, "default", xyz(0, 20, 0), 0);
    while (course.drivers->progress.passes < 2) {
        course_tick(&course);
        assert_near(car->position.x, 0, 1);
        assert_between(testbed->time, 0, 30);
    }
}
