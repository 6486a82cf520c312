/* Tests the walker with sensors, filters and gravity volumes. */
#include "support/scene/testbed.h"

static BoxBodyDef sensor_at(double near, double far) {
    return (BoxBodyDef){{-2, 0, far}, {2, 3, near}, .kind = TREAD_KIND_SENSOR};
}

typedef struct SensorRun {
    TreadVec3 end;
    int entered_at, left_at, entries;
} SensorRun;

static SensorRun run_through(Testbed *testbed, double speed) {
    SensorRun run = {.entries = 0};
    add_floor(testbed);
    add_box(testbed, xyz(-3, 0, -6), xyz(3, 0.2, -4.5));
    spawn(testbed, xyz(0, 0, 0));
    testbed->walker.mover.filter.mask = ~0x100U;
    walk_at(testbed, speed);
    while (testbed->feet.z > -20) {
        tick(testbed);
        run.entries += (testbed->walker.events & TREAD_EVENT_ENTER) != 0;
        run.entered_at =
            testbed->walker.events & TREAD_EVENT_ENTER ? testbed->ticks : run.entered_at;
        run.left_at = testbed->walker.events & TREAD_EVENT_LEAVE ? testbed->ticks : run.left_at;
    }
    run.end = testbed->walker.mover.position;
    return run;
}

SCENE_TEST(a_sensor_or_a_filtered_body_leaves_the_path_the_same) {
    const Random random = testbed->random;
    const SensorRun plain = run_through(testbed, 6);
    testbed_reset(testbed, "with both");
    testbed->random = random;
    add_box_body(testbed, sensor_at(-4.05, -5.05));
    add_box_body(testbed,
                 (BoxBodyDef){{-2, 0, -9}, {2, 3, -8}, .velocity = {0, 0, 1}, .layers = 0x100});
    /* Only the testbed's record changes, so that its overlap check ignores the filtered body. */
    testbed->bodies[1].def.kind = TREAD_KIND_SENSOR;
    const SensorRun crossed = run_through(testbed, 6);
    assert_that(same_bits(crossed.end, plain.end));
    assert_int_equal(plain.entries, 0);
    assert_int_equal(crossed.entries, 1);
    /* The capsule touches the sensor after 3.65 m, at 0.1 m a tick. */
    assert_int_equal(crossed.entered_at, 37);
    assert_int_equal(crossed.left_at, 55);
}

SCENE_TEST(a_sensor_that_is_passed_within_a_tick_is_entered_and_left) {
    add_box_body(testbed, sensor_at(-12, -12.01));
    const SensorRun run = run_through(testbed, 500);
    assert_int_equal(run.entered_at, 2);
    assert_int_equal(run.left_at, 2);
}

SCENE_TEST(names_each_sensor_and_says_when_there_are_too_many) {
    add_floor(testbed);
    for (int i = 0; i < TREAD_MAX_VISITS + 1; i++) {
        add_box_body(testbed, sensor_at(i == 0 ? 1 : 9, -1));
    }
    spawn(testbed, xyz(0, 0, 0));
    tick(testbed);
    const TreadVolumes *volumes = &testbed->walker.mover.volumes;
    assert_that(volumes->has_more && volumes->kinds == TREAD_KIND_SENSOR);
    for (size_t i = 0; i < TREAD_MAX_VISITS; i++) {
        assert_that(volumes->visits[i].body == testbed->bodies[i].id &&
                    volumes->visits[i].has_entered);
    }
    testbed->command.forward = -1;
    do {
        tick(testbed);
    } while (!(testbed->walker.events & TREAD_EVENT_ENTER));
    assert_that(!volumes->has_more);
    assert_int_equal(volumes->visits[TREAD_MAX_VISITS - 1].body,
                     testbed->bodies[TREAD_MAX_VISITS].id);
    remove_last_box_body(testbed);
    tick(testbed);
    assert_that(testbed->walker.events & TREAD_EVENT_LEAVE);
}

SCENE_TEST(casts_pass_through_volumes_unless_asked) {
    const BoxBody *sensor = add_box_body(testbed, sensor_at(-1, -2));
    TreadFilter filter = tread_default_filter();
    const TreadVec3 start = point_to_world(testbed, xyz(0, 1, 0));
    const TreadVec3 displacement = tread_sub(point_to_world(testbed, xyz(0, 1, -4)), start);
    TreadHit hit;
    assert_ok(tread_cast_ray(testbed->query, start, displacement, filter, &hit));
    assert_that(!hit.found);
    filter.kinds = TREAD_KIND_SENSOR;
    assert_ok(tread_cast_ray(testbed->query, start, displacement, filter, &hit));
    assert_int_equal(hit.body, sensor->id);
}

static TreadVec3 up_of(const Testbed *testbed) {
    return tread_rotate(inverse_rotation(testbed->pose.rotation),
                        tread_rotate(testbed->walker.mover.frame, xyz(0, 1, 0)));
}

static double jump_height(Testbed *testbed) {
    const TreadVec3 start = testbed->feet;
    double height = 0;
    for (tap_jump(testbed); !testbed->grounded; tick(testbed)) {
        height = fmax(height, tread_dot(tread_sub(testbed->feet, start), up_of(testbed)));
    }
    return height;
}

SCENE_TEST(a_gravity_volume_gives_the_same_numbers_on_a_wall_or_a_ceiling) {
    EACH(TreadVec3, down, {1, 0, 0}, {0, 1, 0}, {0, 0, -0.5}) {
        testbed_reset(testbed, "gravity %g,%g,%g", down->x, down->y, down->z);
        add_floor(testbed);
        add_box(testbed, xyz(4, 0, -30), xyz(5, 30, 30));
        add_box(testbed, xyz(-30, 6, -30), xyz(30, 7, 30));
        add_box(testbed, xyz(-30, 0, -5), xyz(30, 30, -4));
        spawn(testbed, xyz(0, 0, 0));
        add_box_body(
            testbed,
            (BoxBodyDef){{-30, -1, -30}, {30, 30, 30}, TREAD_KIND_GRAVITY, .gravity = *down});
        run_for(testbed, 2);
        const double strength = tread_length(*down);
        assert_vec_near(up_of(testbed), tread_scale(*down, -1 / strength), 1e-9);
        assert_that(testbed->grounded);
        assert_near(jump_height(testbed), 1.033 / strength, 0.005);
        testbed->command = (TreadWalkerCommand){.forward = 0.6, .right = -0.8};
        run_for(testbed, 8.0 / 60);
        assert_that(testbed->walker.mover.obstacle.touching ||
                    fabs(tread_length(testbed->velocity) - 5) < 1e-9);
        testbed->command = (TreadWalkerCommand){0};
        remove_last_box_body(testbed);
        run_for(testbed, 3);
        assert_vec_near(up_of(testbed), xyz(0, 1, 0), 1e-9);
        assert_near(testbed->feet.y, 0, 2e-3);
    }
}

SCENE_TEST(does_not_turn_to_a_gravity_where_it_has_no_room) {
    add_floor(testbed);
    add_wall(testbed, 0.5, 9, 0.5, -9);
    add_wall(testbed, -0.5, -9, -0.5, 9);
    spawn(testbed, xyz(0, 0, 0));
    add_box_body(testbed,
                 (BoxBodyDef){{-9, -1, -9}, {9, 9, 9}, TREAD_KIND_GRAVITY, .gravity = {1, 0, 0}});
    run_for(testbed, 2);
    assert_between(up_of(testbed).y, 0.9, 1);
    assert_near(testbed->feet.x, 0, 0.2);
}

static void add_globe(Testbed *testbed, double radius, TreadKind kind) {
    TreadBody body = tread_default_body();
    body.pose = testbed->pose;
    body.kind = kind;
    body.pull = 1;
    const TreadConvex globe = tread_sphere(radius);
    assert_ok(tread_world_add_convex(testbed->world, &body, &globe, NULL));
}

SCENE_TEST(laps_a_planet_on_the_ground_and_jumps_as_high_anywhere) {
    EACH(double, hz, 30, 144) {
        testbed_reset(testbed, "%g Hz", *hz);
        testbed->hz = *hz;
        add_globe(testbed, 20, TREAD_KIND_SOLID);
        add_globe(testbed, 40, TREAD_KIND_GRAVITY);
        const TreadVec3 start = {12, -16, 0};
        spawn(testbed, start);
        assert_that(testbed->grounded);
        assert_near(jump_height(testbed), 1.033, 0.005);
        testbed->air_ticks = 0;
        walk_at(testbed, 5);
        /* The walking speed applies to the centre of the capsule's base, 20.4 m from the planet's
         * centre. */
        for (long left = lround(2 * TREAD_PI * 20.4 / 5 * *hz); left > 0; left--) {
            tick(testbed);
            assert_near(tread_length(testbed->feet), 20.001, 2e-3);
            assert_near(tread_length(testbed->velocity), 5, 1e-6);
        }
        assert_int_equal(testbed->air_ticks, 0);
        assert_vec_near(testbed->feet, start, 0.1);
    }
}

SCENE_TEST(the_view_turns_evenly_between_ticks_on_a_turntable) {
    add_box_body(testbed, (BoxBodyDef){{-6, -1, -6}, {6, 0, 6}, .angular_velocity = {0, 1, 0}});
    testbed->tuning.turn_with_ground = 1;
    spawn(testbed, xyz(3, 0, 0));
    const TreadCameraTuning tuning = tread_camera_default_tuning();
    TreadClock clock = tread_clock(testbed->hz);
    TreadCamera camera = {0};
    TreadVec3 last = xyz(0, 0, 0);
    for (int frame = 0; frame < 144; frame++) {
        TreadView view;
        run_for(testbed, tread_clock_advance(&clock, 1.0 / 144) / testbed->hz);
        assert_ok(tread_first_person_view(&camera, &tuning, &testbed->walker.motion, (TreadLook){0},
                                          &clock, &view));
        const TreadVec3 ahead = tread_rotate(view.pose.rotation, xyz(0, 0, -1));
        assert_that(frame < 5 || fabs(tread_length(tread_sub(ahead, last)) * 144 - 1) < 0.01);
        last = ahead;
    }
}
