/* Tests the hover character by itself, in every engine. */
#include "support/scene/sandbox.h"

static const TreadVec3 ZERO = {0, 0, 0};

static double yaw_of(const Actor *actor) {
    const TreadVec3 ahead = tread_rotate(actor->body.pose.rotation, xyz(0, 0, -1));
    return atan2(-ahead.x, -ahead.z) / TREAD_DEGREES;
}

ENGINE_TEST(settles_at_ride_height_from_a_drop_at_any_mass) {
    EACH(double, hz, 30, 60, 240)
        EACH(double, mass, 1, 70, 5000) {
            sandbox_reset(sandbox, "%g Hz, %g kg", *hz, *mass);
            sandbox->hz = *hz;
            Actor *actor = sandbox_add_actor(sandbox, true);
            actor->tuning.mass = *mass;
            sandbox_spawn(sandbox, actor, xyz(0, 1, 0));
            assert_that(!actor->grounded);
            sandbox_run(sandbox, 2);
            assert_vec_near(actor->feet, ZERO, 0.005);
            assert_that(actor->grounded);
        }
}

ENGINE_TEST(rights_itself_from_a_tilt_and_never_passes_its_start) {
    EACH(double, hz, 20, 60, 240)
        EACH(double, facing, TREAD_FACE_MOVEMENT, TREAD_FACE_LOCKED) {
            sandbox_reset(sandbox, "%g Hz, facing %g", *hz, *facing);
            sandbox->hz = *hz;
            Actor *actor = sandbox_spawn_new(sandbox, true, ZERO);
            actor->tuning.facing = *facing;
            physics_put(
                sandbox->physics, actor->body.id,
                (TreadPose){actor->body.pose.position, rotation_about(xyz(0.6, 0, 0.8), 30)}, ZERO);
            while (sandbox->time < 2) {
                sandbox_tick(sandbox);
                assert_between(actor->tilt, 0, 30);
            }
            assert_between(actor->tilt, 0, 2);
        }
}

ENGINE_TEST(turns_about_with_no_detour_and_keeps_its_facing) {
    EACH(double, yaw, 180, -179, 90) {
        sandbox_reset(sandbox, "to %g", *yaw);
        Actor *actor = sandbox_spawn_new(sandbox, true, ZERO);
        actor->tuning.lean = 0;
        actor->command = (TreadHoverCommand){.forward = 1, .yaw = *yaw * TREAD_DEGREES};
        double turned = 0;
        while (sandbox->time < 2) {
            const double last = yaw_of(actor);
            sandbox_tick(sandbox);
            actor->command = sandbox->time < 0.1 ? actor->command : (TreadHoverCommand){0};
            turned += fabs(remainder(yaw_of(actor) - last, 360));
            assert_between(actor->tilt, 0, 1);
        }
        assert_near(turned, fabs(*yaw), 1);
        assert_near(remainder(yaw_of(actor) - *yaw, 360), 0, 1);
    }
}

ENGINE_TEST(faces_the_look_or_is_locked_and_leans_only_if_it_is_not) {
    EACH(double, facing, TREAD_FACE_MOVEMENT, TREAD_FACE_LOOK, TREAD_FACE_LOCKED) {
        const double yaws[] = {-50, 40, 0};
        sandbox_reset(sandbox, "facing %g", *facing);
        Actor *actor = sandbox_spawn_new(sandbox, true, ZERO);
        actor->tuning.facing = *facing;
        actor->command = (TreadHoverCommand){.right = 1, .yaw = 40 * TREAD_DEGREES};
        sandbox_run(sandbox, 0.2);
        const double lean =
            tread_dot(tread_rotate(actor->body.pose.rotation, xyz(0, 1, 0)), actor->velocity) / 5;
        assert_between(lean, *facing == TREAD_FACE_LOCKED ? -1e-3 : 0.04,
                       *facing == TREAD_FACE_LOCKED ? 1e-3 : 0.2);
        assert_near(xz_length(actor->velocity), 5, 0.01);
        sandbox_run(sandbox, 2);
        assert_near(yaw_of(actor), yaws[(int)*facing], 0.5);
    }
}

static double time_to_reverse(Sandbox *sandbox, bool is_constant) {
    sandbox_reset(sandbox, "constant curves: %d", is_constant);
    Actor *actor = sandbox_spawn_new(sandbox, true, ZERO);
    if (is_constant) {
        actor->tuning.rate_at_120 = actor->tuning.rate_at_180 = actor->tuning.force_at_120 =
            actor->tuning.force_at_180 = 1;
    }
    actor->command.forward = 1;
    sandbox_run(sandbox, 1);
    actor->command.forward = -1;
    while (actor->velocity.z < 4.99 && sandbox->time < 5) {
        sandbox_tick(sandbox);
    }
    return sandbox->time - 1;
}

ENGINE_TEST(reverses_quicker_than_with_constant_curves) {
    assert_near(time_to_reverse(sandbox, true), 0.4, 0.02);
    assert_near(time_to_reverse(sandbox, false), 0.3, 0.02);
}

ENGINE_TEST(floats_up_and_down_stairs) {
    for (int i = 0; i < 10; i++) {
        sandbox_add_box(sandbox, pose_at(xyz(0, 0.18 * i + 0.09, -8)), xyz(4, 0.18, 12 - 0.56 * i),
                        0);
    }
    Actor *actor = sandbox_spawn_new(sandbox, true, ZERO);
    actor->command.forward = 1;
    for (sandbox_run(sandbox, 0.25); actor->feet.z > -16; sandbox_tick(sandbox)) {
        assert_that(actor->grounded);
        assert_near(actor->velocity.z, -5, 0.25);
    }
    assert_between(actor->highest, 1.795, 2.1);
}

static double jump_height(Sandbox *sandbox, Actor *actor) {
    const double start = actor->highest = actor->feet.y;
    sandbox_tap(sandbox, &actor->command.jump);
    sandbox_run(sandbox, 2);
    return actor->highest - start;
}

ENGINE_TEST(holds_still_on_a_ramp_and_jumps_as_high_as_on_horizontal_ground) {
    EACH(double, hz, 30, 60, 240) {
        sandbox_reset(sandbox, "%g Hz", *hz);
        sandbox->hz = *hz;
        sandbox_add_box(sandbox, (TreadPose){{0, 0, -20}, rotation_about(xyz(1, 0, 0), 30)},
                        xyz(9, 0.1, 20), 0);
        const double horizontal_height =
            jump_height(sandbox, sandbox_spawn_new(sandbox, true, ZERO));
        assert_near(horizontal_height, 1.033, 0.06);
        Actor *actor = sandbox_spawn_new(sandbox, true, xyz(0, 3, -25));
        sandbox_run(sandbox, 2);
        const TreadVec3 rest_position = actor->feet;
        sandbox_run(sandbox, 5);
        assert_vec_near(actor->feet, rest_position, 0.002);
        assert_near(jump_height(sandbox, actor), horizontal_height, 0.05);
        assert_int_equal(actor->jumps, 1);
    }
}

ENGINE_TEST(does_not_walk_up_a_steep_face) {
    sandbox_add_box(sandbox, (TreadPose){{0, 0, -3}, rotation_about(xyz(1, 0, 0), 60)},
                    xyz(9, 0.1, 20), 0);
    Actor *actor = sandbox_spawn_new(sandbox, true, ZERO);
    actor->command.forward = 0.4;
    sandbox_run(sandbox, 5);
    assert_between(actor->highest, 0, 0.7);
}

ENGINE_TEST(has_coyote_time_and_a_jump_buffer) {
    EACH(double, delay, 0.05, 0.2) {
        sandbox_reset(sandbox, "after %g s", *delay);
        sandbox_add_box(sandbox, pose_at(xyz(0, 2, 0)), xyz(4, 4, 4), 0);
        Actor *actor = sandbox_spawn_new(sandbox, true, xyz(0, 4, 0));
        for (actor->command.forward = 1; actor->grounded; sandbox_tick(sandbox)) {
        }
        sandbox_run(sandbox, *delay);
        sandbox_tap(sandbox, &actor->command.jump);
        assert_int_equal(actor->jumps, *delay < 0.1);
        while (actor->feet.y > 0.6) {
            sandbox_tick(sandbox);
        }
        sandbox_tap(sandbox, &actor->command.jump);
        sandbox_run(sandbox, 0.2);
        assert_int_equal(actor->jumps, 1 + (*delay < 0.1));
    }
}

ENGINE_TEST(crouches_under_a_beam_and_stands_only_once_clear) {
    sandbox_add_box(sandbox, pose_at(xyz(0, 2.05, -3)), xyz(9, 1, 2), 0);
    Actor *actor = sandbox_spawn_new(sandbox, true, ZERO);
    actor->command = (TreadHoverCommand){.forward = 1, .crouch.held = true};
    sandbox_run(sandbox, 1.2);
    actor->command = (TreadHoverCommand){0};
    sandbox_run(sandbox, 1);
    assert_near(actor->hover.motion.height, 1.45, 1e-9);
    assert_near(actor->feet.y, 0, 0.005);
    actor->command.forward = 1;
    sandbox_run(sandbox, 2);
    assert_near(actor->hover.motion.height, 1.8, 1e-9);
}

ENGINE_TEST(is_knocked_back_and_tilted_by_a_crate_and_rights_itself) {
    Actor *actor = sandbox_spawn_new(sandbox, true, ZERO);
    const TreadBodyId crate = sandbox_add_crate(sandbox, xyz(1, 0, 0), 1, 200);
    physics_put(sandbox->physics, crate, sandbox_read(sandbox, crate).pose, xyz(-5, 0, 0));
    double max_tilt = 0;
    for (; sandbox->time < 4; sandbox_tick(sandbox)) {
        max_tilt = fmax(max_tilt, actor->tilt);
    }
    assert_between(actor->feet.x, -3, -0.2);
    assert_between(max_tilt, 5, 60);
    assert_between(actor->tilt, 0, 2);
    assert_near(tread_length(actor->velocity), 0, 0.01);
}

ENGINE_TEST(lands_on_a_thin_mesh_from_100_m) {
    EACH(double, hz, 20, 60, 240) {
        sandbox_reset(sandbox, "%g Hz", *hz);
        sandbox->hz = *hz;
        const Actor *actor = sandbox_spawn_new(sandbox, true, xyz(1, 100, 2));
        for (; sandbox->time < 7; sandbox_tick(sandbox)) {
            assert_between(actor->feet.y, -0.41, 100);
        }
        assert_near(actor->feet.y, 0, 0.005);
    }
}

ENGINE_TEST(bad_input_is_refused_by_name_and_changes_nothing) {
    Actor *actor = sandbox_spawn_new(sandbox, true, ZERO);
    TreadHoverTuning tuning = actor->tuning;
    const TreadBody solid = tread_default_body();
    TreadPose pose;
    tuning.facing = 0.5;
    assert_fails(tread_hover_step(&actor->hover, &tuning, &actor->command, &actor->body,
                                  sandbox->query, 0.1),
                 TREAD_BAD_VALUE, "hover.facing");
    assert_fails(tread_hover_step(&actor->hover, &actor->tuning, &actor->command, &solid,
                                  sandbox->query, 0.1),
                 TREAD_BAD_VALUE, "loose");
    assert_fails(tread_hover_step(&actor->hover, &actor->tuning, &actor->command, &actor->body,
                                  sandbox->query, 0),
                 TREAD_BAD_VALUE, "dt");
    assert_fails(tread_hover_spawn(&actor->hover, &actor->tuning, tread_spawn_at(xyz(9, -1, 0)),
                                   sandbox->query, &pose),
                 TREAD_NO_ROOM, "overlap");
    assert_int_equal(actor->hover.forces.count, 0);
    assert_vec_near(actor->hover.motion.current.position, ZERO, 1e-9);
}
