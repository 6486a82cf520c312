/* Tests the joints of the playground's figure, without drawing them. */
#include "play/figure/skeleton.h"
#include "support/scene/testbed.h"

#define FRAME (1.0 / 144)

typedef struct Stage {
    Testbed *testbed;
    TreadClock clock;
    Skeleton skeleton;
} Stage;

static TreadVec3 in_level(const Stage *stage, TreadVec3 joint) {
    return point_from_world(stage->testbed, joint);
}

static void assert_bones(const Limb *limb, double length) {
    assert_near(tread_length(tread_sub(limb->root, limb->joint)), length, 1e-6);
    assert_near(tread_length(tread_sub(limb->joint, limb->end)), length, 1e-6);
}

/* No bone may ever stretch. */
static void frame(Stage *stage) {
    Testbed *testbed = stage->testbed;
    for (int n = tread_clock_advance(&stage->clock, FRAME); n > 0; n--) {
        tick(testbed);
    }
    const Actor actor =
        walker_actor(&testbed->walker, &testbed->tuning, &testbed->command, testbed->query);
    assert_ok(skeleton_update(&stage->skeleton, &actor, tread_camera_default_tuning(),
                              &stage->clock, testbed->query));
    for (int side = 0; side < SIDE_COUNT; side++) {
        assert_bones(&stage->skeleton.joints.arms[side], ARM_BONE * stage->skeleton.scale);
        assert_bones(&stage->skeleton.joints.legs[side], LEG_BONE * stage->skeleton.scale);
    }
}

static void frames_for(Stage *stage, double seconds) {
    for (long left = lround(seconds / FRAME); left > 0; left--) {
        frame(stage);
    }
}

static Stage start_stage(Testbed *testbed, TreadVec3 feet) {
    add_floor(testbed);
    spawn(testbed, feet);
    Stage stage = {testbed, .clock = tread_clock(testbed->hz)};
    frames_for(&stage, 0.7);
    return stage;
}

static double stair_height(double z) { return 0.18 * fmin(fmax(floor((-1 - z) / 0.28), 0), 12); }

static void add_stairs(Testbed *testbed) {
    for (int i = 1; i <= 12; i++) {
        add_box(testbed, xyz(-9, 0, -19), xyz(9, 0.18 * i, -1 - 0.28 * i));
    }
}

/* Returns the height of a foot's sole above the stair under its heel or its toe. */
static double clearance(const Stage *stage, int side) {
    const TreadVec3 heel = in_level(stage, stage->skeleton.joints.heels[side]);
    const TreadVec3 toe = in_level(stage, stage->skeleton.joints.toes[side]);
    return fmin(heel.y - stair_height(heel.z), toe.y - stair_height(toe.z)) - FOOT_RADIUS;
}

SCENE_TEST(standing_across_stairs_each_foot_is_on_its_own_tread) {
    add_stairs(testbed);
    testbed->yaw_degrees = 90;
    const Stage stage = start_stage(testbed, xyz(0, 1.1, -2.4));
    const Limb *legs = stage.skeleton.joints.legs;
    assert_near(clearance(&stage, LEFT), 0, 0.005);
    assert_near(clearance(&stage, RIGHT), 0, 0.005);
    assert_near(in_level(&stage, legs[RIGHT].end).y - in_level(&stage, legs[LEFT].end).y, 0.18,
                0.005);
}

SLOW_SCENE_TEST(on_stairs_no_foot_sinks_in_and_each_footstep_is_on_a_tread) {
    EACH(double, speed, 1, 2.5, 5)
        EACH(double, yaw, 0, 180) {
            testbed_reset(testbed, "%g m/s at yaw %g", *speed, *yaw);
            add_stairs(testbed);
            testbed->yaw_degrees = *yaw;
            Stage stage = start_stage(testbed, *yaw == 0 ? xyz(0, 0, 1) : xyz(0, 2.16, -7));
            walk_at(testbed, *speed);
            frames_for(&stage, 0.3);
            int footsteps = 0;
            while (testbed->feet.z > -7.1 && testbed->feet.z < 1.1) {
                const double before = fmod(2 * stage.skeleton.figure.stride_phase, 1);
                frame(&stage);
                assert_between(fmin(clearance(&stage, LEFT), clearance(&stage, RIGHT)), -0.03, 1);
                const double phase = stage.skeleton.figure.stride_phase;
                if (before < 0.25 && fmod(2 * phase, 1) >= 0.25) {
                    /* A toe that only just overhangs a riser is on the upper tread. */
                    const double gap = clearance(&stage, phase < 0.5 ? RIGHT : LEFT);
                    assert_near(gap > 0.17 ? gap - 0.18 : gap, 0, 0.03);
                    footsteps++;
                }
            }
            assert_that(footsteps >= 4);
        }
}

SCENE_TEST(a_planted_foot_does_not_slide_at_any_speed_or_size) {
    EACH(double, height, 1.2, 1.8)
        EACH(double, speed, 1.5, 5, 8) {
            testbed_reset(testbed, "%g m tall at %g m/s", *height, *speed);
            testbed->tuning.height = *height;
            Stage stage = start_stage(testbed, xyz(0, 0, 0));
            walk_at(testbed, *speed);
            frames_for(&stage, 1);
            double distance = 0;
            int planted = 0;
            for (int i = 0; i < 300; i++) {
                const TreadVec3 before = stage.skeleton.joints.heels[RIGHT];
                frame(&stage);
                const double phase = stage.skeleton.figure.stride_phase;
                if (phase > 0.04 && phase < 0.11) {
                    distance += tread_length(tread_sub(stage.skeleton.joints.heels[RIGHT], before));
                    planted++;
                }
            }
            assert_between(distance / (planted * FRAME), 0, 0.05 * *speed);
        }
}

SCENE_TEST(a_crouch_and_a_slide_keep_the_head_inside_the_capsule) {
    testbed->tuning.slide_friction = 4;
    Stage stage = start_stage(testbed, xyz(0, 0, 0));
    assert_near(in_level(&stage, stage.skeleton.joints.head).y + HEAD_RADIUS, 1.8, 0.03);
    testbed->command.forward = 1;
    testbed->command.sprint.held = true;
    frames_for(&stage, 0.5);
    testbed->command.crouch.held = true;
    frames_for(&stage, 0.3);
    assert_int_equal(testbed->walker.gait, TREAD_SLIDING);
    for (int i = 0; i < 300; i++) {
        frame(&stage);
        assert_between(in_level(&stage, stage.skeleton.joints.head).y + HEAD_RADIUS, 0.7, 1.04);
    }
    assert_int_equal(testbed->walker.gait, TREAD_WALKING);
}

SCENE_TEST(a_hanging_figure_has_its_hands_on_the_edge_whatever_its_reach) {
    EACH(double, reach, 1.8, 2, 2.3) {
        testbed_reset(testbed, "a reach of %g m", *reach);
        testbed->tuning.hang_reach = *reach;
        add_box(testbed, xyz(-3, 0, -5), xyz(3, 2.7, -1));
        Stage stage = start_stage(testbed, xyz(0, 0, 0));
        testbed->command.forward = 1;
        tap_jump(testbed);
        frames_for(&stage, 1.5);
        assert_int_equal(testbed->walker.gait, TREAD_HANGING);
        for (int side = 0; side < SIDE_COUNT; side++) {
            assert_vec_near(in_level(&stage, stage.skeleton.joints.arms[side].end),
                            xyz(0.24 * sign_of(side), 2.73, -1.02), 0.03);
            assert_between(in_level(&stage, stage.skeleton.joints.toes[side]).z, -1.01, 0);
        }
    }
}

SCENE_TEST(a_wall_runner_has_its_feet_nearer_the_wall_than_its_head) {
    EACH(double, side, -1, 1) {
        testbed_reset(testbed, "side %g", *side);
        testbed->tuning.wall_run_time = 1.5;
        add_box(testbed, xyz(*side - 0.5, 0, -30), xyz(*side + 0.5, 6, 3));
        Stage stage = start_stage(testbed, xyz(0, 0, 0));
        testbed->command.forward = 1;
        testbed->command.sprint.held = true;
        frames_for(&stage, 0.5);
        tap_jump(testbed);
        frames_for(&stage, 0.5);
        double nearest = 0;
        for (int i = 0; i < 100; i++) {
            frame(&stage);
            nearest =
                fmax(nearest, *side * in_level(&stage, stage.skeleton.joints.heels[*side > 0]).x);
            assert_between(*side * in_level(&stage, stage.skeleton.joints.head).x, -0.5, 0);
        }
        assert_int_equal(testbed->walker.gait, TREAD_WALL_RUNNING);
        assert_near(nearest, 0.5 - FOOT_RADIUS, 0.04);
    }
}

static void press_at_random(Testbed *testbed) {
    Random *random = &testbed->random;
    TreadWalkerCommand *command = &testbed->command;
    command->forward = random_between(random, -0.3, 1) > 0 ? 1 : 0;
    testbed->yaw_degrees = random_between(random, -180, 180);
    tread_button_set(&command->jump, random_below(random, 2) == 0);
    tread_button_set(&command->sprint, random_below(random, 2) == 0);
    tread_button_set(&command->crouch, random_below(random, 5) == 0);
    tread_button_set(&command->dash, random_below(random, 9) == 0);
    command->rope = (TreadRope){
        random_below(random, 9) == 0 ? 3 : 0, point_to_world(testbed, xyz(0, 6, 0)), {0, 0, 0}};
}

/* In one frame, a change of animation fades by an eighth of the way to the new posture. */
SLOW_SCENE_TEST(under_random_input_with_every_move_the_hips_and_the_head_never_jump) {
    TreadWalkerTuning *tuning = &testbed->tuning;
    tuning->face_movement = tuning->crouch_tuck = tuning->mantle_reach = tuning->wall_run_time = 1;
    tuning->hang_reach = tuning->glide_speed = tuning->wall_slide_speed = tuning->dash_distance = 2;
    tuning->slide_friction = tuning->wall_jump_speed = 5;
    add_stairs(testbed);
    add_box(testbed, xyz(-9, 0, 3), xyz(9, 2.6, 5));
    add_box(testbed, xyz(3, 0, -9), xyz(5, 5, 9));
    add_box(testbed, xyz(-5, 0, -9), xyz(-3, 5, 9));
    Stage stage = start_stage(testbed, xyz(0, 0, 0));
    for (int i = 0; i < 8000; i++) {
        if (i % 60 == 0) {
            press_at_random(testbed);
        }
        const Skeleton before = stage.skeleton;
        frame(&stage);
        const Skeleton *now = &stage.skeleton;
        const TreadVec3 moved = tread_sub(now->figure.pose.position, before.figure.pose.position);
        describe_case("frame %d, %s after %s", i, tread_gait_name(now->figure.gait),
                      tread_gait_name(before.figure.gait));
        assert_vec_near(now->joints.hips, tread_add(before.joints.hips, moved), 0.15);
        assert_vec_near(now->joints.head, tread_add(before.joints.head, moved), 0.25);
    }
}
