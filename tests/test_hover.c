/* The hover character by itself, in every engine. */
#include "support/yard.h"

static const TreadVec3 STILL = {0, 0, 0};

static double yaw_of(const Actor *actor) {
    const TreadVec3 ahead = tread_rotate(actor->body.pose.rotation, xyz(0, 0, -1));
    return atan2(-ahead.x, -ahead.z) / TREAD_DEGREES;
}

YARD_SCENE(settles_at_ride_height_from_a_drop_at_any_mass) {
    EACH(double, hz, 30, 60, 240)
        EACH(double, mass, 1, 70, 5000) {
            yard_reset(yard, "%g Hz, %g kg", *hz, *mass);
            yard->hz = *hz;
            Actor *actor = yard_add_actor(yard, true);
            actor->tuning.mass = *mass;
            yard_spawn(yard, actor, xyz(0, 1, 0));
            assert_that(!actor->grounded);
            yard_run(yard, 2);
            assert_vec_near(actor->feet, STILL, 0.005);
            assert_that(actor->grounded);
        }
}

YARD_SCENE(rights_itself_from_a_tilt_and_never_passes_its_start) {
    EACH(double, hz, 20, 60, 240)
        EACH(double, facing, TREAD_FACE_MOVEMENT, TREAD_FACE_LOCKED) {
            yard_reset(yard, "%g Hz, facing %g", *hz, *facing);
            yard->hz = *hz;
            Actor *actor = yard_spawn_new(yard, true, STILL);
            actor->tuning.facing = *facing;
            physics_put(yard->physics, actor->body.id,
                        (TreadPose){actor->body.pose.position, turn_about(xyz(0.6, 0, 0.8), 30)},
                        STILL);
            while (yard->time < 2) {
                yard_tick(yard);
                assert_between(actor->tilt, 0, 30);
            }
            assert_between(actor->tilt, 0, 2);
        }
}

YARD_SCENE(turns_about_with_no_detour_and_keeps_its_facing) {
    EACH(double, yaw, 180, -179, 90) {
        yard_reset(yard, "to %g", *yaw);
        Actor *actor = yard_spawn_new(yard, true, STILL);
        actor->tuning.lean = 0;
        actor->command = (TreadHoverCommand){.forward = 1, .yaw = *yaw * TREAD_DEGREES};
        double turned = 0;
        while (yard->time < 2) {
            const double last = yaw_of(actor);
            yard_tick(yard);
            actor->command = yard->time < 0.1 ? actor->command : (TreadHoverCommand){0};
            turned += fabs(remainder(yaw_of(actor) - last, 360));
            assert_between(actor->tilt, 0, 1);
        }
        assert_near(turned, fabs(*yaw), 1);
        assert_near(remainder(yaw_of(actor) - *yaw, 360), 0, 1);
    }
}

YARD_SCENE(faces_the_look_or_is_locked_and_leans_only_if_it_is_not) {
    EACH(double, facing, TREAD_FACE_MOVEMENT, TREAD_FACE_LOOK, TREAD_FACE_LOCKED) {
        const double yaws[] = {-50, 40, 0};
        yard_reset(yard, "facing %g", *facing);
        Actor *actor = yard_spawn_new(yard, true, STILL);
        actor->tuning.facing = *facing;
        actor->command = (TreadHoverCommand){.right = 1, .yaw = 40 * TREAD_DEGREES};
        yard_run(yard, 0.2);
        const double lean =
            tread_dot(tread_rotate(actor->body.pose.rotation, xyz(0, 1, 0)), actor->velocity) / 5;
        assert_between(lean, *facing == TREAD_FACE_LOCKED ? -1e-3 : 0.04,
                       *facing == TREAD_FACE_LOCKED ? 1e-3 : 0.2);
        assert_near(level_length(actor->velocity), 5, 0.01);
        yard_run(yard, 2);
        assert_near(yaw_of(actor), yaws[(int)*facing], 0.5);
    }
}

static double time_to_reverse(Yard *yard, bool is_flat) {
    yard_reset(yard, "flat curves: %d", is_flat);
    Actor *actor = yard_spawn_new(yard, true, STILL);
    if (is_flat) {
        actor->tuning.rate_at_120 = actor->tuning.rate_at_180 = actor->tuning.force_at_120 =
            actor->tuning.force_at_180 = 1;
    }
    actor->command.forward = 1;
    yard_run(yard, 1);
    actor->command.forward = -1;
    while (actor->velocity.z < 4.99 && yard->time < 5) {
        yard_tick(yard);
    }
    return yard->time - 1;
}

YARD_SCENE(reverses_quicker_than_with_flat_curves) {
    assert_near(time_to_reverse(yard, true), 0.4, 0.02);
    assert_near(time_to_reverse(yard, false), 0.3, 0.02);
}

YARD_SCENE(floats_up_and_down_stairs) {
    for (int i = 0; i < 10; i++) {
        yard_add_box(yard, pose_at(xyz(0, 0.18 * i + 0.09, -8)), xyz(4, 0.18, 12 - 0.56 * i), 0);
    }
    Actor *actor = yard_spawn_new(yard, true, STILL);
    actor->command.forward = 1;
    for (yard_run(yard, 0.25); actor->feet.z > -16; yard_tick(yard)) {
        assert_that(actor->grounded);
        assert_near(actor->velocity.z, -5, 0.25);
    }
    assert_between(actor->highest, 1.795, 2.1);
}

static double jump_height(Yard *yard, Actor *actor) {
    const double start = actor->highest = actor->feet.y;
    yard_tap(yard, &actor->command.jump);
    yard_run(yard, 2);
    return actor->highest - start;
}

YARD_SCENE(holds_still_on_a_ramp_and_jumps_as_high_as_on_the_flat) {
    EACH(double, hz, 30, 60, 240) {
        yard_reset(yard, "%g Hz", *hz);
        yard->hz = *hz;
        yard_add_box(yard, (TreadPose){{0, 0, -20}, turn_about(xyz(1, 0, 0), 30)}, xyz(9, 0.1, 20),
                     0);
        const double flat = jump_height(yard, yard_spawn_new(yard, true, STILL));
        assert_near(flat, 1.033, 0.06);
        Actor *actor = yard_spawn_new(yard, true, xyz(0, 3, -25));
        yard_run(yard, 2);
        const TreadVec3 rest = actor->feet;
        yard_run(yard, 5);
        assert_vec_near(actor->feet, rest, 0.002);
        assert_near(jump_height(yard, actor), flat, 0.05);
        assert_int_equal(actor->jumps, 1);
    }
}

YARD_SCENE(does_not_walk_up_a_steep_face) {
    yard_add_box(yard, (TreadPose){{0, 0, -3}, turn_about(xyz(1, 0, 0), 60)}, xyz(9, 0.1, 20), 0);
    Actor *actor = yard_spawn_new(yard, true, STILL);
    actor->command.forward = 0.4;
    yard_run(yard, 5);
    assert_between(actor->highest, 0, 0.7);
}

YARD_SCENE(has_coyote_time_and_a_jump_buffer) {
    EACH(double, delay, 0.05, 0.2) {
        yard_reset(yard, "after %g s", *delay);
        yard_add_box(yard, pose_at(xyz(0, 2, 0)), xyz(4, 4, 4), 0);
        Actor *actor = yard_spawn_new(yard, true, xyz(0, 4, 0));
        for (actor->command.forward = 1; actor->grounded; yard_tick(yard)) {
        }
        yard_run(yard, *delay);
        yard_tap(yard, &actor->command.jump);
        assert_int_equal(actor->jumps, *delay < 0.1);
        while (actor->feet.y > 0.6) {
            yard_tick(yard);
        }
        yard_tap(yard, &actor->command.jump);
        yard_run(yard, 0.2);
        assert_int_equal(actor->jumps, 1 + (*delay < 0.1));
    }
}

YARD_SCENE(crouches_under_a_beam_and_stands_only_once_clear) {
    yard_add_box(yard, pose_at(xyz(0, 2.05, -3)), xyz(9, 1, 2), 0);
    Actor *actor = yard_spawn_new(yard, true, STILL);
    actor->command = (TreadHoverCommand){.forward = 1, .crouch.held = true};
    yard_run(yard, 1.2);
    actor->command = (TreadHoverCommand){0};
    yard_run(yard, 1);
    assert_near(actor->hover.motion.height, 1.45, 1e-9);
    assert_near(actor->feet.y, 0, 0.005);
    actor->command.forward = 1;
    yard_run(yard, 2);
    assert_near(actor->hover.motion.height, 1.8, 1e-9);
}

YARD_SCENE(is_knocked_back_and_tilted_by_a_crate_and_recovers) {
    Actor *actor = yard_spawn_new(yard, true, STILL);
    const TreadBodyId crate = yard_add_crate(yard, xyz(1, 0, 0), 1, 200);
    physics_put(yard->physics, crate, yard_read(yard, crate).pose, xyz(-5, 0, 0));
    double most_tilt = 0;
    for (; yard->time < 4; yard_tick(yard)) {
        most_tilt = fmax(most_tilt, actor->tilt);
    }
    assert_between(actor->feet.x, -3, -0.2);
    assert_between(most_tilt, 5, 60);
    assert_between(actor->tilt, 0, 2);
    assert_near(tread_length(actor->velocity), 0, 0.01);
}

YARD_SCENE(lands_on_a_thin_mesh_from_100_m) {
    EACH(double, hz, 20, 60, 240) {
        yard_reset(yard, "%g Hz", *hz);
        yard->hz = *hz;
        const Actor *actor = yard_spawn_new(yard, true, xyz(1, 100, 2));
        for (; yard->time < 7; yard_tick(yard)) {
            assert_between(actor->feet.y, -0.41, 100);
        }
        assert_near(actor->feet.y, 0, 0.005);
    }
}

YARD_SCENE(bad_input_is_refused_by_name_and_changes_nothing) {
    Actor *actor = yard_spawn_new(yard, true, STILL);
    TreadHoverTuning tuning = actor->tuning;
    const TreadBody solid = tread_default_body();
    TreadPose pose;
    tuning.facing = 0.5;
    assert_fails(
        tread_hover_step(&actor->hover, &tuning, &actor->command, &actor->body, yard->query, 0.1),
        TREAD_BAD_VALUE, "hover.facing");
    assert_fails(
        tread_hover_step(&actor->hover, &actor->tuning, &actor->command, &solid, yard->query, 0.1),
        TREAD_BAD_VALUE, "loose");
    assert_fails(tread_hover_step(&actor->hover, &actor->tuning, &actor->command, &actor->body,
                                  yard->query, 0),
                 TREAD_BAD_VALUE, "dt");
    assert_fails(tread_hover_spawn(&actor->hover, &actor->tuning, tread_spawn_at(xyz(9, -1, 0)),
                                   yard->query, &pose),
                 TREAD_NO_ROOM, "overlap");
    assert_int_equal(actor->hover.forces.count, 0);
    assert_vec_near(actor->hover.motion.current.position, STILL, 1e-9);
}
