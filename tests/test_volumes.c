/* Sensors, filters and gravity. */
#include "support/stage.h"

static PropPlan sensor_at(double near, double far) {
    return (PropPlan){{-2, 0, far}, {2, 3, near}, .kind = TREAD_KIND_SENSOR};
}

typedef struct Run {
    TreadVec3 end;
    int entered_at, left_at, entries;
} Run;

static Run run_through(Stage *stage, double speed) {
    Run run = {.entries = 0};
    add_floor(stage);
    add_box(stage, xyz(-3, 0, -6), xyz(3, 0.2, -4.5));
    spawn(stage, xyz(0, 0, 0));
    stage->walker.mover.filter.mask = ~0x100U;
    walk_at(stage, speed);
    while (stage->feet.z > -20) {
        tick(stage);
        run.entries += (stage->walker.events & TREAD_EVENT_ENTER) != 0;
        run.entered_at = stage->walker.events & TREAD_EVENT_ENTER ? stage->ticks : run.entered_at;
        run.left_at = stage->walker.events & TREAD_EVENT_LEAVE ? stage->ticks : run.left_at;
    }
    run.end = stage->walker.mover.position;
    return run;
}

SCENE(a_sensor_or_a_filtered_body_leaves_the_path_the_same) {
    const Random random = stage->random;
    const Run plain = run_through(stage, 6);
    stage_reset(stage, "with both");
    stage->random = random;
    add_prop(stage, sensor_at(-4.05, -5.05));
    add_prop(stage, (PropPlan){{-2, 0, -9}, {2, 3, -8}, .velocity = {0, 0, 1}, .layers = 0x100});
    stage->props[1].plan.kind = TREAD_KIND_SENSOR; /* so that the stage allows the overlap */
    const Run crossed = run_through(stage, 6);
    assert_that(same_bits(crossed.end, plain.end));
    assert_int_equal(plain.entries, 0);
    assert_int_equal(crossed.entries, 1);
    assert_int_equal(crossed.entered_at, 37); /* 3.65 m, at 0.1 m a tick */
    assert_int_equal(crossed.left_at, 55);
}

SCENE(a_sensor_that_is_passed_within_a_tick_is_entered_and_left) {
    add_prop(stage, sensor_at(-12, -12.01));
    const Run run = run_through(stage, 500);
    assert_int_equal(run.entered_at, 2);
    assert_int_equal(run.left_at, 2);
}

SCENE(names_each_sensor_and_says_when_there_are_too_many) {
    add_floor(stage);
    for (int i = 0; i < TREAD_MAX_VISITS + 1; i++) {
        add_prop(stage, sensor_at(i == 0 ? 1 : 9, -1));
    }
    spawn(stage, xyz(0, 0, 0));
    tick(stage);
    const TreadVolumes *volumes = &stage->walker.mover.volumes;
    assert_that(volumes->has_more && volumes->kinds == TREAD_KIND_SENSOR);
    for (size_t i = 0; i < TREAD_MAX_VISITS; i++) {
        assert_that(volumes->visits[i].body == stage->props[i].id &&
                    volumes->visits[i].has_entered);
    }
    stage->command.forward = -1;
    do {
        tick(stage);
    } while (!(stage->walker.events & TREAD_EVENT_ENTER));
    assert_that(!volumes->has_more);
    assert_int_equal(volumes->visits[TREAD_MAX_VISITS - 1].body, stage->props[TREAD_MAX_VISITS].id);
    remove_last_prop(stage);
    tick(stage);
    assert_that(stage->walker.events & TREAD_EVENT_LEAVE);
}

SCENE(casts_pass_through_volumes_unless_asked) {
    const Prop *sensor = add_prop(stage, sensor_at(-1, -2));
    TreadFilter filter = tread_default_filter();
    const TreadVec3 start = stage_to_world(stage, xyz(0, 1, 0));
    const TreadVec3 travel = tread_sub(stage_to_world(stage, xyz(0, 1, -4)), start);
    TreadHit hit;
    assert_ok(tread_cast_ray(stage->query, start, travel, filter, &hit));
    assert_that(!hit.found);
    filter.kinds = TREAD_KIND_SENSOR;
    assert_ok(tread_cast_ray(stage->query, start, travel, filter, &hit));
    assert_int_equal(hit.body, sensor->id);
}

static TreadVec3 up_of(const Stage *stage) {
    return tread_rotate(turned_back(stage->pose.rotation),
                        tread_rotate(stage->walker.mover.frame, xyz(0, 1, 0)));
}

static double jump_height(Stage *stage) {
    const TreadVec3 start = stage->feet;
    double height = 0;
    for (tap_jump(stage); !stage->grounded; tick(stage)) {
        height = fmax(height, tread_dot(tread_sub(stage->feet, start), up_of(stage)));
    }
    return height;
}

SCENE(a_gravity_volume_gives_the_same_numbers_on_a_wall_or_a_ceiling) {
    EACH(TreadVec3, down, {1, 0, 0}, {0, 1, 0}, {0, 0, -0.5}) {
        stage_reset(stage, "gravity %g,%g,%g", down->x, down->y, down->z);
        add_floor(stage);
        add_box(stage, xyz(4, 0, -30), xyz(5, 30, 30));
        add_box(stage, xyz(-30, 6, -30), xyz(30, 7, 30));
        add_box(stage, xyz(-30, 0, -5), xyz(30, 30, -4));
        spawn(stage, xyz(0, 0, 0));
        add_prop(stage,
                 (PropPlan){{-30, -1, -30}, {30, 30, 30}, TREAD_KIND_GRAVITY, .gravity = *down});
        run_for(stage, 2);
        const double strength = tread_length(*down);
        assert_vec_near(up_of(stage), tread_scale(*down, -1 / strength), 1e-9);
        assert_that(stage->grounded);
        assert_near(jump_height(stage), 1.033 / strength, 0.005);
        stage->command = (TreadWalkerCommand){.forward = 0.6, .right = -0.8};
        run_for(stage, 8.0 / 60);
        assert_that(stage->walker.mover.obstacle.touching ||
                    fabs(tread_length(stage->velocity) - 5) < 1e-9);
        stage->command = (TreadWalkerCommand){0};
        remove_last_prop(stage);
        run_for(stage, 3);
        assert_vec_near(up_of(stage), xyz(0, 1, 0), 1e-9);
        assert_near(stage->feet.y, 0, 2e-3);
    }
}

SCENE(does_not_turn_to_a_gravity_where_it_has_no_room) {
    add_floor(stage);
    add_wall(stage, 0.5, 9, 0.5, -9);
    add_wall(stage, -0.5, -9, -0.5, 9);
    spawn(stage, xyz(0, 0, 0));
    add_prop(stage, (PropPlan){{-9, -1, -9}, {9, 9, 9}, TREAD_KIND_GRAVITY, .gravity = {1, 0, 0}});
    run_for(stage, 2);
    assert_between(up_of(stage).y, 0.9, 1);
    assert_near(stage->feet.x, 0, 0.2);
}

static void add_globe(Stage *stage, double radius, TreadKind kind) {
    TreadBody body = tread_default_body();
    body.pose = stage->pose;
    body.kind = kind;
    body.pull = 1;
    const TreadConvex globe = tread_sphere(radius);
    assert_ok(tread_world_add_convex(stage->world, &body, &globe, NULL));
}

SCENE(laps_a_planet_on_the_ground_and_jumps_as_high_anywhere) {
    EACH(double, hz, 30, 144) {
        stage_reset(stage, "%g Hz", *hz);
        stage->hz = *hz;
        add_globe(stage, 20, TREAD_KIND_SOLID);
        add_globe(stage, 40, TREAD_KIND_GRAVITY);
        const TreadVec3 start = {12, -16, 0};
        spawn(stage, start);
        assert_that(stage->grounded);
        assert_near(jump_height(stage), 1.033, 0.005);
        stage->air_ticks = 0;
        walk_at(stage, 5);
        /* It is the centre of the base that goes at the walking speed. */
        for (long left = lround(2 * TREAD_PI * 20.4 / 5 * *hz); left > 0; left--) {
            tick(stage);
            assert_near(tread_length(stage->feet), 20.001, 2e-3);
            assert_near(tread_length(stage->velocity), 5, 1e-6);
        }
        assert_int_equal(stage->air_ticks, 0);
        assert_vec_near(stage->feet, start, 0.1);
    }
}

SCENE(the_view_turns_evenly_between_ticks_on_a_turntable) {
    add_prop(stage, (PropPlan){{-6, -1, -6}, {6, 0, 6}, .spin = {0, 1, 0}});
    stage->tuning.turn_with_ground = 1;
    spawn(stage, xyz(3, 0, 0));
    const TreadCameraTuning tuning = tread_camera_default_tuning();
    TreadClock clock = tread_clock(stage->hz);
    TreadCamera camera = {0};
    TreadVec3 last = xyz(0, 0, 0);
    for (int frame = 0; frame < 144; frame++) {
        TreadView view;
        run_for(stage, tread_clock_advance(&clock, 1.0 / 144) / stage->hz);
        assert_ok(tread_first_person_view(&camera, &tuning, &stage->walker.motion, (TreadLook){0},
                                          &clock, &view));
        const TreadVec3 ahead = tread_rotate(view.pose.rotation, xyz(0, 0, -1));
        assert_that(frame < 5 || fabs(tread_length(tread_sub(ahead, last)) * 144 - 1) < 0.01);
        last = ahead;
    }
}
