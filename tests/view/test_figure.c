/* Tests the drawn body of a walker, and the drawn pose of its platform. */
#include "support/scene/testbed.h"

#define FRAME (1.0 / 144)

/* A stage is a game's frame loop round a testbed. */
typedef struct Stage {
    Testbed *testbed;
    TreadCameraTuning lens;
    TreadClock clock;
    TreadFigure figure;
    TreadVec3 feet, displacement; /* The drawn feet and their last move, in level coordinates. */
} Stage;

static void frame(Stage *stage, double seconds) {
    Testbed *testbed = stage->testbed;
    for (int n = tread_clock_advance(&stage->clock, seconds); n > 0; n--) {
        tick(testbed);
    }
    const TreadSubject subject = tread_walker_subject(&testbed->walker, &testbed->tuning);
    assert_ok(tread_figure_update(&stage->figure, &stage->lens, &subject, &stage->clock));
    const TreadVec3 feet = point_from_world(testbed, stage->figure.pose.position);
    stage->displacement = tread_sub(feet, stage->feet);
    stage->feet = feet;
}

static void frames_for(Stage *stage, double seconds) {
    for (long left = lround(seconds / FRAME); left > 0; left--) {
        frame(stage, FRAME);
    }
}

static Stage start_stage(Testbed *testbed, TreadVec3 feet) {
    add_floor(testbed);
    spawn(testbed, feet);
    Stage stage = {testbed, tread_camera_default_tuning(), .clock = tread_clock(testbed->hz)};
    frames_for(&stage, 0.1);
    return stage;
}

/* Returns a foot's place on the ground, in level coordinates. */
static TreadVec3 foothold(const Stage *stage, TreadVec3 foot) {
    TreadHit hit;
    assert_ok(tread_figure_foothold(&stage->figure, foot, stage->testbed->query,
                                    tread_default_filter(), &hit));
    assert_that(hit.found);
    assert_vec_near(vector_from_world(stage->testbed, hit.normal), xyz(0, 1, 0), 0.01);
    return point_from_world(stage->testbed, hit.point);
}

static void add_stairs(Testbed *testbed) {
    for (int i = 1; i <= 12; i++) {
        add_box(testbed, xyz(-2, 0, -19), xyz(2, 0.18 * i, -1 - 0.28 * i));
    }
}

static void assert_on_its_tread(const Stage *stage, double ahead) {
    const TreadVec3 foot = foothold(stage, xyz(0.1, 0, -ahead));
    assert_near(foot.y, stage->feet.y, stage->testbed->tuning.walk_speed > 5 ? 0.8 : 0.6);
    const double treads = (-1 - foot.z) / 0.28;
    assert_near(fabs(foot.z - stage->feet.z), fabs(ahead), 1e-6);
    /* The sole is 2 cm wide, so at an edge it may rest on either tread. */
    if (fabs(treads - round(treads)) * 0.28 > 0.015) {
        assert_near(foot.y, 0.18 * fmin(fmax(floor(treads), 0), 12), 1e-4);
    }
}

SLOW_SCENE_TEST(on_stairs_the_body_moves_4_cm_a_frame_at_most_and_each_foot_finds_its_tread) {
    EACH_RATE(hz)
        EACH(double, speed, 1.5, 3, 5, 8) {
            testbed_reset(testbed, "%g Hz, %g m/s", *hz, *speed);
            testbed->hz = *hz;
            add_stairs(testbed);
            Stage stage = start_stage(testbed, xyz(0, 0, 0));
            EACH(double, yaw, 0, 180) {
                testbed->yaw_degrees = *yaw;
                frames_for(&stage, 0.1);
                walk_at(testbed, *speed);
                for (int i = 0; i < 6 / *speed / FRAME; i++) {
                    frame(&stage, FRAME);
                    assert_between(fabs(stage.displacement.y), 0, 0.04);
                    assert_on_its_tread(&stage, 0.3);
                    assert_on_its_tread(&stage, -0.3);
                }
                testbed->command.forward = 0;
                frames_for(&stage, 2);
                assert_near(stage.feet.y, *yaw == 0 ? 12 * 0.18 : 0, 0.005);
            }
        }
}

SCENE_TEST(at_the_foot_of_stairs_the_body_dips_by_4_cm_at_most) {
    EACH(double, speed, 1.5, 3, 5, 8) {
        testbed_reset(testbed, "%g m/s", *speed);
        add_stairs(testbed);
        testbed->yaw_degrees = 180;
        Stage stage = start_stage(testbed, xyz(0, 12 * 0.18, -5));
        walk_at(testbed, *speed);
        double lowest = 0;
        while (stage.feet.z < 3) {
            frame(&stage, FRAME);
            lowest = fmin(lowest, stage.feet.y);
        }
        assert_between(lowest, -0.04, 0);
    }
}

SCENE_TEST(a_crouching_body_finds_its_treads_on_the_way_down) {
    add_stairs(testbed);
    testbed->yaw_degrees = 180;
    Stage stage = start_stage(testbed, xyz(0, 12 * 0.18, -5));
    testbed->command.crouch.held = true;
    testbed->command.forward = 1;
    while (stage.feet.z < 0) {
        frame(&stage, FRAME);
        assert_on_its_tread(&stage, 0.3);
    }
}

SCENE_TEST(a_foot_stops_short_of_a_wall_and_finds_nothing_over_a_drop) {
    add_box(testbed, xyz(-2, 0, -2), xyz(0.2, 3, 2));
    add_box(testbed, xyz(-2, 3, -2), xyz(0.2, 6, -0.5));
    const Stage stage = start_stage(testbed, xyz(0, 3, 0));
    assert_vec_near(foothold(&stage, xyz(0, 0, -0.8)), xyz(0, 3, -0.48), 1e-4);
    TreadHit hit;
    assert_ok(tread_figure_foothold(&stage.figure, xyz(0.3, 0, 0), testbed->query,
                                    tread_default_filter(), &hit));
    assert_that(!hit.found);
}

SCENE_TEST(the_velocity_is_along_the_bodys_own_axes_and_leaves_out_a_belt_or_a_platform) {
    EACH(BoxBodyDef, ground, {.velocity = {3, 1, 0}}, {.surface_velocity = {3, 0, 0}}) {
        testbed_reset(testbed, "ground at %g m/s", ground->velocity.x);
        ground->min = xyz(-20, 0.5, -20);
        ground->max = xyz(20, 1, 20);
        add_box_body(testbed, *ground);
        testbed->yaw_degrees = 70;
        Stage stage = start_stage(testbed, xyz(0, 1, 0));
        testbed->command.forward = 0.6;
        testbed->command.right = 0.8;
        frames_for(&stage, 1);
        assert_vec_near(stage.figure.velocity, xyz(4, 0, -3), 1e-3);
    }
}

SCENE_TEST(the_air_time_runs_through_a_jump_and_is_given_once_at_the_landing) {
    EACH(double, seconds, 1.0 / 30, FRAME) {
        testbed_reset(testbed, "frames of %g s", *seconds);
        Stage stage = start_stage(testbed, xyz(0, 0, 0));
        assert_that(stage.figure.is_grounded && stage.figure.air_time == 0);
        tread_button_set(&testbed->command.jump, true);
        int landings = 0;
        for (int i = 0; i < 1.5 / *seconds; i++) {
            frame(&stage, *seconds);
            assert_that((stage.figure.air_time > 0) == !stage.figure.is_grounded);
            if (stage.figure.landed_after > 0) {
                assert_near(stage.figure.landed_after, testbed->air_ticks / testbed->hz, *seconds);
                landings++;
            }
        }
        assert_int_equal(landings, 1);
    }
}

SCENE_TEST(a_mantle_ends_on_the_ledge_with_no_fall) {
    EACH_RATE(hz) {
        testbed_reset(testbed, "%g Hz", *hz);
        testbed->hz = *hz;
        testbed->tuning.mantle_reach = 1;
        add_box(testbed, xyz(-2, 0, -9), xyz(2, 1.7, -0.5));
        Stage stage = start_stage(testbed, xyz(0, 0, 0));
        testbed->command.forward = 1;
        tread_button_set(&testbed->command.jump, true);
        bool has_mantled = false;
        while (stage.feet.z > -2) {
            frame(&stage, FRAME);
            has_mantled |= stage.figure.gait == TREAD_MANTLING;
            assert_that(!has_mantled || stage.figure.air_time == 0);
        }
        assert_that(has_mantled && stage.figure.is_grounded);
    }
}

SCENE_TEST(a_swimmer_is_not_in_the_air) {
    add_box_body(testbed, (BoxBodyDef){{-50, 0, -20}, {50, 4, 20}, .kind = TREAD_KIND_WATER});
    const TreadFigure figure = start_stage(testbed, xyz(0, 2.65, 1)).figure;
    assert_that(figure.gait == TREAD_SWIMMING && !figure.is_grounded && figure.air_time == 0);
}

SCENE_TEST(the_stride_follows_the_distance_walked_and_the_height_eases_through_a_crouch) {
    Stage stage = start_stage(testbed, xyz(0, 0, 0));
    assert_near(stage.figure.height, 1.8, 1e-9);
    testbed->command.forward = 1;
    testbed->command.crouch.held = true;
    int footsteps = 0;
    while (stage.feet.z > -3.6) {
        const double height = stage.figure.height;
        frame(&stage, FRAME);
        assert_between(height - stage.figure.height, 0, 0.08);
        if (stage.figure.footstep != TREAD_NO_FOOTSTEP) {
            assert_near(stage.figure.stride_phase,
                        stage.figure.footstep == TREAD_LEFT_FOOTSTEP ? 0.5 : 0, 0.02);
            footsteps++;
        }
    }
    assert_int_equal(footsteps, 4);
    assert_near(stage.figure.stride_phase, 0.25, 0.02);
    assert_near(stage.figure.height, 1, 1e-3);
}

SCENE_TEST(a_change_of_stride_changes_the_pace_of_the_walk_cycle_and_not_its_phase) {
    Stage stage = start_stage(testbed, xyz(0, 0, 0));
    walk_at(testbed, 4);
    frames_for(&stage, 0.1);
    for (int i = 0; i < 400; i++) {
        const double before = stage.figure.stride_phase;
        stage.lens.stride = 2 + sin(i);
        frame(&stage, FRAME);
        const double phase = stage.figure.stride_phase;
        assert_near(remainder(phase - before, 1), 4 * FRAME / stage.lens.stride, 1e-4);
        assert_int_equal(stage.figure.footstep == TREAD_RIGHT_FOOTSTEP, phase < before);
        assert_int_equal(stage.figure.footstep == TREAD_LEFT_FOOTSTEP,
                         before < 0.5 && phase >= 0.5);
    }
}

SCENE_TEST(a_rider_and_its_feet_keep_still_on_the_drawn_platform) {
    const BoxBody *lift = add_box_body(testbed, (BoxBodyDef){{-2, 9, -2},
                                                             {2, 10, 2},
                                                             .velocity = {6, 3, 0},
                                                             .reverse_after = 1,
                                                             .is_smooth = true,
                                                             .angular_velocity = {0, 0.5, 0}});
    Stage stage = start_stage(testbed, xyz(1, 10, 0));
    TreadVec3 first = {0};
    for (int i = 0; i < 300; i++) {
        frame(&stage, FRAME);
        TreadBody body;
        assert_ok(testbed->physics != NULL
                      ? tread_engine_read(physics_engine(testbed->physics), lift->id, &body)
                      : tread_world_get(testbed->world, lift->id, &body));
        const TreadPose deck = tread_body_pose(&body, &stage.clock);
        const TreadVec3 on_deck = tread_rotate(
            inverse_rotation(deck.rotation), tread_sub(stage.figure.pose.position, deck.position));
        first = i == 0 ? on_deck : first;
        assert_vec_near(on_deck, first, 1e-3);
        assert_near(foothold(&stage, xyz(0.1, 0, 0.3)).y,
                    point_from_world(testbed, deck.position).y + 0.5, 1e-3);
    }
}

TEST(a_platform_that_has_not_moved_is_drawn_where_it_is) {
    TreadBody body = tread_default_body();
    body.pose.position.x = 5;
    const TreadClock clock = tread_clock(60);
    assert_near(tread_body_pose(&body, &clock).position.x, 5, 0);
}

SCENE_TEST(bad_arguments_are_named_and_leave_the_figure_as_it_was) {
    Stage stage = start_stage(testbed, xyz(0, 0, 0));
    TreadSubject subject = tread_walker_subject(NULL, NULL);
    assert_fails(tread_figure_update(&stage.figure, &stage.lens, &subject, &stage.clock),
                 TREAD_BAD_VALUE, "motion");
    subject = tread_walker_subject(&testbed->walker, &testbed->tuning);
    subject.velocity.x = NAN;
    assert_fails(tread_figure_update(&stage.figure, &stage.lens, &subject, &stage.clock),
                 TREAD_BAD_VALUE, "velocity");
    assert_that(stage.figure.is_grounded && isfinite(stage.figure.velocity.x));
    const TreadFilter filter = tread_default_filter();
    TreadHit hit = {.fraction = 7};
    assert_fails(tread_figure_foothold(&stage.figure, xyz(NAN, 0, 0), testbed->query, filter, &hit),
                 TREAD_BAD_VALUE, "foot");
    assert_fails(
        tread_figure_foothold(&(TreadFigure){0}, xyz(0, 0, 0), testbed->query, filter, &hit),
        TREAD_BAD_VALUE, "tread_figure_update");
    assert_near(hit.fraction, 7, 0);
}
