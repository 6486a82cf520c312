/* Tests what the hover character makes of its physics engine's contacts: seams, edges, and weak
 * forces at rest. */
#include "variants.h"

static const TreadVec3 ZERO = {0, 0, 0};

/* Adds a sheet at a height of 10 m, which ends at z = 0 in a rim that turns down by an angle. It is
 * one mesh, so that an engine takes the rim for a seam. */
static void add_sheet(Sandbox *sandbox, double rim_degrees) {
    const TreadVec3 rim = tread_rotate(rotation_about(xyz(1, 0, 0), rim_degrees), xyz(0, 0, 0.01));
    const TreadVec3 a = xyz(-5, 10, 0);
    const TreadVec3 b = xyz(5, 10, 0);
    sandbox_add_mesh(sandbox,
                     (TreadVec3[]){a, b, xyz(0, 10, -5), b, a, tread_add(xyz(0, 10, 0), rim)}, 6);
}

ENGINE_TEST(rolls_off_an_edge_that_the_engine_has_smoothed) {
    EACH_RATE(variant)
        EACH(double, rim, 0, 90, 180)
            EACH(double, radii, 0.65, 0.8, 0.95) {
                Actor *actor = begin_variant(sandbox, variant, *rim + *radii);
                add_sheet(sandbox, *rim);
                sandbox_spawn(sandbox, actor, xyz(2, 10, *radii * actor->tuning.radius));
                sandbox_run(sandbox, 1.5);
                assert_between(actor->feet.y, -1, 9);
            }
}

ENGINE_TEST(is_not_flung_off_an_edge_even_for_one_tick) {
    EACH_RATE(variant)
        EACH(double, radii, 0.65, 0.75, 0.9)
            EACH(double, start, 30, 30.1, 30.2) {
                Actor *actor = begin_variant(sandbox, variant, *radii + *start);
                sandbox_add_box(sandbox, pose_at(xyz(0, 5, -5)), xyz(9, 10, 10), 0);
                sandbox_spawn(sandbox, actor, xyz(0, *start, *radii * actor->tuning.radius));
                while (actor->feet.y > 8) {
                    sandbox_tick(sandbox);
                    assert_between(xz_length(actor->velocity), 0, 4);
                    assert_between(sandbox->time, 0, 3);
                }
            }
}

ENGINE_TEST(keeps_its_speed_along_a_wall_of_many_triangles) {
    EACH_VARIANT(variant) {
        Actor *actor = begin_variant(sandbox, variant, 0);
        TreadVec3 corners[20][6];
        for (size_t i = 0; i < COUNT_OF(corners); i++) {
            const TreadVec3 a = xyz(-0.7, 0, 1 - (double)i);
            const TreadVec3 b = xyz(-0.7, 3, a.z - 1);
            memcpy(corners[i], (TreadVec3[]){a, {a.x, 0, b.z}, b, a, b, {a.x, 3, a.z}},
                   sizeof *corners);
        }
        sandbox_add_mesh(sandbox, (const TreadVec3 *)corners, 6 * COUNT_OF(corners));
        sandbox_spawn(sandbox, actor, ZERO);
        actor->command = (TreadHoverCommand){.forward = 1, .yaw = 20 * TREAD_DEGREES};
        for (sandbox_run(sandbox, 1); actor->feet.z > -15; sandbox_tick(sandbox)) {
            assert_vec_near(actor->velocity, xyz(0, 0, -4.70), 0.047);
        }
    }
}

/* Jolts a sprinting jump upward, and lets go of the stick. Returns the speed that is left. */
static double speed_after_jolt(Sandbox *sandbox, const Variant *variant, double wall_gap,
                               double jolt) {
    Actor *actor = begin_variant(sandbox, variant, wall_gap + jolt);
    sandbox_add_box(sandbox, pose_at(xyz(-0.9 - wall_gap, 2, 0)), xyz(1, 4, 60), 0);
    sandbox_spawn(sandbox, actor, ZERO);
    actor->command = (TreadHoverCommand){.forward = 1, .sprint.held = true};
    sandbox_run(sandbox, 1);
    sandbox_tap(sandbox, &actor->command.jump);
    sandbox_run(sandbox, 0.1);
    actor->command.forward = 0;
    sandbox_push(sandbox, actor, xyz(0, jolt, 0));
    sandbox_run(sandbox, 0.5);
    return xz_length(actor->velocity);
}

ENGINE_TEST(takes_a_small_jolt_beside_a_wall_for_a_seam_and_any_other_for_a_push) {
    EACH_RATE(variant) {
        assert_near(speed_after_jolt(sandbox, variant, 0.01, 0.5), 3, 0.01);
        assert_near(speed_after_jolt(sandbox, variant, 0.01, 2), 8, 0.01);
        assert_near(speed_after_jolt(sandbox, variant, 0.2, 0.5), 8, 0.01);
    }
}

ENGINE_TEST(holds_its_place_against_a_weak_steady_force) {
    EACH_RATE(variant)
        EACH(double, acceleration, 0.2, 1.5) {
            Actor *actor = begin_variant(sandbox, variant, *acceleration);
            sandbox_spawn(sandbox, actor, ZERO);
            const TreadForces wind = {
                1 / variant->hz, 1, {{actor->body.id, .force = xyz(70 * *acceleration, 0, 0)}}};
            TreadVec3 start = ZERO;
            while (sandbox->time < 3) {
                assert_ok(tread_engine_apply(physics_engine(sandbox->physics), &wind));
                sandbox_tick(sandbox);
                start = sandbox->time < 0.5 ? actor->feet : start;
            }
            assert_vec_near(actor->feet, start, 1e-4);
        }
}

ENGINE_TEST(does_not_coast_along_an_overhang_that_keeps_it_below_its_ride_height) {
    EACH_RATE(variant) {
        Actor *actor = begin_variant(sandbox, variant, 0);
        const TreadVec3 along = xyz(0, 0.8, 0.6);
        sandbox_spawn(sandbox, actor, xyz(0, -0.2, 0));
        /* The top of the capsule is centred 1.2 m up, and the overhang all but touches it. */
        add_strip(sandbox, 0.32 + 0.6 - 5e-5, 1.44 - 0.8, 0.32 - 0.6 - 5e-5, 1.44 + 0.8);
        sandbox_push(sandbox, actor, tread_scale(along, 0.02));
        sandbox_run(sandbox, 1);
        assert_stands_still(sandbox, actor);
    }
}

ENGINE_TEST(keeps_a_push_but_not_the_climb_of_the_ramp_that_it_is_pushed_off) {
    EACH_RATE(variant)
        EACH(double, push, 0.3, 3) {
            Actor *actor = begin_variant(sandbox, variant, *push);
            const double crest = add_slope(sandbox, 40, 4);
            sandbox_spawn(sandbox, actor, ZERO);
            actor->command = (TreadHoverCommand){.forward = 1, .sprint.held = true};
            while (-actor->feet.z < crest - 0.3) {
                sandbox_tick(sandbox);
            }
            sandbox_push(sandbox, actor, xyz(0, *push, 0));
            sandbox_run(sandbox, 1);
            /* Off the end of a ramp, the character keeps 1.4 m/s of its climb. */
            assert_between(actor->highest - 4, -0.01, pow(1.4 + *push, 2) / 19.6 + 0.1);
        }
}

/* Near the crease, the capsule is as near to one face as to the other. */
ENGINE_TEST(crouches_still_where_walkable_ground_meets_a_slightly_steeper_face) {
    EACH(Variant, variant, {30, 1, 0}, {60, 1.4, 0})
        for (int i = 0; i < 12; i++) {
            Actor *actor = begin_variant(sandbox, variant, i);
            const double crease = 2 * gradient_of(43);
            add_strip(sandbox, 4, 0, 6, crease);
            add_strip(sandbox, 6, crease, 8, crease + 2 * gradient_of(47));
            sandbox_spawn(sandbox, actor,
                          xyz(0, crease, actor->tuning.radius * (0.72 + 0.004 * (i - 6)) - 6));
            actor->command.crouch.held = true;
            sandbox_run(sandbox, 1.5);
            assert_stands_still(sandbox, actor);
        }
}

ENGINE_TEST(rights_itself_under_an_overhang_that_keeps_it_below_its_ride_height) {
    EACH_RATE(variant)
        EACH(double, degrees, -10, 10) {
            Actor *actor = begin_variant(sandbox, variant, *degrees);
            sandbox_spawn(sandbox, actor, xyz(0, -0.3, 0));
            add_strip(sandbox, 0.38 + 0.6, 1.34 - 0.8, 0.38 - 0.6, 1.34 + 0.8);
            const TreadPose tilted = {actor->body.pose.position,
                                      rotation_about(xyz(1, 0, 0), *degrees)};
            physics_put(sandbox->physics, actor->body.id, tilted, ZERO);
            sandbox_run(sandbox, 1.5);
            assert_between(actor->max_tilt, 0, 10);
            assert_vec_near(xyz(actor->feet.x, 0, actor->feet.z), ZERO, 1e-3);
            assert_stands_still(sandbox, actor);
        }
}

/* Crouches with the base over the edge of a step, under a tiny draught along Z. Returns the height
 * at which the body comes to rest. */
static double crouch_beside_step(Sandbox *sandbox, const Variant *variant, double draught) {
    Actor *actor = begin_variant(sandbox, variant, draught);
    add_stairs(sandbox, 0.28, 1, 1);
    sandbox_spawn(sandbox, actor, xyz(0, 0, -3.64));
    actor->tuning.ride_frequency = 2; /* The body sinks too slowly to touch the edge. */
    for (actor->command.crouch.held = true; sandbox->time < 2; sandbox_tick(sandbox)) {
        sandbox_push(sandbox, actor, xyz(0, 0, draught));
    }
    return actor->feet.y;
}

ENGINE_TEST(takes_no_rounding_error_for_a_walk_up_the_step_beside_it) {
    EACH_RATE(variant) {
        const double height = crouch_beside_step(sandbox, variant, -1e-6);
        assert_near(crouch_beside_step(sandbox, variant, 1e-6), height, 1e-4);
    }
}
