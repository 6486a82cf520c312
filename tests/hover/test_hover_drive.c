/* Tests the hover character's drive and its report, in every engine. */
#include "variants.h"

static const TreadVec3 ZERO = {0, 0, 0};

static void drive(const Sandbox *sandbox, Actor *actor, uint32_t flags, TreadVec3 velocity) {
    actor->command.drive = (TreadDrive){flags, tread_rotate(sandbox->frame, velocity), 0};
}

ENGINE_TEST(a_drive_covers_its_exact_distance_on_stairs_too_whatever_the_stick_does) {
    EACH_VARIANT(variant)
        EACH(int, stairs, 0, 20) {
            Actor *actor = begin_variant(sandbox, variant, *stairs);
            add_stairs(sandbox, 0.18, 0.28, *stairs);
            sandbox_spawn(sandbox, actor, xyz(0, 0, -3));
            actor->command.right = 1;
            drive(sandbox, actor, TREAD_DRIVE_HORIZONTAL, xyz(0, 0, -3));
            sandbox_run(sandbox, 1);
            assert_int_equal(actor->hover.gait, TREAD_DRIVEN);
            drive(sandbox, actor, TREAD_DRIVE_HORIZONTAL, ZERO);
            sandbox_tick(sandbox);
            actor->command = (TreadHoverCommand){0};
            sandbox_run(sandbox, 0.5);
            assert_vec_near(xyz(actor->feet.x, 0, actor->feet.z), xyz(0, 0, -6), 1e-3);
            assert_between(actor->max_tilt, 0, 10);
        }
}

ENGINE_TEST(a_drive_is_stopped_by_a_wall_at_any_speed_and_still_falls) {
    EACH_RATE(variant)
        EACH(double, speed, 3, 40) {
            Actor *actor = begin_variant(sandbox, variant, *speed);
            add_strip(sandbox, 1.5, 0, 1.5, 9);
            sandbox_spawn(sandbox, actor, xyz(0, 2, 0));
            drive(sandbox, actor, TREAD_DRIVE_HORIZONTAL, xyz(0, 5, -*speed));
            sandbox_run(sandbox, 2);
            assert_vec_near(actor->feet, xyz(0, 0, -1.09), 0.011);
            assert_stands_still(sandbox, actor);
        }
}

ENGINE_TEST(a_drive_pushes_no_harder_than_a_walk) {
    EACH_RATE(variant) {
        Actor *actor = begin_variant(sandbox, variant, 0);
        const TreadBodyId crate = sandbox_add_crate(sandbox, xyz(0, 0, -2), 1.5, 2000);
        sandbox_spawn(sandbox, actor, ZERO);
        drive(sandbox, actor, TREAD_DRIVE_HORIZONTAL, xyz(0, 0, -3));
        sandbox_run(sandbox, 2);
        assert_near(sandbox_read(sandbox, crate).pose.position.z, -2, 0.01);
    }
}

ENGINE_TEST(a_vertical_drive_lifts_holds_and_lowers_between_floor_and_ceiling) {
    EACH_VARIANT(variant) {
        Actor *actor = begin_variant(sandbox, variant, 0);
        add_strip(sandbox, 5, 5, -5, 5);
        sandbox_spawn(sandbox, actor, ZERO);
        drive(sandbox, actor, TREAD_DRIVE_VERTICAL, xyz(0, 0.2, 0));
        sandbox_run(sandbox, 1);
        drive(sandbox, actor, TREAD_DRIVE_VERTICAL, ZERO);
        sandbox_run(sandbox, 1);
        assert_near(actor->feet.y, 0.2, 0.01);
        drive(sandbox, actor, TREAD_DRIVE_VERTICAL, xyz(0, 20, 0));
        sandbox_run(sandbox, 1);
        assert_near(actor->highest, 5 - 1.8 * variant->scale - 0.01, 0.011);
        drive(sandbox, actor, TREAD_DRIVE_VERTICAL, xyz(0, -20, 0));
        sandbox_run(sandbox, 1);
        assert_near(actor->feet.y, 0, 2e-3);
        assert_stands_still(sandbox, actor);
    }
}

ENGINE_TEST(a_driven_jump_flies_its_arc_from_the_ground_or_the_air) {
    EACH_VARIANT(variant)
        EACH(double, start, 0, 3) {
            Actor *actor = begin_variant(sandbox, variant, *start);
            sandbox_spawn(sandbox, actor, xyz(0, *start, 0));
            drive(sandbox, actor, TREAD_DRIVE_JUMP, xyz(6, 7, 0));
            sandbox_tap(sandbox, &actor->command.jump);
            drive(sandbox, actor, 0, ZERO);
            sandbox_run(sandbox, 1);
            assert_near(actor->highest, *start + 2.5, 0.01 + 3.5 / variant->hz);
            assert_near(actor->velocity.x, 6, 0.01);
            sandbox_run(sandbox, 2);
            assert_int_equal(actor->jumps, 1);
        }
}

ENGINE_TEST(a_drive_turns_the_body_and_holds_back_a_jump_or_swimming) {
    Actor *actor = sandbox_spawn_new(sandbox, true, ZERO);
    actor->command.forward = 1;
    actor->command.drive =
        (TreadDrive){TREAD_DRIVE_FACING | TREAD_DRIVE_NO_JUMP, ZERO, TREAD_PI / 2};
    sandbox_run(sandbox, 2);
    assert_vec_near(tread_rotate(actor->body.pose.rotation, xyz(0, 0, -1)), xyz(-1, 0, 0), 0.01);
    assert_vec_near(actor->velocity, xyz(0, 0, -5), 0.01);
    sandbox_tap(sandbox, &actor->command.jump);
    assert_int_equal(actor->jumps, 0);
    drive(sandbox, actor, TREAD_DRIVE_NO_MOVES, ZERO);
    sandbox_tick(sandbox);
    assert_int_equal(actor->jumps, 1);
    TreadBody water = tread_default_body();
    water.kind = TREAD_KIND_WATER;
    sandbox_add_volume(sandbox, water, tread_box(xyz(100, 10, 100)));
    sandbox_run(sandbox, 2);
    assert_that(actor->grounded && actor->hover.gait == TREAD_WALKING);
    drive(sandbox, actor, TREAD_DRIVE_HORIZONTAL, xyz(4, 0, 0));
    sandbox_run(sandbox, 1);
    assert_int_equal(actor->hover.gait, TREAD_SWIMMING);
    assert_vec_near(actor->velocity, xyz(4, 1.5, 0), 0.01);
}

ENGINE_TEST(refuses_a_rope_and_passing_through_by_name_and_changes_nothing) {
    Actor *actor = sandbox_spawn_new(sandbox, true, ZERO);
    const uint64_t hash = tread_hover_hash(&actor->hover);
    TreadReport report = {.count = 7};
    EACH(TreadHoverCommand, command, {.rope.length = 2},
         {.drive.flags = TREAD_DRIVE_NO_COLLISION}) {
        assert_fails(tread_hover_step_and_report(&actor->hover, &actor->tuning, command,
                                                 &actor->body, sandbox->query, 0.01, &report),
                     TREAD_BAD_VALUE, command->rope.length > 0 ? "rope" : "NO_COLLISION");
    }
    assert_fails(tread_hover_step_and_report(&actor->hover, &actor->tuning, &actor->command,
                                             &actor->body, sandbox->query, 0.01, NULL),
                 TREAD_NULL_ARGUMENT, "report");
    assert_int_equal(tread_hover_hash(&actor->hover), hash);
    assert_int_equal(report.count, 7);
}

/* Drops the character 5 m onto whatever is at a height of 1 m when the fall ends. */
static void fall_and_land(Sandbox *sandbox, Actor *actor) {
    actor->wants_report = true;
    sandbox_spawn(sandbox, actor, xyz(0, 6, 0));
    while (!actor->grounded) {
        assert_near(actor->report.land_speed, 0, 0);
        sandbox_tick(sandbox);
    }
}

ENGINE_TEST(reports_the_speed_of_a_landing_on_still_or_rising_ground) {
    EACH_VARIANT(variant)
        EACH(double, rise, 0, 2) {
            Actor *actor = begin_variant(sandbox, variant, *rise);
            sandbox->platform_start = xyz(0, 0.9 - *rise * sqrt(10 / 9.8), 0);
            sandbox->platform_velocity = xyz(0, *rise, 0);
            sandbox->platform =
                sandbox_add_box(sandbox, pose_at(sandbox->platform_start), xyz(4, 0.2, 4), -1);
            fall_and_land(sandbox, actor);
            const TreadCollision *ground = &actor->report.collisions[0];
            assert_near(actor->report.land_speed, 9.9 + *rise, 0.099);
            assert_that(actor->report.count == 1 && ground->is_ground);
            assert_int_equal(ground->body, sandbox->platform);
            assert_near(ground->speed, actor->report.land_speed, 1e-3);
            sandbox_run(sandbox, 1);
            assert_near(actor->report.land_speed, 0, 0);
            assert_vec_near(actor->report.velocity,
                            tread_rotate(sandbox->frame, sandbox->platform_velocity), 0.01);
            assert_that(!actor->report.has_left_ground);
            sandbox_tap(sandbox, &actor->command.jump);
            assert_that(actor->report.has_left_ground && actor->report.count == 0);
        }
}

ENGINE_TEST(reports_a_wall_of_many_triangles_once_with_the_speed_of_the_hit) {
    EACH_VARIANT(variant) {
        Actor *actor = begin_variant(sandbox, variant, 0);
        for (int i = 0; i < 10; i++) {
            add_strip(sandbox, 4, 0.3 * i, 4, 0.3 * (i + 1));
        }
        actor->wants_report = true;
        sandbox_spawn(sandbox, actor, ZERO);
        for (actor->command.forward = 1; actor->report.count < 2; sandbox_tick(sandbox)) {
            assert_between(sandbox->time, 0, 2);
        }
        const TreadCollision *wall = &actor->report.collisions[1];
        assert_near(wall->speed, 5, 0.01);
        sandbox_run(sandbox, 0.5);
        const TreadQuat to_local = inverse_rotation(sandbox->frame);
        assert_that(actor->report.count == 2 && !wall->is_ground && !wall->is_character);
        assert_vec_near(tread_rotate(to_local, wall->normal), xyz(0, 0, 1), 1e-3);
        assert_near(tread_rotate(to_local, wall->point).z, -4, 1e-3);
        assert_near(wall->speed, 0, 0.01);
    }
}

/* Walks into a crate and then a walker. Returns a number that stands for where it ends. */
static uint64_t bump_about(Sandbox *sandbox, bool wants_report) {
    sandbox_reset(sandbox, "report %d", wants_report);
    const TreadBodyId crate = sandbox_add_crate(sandbox, xyz(0, 0, 2), 1.5, 2000);
    Actor *actor = sandbox_spawn_new(sandbox, true, ZERO);
    const Actor *walker = sandbox_spawn_new(sandbox, false, xyz(0, 0, -2));
    actor->wants_report = wants_report;
    EACH(double, stick, -1, 1) {
        const TreadBodyId wanted = *stick < 0 ? crate : walker->walker.mover.id;
        int meetings = 0;
        actor->command.forward = *stick;
        for (const double end = sandbox->time + 1; sandbox->time < end; sandbox_tick(sandbox)) {
            const TreadCollision *other = &actor->report.collisions[1];
            meetings += actor->report.count == 2 && other->body == wanted &&
                        other->is_character == (*stick > 0) && other->speed > 1;
        }
        assert_int_equal(meetings > 0, wants_report);
    }
    return (uint64_t)llround(1e12 * (actor->feet.x + actor->feet.z));
}

ENGINE_TEST(reports_a_crate_and_a_character_and_moves_as_without_a_report) {
    assert_int_equal(bump_about(sandbox, true), bump_about(sandbox, false));
}
