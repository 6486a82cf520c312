/* Tests the hover character in water and in gravity volumes, in every engine. */
#include "variants.h"

static const TreadVec3 ZERO = {0, 0, 0};

/* Floods the floor to a depth. */
static void add_water(Sandbox *sandbox, double depth, TreadVec3 current) {
    TreadBody body = tread_default_body();
    body.kind = TREAD_KIND_WATER;
    body.pose.position = xyz(0, depth - 50, 0);
    body.flow = current;
    sandbox_add_volume(sandbox, body, tread_box(xyz(100, 100, 100)));
}

static double height_of(const Actor *actor) {
    return actor->tuning.height + actor->tuning.ride_height;
}

/* Returns a character that floats in water 6 m deep. */
static Actor *begin_afloat(Sandbox *sandbox, const Variant *variant, double value) {
    Actor *actor = begin_variant(sandbox, variant, value);
    add_water(sandbox, 6, ZERO);
    sandbox_spawn(sandbox, actor, xyz(0, 6 - 0.8 * height_of(actor), 0));
    sandbox_run(sandbox, 1.5);
    return actor;
}

ENGINE_TEST(falls_into_deep_water_and_floats_still_with_its_eyes_out) {
    EACH_VARIANT(variant) {
        Actor *actor = begin_variant(sandbox, variant, 0);
        add_water(sandbox, 6, ZERO);
        sandbox_spawn(sandbox, actor, xyz(0, 10, 0));
        for (const double end = sandbox->time + 5; sandbox->time < end; sandbox_tick(sandbox)) {
            assert_that(!actor->grounded);
        }
        assert_int_equal(actor->hover.gait, TREAD_SWIMMING);
        const TreadVec3 afloat = xyz(0, 6 - 0.75 * height_of(actor), 0);
        assert_vec_near(actor->feet, afloat, 2e-3);
        assert_vec_near(actor->velocity, ZERO, 2e-3);
        assert_between(actor->max_tilt, 0, 0.1);
    }
}

ENGINE_TEST(swims_where_it_looks_and_floats_up_from_the_bottom) {
    EACH_VARIANT(variant) {
        Actor *actor = begin_afloat(sandbox, variant, 0);
        actor->command.forward = 1;
        sandbox_run(sandbox, 1);
        assert_vec_near(actor->velocity, xyz(0, 0, -2.5), 0.01);
        actor->command.pitch = -30 * TREAD_DEGREES;
        sandbox_run(sandbox, 1);
        assert_vec_near(actor->velocity, xyz(0, -1.25, -2.5 * sqrt(0.75)), 0.01);
        actor->command = (TreadHoverCommand){.crouch.held = true};
        sandbox_run(sandbox, 3);
        assert_near(actor->feet.y, 0, 2e-3);
        assert_near(actor->hover.motion.height, height_of(actor), 1e-9);
        assert_stands_still(sandbox, actor);
        actor->command = (TreadHoverCommand){.jump.held = true};
        sandbox_run(sandbox, 4);
        assert_near(actor->feet.y, 6 - 0.75 * height_of(actor), 0.01);
        assert_int_equal(actor->jumps, 0);
    }
}

ENGINE_TEST(climbs_out_at_a_low_bank_and_not_at_a_high_one) {
    EACH_VARIANT(variant)
        EACH(double, bank, 0, 0.5, 0.8) {
            Actor *actor = begin_afloat(sandbox, variant, *bank);
            sandbox_add_box(sandbox, pose_at(xyz(0, 1 + *bank, -12)), xyz(20, 10, 20), 0);
            actor->command.forward = 1;
            int mantles = 0;
            for (const double end = sandbox->time + 3; sandbox->time < end; sandbox_tick(sandbox)) {
                mantles += (actor->hover.events & TREAD_EVENT_MANTLE) != 0;
            }
            const bool is_low = *bank < actor->tuning.bank_height;
            assert_int_equal(mantles, is_low);
            assert_int_equal(actor->hover.gait, is_low ? TREAD_WALKING : TREAD_SWIMMING);
            assert_near(actor->feet.y, 6 + (is_low ? *bank : -0.75 * height_of(actor)), 0.01);
            assert_between(actor->highest, 0, 6 + *bank + 0.1);
            assert_between(actor->max_tilt, 0, 15);
        }
}

ENGINE_TEST(a_push_ends_a_mantle_and_leaves_none_of_its_speed) {
    EACH_RATE(variant) {
        Actor *actor = begin_afloat(sandbox, variant, 0);
        sandbox_add_box(sandbox, pose_at(xyz(0, 1.5, -12)), xyz(20, 10, 20), 0);
        actor->command.forward = 1;
        while (actor->feet.y < 6) {
            assert_between(sandbox->time, 0, 5);
            sandbox_tick(sandbox);
        }
        assert_int_equal(actor->hover.gait, TREAD_MANTLING);
        actor->command.forward = 0;
        sandbox_push(sandbox, actor, xyz(0, 0, 4));
        sandbox_tick(sandbox);
        assert_int_equal(actor->hover.gait, TREAD_WALKING);
        assert_vec_near(actor->velocity, xyz(0, -9.8 / variant->hz, 4), 0.01);
    }
}

ENGINE_TEST(wades_into_deep_water_and_out_again_with_one_change_each_way) {
    EACH_VARIANT(variant) {
        Actor *actor = begin_variant(sandbox, variant, 0);
        const double crest = add_slope(sandbox, 20, 4);
        add_water(sandbox, 3.5, ZERO);
        sandbox_spawn(sandbox, actor, xyz(0, 4, -crest - 1));
        EACH(double, stick, -1, 1) {
            int changes = 0;
            actor->command.forward = *stick;
            for (const double end = sandbox->time + 3.5; sandbox->time < end;) {
                const TreadGait before = actor->hover.gait;
                sandbox_tick(sandbox);
                changes += actor->hover.gait != before;
                assert_that(actor->grounded || actor->hover.gait == TREAD_SWIMMING);
            }
            assert_int_equal(changes, 1);
        }
    }
}

ENGINE_TEST(walks_and_jumps_in_knee_deep_water) {
    EACH_RATE(variant) {
        Actor *actor = begin_variant(sandbox, variant, 0);
        add_water(sandbox, 0.5, ZERO);
        sandbox_spawn(sandbox, actor, ZERO);
        actor->command.forward = 1;
        assert_near(rise_of_jump(sandbox, actor), JUMP_HEIGHT, 0.06);
        assert_near(actor->velocity.z, -5, 0.01);
    }
}

ENGINE_TEST(drifts_with_the_current_and_not_with_the_deck_that_it_left) {
    EACH_RATE(variant) {
        Actor *actor = begin_variant(sandbox, variant, 0);
        add_water(sandbox, 6, xyz(1, 0, 0));
        sandbox->platform_start = xyz(0, 7, 0);
        sandbox->platform_velocity = xyz(0, 0, 3);
        sandbox->platform =
            sandbox_add_box(sandbox, pose_at(sandbox->platform_start), xyz(2, 0.2, 4), -1);
        sandbox_spawn(sandbox, actor, xyz(0, 7.1, 0));
        sandbox_run(sandbox, 0.5);
        actor->command.right = 1;
        sandbox_run(sandbox, 0.6);
        actor->command.right = 0;
        sandbox_run(sandbox, 4);
        assert_vec_near(actor->velocity, xyz(1, 0, 0), 0.01);
    }
}

ENGINE_TEST(swims_down_along_a_sloping_ceiling_and_rests_under_it) {
    EACH_RATE(variant) {
        Actor *actor = begin_afloat(sandbox, variant, 0);
        add_strip(sandbox, 12, 3, 1, 7);
        actor->command.forward = 1;
        sandbox_run(sandbox, 3);
        assert_between(actor->feet.z, -7.5, -5);
        assert_between(actor->max_tilt, 0, 15);
        actor->command.forward = 0;
        sandbox_run(sandbox, 1);
        assert_vec_near(actor->velocity, ZERO, 1e-3);
    }
}

static void add_gravity(Sandbox *sandbox, TreadVec3 centre, TreadVec3 size, TreadVec3 gravity,
                        double pull) {
    TreadBody body = tread_default_body();
    body.kind = TREAD_KIND_GRAVITY;
    body.pose.position = centre;
    body.gravity = gravity;
    body.pull = pull;
    sandbox_add_volume(sandbox, body, tread_box(size));
}

static TreadVec3 up_of(TreadQuat rotation) { return tread_rotate(rotation, xyz(0, 1, 0)); }

/* Returns the angle between the capsule's axis and the character's up, in degrees. */
static double tilt_in_frame(const Actor *actor) {
    const double cosine =
        tread_dot(up_of(actor->body.pose.rotation), up_of(actor->hover.motion.frame));
    return acos(fmin(cosine, 1)) / TREAD_DEGREES;
}

/* Runs for a time, in which the capsule must keep near to the character's up, and each tick's
 * motion record must start where the last one ended. */
static void run_upright(Sandbox *sandbox, const Actor *actor, double seconds, double max_tilt) {
    for (const double end = sandbox->time + seconds; sandbox->time < end;) {
        const TreadQuat frame = actor->hover.motion.frame;
        sandbox_tick(sandbox);
        assert_vec_near(up_of(actor->hover.motion.previous_frame), up_of(frame), 0);
        assert_between(tilt_in_frame(actor), 0, max_tilt);
    }
}

ENGINE_TEST(stands_to_a_gravity_volume_and_moves_there_by_the_same_numbers) {
    EACH_RATE(variant)
        EACH(double, degrees, 30, 90, 180) {
            Actor *actor = begin_variant(sandbox, variant, *degrees);
            const TreadQuat turn = rotation_about(xyz(0, 0, 1), *degrees);
            const TreadVec3 up = up_of(turn);
            const TreadVec3 centre = xyz(0, 30, 0);
            sandbox_add_box(sandbox, (TreadPose){centre, turn}, xyz(30, 1, 30), 0);
            add_gravity(sandbox, centre, xyz(40, 40, 40), tread_scale(up, -1), 0);
            sandbox_spawn(sandbox, actor, tread_add(centre, tread_scale(up, 4)));
            run_upright(sandbox, actor, 3, 12);
            assert_vec_near(up_of(actor->body.pose.rotation), up, 1e-3);
            assert_near(tread_dot(tread_sub(actor->feet, centre), up), 0.5, 2e-3);
            assert_stands_still(sandbox, actor);
            actor->command.forward = 1;
            double rise = 0;
            for (sandbox_tap(sandbox, &actor->command.jump); !actor->grounded;) {
                sandbox_tick(sandbox);
                rise = fmax(rise, tread_dot(tread_sub(actor->feet, centre), up) - 0.5);
            }
            assert_near(rise, JUMP_HEIGHT, 0.06);
            sandbox_run(sandbox, 0.5);
            assert_near(tread_length(actor->velocity), 5, 0.01);
        }
}

ENGINE_TEST(jumps_twice_as_high_in_half_the_gravity) {
    EACH_RATE(variant) {
        Actor *actor = begin_variant(sandbox, variant, 0);
        add_gravity(sandbox, ZERO, xyz(20, 20, 20), xyz(0, -0.5, 0), 0);
        sandbox_spawn(sandbox, actor, ZERO);
        assert_stands_still(sandbox, actor);
        assert_near(rise_of_jump(sandbox, actor), 2 * JUMP_HEIGHT, 0.08);
    }
}

ENGINE_TEST(walks_up_a_wall_whose_volume_it_enters_and_comes_down_upright_outside_it) {
    EACH_RATE(variant) {
        Actor *actor = begin_variant(sandbox, variant, 0);
        sandbox_add_box(sandbox, pose_at(xyz(0, 10, -5.5)), xyz(6, 20, 1), 0);
        add_gravity(sandbox, xyz(0, 10, -4), xyz(4, 20, 3), xyz(0, 0, -1), 0);
        sandbox_spawn(sandbox, actor, ZERO);
        actor->command.forward = 1;
        run_upright(sandbox, actor, 3, 30);
        assert_that(actor->grounded);
        assert_near(actor->feet.z, -5, 0.01);
        assert_vec_near(actor->velocity, xyz(0, 5, 0), 0.01);
        actor->command = (TreadHoverCommand){.right = 1};
        run_upright(sandbox, actor, 1, 30);
        actor->command.right = 0;
        run_upright(sandbox, actor, 4, 30);
        assert_near(actor->feet.y, 0, 2e-3);
        assert_between(actor->tilt, 0, 0.1);
    }
}

ENGINE_TEST(laps_a_planet_on_the_ground) {
    EACH(Variant, variant, {30, 1, 0}, {60, 1, 0}, {144, 0.6, 0}) {
        Actor *actor = begin_variant(sandbox, variant, 0);
        const TreadVec3 centre = xyz(0, 40, 0);
        sandbox_add(sandbox,
                    (Solid){FORM_CAPSULE, .radius = 20, .height = 40.001, .pose = pose_at(centre)});
        add_gravity(sandbox, centre, xyz(60, 60, 60), ZERO, 1);
        sandbox_spawn(sandbox, actor, xyz(0, 60.001, 0));
        actor->command = (TreadHoverCommand){.forward = 1, .sprint.held = true};
        double lowest = HUGE_VAL;
        while (lowest > 20.1 || actor->feet.y < 59.9) {
            run_upright(sandbox, actor, 1e-6, 15);
            assert_that(actor->grounded);
            assert_near(tread_length(tread_sub(actor->feet, centre)), 20, 0.02);
            assert_between(sandbox->time, 0, 17);
            lowest = fmin(lowest, actor->feet.y);
        }
    }
}

ENGINE_TEST(a_state_without_an_up_keeps_the_one_that_it_has) {
    Actor *actor = begin_variant(sandbox, &(Variant){60, 1, 90}, 0);
    sandbox_spawn(sandbox, actor, ZERO);
    actor->hover.up = ZERO;
    assert_stands_still(sandbox, actor);
    assert_vec_near(actor->hover.up, xyz(0, 0, 1), 1e-9);
    actor->hover.up.x = NAN;
    assert_fails(tread_hover_step(&actor->hover, &actor->tuning, &actor->command, &actor->body,
                                  sandbox->query, 0.01),
                 TREAD_BAD_VALUE, "up");
}
